"""Playing from Discord: a line or a move, its results, and the forms and completions for typing one."""

from collections.abc import Callable

from discord import app_commands

from tansaku._discord import text
from tansaku._discord.bot.components import ENTRIES_A_MENU, LONGEST_ENTRY, Field, form_of
from tansaku._discord.bot.panels import show_panel
from tansaku._discord.bot.visits import Visit
from tansaku._discord.custom_ids import CustomId
from tansaku._store.channels import Lane, Member
from tansaku._tables.client import Reply, SeatClient
from tansaku._tables.seat_names import shared_seat
from tansaku._wording import Phrase, Refusal, Stale, fold, phrase


async def play(
    visit: Visit, member: Member, make: Callable[[SeatClient], Reply] | None, typed: str = ""
) -> None:
    """Make a move, if any, and show its user what is theirs. `typed` is shown back, and so never lost."""
    client, message = visit.client(member.seat), visit.interaction.message
    echo, is_from_panel = (
        text.lines_of(f"▶ {typed}" if typed else "", "quiet"),
        bool(message and message.flags.ephemeral),
    )
    # The lock keeps the user's own results from their direct messages, and takes a doubled press in turn.
    async with visit.relay.deliveries[Lane(visit.channel.id, visit.user_id)].lock:
        before, lines, wants_panel = client.stamp(), echo, make is None
        try:
            lines = echo + (text.block_lines(make(client).reply) if make else [])
        except Stale:
            lines, wants_panel = echo + visit.refused(Stale("discord.stale")), True
        except Refusal as refusal:
            lines = echo + visit.refused(refusal)
        has_moved = client.stamp() != before
        await visit.publish(is_present=True)
        await visit.reply(
            lines + [line for one in visit.trouble() for line in text.lines_of(f"⚠ {visit.voice(one)}")]
        )
        await visit.hand_over_own_posts()
        if shown := member if wants_panel else _awaited(visit, member, is_from_panel) if has_moved else None:
            await show_panel(visit, shown)
        if is_from_panel and (wants_panel or has_moved):
            await visit.forget_panel()


def _awaited(visit: Visit, member: Member, is_from_panel: bool) -> Member | None:
    """Return the user's seat that is to play next, unless the channel's own buttons serve for that."""
    shared = visit.client(shared_seat(visit.table))
    for one in (member, *visit.own_members):
        client = visit.client(one.seat)
        wait, prompt = client.wait(), client.prompt()
        is_in_channel = (
            shared.prompt() and not prompt.dice if prompt else not wait.who and client.moves("leader")
        )
        if wait.mine and (is_from_panel or not is_in_channel):
            return one
    return None


async def open_form(visit: Visit, stamp: str, command: str) -> None:
    """Open the form for a command's words, or with no command for any line."""
    member = visit.member
    client = visit.client(member.seat)
    voice, title = client.voice, client.voice(phrase("discord_form.any"))
    field = Field(title, voice(phrase("discord_form.any_hint")))
    about = next((one for one in client.commands() if one.name == command), None)
    if command == "plan":
        planned = "\n".join(client.view().orders.plans.get(member.seat.character, ()))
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
    line = typed
    if control.subject == "plan":
        line = f"plan {'; '.join(filter(str.strip, typed.splitlines())) or 'off'}"
    await play(visit, visit.member, lambda client: client.submit(line, control.stamp or None), typed)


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
