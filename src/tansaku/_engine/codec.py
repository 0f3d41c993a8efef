"""State and content to and from JSON, with dice as text."""

from typing import Any, TypeVar

import msgspec

from tansaku._dice import Dice
from tansaku._wording import Refusal

T = TypeVar("T")


def _read_dice(_kind: type, value: Any) -> Dice:
    try:
        return Dice.parse(str(value), saved=True)
    except Refusal:
        raise ValueError(f"{value!r} is not dice such as 2D+6") from None


encode = msgspec.json.Encoder(enc_hook=str).encode


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    return msgspec.json.decode(data, type=kind, dec_hook=_read_dice)


def convert(data: object, kind: type[T]) -> T:
    return msgspec.convert(data, type=kind, dec_hook=_read_dice, str_keys=True)


def plain(value: object) -> Any:
    """Return a value as the dicts, lists and scalars that `convert` takes."""
    return msgspec.json.decode(encode(value))


def clone(value: T) -> T:
    return decode(encode(value), type(value))
