"""Reads a second table, whose rows each add a line to one cell of a character: skills with their owners.

It may be above or below the party's table, on another worksheet, or in a file of its own.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, NamedTuple

from tansaku._formats.characters.columns import HP, NAME, Column, SheetLayout
from tansaku._formats.files.pages import Page, PageRow, text_of
from tansaku._formats.spreadsheets.groups import TOTALS, is_ditto
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import Term, plain_word, spells
from tansaku._formats.text import excerpt, one_line
from tansaku._wording import Atom, Unreadable, fold


@dataclass(frozen=True, kw_only=True)
class Annex:
    """Describes such a table."""

    layout: SheetLayout  # its first required column names the row
    owner: Term
    column: Column[Any]  # the character's, which takes the lines
    line: Callable[[SheetRow], str]
    merged: Callable[[str, str], str]  # a cell with more lines, which replace any of the same name
    add: Callable[[Any, str], None]  # lines to a character's sheet

    def columns(self, line: PageRow) -> dict[Term, int]:
        """Return the place of each column if the row is this table's header, or else nothing."""
        found = [self.layout.column(text_of(cell)) for cell in line.cells]
        places = {column: found.index(column) for column in found if column}
        # 名前 is the owner's beside スキル名, and the row's own beside PC名.
        plain = [place for place, cell in enumerate(line.cells) if spells(text_of(cell), NAME)]
        for column in (self.layout.required[0][0], self.owner):
            if spare := [place for place in plain if place not in places.values()]:
                places.setdefault(column, spare[0])
        is_party = any(spells(text_of(cell), HP.plain, HP.most) for cell in line.cells)
        return {} if is_party or self.layout.lacking(places) else places


class AnnexLine(NamedTuple):
    """Holds one row of such a table, as the line that it adds."""

    owner: str  # blank if the table does not say
    text: str
    place: Atom
    number: int
    title: str  # of its worksheet, which may name the owner

    def owner_among(self, names: Sequence[str]) -> int:
        """Return the place of its owner in a party, and refuse if there is none."""
        known = list(map(fold, names))
        if (name := fold(self.owner or self.title)) and name in known:
            return known.index(name)
        if len(names) == 1 and not self.owner:
            return 0
        key = "no_party" if not names else "unknown_owner" if self.owner else "no_owner"
        raise Unreadable(
            f"annex.{key}",
            file=self.place,
            row=self.number,
            name=excerpt(self.owner),
            known=list(map(excerpt, names)),
        )


def lines_by_owner(lines: Sequence[AnnexLine], names: Sequence[str]) -> dict[int, str]:
    """Return the text that each character gains, by its place in the party."""
    owned: dict[int, list[str]] = {}
    for line in lines:
        owned.setdefault(line.owner_among(names), []).append(line.text)
    return {place: "\n".join(texts) for place, texts in owned.items()}


def split_annex(pages: list[Page], annex: Annex, party: SheetLayout) -> tuple[list[Page], list[AnnexLine]]:
    """Return the pages without such tables, and the lines of those tables."""
    rest, lines = [], []
    for page in pages:
        kept: list[PageRow] = []
        columns: dict[Term, int] = {}
        owner, width = "", 0
        for line in _without_titles(page.lines, annex, party):
            if header := annex.columns(line):
                columns, owner, width = header, "", len(line.cells)
            elif not columns or _is_header(line, party):
                columns = {}
                kept.append(line)
            else:
                row = _row(page, line, columns, width)
                written = one_line(row.text(annex.owner) or "")
                if spells(written, TOTALS):
                    continue
                owner = owner if not written or is_ditto(written) else written
                if text := annex.line(row):
                    lines.append(AnnexLine(owner, text, page.place, line.number, page.title))
        if columns and page.fault:
            raise page.fault
        rest.append(replace(page, lines=kept))
    return rest, lines


def _without_titles(lines: list[PageRow], annex: Annex, party: SheetLayout) -> Iterator[PageRow]:
    """Yield the lines, less any lone cell above a header that follows a blank row or names the table."""
    numbers = {line.number for line in lines}
    for line, following in zip_longest(lines, lines[1:]):
        first, *others = [plain_word(text_of(cell)) for cell in line.cells if cell]
        is_apart = line.number - 1 not in numbers
        if others or not following:
            yield line
        elif annex.columns(following):
            if not (is_apart or any(word in first for word in annex.column.spellings)):
                yield line
        elif not (is_apart and _is_header(following, party)):
            yield line


def _is_header(line: PageRow, layout: SheetLayout) -> bool:
    return not layout.lacking({layout.column(text_of(cell)) for cell in line.cells})


def _row(page: Page, line: PageRow, columns: dict[Term, int], width: int) -> SheetRow:
    if page.delimited and (extra := next(filter(None, line.cells[width:]), None)):
        raise Unreadable("sheet.extra_cell", file=page.place, row=line.number, value=excerpt(text_of(extra)))
    cells = {column: line.cells[place] for column, place in columns.items() if place < len(line.cells)}
    return SheetRow(page.place, number=line.number, cells=cells)
