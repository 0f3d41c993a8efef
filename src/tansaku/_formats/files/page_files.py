"""Reads a CSV, TSV or xlsx file as pages of cells. Its first bytes say which it is, whatever its name."""

from collections.abc import Callable

from tansaku._formats.files.delimited import read_delimited
from tansaku._formats.files.pages import Page
from tansaku._formats.files.text_files import Source, decode, read_bytes, shown_path
from tansaku._formats.files.zip_files import ZIP
from tansaku._wording import Unreadable

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also wraps an xlsx that has a password


def read_pages(source: Source, is_heading: Callable[[str], bool]) -> list[Page]:
    data, file = read_bytes(source), shown_path(source)
    if data.startswith(_OLD_OFFICE):
        raise Unreadable("file.old_workbook", file=file)
    if data.startswith(ZIP):
        from tansaku._formats.files.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(data, file)
    return [read_delimited(decode(data, file), file, is_heading)]
