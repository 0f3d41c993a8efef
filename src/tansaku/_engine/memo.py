"""Remembers what has been worked out for one seat or one line, so that the next can share it."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Memo:
    """Holds what has been worked out from one position, or in one snapshot."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        """Return what the work gave when it was first asked for under this key. Never change that."""
        if (known := self._known.get(key, self)) is self:
            known = self._known[key] = work(*arguments)
        result: T = known
        return result


def cached_by(key_of: Callable[..., Hashable], most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a function's latest answers by a key made from its arguments, for all tables and threads.

    The key must hold all that the answer depends on, and nobody may change an answer.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(maxsize=most)
        def shelf_for(_key: Hashable) -> list[T]:
            return []

        @wraps(function)
        def cached(*args: P.args, **named: P.kwargs) -> T:
            if not (shelf := shelf_for(key_of(*args, **named))):
                shelf.append(function(*args, **named))
            return shelf[0]

        return cached

    return decorate
