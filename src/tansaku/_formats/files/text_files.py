"""Reads a file that a user names or uploads, with a refusal for whatever can go wrong."""

import re
import stat
from dataclasses import dataclass
from pathlib import Path

from tansaku._formats.refusals import FileTooLarge
from tansaku._wording import Refusal, Unreadable, printable

MAX_FILE_MB = 2
MAX_CHARACTERS_MB = 20  # other tools keep pictures and whole rule texts with a character
MAX_LIST_MB = 16  # a list of enemies
MAX_MAP_MB = 40  # a Universal VTT map holds its picture

# A word right after the fence names a language only if the text begins below it, or with a bracket.
_CHAT_FENCE = re.compile(r"(\s*)```(?:[a-zA-Z]{1,10}(?=[\n{<]| *\[))?(.*)```\s*", re.DOTALL)


@dataclass(frozen=True)
class Upload:
    """Holds a file that is only in memory. Its name is for messages, and is never opened."""

    name: str
    data: bytes


class EditedCsv(Upload):
    """Holds a CSV file that we made from a form. Its user saw characters, and never its rows."""


Source = Path | Upload


def shown_path(source: Source) -> str:
    return printable(source.name if isinstance(source, Upload) else str(source))


def read_bytes(source: Source, megabytes: int = MAX_FILE_MB) -> bytes:
    limit = megabytes * 2**20
    data = source.data if isinstance(source, Upload) else _read_from_disk(source, limit + 1)
    if len(data) > limit:
        raise FileTooLarge("file.too_large", file=shown_path(source), megabytes=megabytes)
    return data


def _read_from_disk(path: Path, most: int) -> bytes:
    file = shown_path(path)
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise Unreadable("file.folder", file=file)
        if not stat.S_ISREG(mode):  # opening a pipe could wait for ever
            raise Unreadable("file.special", file=file)
        with path.open("rb") as stream:
            return stream.read(most)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Unreadable("file.missing", file=file) from None
    except OSError as error:
        raise Unreadable("file.unreadable", file=file, cause=error.strerror or type(error).__name__) from None


def decode(data: bytes, file: str) -> str:
    """Decode UTF-8, UTF-16 with its BOM, or cp932.

    Every line ends in a line feed. A chat's code fence round the whole text is taken off.
    """
    from charset_normalizer import from_bytes

    # A one-character sample turns off the scoring of how much the text is like prose, which
    # takes short UTF-8 sheets for cp932 and rejects names such as ★†闇†★. All the bytes must still decode.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", "cp932"],
        preemptive_behaviour=False,  # "charset=cp932" in the text is only text
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise Unreadable("file.not_text", file=file)
    text = text.lstrip("\ufeff")  # saving twice can leave a second BOM
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return fenced[1] + fenced[2] if (fenced := _CHAT_FENCE.fullmatch(text)) else text


def text_in(data: bytes) -> str:
    """Return the text, or nothing for a workbook or for what the spreadsheet reader will say is no text."""
    try:
        return decode(data, "")
    except Refusal:
        return ""
