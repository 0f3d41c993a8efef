"""State and content to and from JSON, with dice and formulas as text."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from tansaku._wording import Refusal

T = TypeVar("T")


def _read_notation(kind: Any, value: Any) -> Any:
    """Read dice, or another notation whose class has the same `parse`."""
    try:
        return kind.parse(str(value), saved=True)
    except Refusal:
        raise ValueError(f"{value!r} is not dice such as 2D+6") from None


encode = msgspec.json.Encoder(enc_hook=str).encode


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    return msgspec.json.decode(data, type=kind, dec_hook=_read_notation)


def decoder_for(kind: Any) -> Callable[[bytes], Any]:
    """Return a decoder to keep. `decode` works a union of many structs out anew for each call."""
    return msgspec.json.Decoder(kind, dec_hook=_read_notation).decode


def convert(data: object, kind: type[T]) -> T:
    return msgspec.convert(data, type=kind, dec_hook=_read_notation, str_keys=True)


def plain(value: object) -> Any:
    """Return a value as the dicts, lists and scalars that `convert` takes."""
    return msgspec.json.decode(encode(value))


def clone(value: T) -> T:
    return decode(encode(value), type(value))
