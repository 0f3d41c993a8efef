"""Reads the cells of one row as typed values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from tansaku._formats.characters.columns import Column, GaugeColumns
from tansaku._formats.characters.notations import Gauge, GaugeNotation, Notation, WholeNumber
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.files.pages import RawCell, text_of
from tansaku._formats.terms import Term
from tansaku._formats.text import excerpt, means_nothing
from tansaku._wording import Unreadable

T = TypeVar("T")


@dataclass(eq=False)
class SheetRow(SheetOrigin):
    """Holds one row of a spreadsheet, which is the origin of what is read from it."""

    cells: Mapping[Term, RawCell] = field(default_factory=dict)
    # Each column's right-hand neighbour, if the row is wider than the header
    spill: Mapping[Term, RawCell] = field(default_factory=dict)

    def cell(self, column: Term) -> RawCell:
        return self.cells.get(self.renamed.get(column, column), "")

    def text(self, column: Term) -> str | None:
        """Return a cell's text, or None if it is blank or the sheet lacks the column."""
        if problem := self.cell_problem(column, cell := self.cell(column)):
            raise problem
        return None if means_nothing(text := text_of(cell)) else text

    def read(self, column: Column[T]) -> T | None:
        """Return a cell's value for a sheet, whose validator will check it."""
        return self.parse(column, self.cell(column))

    def read_checked(self, column: Term, notation: Notation[T]) -> T | None:
        """Return a cell's value in this notation, and refuse a bad one at once."""
        typed = Column(column, notation)
        alone = self.part({typed: self.renamed.get(column, column)})
        return alone.check(typed, alone.read(typed))

    def read_large(self, column: Column[int]) -> int | None:
        """Return a number that may have been typed with a comma, and refuse one that the comma has split."""
        if isinstance(rest := self.spill.get(column), str):
            joined = f"{text_of(self.cell(column))},{rest}"
            if column.notation.read(joined):
                raise Unreadable("sheet.split_number", cell=self.at(column), value=excerpt(joined))
        return self.read(column)

    def read_gauge(self, columns: GaugeColumns, least: int = 0) -> Gauge | None:
        """Return a gauge from its one or more columns. Beside a maximum, the plain one is what is left."""
        if not (self.text(columns.most) or self.text(columns.now)):
            return self.read(columns.plain)
        most = self.read_checked(columns.most, WholeNumber(least))
        plain = self.read_checked(columns.plain, GaugeNotation(least if most is None else 0))
        if most is None and plain is None:
            now = self.read_checked(columns.now, WholeNumber())
            return None if now is None or least else Gauge(now)
        if most is not None and plain and (plain.now > most or plain.most not in (plain.now, most)):
            written = excerpt(self.text(columns.plain) or "")
            raise Unreadable("sheet.against_maximum", cell=self.at(columns.plain), value=written, most=most)
        if most is None:
            most = plain.most if plain else 0
        now = self.read_checked(columns.now, WholeNumber(most=most))
        return Gauge(most, plain.now if now is None and plain else now)
