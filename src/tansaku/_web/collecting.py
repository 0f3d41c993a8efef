"""Keeps the garbage collector's pauses, which stop every table, short or out of the way."""

import asyncio
import gc
from collections.abc import Callable

_YOUNG_OBJECTS = 3_000
_NEVER = 2**30
_SECONDS_BETWEEN = 300
_QUIET_SECONDS = 3
_MOST_TRIES = 200


def put_off_long_collections() -> None:
    """Let only the newest objects be collected unasked. With 50 tables, all the rest take 200 ms."""
    gc.freeze()  # what is loaded by now is never garbage
    gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)


async def collect_in_lulls(work_begun: Callable[[], int]) -> None:
    """Run a full collection now and then, when nobody is playing. If there is no lull, run it anyway."""
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN)
        for _ in range(_MOST_TRIES):
            before = work_begun()
            await asyncio.sleep(_QUIET_SECONDS)
            if work_begun() == before:
                break
        gc.collect()
