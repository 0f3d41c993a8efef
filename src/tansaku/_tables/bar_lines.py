"""Reads the chat lines that change bars, as CCFOLIA has them: `:HP-5`, `:MP+2D6`, `:HP=10`."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tansaku._dice import RollResult
from tansaku._engine.bars import BarChange
from tansaku._formats.text import excerpt
from tansaku._wording import Atom, Refusal, fold, half_width

MOST_CHANGES = 10
LARGEST_CHANGE = 99_999

_LONG_VOWEL_AS_MINUS = re.compile(r"ー(?=[\d({])")  # what an IME makes of that key
_TERM = r"(?:\{[^{}]*+\}|[\d()Dd]|(?<=[\d)])[URFCurfc])++"
_START = re.compile(r"\s*+:\s*+([^\s:=+*/(){}-]{1,60}+)\s*+([-+=*/])")
_CHANGE = re.compile(
    rf"{_START.pattern}\s*+((?=[-+]?(?:[\d({{]|[Dd]\d))[-+]?{_TERM}(?:\s*+[-+*/][-+]?\s*+{_TERM})*+)"
    r"(?=$|\s|[,、;]?\s*:\S)(?:\s*[,、;](?=\s*:))?"
)


class Bar(NamedTuple):
    """Describes something that a line may change."""

    name: str
    label: Atom
    in_palette: bool = False


def _plain(text: str) -> str:
    return _LONG_VOWEL_AS_MINUS.sub("-", half_width(text))


def label_in(text: str) -> str | None:
    """Return the label, if the line begins as a change does. It may still be talk, as `:t-rex:` is."""
    found = _START.match(_plain(text))
    return found[1] if found else None


def is_change(text: str) -> bool:
    """Return whether the line begins with a whole change, whatever its label."""
    found = _CHANGE.match(_plain(text))
    return bool(found and found[2] in "-+=")


def read_changes(text: str, bars: Mapping[str, Bar], roll: Callable[[str], RollResult]) -> list[BarChange]:
    """Return the changes with which a line begins. `bars` are by folded spelling. Words may follow."""
    rest, changes = _plain(text), list[BarChange]()
    while not changes or is_change(rest) or fold(label_in(rest) or "") in bars:
        found = _CHANGE.match(rest)
        if not (found and is_change(rest)):
            raise Refusal("bars.unreadable", text=excerpt(rest.strip()))
        if len(changes) == MOST_CHANGES:
            raise Refusal("bars.too_many", most=MOST_CHANGES)
        if not (bar := bars.get(fold(found[1]))):
            known = list({one.name: one.label for one in bars.values()}.values())
            raise Refusal("bars.unknown", label=found[1], known=known[:MOST_CHANGES])
        amount = roll(_formula(found[2], "".join(found[3].split()))).total
        if amount is None or abs(amount) > LARGEST_CHANGE:
            raise Refusal("bars.too_large", most=LARGEST_CHANGE)
        changes.append(BarChange(bar.name, amount, "to" if found[2] == "=" else "by", bar.in_palette))
        rest = rest[found.end() :]
    return changes


def _formula(sign: str, amount: str) -> str:
    """Return the roll that gives a change. Its sign is part of the sum, so `-20+3` takes 17."""
    if sign == "-":
        amount = f"0-{amount}" if "/" in amount else f"-{amount}"  # -7/2 alone would round to -4
    return amount if re.search(r"[Dd{]", amount) else f"C({amount})"
