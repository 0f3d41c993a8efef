"""Commands from a pipe or a redirected file, in any encoding that a party sheet may have."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from tansaku._formats.files.text_files import decode
from tansaku._wording import Refusal


class Garbled(str):
    """Holds what can be made out of a line that is not text."""


def piped_lines() -> Iterator[str]:
    """Yield each line as soon as it arrives, without blank lines and comments."""
    for chunk in _chunks():
        try:
            lines = map(str.strip, decode(chunk, "").split("\n"))
        except Refusal:
            yield Garbled(chunk.decode(errors="replace").strip())
        else:
            yield from (line for line in lines if line and not line.startswith("#"))


def _chunks() -> Iterable[bytes]:
    stream = sys.stdin.buffer
    first = stream.readline()
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # its lines do not end at a byte
        return [first + stream.read()]
    return chain([first], stream) if first else []
