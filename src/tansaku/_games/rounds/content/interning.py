"""One copy of each large value that play never changes in place.

Every step decodes the state anew. A cache that is keyed by such a value would compare it whole at each
look-up, where the very same object is known at once.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar, cast

H = TypeVar("H", bound=Hashable)


def interned(value: H) -> H:
    """Return the equal value that was met first, among those met lately."""
    return cast(H, _first_met(value)) if value else value


@lru_cache(maxsize=512)
def _first_met(value: Hashable) -> Hashable:
    return value
