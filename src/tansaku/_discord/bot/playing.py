"""Playing from Discord: a line or a move, its results, and the forms and completions for typing one."""

from collections.abc import Callable, Sequence
from functools import partial

from discord import app_commands

from tansaku._discord import text
from tansaku._discord.bot.components import ENTRIES_A_MENU, LONGEST_ENTRY, Field, form_of
from tansaku._discord.bot.panels import controls, require_fresh, show_panel
from tansaku._discord.bot.visits import Visit
from tansaku._discord.custom_ids import CustomId
from tansaku._store.channels import Lane, Member
from tansaku._tables.client import Reply, SeatClient
from tansaku._tables.order_moves import written
from tansaku._tables.seat_names import shared_seat
from tansaku._wording import Forbidden, Phrase, Refusal, Stale, fold, phrase

MakeMove = Callable[[SeatClient], Reply]


async def play(visit: Visit, members: Sequence[Member], make: MakeMove | None, typed: str = "") -> None:
    """Make a move from the first of the user's seats that takes it, and show them what is theirs.

    With no move it shows their panel. `typed` is shown back, and so never lost.
    """
    clients, message = [visit.client(one.seat) for one in members], visit.interaction.message
    lines, wants_panel = text.lines_of(typed and f"▶ {typed}", "quiet"), make is None
    is_from_panel = bool(message and message.flags.ephemeral)
    # The lock keeps the user's own results from their direct messages, and takes a doubled press in turn.
    async with visit.relay.deliveries[Lane(visit.channel.id, visit.user_id)].lock:
        before = [client.stamp() for client in clients]
        try:
            if make:
                taken = await visit.host.in_turn(visit.channel.table_id, partial(_first_taken, clients, make))
                lines += text.block_lines(taken.reply)
        except Stale:
            lines, wants_panel = lines + visit.refused(Stale("discord.stale")), True
        except Refusal as refusal:
            lines += visit.refused(refusal)
        has_moved = [client.stamp() for client in clients] != before
        await visit.publish(is_present=True)
        for trouble in visit.trouble():
            lines += text.lines_of(f"⚠ {visit.voice(trouble)}")
        await visit.reply(lines)
        await visit.hand_over_own_posts()
        if shown := members[0] if wants_panel else has_moved and _next_to_play(visit, is_from_panel):
            await show_panel(visit, shown)
        if is_from_panel and (wants_panel or has_moved):
            await visit.forget_panel()
        elif is_from_panel:  # a menu cannot send the entry that it still shows as picked
            await visit.interaction.edit_original_response(view=controls(visit, members[0]))


def _first_taken(clients: Sequence[SeatClient], make: MakeMove) -> Reply:
    refusals = []
    for client in clients:
        try:
            return make(client)
        except Stale:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
    raise min(refusals, key=lambda refusal: isinstance(refusal, Forbidden))


def _next_to_play(visit: Visit, is_from_panel: bool) -> Member | None:
    """Return the user's seat that is to play next, unless the channel's own buttons serve for that."""
    if not (member := next(filter(visit.is_awaited, visit.seats_to_try), None)) or is_from_panel:
        return member
    client, shared = visit.client(member.seat), visit.client(shared_seat(visit.table))
    if prompt := client.prompt():
        return None if shared.prompt() and not prompt.dice else member
    return None if not client.wait().who and client.moves("leader") else member


async def open_form(visit: Visit, stamp: str, command: str) -> None:
    """Open the form for a command's words, or with no command for any line."""
    member = visit.member
    client = visit.client(member.seat)
    voice, title = client.voice, client.voice(phrase("discord_form.any"))
    field = Field(title, voice(phrase("discord_form.any_hint")))
    about = next((one for one in client.commands() if one.name == command), None)
    if command == "plan":
        planned = "\n".join(client.orders().plans.get(member.seat.character, ()))
        title = voice(phrase("discord_form.plan"))
        field = Field(title, voice(phrase("discord_form.plan_hint")), text=planned, is_long=True)
    elif command == "choose" and (prompt := client.prompt()):
        title = prompt.text
        count, sides = prompt.dice or (0, 0)
        hint = (
            phrase("discord_form.faces", count=count, sides=sides) if count else phrase("discord_form.answer")
        )
        field = Field(voice(Phrase(f"discord_button.{'faces' if count else 'answer'}")), voice(hint))
    elif about:
        word = about.alias if voice.language == "ja" else about.name
        title, field = word, Field(about.help, about.usage, about.example or "", f"{word} ")
    await visit.interaction.response.send_modal(
        form_of(CustomId("line", member.id, stamp, command), title, field)
    )


async def submit_form(visit: Visit, control: CustomId, typed: str) -> None:
    own = visit.client(visit.member.seat)
    if control.subject == "plan":
        plan = written(list(filter(str.strip, typed.splitlines()))) or "off"
        await play(visit, [visit.member], lambda client: client.submit(f"plan {plan}"), typed)
        return

    def submit(client: SeatClient) -> Reply:
        stamp = client.stamp()
        require_fresh(own, control)
        return client.submit(typed, stamp)

    await play(visit, visit.seats_to_try, submit, typed)


def completions(client: SeatClient, typed: str) -> list[app_commands.Choice[str]]:
    """List whole lines that go on from what is typed. Discord drops a last space, so both are tried."""
    words = typed.split()
    head, begun = " ".join(words[:-1]), fold(words[-1]) if words else ""
    lines = [" ".join(words)] if words else [" ".join(offer.words) for offer in client.offers()]
    if words:
        lines += [f"{lines[0]} {spellings[0]}" for spellings in client.completions(f"{lines[0]} ")]
    for spellings in client.completions(f"{head} " if head else ""):
        if any(fold(spelling).startswith(begun) for spelling in spellings):
            lines.append(f"{head} {spellings[0]}".strip())
    fitting = [line for line in dict.fromkeys(lines) if text.size(line) <= LONGEST_ENTRY]
    return [app_commands.Choice(name=line, value=line) for line in fitting[:ENTRIES_A_MENU]]
