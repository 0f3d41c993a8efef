"""Moves: what a seat asks to do, as values. Text is read into one once, and rules see only the value."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from msgspec import Struct

from tansaku._engine.display import Block
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._wording import Atom, Forbidden, Phrase

# A `member` is the leader or a character's player. With `anyone`, the move checks whose character it is.
Access = Literal["gm", "leader", "member", "anyone"]


class Move(Struct, tag_field="move", tag=str.lower, omit_defaults=True):
    """Describes one step of play. It is refused while a prompt waits for its answer.

    Its tag is the command that makes it: by default the class's name in lower case. A tag such as
    `enemy.remove` marks a second move that the command `enemy` may be read as. Saves hold moves, so
    a released tag or field keeps its meaning.
    """

    access: ClassVar[Access] = "anyone"
    may_interrupt: ClassVar[bool] = False  # while a prompt waits, its words may be read as an Override

    @classmethod
    def read(cls, words: Words, now: Any, /) -> "Move":
        """Return the move that the words after the command name. `now` is a Situation, and is only read."""
        return cls()

    def apply(self, play: Any, /) -> Sequence[Block] | None:
        """Check that the move is legal for `play.seat`, and carry it out."""
        raise NotImplementedError

    def arguments(self, now: Any, /) -> Sequence[Atom]:
        """Return the words after the command that `read` would make this move from, if it is ever listed."""
        return ()

    def label(self, now: Any, /) -> Atom:
        """Return what a button or the help says of this move."""
        return Phrase(f"command.{self.command()}")

    @classmethod
    def command(cls) -> str:
        return str(cls.__struct_config__.tag).partition(".")[0]

    @classmethod
    def is_open_to(cls, seat: Seat) -> bool:
        member = seat.leads or bool(seat.character)
        anyone = member or issubclass(cls, Question)  # one who only watches changes nothing
        return {"gm": seat.is_gm, "leader": seat.leads, "member": member, "anyone": anyone}[cls.access]

    @classmethod
    def require_open_to(cls, seat: Seat) -> None:
        if not cls.is_open_to(seat):
            needed = "member" if cls.access == "anyone" else cls.access
            raise Forbidden(f"seat.{needed}_only", command=cls.command())


class Override(Move):
    """Changes the state at any time. While a prompt waits, it must not ask."""


class Question(Move):
    """Changes nothing, at any time. Its `apply` returns the blocks to show to the seat that asked."""
