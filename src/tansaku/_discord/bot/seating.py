"""Who sits where: asking for a character or bringing one, the GM's approval, and leaving."""

import asyncio
from collections.abc import Sequence

import discord

from tansaku._discord import text
from tansaku._discord.bot import making
from tansaku._discord.bot.components import ENTRIES_A_MENU, Entry, Menu, view_of
from tansaku._discord.bot.visits import Visit
from tansaku._discord.custom_ids import CustomId, short_id
from tansaku._discord.posts import leaders, posts_of
from tansaku._engine.seats import LEADER, Seat
from tansaku._formats.files.text_files import MAX_CHARACTERS_MB, Upload
from tansaku._store.channels import Button, Lane, Member, Request
from tansaku._tables.reloading import reload_sheets
from tansaku._tables.seat_names import seat_name
from tansaku._wording import Atom, Forbidden, Phrase, Refusal, Stale, fold, phrase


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
    holders = [one.user_id for one in visit.channels.members(visit.channel) if one.seat == seat]
    if visit.user_id in holders:
        raise Refusal("seating.already")
    notes = [phrase("seating.takes_over")] if holders and seat.character else []
    await _ask(visit, seat, None, phrase("seating.wants", name=seat_name(seat)), notes)
    await visit.forget_panel()


async def bring(visit: Visit, attachment: discord.Attachment) -> None:
    """Read a sheet, and ask for its character to join the party."""
    table = visit.table
    sheet = await making.downloaded(attachment, MAX_CHARACTERS_MB)
    read = table.game.file_formats.characters.preview
    characters, warnings = await asyncio.to_thread(read, [sheet], table.content, visit.voice)
    if len(characters) > 1 and not _leads(visit):
        raise Refusal("seating.one_at_a_time", names=[one.name for one in characters])
    known = set(map(fold, table.characters))
    notes: list[Atom] = [
        phrase("seating.replaces", name=one.name) for one in characters if fold(one.name) in known
    ]
    shown = [
        phrase("seating.character", name=one.name, level=one.level, classes=one.classes or "―")
        for one in characters
    ]
    if _leads(visit) and (
        len(characters) > 1 or visit.own_members[0].seat.is_gm
    ):  # they are for others to take
        _load(visit, sheet)
        await visit.publish()
        await visit.say(phrase("seating.done"), *warnings)
        return
    await _ask(
        visit,
        Seat("player", characters[0].name),
        sheet,
        phrase("seating.brings", characters=shown),
        notes,
        warnings,
    )


async def _ask(
    visit: Visit,
    seat: Seat,
    sheet: Upload | None,
    wish: Phrase,
    notes: Sequence[Atom],
    warnings: Sequence[Phrase] = (),
) -> None:
    """Put a request to the GM in the channel. The GM's own needs no approval."""
    channel, voice = visit.channel, visit.voice
    request = Request(0, visit.user_id, seat, sheet.name if sheet else "", sheet.data if sheet else b"")
    if _leads(visit):
        await _grant(visit, request)
        await visit.say(phrase("seating.done"), *warnings)
        return
    with visit.channels.database.transaction():
        number = str(visit.channels.ask(channel, request))
        deciders = leaders(visit.channels.members(channel))
        buttons = [
            Button(voice(phrase("discord_button.approve")), str(CustomId("approve", subject=number)), True),
            Button(voice(phrase("discord_button.decline")), str(CustomId("decline", subject=number))),
        ]
        lines = [
            f"{text.mention(visit.user_id)} {text.escaped(text.shortened(voice(wish), 800))}",
            *(line for note in notes for line in text.lines_of(voice(note), "quiet")),
            voice(phrase("seating.decide", users=" ".join(map(text.mention, deciders)))),
        ]
        visit.channels.add_posts(Lane(channel.id), posts_of(lines, deciders, buttons))
    await visit.publish()
    await visit.say(phrase("seating.asked"), *warnings, *visit.trouble())


async def decide(visit: Visit, request_id: int, *, approves: bool) -> None:
    visit.require_leading()
    if not (request := visit.channels.request(visit.channel, request_id)):
        raise Stale("discord.stale")
    if approves:
        await _grant(visit, request)
    else:
        with visit.channels.database.transaction():
            visit.channels.drop_request(request)
            _tell(visit, request.user_id, phrase("seating.declined"))
        await visit.publish()
    await visit.interaction.edit_original_response(view=None)


async def _grant(visit: Visit, request: Request) -> None:
    """Load the request's sheet, if it has one, and seat its user. After a refusal it still stands."""
    if request.file_name:
        _load(visit, Upload(request.file_name, request.file))
    seat, channel = request.seat, visit.channel
    if seat.character:
        name = next((one for one in visit.table.characters if fold(one) == fold(seat.character)), None)
        if not name:
            raise Stale("discord.stale")
        seat = Seat("player", name)
    visit.relay.collect(channel.id)
    for member in visit.channels.members(channel):
        if seat.character and member.seat == seat and member.user_id != request.user_id:
            unseat(visit, member)
    with visit.channels.database.transaction():
        visit.channels.drop_request(request)
        visit.channels.seat(channel, request.user_id, seat)
        _tell(visit, request.user_id, phrase("seating.seated", name=seat_name(seat)))
    await visit.publish()
    await making.greet(visit, request.user_id)


def _load(visit: Visit, sheet: Upload) -> None:
    if not making.replace_sample_party(visit, sheet):
        reload_sheets(visit.table, [sheet])


async def leave(visit: Visit, user: discord.abc.Snowflake | None) -> None:
    """Free the user's own seats, or as the GM another's. The last who leads keeps that seat."""
    if user and user.id != visit.user_id:
        visit.require_leading()
    members, user_id = visit.channels.members(visit.channel), user.id if user else visit.user_id
    theirs = [one for one in members if one.user_id == user_id]
    if theirs and theirs[0].seat.is_gm and user_id != visit.user_id and not visit.own_members[0].seat.is_gm:
        raise Forbidden("discord.leader_only")
    if not any(one.seat.leads for one in members if one not in theirs):
        theirs = [one for one in theirs if not one.seat.leads]
    if not theirs:
        raise Refusal("seating.nothing_to_leave")
    for member in theirs:
        unseat(visit, member)
    with visit.channels.database.transaction():
        _tell(visit, user_id, phrase("seating.left", names=[seat_name(one.seat) for one in theirs]))
    await visit.publish()
    await visit.say(phrase("seating.done"))


async def give_links(visit: Visit) -> None:
    lines = []
    for member in visit.own_members:
        lines += text.lines_of(visit.voice(phrase("seating.link", name=seat_name(member.seat))))
        lines.append(f"<{visit.host.url_of(visit.table.id, member.seat)}>")
    await visit.reply(lines)


def unseat(visit: Visit, member: Member) -> None:
    """Take a seat back, and end its browser link, which its user may have been given."""
    with visit.channels.database.transaction():
        visit.channels.unseat(member)
    visit.host.links.revoke(visit.table.id, member.seat)


def _leads(visit: Visit) -> bool:
    return any(
        one.user_id == visit.user_id and one.seat.leads for one in visit.channels.members(visit.channel)
    )


def _tell(visit: Visit, user_id: int, said: Phrase) -> None:
    line = f"{text.mention(user_id)} {text.escaped(visit.voice(said))}"
    visit.channels.add_posts(
        Lane(visit.channel.id), posts_of([line], [] if user_id == visit.user_id else [user_id])
    )
