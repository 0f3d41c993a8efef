"""Telling whether two names are one."""

from functools import lru_cache

from tansaku._wording import Name, fold, spellings


@lru_cache(maxsize=4096)
def same_name(one: Name, other: Name) -> bool:
    """Return whether two names share a spelling, in any width or language."""
    return not {*map(fold, spellings(one))}.isdisjoint(map(fold, spellings(other)))
