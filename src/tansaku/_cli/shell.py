"""What differs between shells: wildcards in what is typed, and quotes in the commands that we suggest."""

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

T = TypeVar("T")

_BARE = re.compile(r"[\w./-]+")
_LIVE_IN_DOUBLE_QUOTES = re.compile(r'["“”„$`\\!%]')
_POWERSHELL_QUOTE = re.compile("['‘’‚‛]")


class FileName(click.Path):
    def convert(self, value: str | os.PathLike[str], *_: object, **__: object) -> Path:
        """Return a name as a path, with ~ expanded.

        Windows' shells leave ~ as it is. Our readers, not click, say what is wrong with a file.
        """
        return Path(os.path.expanduser(value))  # noqa: PTH111 (pathlib raises on Excel's ~$party.xlsx)


class SheetName(FileName):
    def convert(self, value: str | os.PathLike[str], *_: object, **__: object) -> Any:
        """Return a sheet's address, or else its file's path."""
        from tansaku._formats.files.addresses import SheetAddress, is_address

        return SheetAddress(value) if isinstance(value, str) and is_address(value) else super().convert(value)


def with_wildcards(
    _context: click.Context, _option: click.Parameter, given: Iterable[T]
) -> tuple[T | Path, ...]:
    """Expand wildcards in file names.

    Windows' shells leave * and ? to the program. Brackets are only part of a name.
    """
    return tuple(match for one in given for match in _matches(one) or [one])


def _matches(path: object) -> list[Any]:
    if not isinstance(path, Path) or os.path.lexists(path):
        return []
    return sorted(map(Path, glob.glob(str(path).replace("[", "[[]"))))  # noqa: PTH207 (it may be absolute)


def quoted(word: str) -> str:
    """Quote a word for a shell: in double quotes, which all read, unless one would act on what is inside
    them.
    """
    if _BARE.fullmatch(word):
        return word
    if not _LIVE_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    if sys.platform == "win32":
        return "'" + _POWERSHELL_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
    return shlex.quote(word)
