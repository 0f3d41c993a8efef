"""A cache for functions of the state, which seats, moves and tables share.

Rules change the state in place, so an answer is kept by all that its arguments hold, and never by which
objects they are. It cannot be out of date, nor reach a seat that would not have worked out the same.
"""

from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

from msgspec.structs import replace

from tansaku._engine.codec import encode
from tansaku._engine.memo import cached_by
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.state import Scene, Turn

P = ParamSpec("P")
T = TypeVar("T")


def cached_by_value(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a function's latest answers. They must hold no creature, and nobody may change them."""
    return cached_by(_key, most)


def _key(*args: object, **named: object) -> Hashable:
    return *map(_key_of, args), *((name, _key_of(one)) for name, one in named.items())


def _key_of(value: Any) -> Hashable:
    if isinstance(value, Scene):  # its maps are large, and never change
        return value.map, value.unerased, encode(replace(value, map=None, unerased=None))
    return encode(value) if isinstance(value, Creature | Turn) else value
