"""Finds the table in a file, by its page and its header row, or says why there is none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tansaku._formats.characters.columns import NOTES, SheetLayout
from tansaku._formats.files.pages import HEADER_WITHIN, Page, PageRow, text_of
from tansaku._formats.terms import Term, spells
from tansaku._formats.text import excerpt
from tansaku._wording import Refusal, Unreadable


@dataclass(frozen=True)
class Header:
    """Holds a table's header row, and the column that each of its cells names."""

    page: Page
    line: PageRow
    columns: list[Term | None]
    lacks: list[Term]  # of those required

    @property
    def texts(self) -> list[str]:
        return list(map(text_of, self.line.cells))

    @property
    def below(self) -> list[PageRow]:
        return [line for line in self.page.lines if line.number > self.line.number]

    @property
    def known(self) -> int:
        return len(set(self.columns) - {None, NOTES})


Objection = Callable[[Header], Refusal | None]  # why a table is for something else, such as the other game


def find_headers(file: str, pages: list[Page], layout: SheetLayout, objection: Objection) -> list[Header]:
    """Return the header of the page to read, and then those of any others that would do."""
    headers = [_likeliest_header(page, layout) for page in pages if page.lines]
    fitting = [header for header in headers if not header.lacks and not objection(header)]
    if not fitting:
        raise _why_no_table(file, pages, headers, objection)
    fitting = [header for header in fitting if header.below] or fitting
    if fault := fitting[0].page.fault:
        raise fault
    return fitting


def headings_among(headings: Sequence[str], *terms: Term) -> list[str]:
    """Return the headings that spell one of these terms."""
    return [excerpt(text) for text in headings if spells(text, *terms)]


def _likeliest_header(page: Page, layout: SheetLayout) -> Header:
    def as_header(line: PageRow) -> Header:
        columns = [layout.column(text_of(cell)) for cell in line.cells]
        return Header(page, line, columns, layout.lacking(columns))

    candidates = map(as_header, page.lines[:HEADER_WITHIN])
    return max(candidates, key=lambda header: header.known if header.lacks else float("inf"))


def _why_no_table(file: str, pages: list[Page], headers: list[Header], objection: Objection) -> Refusal:
    best = max(headers, key=lambda header: (-len(header.lacks), header.known), default=None)
    if best and best.known > 1:
        return objection(best) or Unreadable(
            "sheet.lacks_columns",
            file=best.page.place,
            row=best.line.number,
            columns=[column.label for column in best.lacks],
            found=[excerpt(text) for text in best.texts if text],
        )
    if fault := next((page.fault for page in pages if page.fault), None):
        return fault
    if best is None:
        return Unreadable("file.empty", file=file)
    return Unreadable("sheet.no_header", file=file, within=HEADER_WITHIN)
