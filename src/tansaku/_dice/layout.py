"""The parts of a typed line: `S`, a repeat, the command and the comment."""

import re
from typing import NamedTuple

_ASCII = "".join(map(chr, range(ord("!"), ord("~") + 1)))
_FULL_WIDTH = "".join(map(chr, range(ord("！"), ord("～") + 1)))
# Unlike NFKC this maps one character to one, so an index means the same place before and after.
_FOLDING = str.maketrans(
    _FULL_WIDTH + _ASCII + "−‐‑–—×÷≥≤",
    _ASCII.upper() + _ASCII.upper() + "-----*/≧≦",
)

VARIABLE = re.compile(r"\{[^{}]*\}")
REPEAT = re.compile(r"\s*(?P<secret>S?)(?:X|REP|REPEAT)(?P<times>[0-9]+)(?:\s+|$)")
_SECRET = re.compile(r"\s*(S?)")
_FORMULA = re.compile(
    rf"""(?: {VARIABLE.pattern} | [^\s<>=!≧≦≠] )*+
         (?: \s* (?: [<>=≧≦≠] | != ) [<>=!]? \s* (?= [-+]? [0-9(?{{] ) )?  # a space here starts no comment
         (?: {VARIABLE.pattern} | \S )*+""",
    re.VERBOSE,
)


class Layout(NamedTuple):
    folded: str
    repeat: re.Match[str] | None
    secret: bool
    start: int
    end: int

    @property
    def formula(self) -> str:
        """Return the command up to its comment. A choice runs on past this, as its items may hold spaces."""
        return self.folded[self.start : self.end]

    @property
    def is_choice(self) -> bool:
        return self.folded.startswith("CHOICE", self.start)


def folded(text: str) -> str:
    """Return the text in half-width capitals."""
    return text.translate(_FOLDING)


def lay_out(text: str) -> Layout:
    line = folded(text)
    repeat = REPEAT.match(line)
    prefix = _SECRET.match(line, repeat.end() if repeat else 0)
    assert prefix  # this pattern and the next match the empty string
    formula = _FORMULA.match(line, prefix.end())
    assert formula
    return Layout(line, repeat, bool(prefix[1] or (repeat and repeat["secret"])), *formula.span())
