"""Runs the tables' work in threads, so that one table's long move holds up no other."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

_MOST_THREADS = 64
_PATIENCE = 0.02  # seconds


class Lanes:
    """Runs one piece of work at a time in each lane, in the order that it came."""

    def __init__(self) -> None:
        self.begun = 0  # pieces of work, so far
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "lane")
        self._turns: defaultdict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(self, lane: Hashable, work: Callable[[], T]) -> T:
        async with self._turns[lane]:
            self.begun += 1
            running = self._threads.submit(copy_context().run, work)
            # Nearly all work is short, and ends soonest if it has the interpreter alone.
            with suppress(TimeoutError):
                running.exception(_PATIENCE)
            if running.done():
                return running.result()
            ending = asyncio.get_running_loop().run_in_executor(self._threads, running.result)
            try:
                return await asyncio.shield(ending)
            except asyncio.CancelledError:  # a thread cannot be stopped, so the lane is still taken
                await asyncio.gather(ending, return_exceptions=True)
                raise

    def close(self) -> None:
        """Wait for the work that has begun."""
        self._threads.shutdown(cancel_futures=True)
