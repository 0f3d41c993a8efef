"""How long one table's work holds up another: uv run python benchmarks/held_up.py

While each long request runs, a tower table with six sockets plays ten lines a second. The figures are the
request's own time, and the longest that one of those lines took to reach its last seat.
"""

import asyncio
import tempfile
import time
from base64 import b64encode
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path
from typing import TypeVar

from drawn_maps import detailed_map
from releases import BASELINE, Release, releases
from serving import Server, play, served

T = TypeVar("T")

STEPS = 4_000
LONG_ROLL = "x100 200D10000"
# A plan stops if its character finds a monster, so nobody looks for one.
QUIET_PLANS = ["rule auto_search=off", *(f"plan p{number} dodge" for number in range(1, 5))]
TABLES = [
    ("tower --table bystander --seed 1", []),
    ("rounds --table large --seed 1 --preset solo", []),
    ("tower --table long --seed 1 --preset solo", ["auto"] * STEPS),
    ("tower --table noisy --seed 1", []),
]


async def measure(release: Release, server: Server) -> None:
    bystander, large, long, noisy = [await server.seats(number + 1) for number in range(len(TABLES))]
    gold = count(1)

    async def beside(name: str, work: Awaitable[T]) -> T:
        async def timed() -> tuple[T, float]:
            began = time.perf_counter()
            return await work, time.perf_counter() - began

        working, waits = asyncio.create_task(timed()), []
        while not working.done():
            await asyncio.sleep(0.005)  # so that the request has arrived
            waits.append((await server.act(bystander[0], sockets, f"set gold {next(gold)}"))[0])
            await asyncio.wait([working], timeout=0.1)
        result, seconds = working.result()
        print(f"{release.name:8}{name:42}{seconds:7.2f} s{max(waits):8.0f} ms", flush=True)
        await asyncio.sleep(1)  # within the links' rate limit
        return result

    async def seat(tokens: list[str]) -> list:
        opened = [await stack.enter_async_context(server.socket(one, changes=True)) for one in tokens]
        await asyncio.gather(*(one.recv(decode=False) for one in opened))
        return opened

    async def lines(table: list[str], watching: list, *typed: str) -> None:
        for line in typed:
            await server.act(table[0], watching[:1], line)

    async def first_use() -> None:
        file = {"kind": "file", "name": "map.dd2vtt", "data": drawn}
        made = await server.json(server.host, "lobby/tables", {"game": "rounds", "seat": "gm", "map": file})
        watching = await seat(tokens := await server.seats(made["id"]))
        await lines(tokens, watching, "creature wasp 12 9", "auto", "auto")

    async with AsyncExitStack() as stack:
        sockets, watching, drawn = (
            await seat(bystander),
            await seat(large),
            b64encode(detailed_map()).decode(),
        )
        wasps = [f"creature wasp{number} 12 500" for number in range(60)]
        await beside("nothing", asyncio.sleep(3))
        await beside("a new 200x200 map", lines(large, watching, "newmap rooms 200 200"))
        await beside("ten monsters placed on it", lines(large, watching, *wasps[:10]))
        await lines(large, watching, *wasps[10:], "round")
        await beside("auto round there with 60 monsters", lines(large, watching, "auto round"))
        if release.name != BASELINE:
            await lines(large, watching, *QUIET_PLANS)
            await beside("planned turns there, among the monsters'", lines(large, watching, "round"))
            shown = await server.json(large[0], "table")
            assert len(shown["orders"]["plans"]) <= 2, "too few plans were played"
        await beside("a detailed map's first use", first_use())
        await beside(
            f"the HTML log of {STEPS:,} steps", server.call(long[0], "table/exports/log?format=html")
        )
        file = await beside("that table's export", server.call(server.host, "lobby/tables/3/file"))
        await beside("its import", server.call(server.host, "lobby/transfers", file))
        await beside("deleting it", server.call(server.host, "lobby/tables/3", method="DELETE"))
        for _ in range(50):
            await server.call(noisy[-1], "table/lines", {"line": LONG_ROLL})
        async with server.socket(noisy[1], changes=True) as joining:
            size = len(await joining.recv(decode=False))
        print(f"{release.name:8}joining after a spectator's fifty {LONG_ROLL}: {size / 1000:,.0f} KB")


def main() -> None:
    for release in releases():
        with tempfile.TemporaryDirectory() as folder:
            play(release, Path(folder), TABLES)
            with served(release, Path(folder)) as server:
                asyncio.run(measure(release, server))


if __name__ == "__main__":
    main()
