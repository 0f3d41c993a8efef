"""Text as people type it with an IME."""

import re
import unicodedata
from functools import lru_cache

_SIGNS = str.maketrans("−‐‑–—×÷", "-----*/")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]")


def half_width(text: str) -> str:
    """Return full-width letters, digits, spaces and signs as their ASCII forms."""
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Return the form in which two spellings of a word compare equal: any width, case or spacing."""
    return "".join(half_width(text).casefold().split())


def printable(text: str) -> str:
    """Return one trimmed line with no control characters, so that it cannot steer a terminal."""
    return _UNPRINTABLE.sub(" ", text).strip()
