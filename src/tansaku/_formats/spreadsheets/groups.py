"""Gathers the rows of a character that takes several: the later ones have a blank or repeated name."""

from collections.abc import Sequence
from dataclasses import replace

from tansaku._formats.characters.columns import NAME, SheetLayout
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import Term, spells
from tansaku._wording import fold, phrase

TOTALS = Term(phrase("sheet_word.total"))
_DITTO = Term(phrase("sheet_word.ditto"))
_DITTO_MARKS = ("〃", "↑", "々", '"')


def is_ditto(text: str) -> bool:
    """Tell whether a cell says "the same as above"."""
    return text in _DITTO_MARKS or spells(text, _DITTO)


def group_rows(rows: Sequence[SheetRow], layout: SheetLayout) -> list[list[SheetRow]]:
    """Return each character's rows.

    A row that does not just go on with a character starts one, to be refused for its name if need be.
    """
    if not layout.continuing:
        return [[row] for row in rows]
    groups: list[list[SheetRow]] = []
    by_name: dict[str, list[SheetRow]] = {}
    group = None
    for row in rows:
        name = fold(row.text(NAME) or "")
        if is_ditto(name):
            name, row = "", replace(row, cells={**row.cells, NAME: ""})
        group = by_name.get(name) if name else group
        if group and _goes_on(group[0], row, layout):
            group.append(row)
        else:
            groups.append(group := [row])
            by_name[name] = group
    return groups


def _goes_on(first: SheetRow, row: SheetRow, layout: SheetLayout) -> bool:
    filled = {column: fold(text) for column in row.cells if (text := row.text(column))}
    own = {column: text for column, text in filled.items() if column not in layout.continuing}
    return len(own) < len(filled) and all(
        text == fold(first.text(column) or "") for column, text in own.items()
    )
