"""Reads CSV and TSV text as a page of cells, and writes cells as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from tansaku._formats.files.pages import (
    HEADER_WITHIN,
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    Page,
    PageRow,
    gather_page,
)
from tansaku._wording import Unreadable

_SEPARATORS = ",\t;|，、；"
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_LIKE_A_FORMULA = re.compile(r"'*[-=+@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-]\d+(\.\d+)?", re.ASCII)


def read_delimited(text: str, file: str, is_heading: Callable[[str], bool]) -> Page:
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator_of(text, is_heading)
    return gather_page(file, _lines(text, separator, file), delimited=True)


def _separator_of(text: str, is_heading: Callable[[str], bool]) -> str:
    """Return the separator that shows the most headings. Counting them is misled by titles and lists."""
    filled = (line for line in text.split("\n") if line.strip(_SEPARATORS + ' "'))
    top = list(islice(filled, HEADER_WITHIN))

    def headings(separator: str) -> int:
        rows = (line.split(separator, MAX_COLUMNS) for line in top)
        return max((sum(map(is_heading, cells)) for cells in rows), default=0)

    return max(_SEPARATORS, key=headings)


def _lines(text: str, separator: str, file: str) -> Iterator[PageRow]:
    # Strict, or an unclosed quote would swallow the rows below; spaces after a closing one are harmless.
    text = re.sub(rf'" +(?=[\n{re.escape(separator)}]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells:
                yield PageRow(number, [_unguarded(cell.strip()) for cell in cells])
    except csv.Error as error:
        if "field limit" in str(error):
            raise Unreadable("sheet.huge_cell", file=file, row=number + 1, most=MAX_CELL_LENGTH) from None
        raise Unreadable("sheet.open_quote", file=file, row=number + 1) from None


def write_csv(rows: Iterable[Sequence[str]]) -> str:
    """Write rows with the BOM by which Excel knows UTF-8, and with no cell that a spreadsheet would run."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell.strip()) for cell in row] for row in rows)
    return "\ufeff" + text.getvalue()


def _guarded(cell: str) -> str:
    return f"'{cell}" if _LIKE_A_FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell
