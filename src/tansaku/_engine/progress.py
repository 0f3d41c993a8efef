"""How far a long piece of work has come, for whoever is waiting for it."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(eq=False)
class Progress:
    done: float | None = None  # from 0 to 1, or None if the work cannot tell


WATCHED: ContextVar[Progress | None] = ContextVar("progress", default=None)


def counted(items: Iterable[T], total: int) -> Iterator[T]:
    """Yield the items that take most of a work's time, and tell anyone who watches how many are done."""
    progress = WATCHED.get() or Progress()
    for done, item in enumerate(items):
        progress.done = done / max(total, done + 1)
        yield item
    progress.done = 1
