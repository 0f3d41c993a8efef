"""Whom a table waits for, as far as one seat can tell."""

from typing import Any, NamedTuple

from tansaku._engine.referee import Referee
from tansaku._engine.rule_set import AnySituation
from tansaku._engine.seats import Seat
from tansaku._tables import stamps


class Wait(NamedTuple):
    """Holds the characters who must act or answer. With none, the next step is the GM's or the leader's.

    `key` stays the same for as long as the same turn or prompt lasts.
    """

    key: str
    who: list[str]
    each: bool = False  # all of them must, and not just one
    due: int | None = None  # in seconds since 1970, where a seat's client gives it


def known_actor(now: AnySituation) -> str | None:
    """Return whose turn it is, if it is a character's. Any other may be a secret."""
    actor = now.game.actor(now.state)
    return actor if actor in now.characters else None


def turn_key(now: AnySituation) -> str:
    """Return what tells a character's turn from the turns around it, or nothing if it is no character's."""
    span, actor = now.game.autopilot.spans.get("turn", lambda _: None), known_actor(now)
    return f"{actor} {span(now.state)}" if actor else ""


def wait_for(referee: Referee[Any, Any], seat: Seat) -> Wait:
    now = referee.situation(seat)
    if prompt := referee.prompt_for(seat):
        return Wait(
            stamps.of_prompt(referee) or "", [who for who in prompt.who if who in now.characters], prompt.each
        )
    actor = known_actor(now)
    return Wait(turn_key(now), [actor] if actor else [])
