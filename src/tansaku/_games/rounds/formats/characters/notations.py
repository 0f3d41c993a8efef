"""Defines the notations of a D&D 5e character's own figures."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from tansaku._dice import Dice
from tansaku._formats.characters.lists import ListNotation, split_list
from tansaku._formats.characters.notations import (
    MAX_FIGURE,
    Complaint,
    Notation,
    OneOf,
    WholeNumber,
    is_rollable,
)
from tansaku._formats.terms import Term
from tansaku._formats.text import bare, whole_number, written_dice
from tansaku._games.rounds.formats.characters.character_sheet import HitDice, Recognised
from tansaku._games.rounds.formats.characters.remarks import read_remark
from tansaku._wording import Value

T = TypeVar("T", bound=str)

MAX_MODIFIER = 30
MAX_SCORE = 30
MAX_SPEED = 999
HIT_DIE_SIDES = (4, 6, 8, 10, 12)
FEET = ("ft", "ft.", "feet", "foot", "'", "フィート")

_SCORE_AND_MODIFIER = re.compile(r"(\d+) ?\( ?[+±-]?\d+ ?\)")
_FEET_AND_SQUARES = re.compile(r"(.+?)[/(] ?\d+ ?(?:sq\.?|squares|マス)\)?")
_TICKS = dict.fromkeys("○◯〇●✓✔☑", True) | dict.fromkeys("×✕☐", False)


class ModifierNotation(WholeNumber):
    """Describes `+5`, or the whole roll: `1d20+5`."""

    def __init__(self) -> None:
        super().__init__(-MAX_MODIFIER, MAX_MODIFIER, ("d20", "1d20", "at", "ar", "to hit"))

    def read(self, text: str) -> int | None:
        return 0 if bare(text) in ("±0", "d20", "1d20") else super().read(text)

    def write(self, value: int) -> Value:
        return f"{value:+}"


class ScoreNotation(WholeNumber):
    """Describes `16` or `16 (+3)`, but not a modifier alone."""

    def __init__(self) -> None:
        super().__init__(1, MAX_SCORE)

    def read(self, text: str) -> int | None:
        if found := _SCORE_AND_MODIFIER.fullmatch(bare(text)):
            return whole_number(found[1])
        return None if _is_modifier(text) else super().read(text)

    def complaint(self, text: str, value: int | None) -> Complaint:
        return Complaint("rounds_sheet.not_a_score") if _is_modifier(text) else super().complaint(text, value)


def _is_modifier(text: str) -> bool:
    return bool(re.fullmatch(r"[+±-] ?\d", bare(text)))


class SpeedNotation(WholeNumber):
    """Describes `30`, `30ft` or `30ft./6sq.`."""

    def __init__(self) -> None:
        super().__init__(0, MAX_SPEED, FEET)

    def read(self, text: str) -> int | None:
        found = _FEET_AND_SQUARES.fullmatch(bare(text))
        return (found and super().read(found[1])) or super().read(text)


class FlagNotation(OneOf[bool]):
    """Describes yes or no, as a word or a tick."""

    def is_blank(self, text: str) -> bool:
        return super().is_blank(text) and self.read(text) is None

    def read(self, text: str) -> bool | None:
        return _TICKS.get(text.strip(), super().read(text))


class AmountNotation(Notation[Dice]):
    """Describes `1d8+3` or a fixed number. An amount of 0 counts as none."""

    def read(self, text: str) -> Dice | None:
        fixed = whole_number(text)
        return written_dice(bare(text)) if fixed is None else Dice(bonus=fixed)

    def allows(self, value: Dice) -> bool:
        return is_rollable(value) if value.count else 0 <= value.bonus <= MAX_FIGURE

    def complaint(self, text: str, value: Dice | None) -> Complaint:
        return Complaint("rounds_sheet.not_dice", {"most": MAX_FIGURE})


class HitDiceNotation(Notation[list[HitDice]]):
    """Describes `d8`, `3d8`, `3d8+2d6`, or the sides alone."""

    def read(self, text: str) -> list[HitDice] | None:
        if (sides := whole_number(text)) is not None:
            return [HitDice(sides)]
        pools = [written_dice(part.strip()) for part in re.split("[+/,、]", bare(text))]
        return [HitDice(dice.sides, dice.count) for dice in pools if dice] if all(pools) else None

    def write(self, value: list[HitDice]) -> Value:
        return "+".join(f"{number}d{sides}" if number else str(sides) for sides, number, _ in value)

    def allows(self, value: list[HitDice]) -> bool:
        return all(dice.sides in HIT_DIE_SIDES for dice in value)

    def complaint(self, text: str, value: list[HitDice] | None) -> Complaint:
        return Complaint("rounds_sheet.not_hit_dice")


class TermList(ListNotation[Recognised[T]]):
    """Describes a list of the rules' terms. `groups` are words that each stand for several."""

    def __init__(self, known: Mapping[Term, T], groups: Mapping[Term, Sequence[T]] | None = None) -> None:
        self._labels = {value: word.label for word, value in known.items()}
        self._meanings: dict[Term, Sequence[T]] = {word: [value] for word, value in known.items()}
        self._meanings |= groups or {}

    def read(self, text: str) -> Recognised[T]:
        return self.recognise(split_list(text))

    def recognise(self, entries: Iterable[str]) -> Recognised[T]:
        """Sort entries into the terms that they spell and the rest."""
        known, unknown = list[T](), []
        for entry in entries:
            if (said := read_remark(entry, self._meanings)) and said.terms and said.number is None:
                known += chain(*said.among(self._meanings))
            else:
                unknown.append(entry)
        return Recognised(tuple(known), tuple(unknown))

    def names(self, value: Recognised[T]) -> list[str]:
        return [*value.known, *value.unknown]

    def write(self, value: Recognised[T]) -> Value:
        return [*(self._labels[one] for one in value.known), *value.unknown]
