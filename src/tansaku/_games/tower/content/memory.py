"""Remembering what has been worked out from things that never change, within a limit."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

if TYPE_CHECKING:  # content has a memory
    from tansaku._games.tower.content.schema import Content

R = TypeVar("R")
Ts = TypeVarTuple("Ts")

_MOST_KNOWN = 2_000


class Memory:
    __slots__ = ("known",)

    def __init__(self) -> None:
        self.known: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, work_out: Callable[..., R], *arguments: object) -> R:
        """Return what is kept under a key, which must name all else on which it depends."""
        known: R | None = self.known.get(key)
        if known is None:
            if len(self.known) >= _MOST_KNOWN:
                self.known = {}
            known = self.known[key] = work_out(*arguments)
        return known


def by_content(function: Callable[[Content, *Ts], R]) -> Callable[[Content, *Ts], R]:
    """Remember what a function gives for a content and its other arguments. Callers share it."""

    @wraps(function)
    def remembered(content: Content, *more: *Ts) -> R:
        return content.memory.recall((function, more), function, content, *more)

    return remembered
