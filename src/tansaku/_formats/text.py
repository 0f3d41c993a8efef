"""Cleans up text that people have typed, and reads numbers and dice from it."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tansaku._dice import Dice, DiceError, roll
from tansaku._formats.terms import Term, spells
from tansaku._wording import Atom, Refusal, half_width, phrase, printable

MAX_NAME_LENGTH = 40
MOST_NAMED = 60  # values in one warning

_NOTHING = Term(phrase("sheet_word.none"))
_DASHES = "-ー―─"
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
# 1.200 and 5.000 are left unread: the point may mark thousands.
_WHOLE_NUMBER = re.compile(r"([+-]?) ?(\d{1,12}|[1-9]\d{0,2}(?:[, ]\d{3}){1,3})(?:[.,]00?)?", re.ASCII)
_SCIENTIFIC = re.compile(r"[+-]?\d(?:\.\d{1,18})?e\+0\d", re.ASCII)
_BONUS_FIRST = re.compile(r"([+-]?\d+) ?[+(] ?(\d*d\d*)\)?")
_SPACE_IN_TERM = re.compile(r"[\dd] \d")
_LONGEST_FORMULA = 200
_ARITHMETIC = re.compile(r"[-+*/()\d]+", re.ASCII)
_DICE_TERM = re.compile(r"(?:^|\+)(\d{0,3})d(\d{0,4})(?=$|[-+])", re.ASCII)


def excerpt(text: str) -> str:
    """Return enough of a text to find it by."""
    line = " ".join(printable(text).split())
    return line if len(line) <= MAX_NAME_LENGTH else line[:MAX_NAME_LENGTH] + "…"


def first_of(names: Sequence[Atom], most: int) -> list[Atom]:
    """Return the first names, and an ellipsis if there are more."""
    return [*names[:most], "…"] if len(names) > most else list(names)


def abridged(values: Sequence[Atom], most: int = MOST_NAMED) -> list[Atom]:
    """Return the first values, and how many more there are."""
    more = len(values) - most
    return [*values[:most], phrase("piece.more", count=more)] if more > 0 else list(values)


def one_line(text: str) -> str:
    """Return the text with single spaces, and without control or invisible characters."""
    return " ".join(printable(_INVISIBLE.sub("", text)).split())


def bare(text: str) -> str:
    """Return the text in half-width lower case, without the marks that make Excel keep a cell as text."""
    return half_width(one_line(text)).lower().removeprefix("'").removeprefix("=").strip('" ')


def means_nothing(text: str) -> bool:
    """Tell whether the text is empty, a dash, or a word such as `none`."""
    return not text or not bare(text).strip(_DASHES) or spells(text, _NOTHING)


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


def summed(formula: str) -> Dice | None:
    """Read `5+-1` or `4+1+3D` as one pool. Return None for anything else."""
    text = bare(formula[: _LONGEST_FORMULA + 1]).replace(" ", "")
    pools, rest = _DICE_TERM.findall(text), _DICE_TERM.sub("+0", text)
    sides = {int(sides or 6) for _, sides in pools}
    if len(formula) > _LONGEST_FORMULA or len(sides) > 1 or not _ARITHMETIC.fullmatch(rest):
        return None
    try:
        bonus = whole_number(rest)
        bonus = roll(f"C({rest})").total if bonus is None else bonus
    except DiceError:
        return None
    count = sum(int(count or 1) for count, _ in pools)
    return None if bonus is None else Dice(count, max(sides, default=6), bonus)
