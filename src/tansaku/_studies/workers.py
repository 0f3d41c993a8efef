"""Worker processes, started in the one way that every system has, which never outlive their parent.

Each has a pipe of its own, which a thread here waits on. The workers of a `ProcessPoolExecutor` share
their pipes, so it can hang when one is ended while a call or a result is on its way.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Self, TypeVar

T = TypeVar("T")

SPAWN = multiprocessing.get_context("spawn")
MOST_JOBS = 61  # a slip such as `--jobs 1000` must not start a thousand Pythons


def all_cores() -> int:
    return min(os.cpu_count() or 1, MOST_JOBS)


class WorkerLost(Exception):
    """A worker ended before it answered."""


class Workers:
    """Runs functions in a pool of processes.

    Leaving its `with` block ends them at once, whatever they are doing, and leaves no thread running.
    """

    def __init__(self, jobs: int, prepare: Callable[[], object] = tuple) -> None:
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._threads = ThreadPoolExecutor(jobs)
        with _interrupts_held():
            self._workers = [_start(prepare) for _ in range(jobs)]
        for _, pipe in self._workers:
            self._idle.put(pipe)

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._threads.submit(self._call, function, arguments)

    def _call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        pipe = self._idle.get()
        try:
            pipe.send((function, arguments))
            answer: T | Exception = pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerLost from error
        finally:
            self._idle.put(pipe)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process, _pipe in self._workers:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process, pipe in self._workers:
            process.join()
            pipe.close()


def _start(prepare: Callable[[], object]) -> tuple[BaseProcess, Connection]:
    ours, theirs = SPAWN.Pipe()
    with theirs:  # only the worker keeps its end, so the pipe closes when it dies
        process = SPAWN.Process(target=_serve, args=(theirs, prepare), daemon=True)
        process.start()
    return process, ours


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Hold back Ctrl-C. A worker started meanwhile inherits the mask, and so lives until it can ignore it."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # the first worker would start it, and that lifts the mask
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, prepare: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal's Ctrl-C reaches every process
    threading.Thread(target=_end_with_parent, daemon=True).start()
    prepare()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            function, arguments = pipe.recv()
            try:
                answer = function(*arguments)
            except Exception as error:
                error.add_note(traceback.format_exc())  # pickling drops the traceback
                answer = error
            pipe.send(answer)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
