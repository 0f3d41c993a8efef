"""Holds a party as plain cells, for the lobby's form to edit and for saving as CSV."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tansaku._formats.characters.columns import NAME, NOTES, Column, SheetLayout
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.files.delimited import write_csv
from tansaku._formats.files.pages import text_of
from tansaku._formats.spreadsheets.annexes import Annex, AnnexLine, lines_by_owner
from tansaku._formats.spreadsheets.groups import group_rows
from tansaku._formats.spreadsheets.tables import SheetTable
from tansaku._formats.terms import Term
from tansaku._wording import Atom, Phrase, Voice, phrase


@dataclass
class PartyGrid:
    """Holds a party's headings and cells as text."""

    headings: list[str]
    characters: list[list[list[str]]]  # each one's rows of cells
    format: Atom = field(default_factory=lambda: phrase("imported.spreadsheet"), compare=False)
    losses: list[Phrase] = field(default_factory=list, compare=False)  # what its cells no longer show
    annexed: list[AnnexLine] = field(default_factory=list, compare=False)  # not yet in their owners' cells

    def names(self, layout: SheetLayout) -> list[str]:
        """Return each character's name as it is written."""
        columns = list(map(layout.column, self.headings))
        firsts = (dict(zip(columns, rows[0] if rows else [], strict=False)) for rows in self.characters)
        return [first.get(NAME, "") for first in firsts]


def grid_of_table(table: SheetTable, layout: SheetLayout) -> PartyGrid:
    """Return a spreadsheet's own headings and cells. None is judged, so that a bad one can be mended."""
    columns, lines = table.header.columns, {line.number: line.cells for line in table.header.below}

    def cells(number: int, is_first: bool) -> list[str]:
        # A later row may repeat the name, which would not follow a change to the first.
        kept = [is_first or column in (None, NOTES, *layout.continuing) for column in columns]
        padded = zip([*lines[number], *[""] * len(columns)], kept, strict=False)
        return [text_of(cell) if keep else "" for cell, keep in padded]

    return PartyGrid(
        table.header.texts,
        [[cells(row.number, row is rows[0]) for row in rows] for rows in group_rows(table.rows, layout)],
        losses=[warning for warning in table.warnings if warning is not table.unknown_columns],
        annexed=table.annexed,
    )


def write_cells(origin: SheetOrigin, values: Mapping[Column[Any], Any], voice: Voice) -> dict[Term, str]:
    """Write values in their notations, without the blank ones. One that was unreadable stays as it was."""
    cells: dict[Term, str] = {}
    for column, value in values.items():
        if column in origin.problems:
            cells[column] = origin.texts[column]
        elif value is not None and (text := voice(column.notation.write(value))):
            cells[column] = text
    return cells


def grid_of_cells(characters: Sequence[Sequence[Mapping[Term, str]]], voice: Voice) -> PartyGrid:
    """Return written rows under the headings of the name and of every column that one of them fills."""
    columns = list(dict.fromkeys([NAME, *(column for rows in characters for row in rows for column in row)]))
    return PartyGrid(
        [voice(column.label) for column in columns],
        [[[row.get(column, "") for column in columns] for row in rows] for rows in characters],
    )


def joined(grids: Sequence[PartyGrid], layout: SheetLayout) -> PartyGrid:
    """Return everyone in one grid. Headings that mean the same are one column, spelled as it first was."""
    headings: dict[object, str] = {}
    characters: list[list[dict[object, str]]] = []
    for grid in grids:
        known = map(layout.column, grid.headings)
        keys = [
            (text, grid.headings[:index].count(text)) if column in (None, NOTES) else column
            for index, (text, column) in enumerate(zip(grid.headings, known, strict=True))
        ]
        for key, text in zip(keys, grid.headings, strict=True):
            headings.setdefault(key, text)
        characters += [[dict(zip(keys, row, strict=False)) for row in rows] for rows in grid.characters]
    return PartyGrid(
        list(headings.values()),
        [[[row.get(key, "") for key in headings] for row in rows] for rows in characters],
    )


def widened(grid: PartyGrid, layout: SheetLayout, wanted: Iterable[Term], voice: Voice) -> PartyGrid:
    """Return the grid with a blank column for each wanted one that it lacks."""
    present: set[Term | None] = set(map(layout.column, grid.headings))
    present |= {column for group in layout.required if present & set(group) for column in group}
    headings = [*grid.headings, *(voice(column.label) for column in wanted if column not in present)]
    blank = [""] * len(headings)
    return PartyGrid(headings, [[[*row, *blank][: len(blank)] for row in rows] for rows in grid.characters])


def with_column(grid: PartyGrid, layout: SheetLayout, column: Term, text: str, voice: Voice) -> PartyGrid:
    """Return the grid with one text in a column for every character."""
    wide = widened(grid, layout, [column], voice)
    place = list(map(layout.column, wide.headings)).index(column)
    for first, *_ in wide.characters:
        first[place] = text
    return replace(grid, headings=wide.headings, characters=wide.characters)


def with_annexed(
    grid: PartyGrid, lines: Sequence[AnnexLine], annex: Annex | None, layout: SheetLayout, voice: Voice
) -> PartyGrid:
    """Return the grid with each line of a second table in its owner's cell."""
    if not (annex and lines):
        return grid
    wide = widened(grid, layout, [annex.column], voice)
    column = list(map(layout.column, wide.headings)).index(annex.column)
    for place, text in lines_by_owner(lines, grid.names(layout)).items():
        first = wide.characters[place][0]
        first[column] = annex.merged(first[column], text)
    return replace(grid, headings=wide.headings, characters=wide.characters, annexed=[])


def grid_as_csv(grid: PartyGrid, layout: SheetLayout) -> str:
    """Write the grid without the columns that nobody has filled in, unless it is a blank template."""
    rows = [row for rows in grid.characters for row in rows]
    filled = {index for row in rows for index, cell in enumerate(row) if cell.strip()}
    required = {column for group in layout.required for column in group}
    kept = [
        index
        for index, heading in enumerate(grid.headings)
        if index in filled or not rows or layout.column(heading) in required
    ]
    return write_csv([row[index] for index in kept if index < len(row)] for row in [grid.headings, *rows])
