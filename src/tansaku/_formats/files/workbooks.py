"""Reads an xlsx workbook's visible worksheets as pages of cells."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import count, islice
from typing import Any

from openpyxl import load_workbook

from tansaku._formats.files.pages import MAX_COLUMNS, CellFault, Page, PageRow, RawCell, gather_page
from tansaku._formats.files.zip_files import unzipped, zip_names, zipped
from tansaku._formats.refusals import FileTooLarge
from tansaku._wording import Unreadable, phrase, printable

MAX_UNPACKED_MB = 10
_EXCEL_ROWS = 2**20
MAX_WALKED_ROWS = 4 * _EXCEL_ROWS  # blank rows take no room in the file, but openpyxl walks through each


class _WalkedTooFar(Exception):
    pass


def read_workbook(data: bytes, file: str) -> list[Page]:
    try:
        parts = unzipped(data, file, set(zip_names(data)), MAX_UNPACKED_MB)
    except FileTooLarge:
        raise FileTooLarge("file.workbook_too_large", file=file, megabytes=MAX_UNPACKED_MB) from None
    except Unreadable:
        raise Unreadable("file.damaged_workbook", file=file) from None
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in parts):
        raise Unreadable("file.not_a_workbook", file=file)
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that we do not read
            return _pages(zipped(parts, zipfile.ZIP_STORED), file)  # openpyxl would unpack without limit
    except _WalkedTooFar:
        raise FileTooLarge("file.workbook_too_long", file=file) from None
    except Exception:  # it lets through whatever its XML and number parsers raise
        raise Unreadable("file.damaged_workbook", file=file) from None


def _pages(data: bytes, file: str) -> list[Page]:
    # Only the second view tells a formula that was never calculated from a blank cell.
    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as results,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as sources,
    ):
        several = len(results.worksheets) > 1
        walked = count(1)
        return [
            gather_page(
                phrase("sheet.worksheet", file=file, title=printable(result.title)) if several else file,
                _lines(result, source, walked),
                delimited=False,
                title=result.title,
            )
            for result, source in zip(results.worksheets, sources.worksheets, strict=True)
            if result.sheet_state == "visible"
        ]


def _lines(results: Any, sources: Any, walked: Iterator[int]) -> Iterator[PageRow]:
    for worksheet in (results, sources):
        worksheet.reset_dimensions()  # some programs store a wrong size
    width = MAX_COLUMNS + 1
    typed_rows = sources.iter_rows(max_col=width, values_only=True)
    rows = zip(results.iter_rows(max_col=width), typed_rows, strict=True)
    blank = (None,) * width
    for number, (cells, typed) in enumerate(islice(rows, _EXCEL_ROWS), 1):
        if next(walked) > MAX_WALKED_ROWS:
            raise _WalkedTooFar
        if tuple(typed) != blank:
            yield PageRow(number, list(map(_cell, cells, typed)))


def _cell(result: Any, typed: object) -> RawCell:
    match result.value:
        case None:
            return "" if typed in (None, "") or result.data_type == "str" else CellFault.UNCALCULATED
        case datetime.date() | datetime.time() | datetime.timedelta():
            return CellFault.DATE
        case float(number):
            return f"{number:.15g}"  # the digits that Excel keeps
        case value:
            return str(value).replace("_x000D_", "").strip()  # Excel's escape for a carriage return
