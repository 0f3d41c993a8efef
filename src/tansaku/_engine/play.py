"""The one object through which a rule touches the world: it can roll, ask and tell."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._engine.events import DiceSource, Mark, Roll
from tansaku._engine.prompts import Answer, Prompt
from tansaku._engine.seats import EVERYONE, GM, Audience, Seat
from tansaku._engine.switches import Switches
from tansaku._wording import Atom, Phrase, Value

if TYPE_CHECKING:
    from tansaku._engine.rule_set import RuleSet


class State(Struct, kw_only=True):
    """Holds what every game's state has. A game narrows `rules` to its own switches."""

    rules: Switches
    delegated: list[str] = []  # characters whom the built-in player runs

    def hides_dice(self, roll_id: str, roller: str) -> bool:
        """Return whether the players see only the total of someone's roll."""
        return False

    def rolls_unasked(self, to: Audience) -> bool:
        """Return whether the table makes a roll for that audience itself, even where real dice are in use."""
        return False


class TableRef(Struct, frozen=True):
    id: int
    name: str


class Roller(Protocol):
    """Describes someone who rolls dice."""

    @property
    def id(self) -> str: ...
    @property
    def handle(self) -> Atom:
        """Return the id, as each seat knows it."""

    @property
    def label(self) -> Atom: ...
    @property
    def is_player(self) -> bool: ...


# A ledger's key for the one table that has the use of it. Deleting that table deletes the record.
CLAIM = "claim"

S = TypeVar("S", bound=State)
C = TypeVar("C")
T = TypeVar("T")


class Play(ABC, Generic[S, C]):
    """Gives a rule its state, dice, prompts and log.

    The GM may change `state` during any `ask`, so read it again afterwards.
    """

    game: "RuleSet[S, C]"  # at a table, for a rule that makes moves which it has stored
    state: S
    content: C
    today: date
    table: TableRef
    seat: Seat = GM  # who gave the move that is being applied
    interrupting = False  # an override is being made while a prompt waits, so it must not ask
    is_watched = True  # if not, nobody reads the log, and a rule may skip what only the log needs
    has_asked = False  # a prompt has come up in this step, so its line is past refusing

    @abstractmethod
    def faces(self, roll: Roll, dice: Dice, by: Roller | None, to: Audience) -> tuple[list[int], DiceSource]:
        """Return the faces for a roll that is about to be made."""

    @abstractmethod
    def lot(self, name: str, count: int) -> int:
        """Draw one of `count` lots, from 0, for what no rule rolls dice for: which enemy, which wording."""

    @abstractmethod
    def show(self, roll: Roll, *, to: Audience = EVERYONE, mark: Mark | None = None) -> None:
        """Put a roll in the log. Its mark is the catalogue's `roll.ID` unless one is given."""

    @abstractmethod
    def tell(self, kind: str, /, *, to: Audience = EVERYONE, mark: Mark | None = None, **args: Value) -> None:
        """Put an event in the log. `kind` is its catalogue key, which also gives its mark."""

    @abstractmethod
    def ask(self, make_prompt: Callable[[], Prompt | None]) -> dict[str, Answer]:
        """Put a prompt, and return the answers by name.

        `make_prompt` runs again after each override, and None withdraws it.
        """

    @abstractmethod
    def recall(self, ledger: str, key: str, kind: type[T]) -> T | None:
        """Return what was last recorded under `key` in a named ledger, which several tables may share."""

    @abstractmethod
    def record(self, ledger: str, key: str, value: object) -> None:
        """Write to a ledger. Undoing the line takes it back."""

    def headline(self) -> None:
        """Mark the event that was just told as saying what its line did. Undo names the line by it."""

    def notify(self, happening: object) -> None:
        """Let a simulation know that something has happened which it may count. A table ignores it."""

    def throw(
        self,
        roll_id: str,
        dice: Dice,
        by: Roller | None = None,
        *,
        to: Audience = EVERYONE,
        label: Atom | None = None,
        note: Atom | None = None,
    ) -> Roll:
        """Roll without showing it yet, for a rule that has a verdict to add."""
        tail = f"{dice.bonus:+}" if dice.bonus else ""
        roll = Roll(
            roll_id, label or Phrase(f"roll.{roll_id}"), str(dice), [], 0, dice.sides, tail, note=note
        )
        if by:
            roll.who, roll.name = by.handle, by.label
            roll.secret_dice = self.state.hides_dice(roll_id, by.id)
        roll.faces, roll.source = self.faces(roll, dice, by, to)
        roll.total = sum(roll.faces) + dice.bonus
        return roll

    def roll(
        self,
        roll_id: str,
        dice: Dice,
        by: Roller | None = None,
        *,
        to: Audience = EVERYONE,
        label: Atom | None = None,
        note: Atom | None = None,
        mark: Mark | None = None,
    ) -> int:
        """Roll, show it and give the total. A plain number is not rolled."""
        if not dice.count:
            return dice.bonus
        roll = self.throw(roll_id, dice, by, to=to, label=label, note=note)
        self.show(roll, to=to, mark=mark)
        return roll.total

    def choose(self, make_prompt: Callable[[], Prompt | None]) -> str | None:
        """Ask a question that one answer settles, and give the option chosen."""
        return next((answer.option for answer in self.ask(make_prompt).values()), None)
