"""Defines the notations in which people write a sheet's values: numbers, dice, gauges, names and choices."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from tansaku._dice import Dice
from tansaku._dice.pool import MAX_DICE, MAX_SIDES
from tansaku._formats.files.pages import MAX_CELL_LENGTH
from tansaku._formats.terms import Term, meaning
from tansaku._formats.text import MAX_NAME_LENGTH, means_nothing, one_line, whole_number
from tansaku._wording import Value, half_width

T = TypeVar("T")

MAX_FIGURE = 9_999


class Complaint(NamedTuple):
    """Holds the message for a bad value, but for its `cell` and `value`, which the sheet's origin adds."""

    key: str
    args: dict[str, Value] = {}


class Notation(ABC, Generic[T]):
    """Describes how one kind of value is read from text, written as text, and limited."""

    longest = MAX_CELL_LENGTH  # characters, beyond which a text is refused unread
    has_lines = False  # a form keeps its line breaks

    def is_blank(self, text: str) -> bool:
        """Tell whether the text stands for no value."""
        return means_nothing(text)

    @abstractmethod
    def read(self, text: str) -> T | None:
        """Return the value, within the limits or not, or None if the text is not in this notation."""

    def write(self, value: T) -> Value:
        """Return words that `read` takes for the same value."""
        return str(value)

    def allows(self, value: T) -> bool:
        """Tell whether the value is within the limits."""
        return True

    @abstractmethod
    def complaint(self, text: str, value: T | None) -> Complaint:
        """Say why a text was not read, or a value is not allowed."""


@dataclass(frozen=True)
class WholeNumber(Notation[int]):
    """Describes a whole number, which may have one of `units` before or after it."""

    least: int = 0
    most: int = MAX_FIGURE
    units: tuple[str, ...] = ()

    def read(self, text: str) -> int | None:
        return whole_number(text, self.units)

    def allows(self, value: int) -> bool:
        return self.least <= value <= self.most

    def complaint(self, text: str, value: int | None) -> Complaint:
        return Complaint("sheet.not_a_number", {"least": self.least, "most": self.most})


class Gauge(NamedTuple):
    """Holds a figure that is spent, such as HP."""

    most: int
    left: int | None = None  # None if only one number was given

    @property
    def now(self) -> int:
        return self.most if self.left is None else self.left


@dataclass(frozen=True)
class GaugeNotation(Notation[Gauge]):
    """Describes `45/60`, the current value and the maximum, or one number that is both."""

    least: int = 0  # of the maximum

    def read(self, text: str) -> Gauge | None:
        if "/" not in half_width(text):
            most = whole_number(text)
            return None if most is None else Gauge(most)
        left, most = map(whole_number, half_width(text).split("/", 1))
        return None if left is None or most is None else Gauge(most, left)

    def write(self, value: Gauge) -> Value:
        return value.most if value.left is None else f"{value.left}/{value.most}"

    def allows(self, value: Gauge) -> bool:
        return 0 <= value.now <= value.most and self.least <= value.most <= MAX_FIGURE

    def complaint(self, text: str, value: Gauge | None) -> Complaint:
        is_pair = "/" in half_width(text) or (value and value.left is not None)
        key = "sheet.not_a_gauge" if is_pair else "sheet.not_a_number"
        return Complaint(key, {"least": self.least, "most": MAX_FIGURE})


class NameNotation(Notation[str]):
    """Describes a short name on one line."""

    def read(self, text: str) -> str:
        return one_line(text)

    def allows(self, value: str) -> bool:
        return len(value) <= MAX_NAME_LENGTH

    def complaint(self, text: str, value: str | None) -> Complaint:
        return Complaint("sheet.long_name", {"most": MAX_NAME_LENGTH})


@dataclass(frozen=True)
class OneOf(Notation[T]):
    """Describes one of several known words."""

    choices: Mapping[Term, T]

    def read(self, text: str) -> T | None:
        return meaning(text, self.choices)

    def write(self, value: T) -> Value:
        return next(term.label for term, meant in self.choices.items() if meant == value)

    def complaint(self, text: str, value: T | None) -> Complaint:
        return Complaint("sheet.not_one_of", {"known": [term.label for term in self.choices]})


def is_rollable(dice: Dice) -> bool:
    """Tell whether there is at least one die, and the count, sides and bonus are within a sheet's limits."""
    return 1 <= dice.count <= MAX_DICE and 1 <= dice.sides <= MAX_SIDES and abs(dice.bonus) <= MAX_FIGURE
