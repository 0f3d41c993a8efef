"""Keeps where a sheet's values were written, so that a message can name the file, the place and the text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from tansaku._formats.characters.columns import Column, GaugeColumns
from tansaku._formats.files.pages import MAX_CELL_LENGTH, CellFault, RawCell, text_of
from tansaku._formats.terms import Term
from tansaku._formats.text import excerpt
from tansaku._wording import Atom, Phrase, Refusal, Unreadable, Value, phrase

T = TypeVar("T")

_EXCEL_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?)")


@dataclass(eq=False)
class SheetOrigin:
    """Holds where one character or power came from, and what was wrong or missing there.

    Importers call `parse`, which never refuses, so that a bad value can still be mended in the lobby's form.
    Validators call `check`, `require` and `default`.
    """

    place: Atom  # the file, or its worksheet
    who: str | None = None  # the character, if the user never saw a row
    number: int = 0  # of the row
    headings: Mapping[Term, str] = field(default_factory=dict)
    renamed: Mapping[Term, Term] = field(default_factory=dict)  # the file's own column for each of these
    texts: dict[Term, str] = field(default_factory=dict)  # as they were written
    problems: dict[Term, Refusal] = field(default_factory=dict)  # of the texts that could not be read
    defaults: dict[Term, Atom] = field(default_factory=dict)  # what stood in for a missing value

    @staticmethod
    def of_character(file: str, name: str) -> "SheetOrigin":
        """Return the origin of a character from another tool, which messages call by name."""
        return SheetOrigin(file, excerpt(name) or "?")

    def part(self, renamed: Mapping[Term, Term] | None = None) -> Self:
        """Return an origin for a set of columns that repeats, such as a power's. It shares `defaults`."""
        return replace(self, renamed=renamed or {}, texts={}, problems={})

    def at(self, column: Term) -> Phrase:
        """Return the place of a value, for a message."""
        column = self.renamed.get(column, column)
        if self.who:
            return phrase("imported.value", file=self.place, name=self.who, column=column.label)
        heading = self.headings.get(column, column.label)
        return phrase("sheet.cell", file=self.place, row=self.number, column=heading)

    def quoted(self, column: Column[T], value: T | None) -> Value:
        """Return a value as it was written, or else in its notation, for a message."""
        if column in self.texts or value is None:
            return excerpt(self.texts.get(column, ""))
        return column.notation.write(value)

    def parse(self, column: Column[T], cell: RawCell | None) -> T | None:
        """Read a text in its column's notation. Return None if it is blank, or has a problem."""
        if not cell:
            return None
        self.texts[column] = text_of(cell)
        if problem := self.cell_problem(column, cell):
            self.problems[column] = problem
            return None
        if column.notation.is_blank(text := text_of(cell)):
            return None
        if (value := column.notation.read(text)) is None:
            self.note_unreadable(column, text)
        return value

    def note_unreadable(self, column: Column[T], text: str) -> None:
        """Note a text that could not be read, for the validator to refuse."""
        self.texts[column] = text
        self.problems[column] = self.cell_problem(column, text) or self._refusal(column, None)

    def cell_problem(self, column: Term, cell: RawCell) -> Refusal | None:
        """Return why a cell cannot be read in any notation."""
        if cell is CellFault.DATE:
            return Unreadable("sheet.date", cell=self.at(column))
        if cell is CellFault.UNCALCULATED:
            return Unreadable("sheet.uncalculated", cell=self.at(column))
        if len(cell) > (most := column.notation.longest if isinstance(column, Column) else MAX_CELL_LENGTH):
            if self.who:
                return Unreadable("imported.huge_value", cell=self.at(column), most=most)
            return Unreadable("sheet.huge_cell", file=self.place, row=self.number, most=most)
        if _EXCEL_ERROR.fullmatch(cell):
            return Unreadable("sheet.formula_error", cell=self.at(column), value=cell)
        return None

    def check(self, column: Column[T], value: T | None) -> T | None:
        """Return the value, but refuse one that could not be read or is beyond the notation's limits."""
        if problem := self.problems.get(column):
            raise problem
        if value is not None and not column.notation.allows(value):
            raise self._refusal(column, value)
        return value

    def require(self, column: Term, value: T | None) -> T:
        """Return the value, but refuse a missing one."""
        if value is None:
            raise Unreadable("sheet.blank", cell=self.at(column))
        return value

    def default(self, column: Term, value: T | None, default: T, described: Atom | None = None) -> T:
        """Return the value, or else the default, which is noted for the file's warnings."""
        if value is not None:
            return value
        self.defaults[self.renamed.get(column, column)] = str(default) if described is None else described
        return default

    def gauge_column(self, columns: GaugeColumns) -> Term:
        """Return the column in which a gauge's maximum belongs."""
        return columns.most if columns.most in self.headings else columns.plain

    def _refusal(self, column: Column[T], value: T | None) -> Refusal:
        complaint = column.notation.complaint(self.texts.get(column, ""), value)
        about: dict[str, Value] = {"cell": self.at(column), "value": self.quoted(column, value)}
        return Unreadable(complaint.key, **about | complaint.args)


def default_warnings(origins: Sequence[SheetOrigin], place: Atom) -> list[Phrase]:
    """Return one warning for a file's missing columns, and one for each row or character with blanks."""
    missing: dict[Term, Phrase] = {}
    blanks = []
    by_character: dict[str, dict[Term, Phrase]] = {}
    for origin in origins:
        used = {
            column: phrase("sheet.default", column=column.label, value=value)
            for column, value in origin.defaults.items()
        }
        if origin.who:
            by_character.setdefault(origin.who, {}).update(used)
            continue
        missing |= {column: said for column, said in used.items() if column not in origin.headings}
        if blank := [said for column, said in used.items() if column in origin.headings]:
            blanks.append(phrase("sheet.blank_cells", file=place, row=origin.number, defaults=blank))
    blanks += [
        phrase("imported.defaults", file=place, name=name, defaults=list(used.values()))
        for name, used in by_character.items()
        if used
    ]
    if not missing:
        return blanks
    return [phrase("sheet.missing_columns", file=place, defaults=list(missing.values())), *blanks]
