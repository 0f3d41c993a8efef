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
from multiprocessing.connection import Connection, wait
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
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._threads = ThreadPoolExecutor(jobs)
        with _interrupts_held():
            self._workers = [_Worker(prepare) for _ in range(jobs)]
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._threads.submit(self._call, function, arguments)

    def _call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        worker = self._idle.get()
        try:
            return worker.call(function, arguments)
        finally:
            self._idle.put(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.process.join()
            worker.pipe.close()


class _Worker:
    def __init__(self, prepare: Callable[[], object]) -> None:
        self.pipe, far_end = SPAWN.Pipe()
        with far_end:  # only the worker keeps it, so the pipe closes when the worker dies
            self.process = SPAWN.Process(target=_serve, args=(far_end, prepare), daemon=True)
            self.process.start()
        self._ready = False

    def call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        try:
            if not self._ready:
                # On Windows, a worker that dies before it has taken its end leaves the pipe open.
                if self.process.sentinel in wait([self.pipe, self.process.sentinel]):
                    raise WorkerLost
                self._ready = self.pipe.recv()
            self.pipe.send((function, arguments))
            answer: T | Exception = self.pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerLost from error
        if isinstance(answer, Exception):
            raise answer
        return answer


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
        pipe.send(True)  # ready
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
