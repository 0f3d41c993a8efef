"""Reads the rows of a spreadsheet that hold data, with warnings about those that do not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tansaku._formats.characters.columns import NOTES, SheetLayout
from tansaku._formats.characters.origins import default_warnings
from tansaku._formats.files.page_files import read_pages
from tansaku._formats.files.pages import Page, PageRow, text_of
from tansaku._formats.files.text_files import EditedCsv, Source, shown_path
from tansaku._formats.spreadsheets.annexes import Annex, AnnexLine, split_annex
from tansaku._formats.spreadsheets.groups import TOTALS
from tansaku._formats.spreadsheets.headers import Header, Objection, find_headers
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import Term, spells
from tansaku._formats.text import MAX_NAME_LENGTH, excerpt, means_nothing, whole_number
from tansaku._wording import Atom, Phrase, Unreadable, phrase

_COMMENT_MARKS = ("#", "＃", "※", "//", "```")
_SENTENCE = re.compile(r"[:：。]")


@dataclass
class SheetTable:
    """Holds the rows of a spreadsheet that have data, and warnings about what was left out."""

    place: Atom
    header: Header
    rows: list[SheetRow] = field(default_factory=list)
    warnings: list[Phrase] = field(default_factory=list)
    unknown_columns: Phrase | None = None  # that one of the warnings
    annexed: list[AnnexLine] = field(default_factory=list)

    def all_warnings(self) -> list[Phrase]:
        """Return the warnings, after those about the defaults that have been filled in for the rows."""
        return default_warnings(self.rows, self.place) + self.warnings


def read_table(
    source: Source, layout: SheetLayout, objection: Objection, annex: Annex | None = None
) -> SheetTable:
    """Find the table with this layout in a CSV, TSV or xlsx file, and return its rows.

    A file that holds only the annex has no rows.
    """
    layouts = (layout, annex.layout) if annex else (layout,)
    pages = read_pages(source, lambda text: any(one.is_heading(text) for one in layouts))
    pages, annexed = split_annex(pages, annex, layout) if annex else (pages, [])
    if annexed and not any(_has_headings(line, layout) for page in pages for line in page.lines):
        return SheetTable(annexed[0].place, Header(Page(""), PageRow(0, []), [], []), annexed=annexed)
    if isinstance(source, EditedCsv):
        pages[0].place = phrase("imported.edited")
    header, *others = find_headers(shown_path(source), pages, layout, objection)
    table = SheetTable(header.page.place, header, annexed=annexed)
    if others:
        unread = [other.page.place for other in others]
        table.warnings.append(phrase("sheet.other_worksheets", file=table.place, others=unread))
    if unknown := _unread_columns(header):
        table.unknown_columns = phrase("sheet.unknown_columns", file=table.place, columns=unknown)
        table.warnings.append(table.unknown_columns)
    table.rows = list(_rows(header, layout, table.warnings, has_asides=not isinstance(source, EditedCsv)))
    if not table.rows:
        raise Unreadable("sheet.no_rows", file=table.place, row=header.line.number)
    if isinstance(source, EditedCsv):
        _name_rows(table.rows, layout)
    return table


def _has_headings(line: PageRow, layout: SheetLayout) -> bool:
    return sum(layout.is_heading(text_of(cell)) for cell in line.cells) > 1


def _name_rows(rows: list[SheetRow], layout: SheetLayout) -> None:
    who = "?"
    for row in rows:
        if name := excerpt(text_of(row.cells.get(layout.required[0][0], ""))):
            who = name
        elif any(row.cells.get(column) for group in layout.required for column in group):
            who = "?"
        row.who = who


def _positions(header: Header) -> dict[Term, int]:
    positions: dict[Term, int] = {}
    for index, column in enumerate(header.columns):
        if column in positions:
            raise Unreadable(
                "sheet.column_twice",
                file=header.page.place,
                row=header.line.number,
                first=excerpt(header.texts[positions[column]]),
                second=excerpt(header.texts[index]),
            )
        if column and column is not NOTES:
            positions[column] = index
    return positions


def _unread_columns(header: Header) -> list[Atom]:
    used = {index for line in header.below for index, cell in enumerate(line.cells) if cell}
    return [
        excerpt(text) or phrase("sheet.unnamed_column", number=index + 1)
        for index, (text, column) in enumerate(zip(header.texts, header.columns, strict=True))
        if column is None and text not in ("#", "＃") and (text or index in used)
    ]


def _rows(
    header: Header, layout: SheetLayout, warnings: list[Phrase], *, has_asides: bool
) -> Iterator[SheetRow]:
    """Yield the rows of data. A form writes no totals or footnotes, so none of its rows is taken for one."""
    place, width = header.page.place, len(header.columns)
    positions = _positions(header)
    headings = {column: excerpt(header.texts[index]) for column, index in positions.items()}
    skipped, shifted_rows = [], []
    narrowest = min((len(line.cells) for line in header.below), default=0)
    for line in header.below:
        padded = [*line.cells, *[""] * width]
        cells = {column: padded[index] for column, index in positions.items()}
        texts = {column: text_of(cell) for column, cell in cells.items()}
        if _is_filler(line, texts, layout):
            continue
        if has_asides and _is_aside(texts, layout):
            skipped.append(line.number)
            continue
        if extra := next(filter(None, line.cells[width:]), None):
            raise Unreadable("sheet.extra_cell", file=place, row=line.number, value=excerpt(text_of(extra)))
        shifted = header.page.delimited and len(line.cells) > width
        if shifted and len(line.cells) > narrowest:  # a separator after every row is only a habit
            shifted_rows.append(line.number)
        spill = {column: padded[index + 1] for column, index in positions.items() if shifted}
        yield SheetRow(place, number=line.number, headings=headings, cells=cells, spill=spill)
    if shifted_rows:
        warnings.append(phrase("sheet.wide_rows", file=place, rows=shifted_rows))
    if skipped:
        warnings.append(phrase("sheet.skipped_rows", file=place, rows=skipped))


def _is_filler(line: PageRow, texts: dict[Term, str], layout: SheetLayout) -> bool:
    """Tell whether a line is a template's unused row, a comment, or the header again."""
    filled = [text_of(cell) for cell in line.cells if cell]
    return (
        all(map(means_nothing, texts.values()))
        or (filled[0].startswith(_COMMENT_MARKS) and all(whole_number(text) is None for text in filled))
        or all(layout.column(text) is column for column, text in texts.items())
    )


def _is_aside(texts: dict[Term, str], layout: SheetLayout) -> bool:
    """Tell whether a row is totals, a footnote, or a row with nothing that is required.

    A name alone is an unfinished row.
    """
    name, *others = ["".join(texts.get(column, "") for column in group) for group in layout.required]
    if spells(name, TOTALS):
        return True
    if any(texts.get(column) for column in layout.continuing):
        return False
    return not any(others) and (not name or len(name) > MAX_NAME_LENGTH or bool(_SENTENCE.search(name)))
