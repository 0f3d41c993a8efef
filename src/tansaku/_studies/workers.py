"""Worker processes, started in the one way that every system has, which never outlive their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

T = TypeVar("T")

SPAWN = multiprocessing.get_context("spawn")
MOST_JOBS = 61  # Windows can wait on no more


def all_cores() -> int:
    return min(os.cpu_count() or 1, MOST_JOBS)


class Workers:
    """Runs functions in a pool of processes.

    Leaving its `with` block ends them at once, whatever they are doing.
    """

    def __init__(self, jobs: int, prepare: Callable[[], object] = tuple) -> None:
        # However this process ends, its end of the pipe closes, and so each worker sees it.
        self._theirs, self._ours = SPAWN.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(jobs, SPAWN, _begin, (self._theirs, prepare))

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        with _interrupts_held():
            return self._pool.submit(function, *arguments)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._ours.close()
        self._theirs.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Hold back Ctrl-C. A worker started meanwhile inherits the mask, and so lives until `_begin` has run."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(lifeline: Any, prepare: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal's Ctrl-C reaches every process
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()
    prepare()


def _end_with(lifeline: Any) -> None:
    wait([lifeline])
    os._exit(0)
