"""Cleans up text that people have typed, and reads numbers and dice from it."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tansaku._dice import Dice
from tansaku._formats.terms import Term, plain_word
from tansaku._wording import Atom, Refusal, half_width, phrase, printable

MAX_NAME_LENGTH = 40

_NOTHING = Term(phrase("sheet_word.none"))
_DASHES = "-ー―─"
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
# 1.200 and 5.000 are left unread: the point may mark thousands.
_WHOLE_NUMBER = re.compile(r"([+-]?) ?(\d{1,12}|[1-9]\d{0,2}(?:[, ]\d{3}){1,3})(?:[.,]00?)?", re.ASCII)
_SCIENTIFIC = re.compile(r"[+-]?\d(?:\.\d{1,18})?e\+0\d", re.ASCII)
_BONUS_FIRST = re.compile(r"([+-]?\d+) ?[+(] ?(\d*d\d*)\)?")
_SPACE_IN_TERM = re.compile(r"[\dd] \d")


def excerpt(text: str) -> str:
    """Return enough of a text to find it by."""
    line = " ".join(printable(text).split())
    return line if len(line) <= MAX_NAME_LENGTH else line[:MAX_NAME_LENGTH] + "…"


def first_of(names: Sequence[Atom], most: int) -> list[Atom]:
    """Return the first names, and an ellipsis if there are more."""
    return [*names[:most], "…"] if len(names) > most else list(names)


def one_line(text: str) -> str:
    """Return the text with single spaces, and without control or invisible characters."""
    return " ".join(printable(_INVISIBLE.sub("", text)).split())


def bare(text: str) -> str:
    """Return the text in half-width lower case, without the marks that make Excel keep a cell as text."""
    return half_width(one_line(text)).lower().removeprefix("'").removeprefix("=").strip('" ')


def means_nothing(text: str) -> bool:
    """Tell whether the text is empty, a dash, or a word such as `none`."""
    return not text or not bare(text).strip(_DASHES) or plain_word(text) in _NOTHING.spellings


def whole_number(text: str, units: tuple[str, ...] = ()) -> int | None:
    """Read `5`, `＋５`, `5.0`, `1,200` or `6.0E+01`, with one of `units` before or after it."""
    text = bare(text)
    for unit in sorted(units, key=len, reverse=True):
        text = text.removeprefix(unit).removesuffix(unit).strip()
    if _SCIENTIFIC.fullmatch(text):
        return int(number) if (number := Decimal(text)) % 1 == 0 else None
    found = _WHOLE_NUMBER.fullmatch(text)
    return int(found[1] + re.sub("[, ]", "", found[2])) if found else None


def written_dice(text: str) -> Dice | None:
    """Read `3d+5` or `5+3d`, in lower case. A plain number is no dice."""
    if _SPACE_IN_TERM.search(text):  # is `2D 6` 2D6 or 2D+6?
        return None
    if found := _BONUS_FIRST.fullmatch(text):
        text = f"{found[2]}+{found[1]}"
    try:
        dice = Dice.parse(text.replace("ー", "-"))
    except Refusal:
        return None
    return dice if dice.count else None
