"""Whether a long history slows a table: uv run python benchmarks/long_table.py

Opening is connecting until the first update, and acting is `set gold` until its update. The two tables
take turns, so that other load falls on both alike.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from releases import releases
from serving import Server, play, served

STEPS, SAMPLES = 10_000, 60
TABLES = [
    ("tower --table new --seed 1 --preset solo", ["auto"] * 10),
    ("tower --table long --seed 1 --preset solo", ["auto"] * STEPS),
]


async def open_and_act(server: Server) -> list[list[float]]:
    """Return each table's median milliseconds to open, and to act."""
    tokens = [(await server.seats(number + 1))[0] for number in range(len(TABLES))]
    samples: list[list[tuple[float, float]]] = [[] for _ in tokens]
    for number in range(SAMPLES):
        for token, taken in zip(tokens, samples, strict=True):
            started = time.perf_counter()
            async with server.socket(token, changes=True) as seat:
                await seat.recv()
                opened = (time.perf_counter() - started) * 1000
                taken.append((opened, (await server.act(token, [seat], f"set gold {number + 1}"))[0]))
            await server.call(token, "table/lines", {"line": "undo"})  # so that the new table stays new
        await asyncio.sleep(0.2)  # within a link's rate limit
    return [list(map(statistics.median, zip(*taken, strict=True))) for taken in samples]


def main() -> None:
    for release in releases():
        with tempfile.TemporaryDirectory() as folder:
            play(release, Path(folder), TABLES)
            with served(release, Path(folder)) as server:
                new, long = asyncio.run(open_and_act(server))
        for name, before, after in zip(("open", "act"), new, long, strict=True):
            print(f"{release.name:8}{name}: new {before:.1f} ms, long {after:.1f} ms, {after / before:.2f}x")


if __name__ == "__main__":
    main()
