"""Getting a seat: asking for a character or bringing one, and the GM's approval."""

import asyncio

import discord

from tansaku._discord import calls, text
from tansaku._discord.bot import making, members
from tansaku._discord.bot.components import ENTRIES_A_MENU, Entry, Menu, view_of
from tansaku._discord.bot.visits import Visit
from tansaku._discord.custom_ids import CustomId, short_id
from tansaku._discord.posts import posts_of
from tansaku._engine.seats import LEADER, Seat
from tansaku._formats.files.text_files import MAX_CHARACTERS_MB, Upload
from tansaku._store.channels import Button, Lane, Member, Request
from tansaku._tables.reloading import reload_sheets
from tansaku._tables.seat_names import seat_name
from tansaku._wording import Phrase, Refusal, Stale, fold, phrase


def _seats(visit: Visit) -> dict[str, Seat]:
    """Return the seats that can be asked for, by a menu's value. With no GM, several may lead."""
    seats = [Seat("player", name) for name in visit.table.characters]
    has_gm = any(member.seat.is_gm for member in visit.channels.members(visit.channel))
    return {short_id(repr(seat)): seat for seat in (seats if has_gm else [*seats, LEADER])}


async def offer_seats(visit: Visit) -> None:
    seats, taken = _seats(visit), {member.seat for member in visit.channels.members(visit.channel)}
    voice = visit.voice
    entries = [
        Entry(
            voice(seat_name(seat)),
            value,
            voice(phrase("seating.taken")) if seat.character and seat in taken else "",
        )
        for value, seat in seats.items()
    ]
    menu = Menu(CustomId("seat"), voice(phrase("seating.pick")), entries[:ENTRIES_A_MENU])
    await visit.reply(text.lines_of(voice(phrase("seating.how"))), view_of(menu))


async def ask_for_seat(visit: Visit, value: str) -> None:
    if not (seat := _seats(visit).get(value)):
        raise Stale("discord.stale")
    if any((one.user_id, one.seat) == (visit.user_id, seat) for one in visit.channels.members(visit.channel)):
        raise Refusal("seating.already")
    await _ask(visit, Request(0, visit.user_id, seat, "", b""), phrase("seating.wants", name=seat_name(seat)))
    await visit.forget_panel()


async def bring(visit: Visit, attachment: discord.Attachment) -> None:
    """Read a sheet, and ask for its character to join the party. The GM's sheets are for others to take."""
    table, sheet = visit.table, await making.downloaded(attachment, MAX_CHARACTERS_MB)
    read = table.game.file_formats.characters.preview
    characters, warnings = await asyncio.to_thread(read, [sheet], table.content, visit.voice)
    first, *others = characters
    if _leads(visit) and (others or visit.own_members[0].seat.is_gm):
        await _load(visit, sheet)
        await visit.publish()
        await visit.say(phrase("seating.done"))
    elif others:
        raise Refusal("seating.one_at_a_time", names=[one.name for one in characters])
    else:
        wish = phrase("seating.brings", name=first.name, level=first.level, classes=first.classes or "―")
        await _ask(visit, Request(0, visit.user_id, Seat("player", first.name), sheet.name, sheet.data), wish)
    await visit.say(*warnings)


async def _ask(visit: Visit, request: Request, wish: Phrase) -> None:
    """Put a request to the GM in the channel. The GM's own needs approval only if it unseats somebody."""
    if _leads(visit) and not _holder(visit, request):
        await _grant(visit, request)
        await visit.say(phrase("seating.done"))
    else:
        await _post_request(visit, request, wish)
        await visit.say(phrase("seating.asked"), *visit.trouble())


async def _post_request(visit: Visit, request: Request, wish: Phrase) -> None:
    """Post a request, and what approving it would do. Its buttons say whom that would unseat."""
    channel, voice, holder = visit.channel, visit.voice, _holder(visit, request)
    notes = [phrase("seating.takes_over")] if holder else []
    if request.file_name and making.has_unused_samples(visit):
        notes.append(phrase("seating.replaces_samples"))
    elif request.file_name:
        name = _in_party(visit, request.seat)
        notes.append(phrase("seating.replaces", name=name) if name else phrase("seating.joins"))
    deciders = calls.leaders(visit.channels.members(channel))
    lines = [
        f"{text.mention(request.user_id)} {text.escaped(text.shortened(voice(wish), 800))}",
        *(line for note in notes for line in text.lines_of(voice(note), "quiet")),
        voice(phrase("seating.decide", users=calls.mentions(deciders))),
    ]
    with visit.channels.database.transaction():
        about = 0, str(holder.id if holder else ""), str(visit.channels.ask(channel, request))
        buttons = [
            Button(voice(phrase("discord_button.approve")), str(CustomId("approve", *about)), True),
            Button(voice(phrase("discord_button.decline")), str(CustomId("decline", *about))),
        ]
        visit.channels.add_posts(
            Lane(channel.id), posts_of(lines, [one.user_id for one in deciders], buttons)
        )
    await visit.publish()


async def decide(visit: Visit, control: CustomId) -> None:
    visit.require_leading()
    if not (request := visit.channels.request(visit.channel, int(control.subject))):
        raise Stale("discord.stale")
    if control.action == "decline":
        with visit.channels.database.transaction():
            visit.channels.drop_request(request)
        visit.announce(request.user_id, phrase("seating.declined"))
        await visit.publish()
    elif (holder := _holder(visit, request)) and str(holder.id) != control.stamp:  # it has been taken since
        await _post_request(visit, request, phrase("seating.wants", name=request.seat.character))
    else:
        await _grant(visit, request)
    await visit.interaction.edit_original_response(view=None)


async def _grant(visit: Visit, request: Request) -> None:
    """Load the request's sheet, if it has one, and seat its user. After a refusal it still stands."""
    if request.file_name:
        await _load(visit, Upload(request.file_name, request.file), request.id)
    seat = request.seat
    if seat.character and not (seat := Seat("player", _in_party(visit, seat))).character:
        raise Stale("discord.stale")
    visit.relay.collect(visit.channel.id)
    if holder := _holder(visit, request):
        members.unseat(visit, holder)
    with visit.channels.database.transaction():
        visit.channels.drop_request(request)
        visit.channels.seat(visit.channel, request.user_id, seat)
        if seat.character:  # the party is now in use
            visit.channels.change(visit.channel, making=None)
    visit.announce(request.user_id, phrase("seating.seated", name=seat_name(seat)))
    await making.greet(visit, request.user_id)
    await visit.publish()


def _in_party(visit: Visit, seat: Seat) -> str:
    """Return the name of a seat's character as the party spells it, or nothing if it is not there."""
    return next((name for name in visit.table.characters if fold(name) == fold(seat.character)), "")


def _holder(visit: Visit, request: Request) -> Member | None:
    """Return the other user who has the character that is asked for."""
    name = _in_party(visit, request.seat)
    others = (one for one in visit.channels.members(visit.channel) if one.user_id != request.user_id)
    return next((one for one in others if name and one.seat.character == name), None)


async def _load(visit: Visit, sheet: Upload, request_id: int = 0) -> None:
    def load() -> None:
        if request_id and not visit.channels.request(visit.channel, request_id):  # a doubled press
            raise Stale("discord.stale")
        if making.has_unused_samples(visit):
            making.replace_sample_party(visit, sheet)
        else:
            reload_sheets(visit.table, [sheet])

    await visit.host.in_turn(visit.channel.table_id, load)
    visit.host.changed()


def _leads(visit: Visit) -> bool:
    return any(
        one.user_id == visit.user_id and one.seat.leads for one in visit.channels.members(visit.channel)
    )
