"""Reads one written value as the plain value that a field of the content takes."""

import re
from collections.abc import Collection
from typing import Any

from msgspec import inspect

from tansaku._dice import Dice
from tansaku._engine.packs import Bounds
from tansaku._formats.text import excerpt, one_line, whole_number
from tansaku._wording import Atom, Phrase, Refusal, fold, phrase

LONGEST_TEXT = 2_000
LONGEST_NAME = 60

_TYPED_BACK = ("name", "label")  # players type these in commands
_ID = re.compile(rf"(?=.*[^\W\d_])\w[\w-]{{0,{LONGEST_NAME - 1}}}")


class UnfitError(Exception):
    """Raised for a written value that its field cannot take."""

    def __init__(self, cause: Phrase, word: str = "", known: Collection[str] = ()) -> None:
        self.cause, self.word, self.known = cause, word, known


def shown(value: object) -> Atom:
    if isinstance(value, dict | list):
        return phrase("pack_kind.table") if isinstance(value, dict) else phrase("pack_kind.list")
    if isinstance(value, int) and value.bit_length() > 64:
        return "…"
    return f'"{excerpt(value)}"' if isinstance(value, str) else str(value).lower()


def wrong_kind(wanted: str, value: object) -> UnfitError:
    return UnfitError(phrase("pack_fault.kind", wanted=Phrase(f"pack_kind.{wanted}"), value=shown(value)))


def members_of(kind: inspect.Type) -> list[inspect.Type]:
    """List the types that a field may have, less None, and with all its sets of words as one."""
    kinds = [one for one in getattr(kind, "types", [kind]) if not isinstance(one, inspect.NoneType)]
    if all(isinstance(one, inspect.LiteralType) for one in kinds):
        return [inspect.LiteralType(tuple(dict.fromkeys(word for one in kinds for word in one.values)))]
    return kinds


def read_value(value: object, kind: inspect.Type, field: str, bounds: Bounds) -> Any:
    match kind:
        case inspect.BoolType() if isinstance(value, bool):
            return value
        case inspect.BoolType():
            raise wrong_kind("flag", value)
        case inspect.IntType() | inspect.FloatType():
            return _number(value, kind, bounds)
        case inspect.LiteralType():
            return one_of(value, kind.values)
        case inspect.CustomType():
            return _dice(value, bounds) if kind.cls is Dice else _formula(value, kind.cls, bounds)
    text = _text(value, LONGEST_NAME if field in _TYPED_BACK else LONGEST_TEXT)
    if field in _TYPED_BACK and not text:
        raise UnfitError(phrase("pack_fault.blank"))
    return read_id(text) if field in ("id", "prompt") else text


def read_id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise UnfitError(phrase("pack_fault.bad_id", value=excerpt(text), most=LONGEST_NAME))
    return text


def one_of(value: object, known: Collection[Any]) -> Any:
    words = {str(option): option for option in known}
    word = fold(value) if isinstance(value, str) else shown(value)
    if not isinstance(word, str) or word not in words:
        cause = phrase("pack_fault.not_one_of", value=shown(value), known=list(words))
        raise UnfitError(cause, word if isinstance(word, str) else "", words)
    return words[word]


def _number(value: object, kind: inspect.IntType | inspect.FloatType, bounds: Bounds) -> float:
    is_whole = isinstance(kind, inspect.IntType)
    number = whole_number(value) if isinstance(value, str) else value
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if isinstance(number, bool) or not isinstance(number, int if is_whole else int | float):
        raise wrong_kind("whole" if is_whole else "number", value)
    least = bounds[0] if kind.ge is None else int(kind.ge)
    most = bounds[1] if kind.le is None else int(kind.le)
    if not least <= number <= most:
        raise UnfitError(phrase("pack_fault.range", value=shown(value), least=least, most=most))
    if kind.multiple_of and number % kind.multiple_of:
        raise UnfitError(phrase("pack_fault.multiple", value=shown(value), step=int(kind.multiple_of)))
    return number


def _dice(value: object, bounds: Bounds) -> str:
    try:
        dice = Dice.parse(_text(value, LONGEST_NAME).replace("ー", "-"))
    except (Refusal, UnfitError):
        raise wrong_kind("dice", value) from None
    _require_within(dice, str(dice), bounds)
    return str(dice)


def _formula(value: object, notation: Any, bounds: Bounds) -> str:
    """Read a game's own notation. An amount with `names` in it has no total until it is used."""
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise wrong_kind("formula", value)
    text, is_amount = _text(value, LONGEST_TEXT), hasattr(notation, "dice")
    try:
        formula = notation.parse(text.replace("ー", "-") if is_amount else text)
    except Refusal as refusal:
        raise UnfitError(refusal.reason) from None
    if is_amount and not formula.names:
        _require_within(formula.dice(lambda _: 0), str(formula), bounds)
    return str(formula)


def _require_within(dice: Dice, text: str, bounds: Bounds) -> None:
    (least, most), totals = bounds, (dice.count + dice.bonus, dice.count * dice.sides + dice.bonus)
    if min(totals) < least or max(totals) > most:
        raise UnfitError(phrase("pack_fault.dice_range", value=text, least=least, most=most))


def _text(value: object, longest: int) -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(shown(value))
    if not isinstance(value, str):
        raise wrong_kind("text", value)
    if len(value) > longest:
        raise UnfitError(phrase("pack_fault.long", most=longest))
    return one_line(value)
