"""Stamps: what a line was based on, so that a stale or doubled click is refused.

A stamp is a keyed hash of what its seat knows. A counter would tell a player of hidden moves.
"""

from hashlib import blake2b
from typing import Any

from msgspec import Raw

from tansaku._engine.answering import Choose
from tansaku._engine.codec import encode
from tansaku._engine.common_moves import Auto, Rig
from tansaku._engine.moves import Move, Override
from tansaku._engine.position import Answers, SavedMove
from tansaku._engine.referee import Referee
from tansaku._engine.seats import GM_ONLY, Seat
from tansaku._tables.chat import Say
from tansaku._tables.present import Present
from tansaku._wording import Voice

_ENTRIES = 24  # of the log, that a stamp is made from. Their ids would count the hidden ones


def _hashed(referee: Referee[Any, Any], *parts: object) -> str:
    return blake2b(encode([referee.world.seed, *parts]), digest_size=9).hexdigest()


def of_view(present: Present, seat: Seat) -> str:
    """Return the stamp of a seat's view.

    It changes with every line that the seat can tell has been played. Chat leaves it alone.
    """
    referee, prompt = present.referee, present.referee.position.prompt
    view = referee.view(seat, Voice(referee.game.catalogue, "ja", seat.is_gm))
    written = referee.once(("written", id(view)), lambda: Raw(encode(view)))  # seats share a view
    latest = present.traces_seen_by(seat, _ENTRIES)
    asked = (of_prompt(referee), prompt.who) if prompt and seat.sees(prompt.audience) else None
    return _hashed(referee, written, asked, latest)


def of_prompt(referee: Referee[Any, Any]) -> str | None:
    """Return the prompt's stamp.

    It stays the same while others answer, so that several can answer at once.
    """
    position = referee.position
    if not (position.step and position.prompt):
        return None
    # The step's base holds secrets, and a hidden roll may be made while the players think.
    secret = position.prompt.audience == GM_ONLY and (position.step.base, position.step.waiting_at)
    return _hashed(referee, position.prompts_shown, position.prompt.id, position.step.line.text, secret)


def of_move(referee: Referee[Any, Any], move: Move) -> str:
    """Return a listed move's id. The move itself may name a monster as only the GM knows it."""
    return _hashed(referee, move)


def still_holds(stamp: str, text: str, seat: Seat, command: type[Move] | None, present: Present) -> bool:
    """Return whether a line that was based on this stamp may still be taken."""
    if stamp != of_prompt(referee := present.referee):
        return stamp == of_view(present, seat)
    if command in (None, Choose, Auto, Say):
        return True
    # An override, such as an offer, joins the prompt too, unless it repeats its seat's last.
    own = [reply.text for reply in _replies(referee) if isinstance(reply, SavedMove) and reply.seat == seat]
    overrides = command is not None and (issubclass(command, Override) or command.may_interrupt)
    return overrides and command is not Rig and own[-1:] != [text]


def has_answered(who: str, referee: Referee[Any, Any]) -> bool:
    """Return whether someone has answered a prompt that still waits for others."""
    return any(isinstance(reply, Answers) and who in reply.by for reply in _replies(referee))


def _replies(referee: Referee[Any, Any]) -> list[SavedMove | Answers]:
    step = referee.position.step
    return step.replies.get(step.waiting_at, []) if step else []
