"""Filling in a formula's `{variables}`, as a chat palette does, but keeping each value in one piece."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tansaku._dice.errors import LineError, quoted
from tansaku._dice.layout import VARIABLE, folded, lay_out
from tansaku._dice.limits import MAX_LENGTH
from tansaku._dice.line import require_short
from tansaku._wording import phrase

Lookup = Callable[[str], str | None]

_WHOLE_NUMBER = re.compile(r"[0-9]+")
_ONE_TERM = re.compile(r"[-+]?[0-9]*D?[0-9]*")
_ADDED = re.compile(r"(?:^|[(\[<>=≧≦≠]\s*|[^-+*/]\+)$")
_ADDED_OR_SUBTRACTED = re.compile(r"(?:^|[(\[<>=≧≦≠]\s*|[^-+*/][-+])$")
_TERM_ENDS = re.compile(r"$|[-+)\]<>=!≧≦≠@\s]")


class Filled(NamedTuple):
    text: str
    origins: list[int]  # for each character, its index in the line as typed

    def origin(self, index: int) -> int:
        return self.origins[min(index, len(self.origins) - 1)]


def fill_variables(text: str, lookup: Lookup) -> Filled:
    """Fill in each `{variable}`.

    Comments and the items of a choice are the user's own words, and stay as they are.
    """
    require_short(text)
    layout = lay_out(text)
    pieces: list[str] = []
    origins: list[int] = []
    done = 0
    for found in () if layout.is_choice else VARIABLE.finditer(layout.folded, layout.start, layout.end):
        start, end = found.span()
        value = _value_of(text[start + 1 : end - 1].strip(), start, lookup)
        if not _stands_bare(value, layout.folded[layout.start : start], layout.folded[end : layout.end]):
            value = f"({value})"
        pieces += text[done:start], value
        origins += [*range(done, start), *[start] * len(value)]
        done = end
    return Filled("".join(pieces) + text[done:], [*origins, *range(done, len(text) + 1)])


def _value_of(name: str, index: int, lookup: Lookup) -> str:
    from tansaku._dice.grammar import is_expression  # lark is slow to import

    given = lookup(name)
    if given is None:
        raise LineError(index, phrase("dice.unknown_variable", name=quoted(name)))
    value = "".join(folded(given).split())
    if len(value) > MAX_LENGTH or not is_expression(value):
        raise LineError(index, phrase("dice.unreadable_variable", name=quoted(name), value=quoted(given)))
    return value


def _stands_bare(value: str, before: str, after: str) -> bool:
    """Return whether the value means the same there without parentheses."""
    if _WHOLE_NUMBER.fullmatch(value):
        # 2D6{bonus} lacks its sign, and must not quietly become 2D63.
        return not (before[-1:].isdigit() or before.endswith("}") or after[:1].isdigit())
    opening = _ADDED_OR_SUBTRACTED if _ONE_TERM.fullmatch(value) else _ADDED
    return bool(opening.search(before) and _TERM_ENDS.match(after))
