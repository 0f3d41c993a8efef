"""Defines the formats that exports are written in, and what their files are called."""

import re
from typing import NamedTuple

from tansaku._wording import fold, printable

_LONGEST_STEM = 150  # in bytes of UTF-8: most file systems allow 255
_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|%\u200e\u200f\u202a-\u202e\u2066-\u2069]')
_A_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


class ExportFormat(NamedTuple):
    """Describes the files of one format."""

    extension: str
    media_type: str
    also: tuple[str, ...] = ()


FORMATS = {
    "html": ExportFormat("html", "text/html", ("htm",)),
    "markdown": ExportFormat("md", "text/markdown"),
    "text": ExportFormat("txt", "text/plain", ("テキスト",)),
    "csv": ExportFormat("csv", "text/csv"),
    "ccfolia": ExportFormat("json", "application/json", ("ココフォリア",)),
    "udonarium": ExportFormat("zip", "application/zip", ("ユドナリウム",)),
    "bcdice": ExportFormat("txt", "text/plain"),
    "tansaku": ExportFormat("tansaku", "application/octet-stream"),
}


def is_called(format_id: str, word: str) -> bool:
    """Tell whether a word names a format, by its id, its extension or another name."""
    known = FORMATS[format_id]
    return fold(word).removeprefix(".") in (format_id, known.extension, *known.also)


def file_name(stem: str, format_id: str) -> str:
    """Return a name that is valid on Windows, whatever the stem.

    It names no folder, and reads as no option.
    """
    stem = _NOT_IN_A_NAME.sub("_", printable(stem))
    stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").lstrip(" .-~").rstrip(" .")
    guard = "_" if not stem or _A_WINDOWS_DEVICE.match(stem) else ""
    return f"{guard}{stem}.{FORMATS[format_id].extension}"
