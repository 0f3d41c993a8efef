"""Whom to call when a table waits, and the lines that do."""

from collections.abc import Sequence

from tansaku._discord import text
from tansaku._store.channels import Member
from tansaku._tables.views import PromptView
from tansaku._tables.waits import Wait
from tansaku._wording import Voice, phrase


def leaders(members: Sequence[Member]) -> list[Member]:
    """List those who take the next step: the GM or, with none, the leaders."""
    return [one for one in members if one.seat.is_gm] or [one for one in members if one.seat.leads]


def awaited(wait: Wait, members: Sequence[Member], *, stand_in: bool = True) -> list[Member]:
    """List the members who must act. With `stand_in`, the leaders do for a character nobody has taken."""
    players = [one for one in members if one.seat.character in wait.who]
    is_covered = {one.seat.character for one in players} == {*wait.who} if wait.each else bool(players)
    return players if wait.who and (is_covered or not stand_in) else players + leaders(members)


def mentions(members: Sequence[Member]) -> str:
    return "".join(dict.fromkeys(f"{text.mention(one.user_id)} " for one in members))


def call_lines(wait: Wait, prompt: PromptView | None, called: Sequence[Member], voice: Voice) -> list[str]:
    """Return the lines that say whom the table waits for, and for what."""
    asked, users = text.prompt_lines(prompt, voice) if prompt else [], mentions(called)
    if not wait.who:
        return [*asked, voice(phrase("discord.call_leader", users=users))] if users else asked
    names = list(map(text.escaped, wait.who))
    call = phrase("discord.call_answer" if prompt else "discord.call_turn", users=users, names=names)
    return [*asked, voice(call), *deadline_lines(wait, voice)]


def deadline_lines(wait: Wait, voice: Voice) -> list[str]:
    """Return the deadline, which Discord shows in each reader's own time."""
    return (
        [voice(phrase("discord.due", at=f"<t:{wait.due}:f>", left=f"<t:{wait.due}:R>"))] if wait.due else []
    )
