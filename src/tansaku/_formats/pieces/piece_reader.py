"""Reads one piece's fields as a sheet's values, and keeps count of those that were not used."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import TypeVar

from tansaku._formats.characters.columns import HP, NAME, NOTES, Column, GaugeColumns, SheetLayout
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.pieces import palettes
from tansaku._formats.pieces.palette_variables import REFERENCE, Variables
from tansaku._formats.pieces.piece import Piece, PieceField
from tansaku._formats.terms import Term
from tansaku._formats.text import abridged, excerpt, means_nothing, summed, whole_number
from tansaku._wording import Atom, Phrase, Unreadable, fold, half_width, phrase

T = TypeVar("T")

_COMPARISON = re.compile(r"[<>=≧≦].*")
_MEMO_ENTRY = re.compile(r"(?<!\S)([^\s:]{1,20}): ?([^\s:]{1,40})(?!\S)")


class PieceReader:
    """Reads one piece's values by their labels, and keeps count of those that were not used."""

    def __init__(
        self, piece: Piece, variables: Variables, layout: SheetLayout, file: str, place: Atom
    ) -> None:
        self.piece, self.variables, self.layout, self.place = piece, variables, layout, place
        self.origin = SheetOrigin.of_character(file, piece.name)
        self.warnings: list[Phrase] = []
        self._taken: set[PieceField] = set()
        self._formulas: list[str] = []
        self._by_column: dict[Term | None, list[PieceField]] = defaultdict(list)
        for field in variables.fields:
            self._by_column[layout.column(field.label)].append(field)

    def take(self, field: PieceField) -> PieceField:
        """Count a field as used, and return it."""
        self._taken.add(field)
        return field

    def labelled(self, *columns: Term) -> list[PieceField]:
        return [field for column in columns for field in self._by_column[column]]

    def field(self, column: Term) -> PieceField | None:
        """Take the first field with this column's label, and any other that agrees with it."""
        if not (fields := self._by_column[column]):
            return None
        self._taken.update(field for field in fields if field.value == fields[0].value)
        return fields[0]

    def text(self, column: Term) -> str | None:
        field = self.field(column)
        return (field.value or field.most) if field else None

    def formula(self, column: Term) -> str | None:
        """Return a field's formula, worked out."""
        field = self.field(column)
        return self.worked_out(field.value or field.most or "", field.label) if field else None

    def worked_out(self, formula: str, label: str) -> str | None:
        """Fill in a formula's variables and do its sums. Return None, and warn, for an unknown variable."""
        self._formulas.append(formula)
        text = self.variables.expand(formula)
        if unknown := REFERENCE.search(text):
            self.warnings.append(
                phrase(
                    "piece.unknown_variable", piece=self.place, label=excerpt(label), name=excerpt(unknown[1])
                )
            )
            return None
        plain = half_width(text)
        dice = None if "/" in plain and "(" not in plain else summed(text)  # 45/60 is no division
        return text if dice is None else str(dice)

    def words(self, column: Column[T]) -> T | None:
        """Read a value that is written in words."""
        return self.origin.parse(column, self.text(column))

    def figure(self, column: Column[T]) -> T | None:
        """Read a value that may be a formula."""
        return self.origin.parse(column, self.formula(column))

    def lacks(self, column: Column[T], value: T | None) -> bool:
        """Tell whether the piece said nothing at all for a value, so that it may be guessed."""
        return value is None and column not in self.origin.texts

    def guessed(self, column: Term, value: Atom, source: Atom) -> None:
        """Warn that a value was guessed."""
        self.warnings.append(
            phrase("piece.guessed", piece=self.place, column=column.label, value=value, source=source)
        )

    def name(self) -> str | None:
        return self.origin.parse(NAME, self.piece.name)

    def level(self, column: Column[int]) -> int | None:
        """Read the level from its field or the memo. Without either it is 1, with a warning."""
        if text := self.formula(column) or self.in_memo(column):
            return self.origin.parse(column, text)
        self.warnings.append(phrase("piece.no_level", piece=self.place))
        return 1

    def hp(self) -> Gauge | None:
        """Read the HP, and refuse a piece that has none."""
        if self.lacks(HP.plain, hp := self.gauge(HP)):
            raise Unreadable("piece.no_hp", piece=self.place)
        return hp

    def gauge(self, columns: GaugeColumns) -> Gauge | None:
        """Read a bar. The tools let one run below 0 or over its maximum, and take a maximum of 0 as none."""
        bar = self.field(columns.plain) or self.field(columns.now)
        now = bar and self.worked_out(bar.value, bar.label)
        most = (bar and self.worked_out(bar.most or "", bar.label)) or "0"
        if most == "0":
            most = self.formula(columns.most) or ""
        if not (now and most):
            return self.origin.parse(columns.plain, now or most)
        left, full = whole_number(now), whole_number(most)
        if left is None or full is None:
            self.origin.note_unreadable(columns.plain, f"{now}/{most}")
            return None
        used = max(min(left, full), 0)
        if not 0 <= left <= full:
            label = columns.plain.label
            self.warnings.append(
                phrase("piece.out_of_range", piece=self.place, column=label, value=left, used=used)
            )
        return Gauge(full, used)

    def in_memo(self, column: Term) -> str | None:
        """Return the value of a `label: value` entry in the memo."""
        entries = _MEMO_ENTRY.findall(half_width(self.piece.memo))
        return next((value for label, value in entries if self.layout.column(label) is column), None)

    def rolls(self) -> Iterator[tuple[str, str]]:
        """Yield the formula and the comment of each line of the palette, without any target."""
        for line in self.piece.palette:
            formula, _, comment = half_width(line).strip().partition(" ")
            if comment and not formula.startswith("//"):
                yield _COMPARISON.sub("", self.variables.expand(formula)), comment.strip()

    def palette(self, figures: Collection[str]) -> list[str]:
        """Return the palette to keep, with the fields that it names or that no sheet has as its variables.

        A number with one of the folded labels in `figures` is left to the character's own figure.
        """
        if not (lines := palettes.lines_in("\n".join(self.piece.palette))):
            return []
        wanted = {*self.variables.behind(lines), *self._by_column[None]}
        fields = [
            field
            for field in self.piece.fields
            if field in wanted
            and not (fold(field.label) in figures and whole_number(field.value) is not None)
        ]
        lines = palettes.with_fields(lines, fields)
        if palettes.fits(lines):
            kept = palettes.variables(lines)
            self._taken.update(field for field in self._by_column[None] if fold(field.label) in kept)
            return lines
        self.warnings.append(phrase("chat_palette.left_out", piece=self.place, limits=palettes.limits()))
        return []

    def left_out(self) -> list[Phrase]:
        used = {*self._taken, *self._by_column[NOTES], *self.variables.behind(self._formulas)}
        values: list[Atom] = [
            phrase("piece.value", label=excerpt(field.label), value=excerpt(field.value or field.most or ""))
            for field in self.variables.fields
            if field not in used
            and not (means_nothing(field.value) and not field.most)
            and not REFERENCE.fullmatch(field.value)  # only another name for a value
        ]
        return [phrase("piece.left_out", piece=self.place, values=abridged(values))] if values else []
