"""Everything that undo restores: the state as shown, any half-finished step, packs and the dice to come."""

from datetime import date
from typing import Any

from msgspec import Raw, Struct

from tansaku._engine.events import DiceSource
from tansaku._engine.prompts import Answer, Prompt
from tansaku._engine.seats import Seat


class SavedMove(Struct, frozen=True, tag="line"):
    """Holds a move on a tape, with the seat that gave it and any text that it was read from."""

    text: str
    seat: Seat
    move: dict[str, Any] | None = None  # None in a step begun under save format 1, which kept only the text


class Answers(Struct, frozen=True, tag="answers"):
    by: dict[str, Answer]


class Throw(Struct, frozen=True, array_like=True):
    faces: list[int]
    sides: int
    source: DiceSource


class Step(Struct):
    """Holds a move, the state that it began from, and its tape: all that it has been given so far.

    The tape is keyed by id, roller and occurrence, so if the rules come to ask differently, what
    still fits is reused and the rest is asked again.
    """

    base: Raw
    line: SavedMove
    today: date
    throws: dict[str, Throw] = {}
    replies: dict[str, list[SavedMove | Answers]] = {}  # overrides and answers, at the prompt where they came
    recalled: dict[str, str | None] = {}
    waiting_at: str = ""


class RiggedRoll(Struct, frozen=True):
    roll_id: str
    faces: list[int]


class ContentRef(Struct, frozen=True):
    """Names the line that last added packs. The digest tells it from an undone line of the same number."""

    line: int
    digest: str


NO_CONTENT = Raw(b"null")


class Position(Struct):
    state: Raw
    step: Step | None = None
    prompt: Prompt | None = None
    rigs: list[RiggedRoll] = []
    drawn: dict[str, int] = {}  # how many of each roll the seed has given out
    prompts_shown: int = 0  # so far, to anyone but the GM alone
    content_ref: ContentRef | None = None  # None: the content that the table began with
    content: Raw = NO_CONTENT  # the whole of it, only in the line that `content_ref` names
