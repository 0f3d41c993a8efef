"""Charts as data: rows that cover a roll's range with no gap and no overlap."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._engine.packs import Fault, Keys
from tansaku._wording import Atom, Phrase, phrase


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    on: int | tuple[int, int]

    @property
    def span(self) -> tuple[int, int]:
        return (self.on, self.on) if isinstance(self.on, int) else self.on


R = TypeVar("R", bound=Row)


class RolledRows(NamedTuple):
    """Holds a table's rows, with every total at which they can be read."""

    keys: Keys  # of the rows, in the content
    name: Atom
    rows: Sequence[Row]
    totals: Sequence[range]
    reason: Phrase  # why no other total comes up

    @classmethod
    def on_dice(cls, keys: Keys, name: Atom, rows: Sequence[Row], dice: Dice) -> "RolledRows":
        totals = totals_of(dice)
        reason = phrase("unrolled.dice", dice=str(dice), least=totals[0], most=totals[-1])
        return cls(keys, name, rows, [totals], reason)


def totals_of(dice: Dice) -> range:
    return range(dice.count + dice.bonus, dice.count * dice.sides + dice.bonus + 1)


def row_for(rows: Sequence[R], total: int) -> R:
    """Return the row for a total. The last row also takes all that a bonus lifts above it."""
    for row in rows:
        if total <= (row.on if isinstance(row.on, int) else row.on[1]):
            return row
    return rows[-1]


def range_faults(rows: Sequence[Row], least: int, most: int, keys: Keys = ()) -> list[Fault]:
    """Return what keeps the rows at `keys`, in order, from covering `least` to `most` exactly once."""
    faults = []
    expected = least
    for index, row in enumerate(rows):
        low, high = row.span
        if high < low:
            faults.append(Fault((*keys, index, "on"), phrase("pack_fault.backwards", low=low, high=high)))
            low, high = high, low
        if low > expected and expected <= most:
            faults.append(Fault(keys, phrase("pack_fault.gap", totals=_totals(expected, min(low - 1, most)))))
        elif (index and low <= rows[index - 1].span[1]) or least <= low < expected:
            shared = _totals(low, min(high, max(expected - 1, low)))
            faults.append(Fault((*keys, index, "on"), phrase("pack_fault.overlap", totals=shared)))
        expected = max(expected, high + 1)
    if expected <= most:
        faults.append(Fault(keys, phrase("pack_fault.gap", totals=_totals(expected, most))))
    return faults


def _totals(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
