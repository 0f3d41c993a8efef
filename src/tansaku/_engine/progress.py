"""How far a long piece of work has come, for whoever is waiting for it."""

import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

_STRETCH, _REST = 0.003, 0.001  # seconds


@dataclass(eq=False)
class Progress:
    done: float | None = None  # from 0 to 1, or None if the work cannot tell


WATCHED: ContextVar[Progress | None] = ContextVar("progress", default=None)


def counted(items: Iterable[T], total: int) -> Iterator[T]:
    """Yield the items that take most of a work's time, and tell anyone who watches how many are done."""
    progress = WATCHED.get() or Progress()
    for done, item in enumerate(paced(items)):
        progress.done = done / max(total, done + 1)
        yield item
    progress.done = 1


def paced(items: Iterable[T]) -> Iterator[T]:
    """Yield items with short rests, if the work is watched and so runs beside other tables.

    zlib and SQLite let go of the interpreter too briefly for another thread to take it, and each time that
    thread's wait begins again. Without rests, a loop over rows would starve it.
    """
    is_watched, rested = WATCHED.get() is not None, time.perf_counter()
    for item in items:
        if is_watched and time.perf_counter() - rested > _STRETCH:
            time.sleep(_REST)
            rested = time.perf_counter()
        yield item
