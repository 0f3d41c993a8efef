"""Many busy tables on one server: uv run python benchmarks/shared_table.py

Half are of each game. Each has six sockets, and plays `auto` once a second at an offset of its own.
"""

import asyncio
import os
import shutil
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from releases import releases
from serving import PATIENCE, Server, play, served
from websockets.asyncio.client import ClientConnection

TABLES, REPEATS = int(os.environ.get("TABLES", 50)), int(os.environ.get("REPEATS", 3))
SECONDS = 20
GAMES = os.environ.get("GAMES", "tower,rounds --map rooms").split(",")


async def busy_tables(server: Server, changes: bool) -> str:
    async def keep_playing(number: int, sockets: list[ClientConnection]) -> list[tuple[float, int]]:
        actions, offset = [], Random(number).random()
        for second in range(SECONDS):
            await asyncio.sleep(began + offset + second - time.perf_counter())
            actions.append(await server.act(tables[number][0], sockets, "auto"))
        return actions

    tables = [await server.seats(number + 1) for number in range(TABLES)]
    async with AsyncExitStack() as stack:
        seated = [
            [await stack.enter_async_context(server.socket(token, changes=changes)) for token in table]
            for table in tables
        ]
        await asyncio.wait_for(asyncio.gather(*(s.recv() for sockets in seated for s in sockets)), PATIENCE)
        began, before = time.perf_counter(), server.processor_seconds()
        played = await asyncio.gather(*(keep_playing(*table) for table in enumerate(seated)))
        spent = server.processor_seconds() - before
    times, sizes = zip(*(action for actions in played for action in actions), strict=True)
    return (
        f"processor {1000 * spent / len(times):5.1f} ms an action; "
        f"wait: median {statistics.median(times):.0f} ms, "
        f"95% {statistics.quantiles(times, n=20)[-1]:.0f} ms, slowest {max(times):.0f} ms; "
        f"{statistics.mean(sizes) / 1000:.0f} KB an action; peak RSS {server.peak_megabytes():.0f} MB"
    )


def main() -> None:
    tables = [(f"{GAMES[n % len(GAMES)]} --table t{n} --seed {n} --preset solo", []) for n in range(TABLES)]
    *_, today = releases()
    with tempfile.TemporaryDirectory() as folder:
        for release in releases():
            play(release, Path(folder, release.name), tables)
        for _ in range(REPEATS):
            for release, changes in (*((one, True) for one in releases()), (today, False)):
                home = shutil.copytree(Path(folder, release.name), Path(folder, "served"))
                with served(release, home) as server:
                    figures = asyncio.run(busy_tables(server, changes))
                print(f"{release.name:8}{'pages' if changes else 'bots':6}{figures}", flush=True)
                shutil.rmtree(home)


if __name__ == "__main__":
    main()
