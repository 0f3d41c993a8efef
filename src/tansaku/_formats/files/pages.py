"""Holds the cells of a worksheet or a CSV file, before anything is known of their meaning."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from tansaku._wording import Atom, Refusal, Unreadable

MAX_ROWS = 1_000
MAX_COLUMNS = 100
MAX_CELL_LENGTH = 5_000
HEADER_WITHIN = 30  # rows that are not blank


class CellFault(Enum):
    """Describes a worksheet cell that does not hold what was typed. It matters only if its column is read."""

    DATE = auto()
    UNCALCULATED = auto()


RawCell = str | CellFault


def text_of(cell: RawCell) -> str:
    """Return a cell's text, or `?` for a faulty one."""
    return cell if isinstance(cell, str) else "?"


@dataclass(frozen=True)
class PageRow:
    """Holds the cells of one row."""

    number: int  # as a spreadsheet shows it
    cells: list[RawCell]


@dataclass
class Page:
    """Holds the rows that are not blank.

    `fault` says why they stop early, should this page be the one wanted.
    """

    place: Atom
    lines: list[PageRow] = field(default_factory=list)
    delimited: bool = False  # a stray separator can shift its cells
    fault: Refusal | None = None
    title: str = ""  # of a worksheet


def gather_page(place: Atom, lines: Iterable[PageRow], *, delimited: bool, title: str = "") -> Page:
    page = Page(place, delimited=delimited, title=title)
    try:
        for line in lines:
            if not any(line.cells):
                continue
            if len(page.lines) == MAX_ROWS:
                raise Unreadable("sheet.too_many_rows", file=place, most=MAX_ROWS)
            if any(line.cells[MAX_COLUMNS:]):
                raise Unreadable("sheet.too_many_columns", file=place, row=line.number, most=MAX_COLUMNS)
            page.lines.append(PageRow(line.number, line.cells[:MAX_COLUMNS]))
    except Refusal as fault:
        page.fault = fault
    return page
