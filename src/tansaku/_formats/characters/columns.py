"""Defines a sheet's columns, and finds them by the headings and labels that people give them."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from tansaku._formats.characters.notations import Gauge, GaugeNotation, NameNotation, Notation
from tansaku._formats.terms import CompoundTerm, Term, plain_word
from tansaku._wording import fold, phrase

K = TypeVar("K")
T = TypeVar("T")

LEVEL_UNITS = ("lv", "lv.", "cl", "level", "レベル")

_LONGEST_HEADING = 60
_REMARK = re.compile(r"(.+)[(\[/](.+)")
_HARMLESS_REMARKS = Term(phrase("sheet_word.required"))


class Column(CompoundTerm, Generic[T]):
    """Describes one value of a sheet: the term that names it in any format, and its notation."""

    def __init__(self, term: Term, notation: Notation[T]) -> None:
        super().__init__(term.label, (term,))
        self.notation = notation


class GaugeColumns(NamedTuple):
    """Holds the columns of a figure that is spent. It is written in one as `45/60`, or in two."""

    plain: Column[Gauge]
    most: Term
    now: Term


class _CharacterName(NameNotation):
    def is_blank(self, text: str) -> bool:
        return not text  # a character may be called "None"


class _AnyText(NameNotation):
    def is_blank(self, text: str) -> bool:
        return not text  # "none" takes an address away, where a blank keeps it

    def allows(self, value: str) -> bool:
        return True  # it is judged when it is fetched


NAME = Column(Term(phrase("sheet_column.name")), _CharacterName())
LEVEL_TERM = Term(phrase("sheet_column.level"))
HP = GaugeColumns(
    Column(Term(phrase("sheet_column.hp")), GaugeNotation(least=1)),
    Term(phrase("sheet_column.max_hp")),
    Term(phrase("sheet_column.current_hp")),
)
ADDRESS = Column(Term(phrase("sheet_column.address")), _AnyText())
NOTES = Term(phrase("sheet_column.notes"))


@dataclass(frozen=True)
class SheetLayout:
    """Describes the columns that one kind of sheet may have."""

    required: tuple[tuple[Term, ...], ...]  # one of each group; the first group names the row
    optional: tuple[Term, ...]
    continuing: tuple[Term, ...] = ()  # more optional ones, which may go on in the rows below
    notes: tuple[Term, ...] = ()  # more headings to leave out without a warning
    stand_in: Term | None = None  # with this one, only the first group is required

    @cached_property
    def _by_spelling(self) -> dict[str, Term]:
        columns = chain((NOTES,), self.continuing, self.optional, *self.required)
        notes = {spelling: NOTES for term in self.notes for spelling in term.spellings}
        return notes | {spelling: column for column in columns for spelling in column.spellings}

    def column(self, heading: str) -> Term | None:
        """Return the column that a heading or a label names."""
        if not heading or len(heading) > _LONGEST_HEADING:
            return None
        if column := self._by_spelling.get(plain_word(heading)):
            return column
        # 所持金(G) and 名前/Name are what they seem, but 筋力(基本値) is another figure.
        parts = _REMARK.fullmatch(fold(heading))
        if parts and (column := self._by_spelling.get(plain_word(parts[1]))):
            remark = plain_word(parts[2])
            if column is NOTES or remark in column.spellings | _HARMLESS_REMARKS.spellings:
                return column
        return None

    def lacking(self, columns: Collection[Term | None]) -> list[Term]:
        """Return the required columns that a header with these lacks."""
        groups = self.required[:1] if self.stand_in and self.stand_in in columns else self.required
        return [group[0] for group in groups if set(group).isdisjoint(columns)]

    def is_heading(self, text: str) -> bool:
        return self.column(text) is not None


def read_each(known: Mapping[K, Column[T]], read: Callable[[Column[T]], T | None]) -> dict[K, T]:
    """Read a family of columns, such as the abilities, and return the values that are given."""
    return {key: value for key, column in known.items() if (value := read(column)) is not None}
