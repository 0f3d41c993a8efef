"""A lane takes one piece of work at a time."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tansaku._web.lanes import Lanes


def test_work_whose_request_is_cancelled_keeps_its_lane_until_it_ends():
    released, done = threading.Event(), []

    def slow():
        released.wait(30)
        done.append("first")

    async def cancel_the_first(lanes):
        first, second = (
            asyncio.create_task(lanes.run(1, work)) for work in (slow, lambda: done.append("second"))
        )
        await asyncio.sleep(0)
        first.cancel()
        await asyncio.wait([second], timeout=0.2)
        released.set()
        await second
        return first.cancelled()

    with closing(Lanes()) as lanes, ThreadPoolExecutor(1) as thread:  # this one may have the browser's loop
        assert thread.submit(asyncio.run, cancel_the_first(lanes)).result()
    assert done == ["first", "second"]
