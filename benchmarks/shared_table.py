"""How fast a served table is: uv run python benchmarks/shared_table.py [busy|long]

Each part starts `tansaku serve` on loopback, with a temporary data folder, and plays through its API.
"""

import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from pathlib import Path
from random import Random

from websockets.asyncio.client import ClientConnection, connect

from tansaku._engine.seats import GM, ONLOOKER, Seat
from tansaku._store.database import Database
from tansaku._store.links import Links
from tansaku._store.saves import Saves
from tansaku._tables.client import SeatClient
from tansaku._tables.opening import TableOptions, open_table
from tansaku._tables.table import Table

TABLES, SECONDS = int(os.environ.get("TABLES", 50)), 20
LONG_STEPS, SAMPLES = 10_000, 60
GAMES = ("tower", "rounds")
PATIENCE = 30


@contextmanager
def served(folder: Path) -> Iterator[tuple[int, int]]:
    """The server's port and process id."""
    command = [sys.executable, "-m", "tansaku", "serve", "--no-browser", "--port", "0"]
    environment = {**os.environ, "TANSAKU_HOME": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
        try:
            assert process.stdout
            found = re.search(r":(\d+)/host/", process.stdout.readline() + process.stdout.readline())
            assert found, "the server did not start"
            yield int(found[1]), process.pid
        finally:
            process.kill()


def peak_memory(pid: int) -> str:
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(found[1]) * 1024 / 1e6:.0f} MB" if found else "measured only on Linux"


def processor_seconds(pid: int) -> float:
    """Unlike the waits, this hardly depends on what else the machine is doing. Linux only."""
    stat = Path(f"/proc/{pid}/stat")
    return sum(map(int, stat.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK") if stat.exists() else 0


def new_table(database: Database, game: str, seed: int) -> Table:
    options = TableOptions(seed=seed, preset="solo", own={"map": "rooms"} if game == "rounds" else {})
    with database.transaction():
        return open_table(Saves(database), game, None, options)


def seat_tokens(table: Table) -> list[str]:
    """The GM, four players and a spectator."""
    players = [Seat("player", name) for name in table.characters]
    links = Links(table.journal.database)
    return [links.token(table.journal.table_id, seat) for seat in (GM, *players, ONLOOKER)]


def socket(port: int, token: str) -> connect:
    return connect(f"ws://127.0.0.1:{port}/seat/{token}/live", proxy=None, open_timeout=PATIENCE)


async def call(port: int, token: str, path: str, body: object = None) -> bytes:
    """Bare HTTP, since a full client would take much of the processor time that the server needs."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    data = json.dumps(body).encode() if body else b""
    writer.write(
        f"{'POST' if body else 'GET'} /api/table{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
        f"Authorization: Bearer {token}\r\nContent-Length: {len(data)}\r\n\r\n".encode()
        + data
    )
    head, _, reply = (await asyncio.wait_for(reader.read(), PATIENCE)).partition(b"\r\n\r\n")
    writer.close()
    assert head.startswith(b"HTTP/1.1 200"), reply.decode()
    return reply


async def act(port: int, token: str, sockets: list[ClientConnection], line: str, wait: float) -> float:
    """Milliseconds from sending a line until the last seat has it. One that can see no change gets none."""

    async def arrival(seat: ClientConnection) -> float:
        await seat.recv()
        return time.perf_counter()

    arrivals = [asyncio.create_task(arrival(seat)) for seat in sockets]
    started = time.perf_counter()
    await call(port, token, "/lines", {"line": line})
    await asyncio.wait_for(asyncio.shield(arrivals[0]), PATIENCE)  # the GM sees every line
    done, unseen = await asyncio.wait(arrivals, timeout=wait)
    for task in unseen:
        task.cancel()
    return (max(task.result() for task in done) - started) * 1000


async def busy_tables(port: int, tables: list[list[str]]) -> list[float]:
    async def play(number: int, token: str, sockets: list[ClientConnection]) -> list[float]:
        times, offset = [], Random(number).random()
        for second in range(SECONDS):
            await asyncio.sleep(began + offset + second - time.perf_counter())
            times.append(await act(port, token, sockets, "auto", 0.7))
        return times

    async with AsyncExitStack() as stack:
        seated = [[await stack.enter_async_context(socket(port, token)) for token in t] for t in tables]
        await asyncio.wait_for(asyncio.gather(*(s.recv() for sockets in seated for s in sockets)), PATIENCE)
        began = time.perf_counter()
        played = await asyncio.gather(*(play(n, tables[n][0], sockets) for n, sockets in enumerate(seated)))
    return [ms for times in played for ms in times]


def busy(folder: Path) -> None:
    with closing(Database(folder)) as database:
        tables = [seat_tokens(new_table(database, GAMES[n % 2], n)) for n in range(TABLES)]
    with served(folder) as (port, pid):
        times = asyncio.run(busy_tables(port, tables))
        print(
            f"{len(tables)} tables, {sum(map(len, tables))} seats, {len(times)} actions: "
            f"median {statistics.median(times):.1f} ms, 95% {statistics.quantiles(times, n=20)[-1]:.1f} ms, "
            f"slowest {max(times):.1f} ms; server's peak RSS {peak_memory(pid)}, "
            f"processor time {processor_seconds(pid):.1f} s with start-up"
        )


async def open_and_act(port: int, tokens: list[str]) -> list[tuple[float, float]]:
    """Each table's medians. The tables take turns, so that other load falls on all alike."""
    samples: list[list[tuple[float, float]]] = [[] for _ in tokens]
    for number in range(SAMPLES):
        for token, taken in zip(tokens, samples, strict=True):
            started = time.perf_counter()
            async with socket(port, token) as seat:
                await asyncio.wait_for(seat.recv(), PATIENCE)
                opened = (time.perf_counter() - started) * 1000
                taken.append((opened, await act(port, token, [seat], "next", PATIENCE)))
            await call(port, token, "/lines", {"line": "undo"})  # so that the new table stays new
        await asyncio.sleep(0.2 * (number > 20))  # within a link's rate limit
    return [(statistics.median(o for o, _ in t), statistics.median(a for _, a in t)) for t in samples]


def long(folder: Path) -> None:
    with closing(Database(folder)) as database:
        database.sql.execute("PRAGMA synchronous = OFF")  # only while the history is made
        new, old = new_table(database, "tower", 1), new_table(database, "tower", 1)
        gm = SeatClient(old, GM, "ja")
        for _ in range(LONG_STEPS):
            gm.submit("auto")
        for _ in range(1_000):  # on to town, where the new table is, so that both take the same step
            if old.now().state.in_town and not gm.prompt():
                break
            gm.submit("auto")
        for table in (new, old):
            SeatClient(table, GM, "ja").submit("rig event 3")
        tokens = [seat_tokens(table)[0] for table in (new, old)]
        steps = old.journal.field("head")
    with served(folder) as (port, _):
        fresh, aged = asyncio.run(open_and_act(port, tokens))
    for name, before, after in zip(("open", "act"), fresh, aged, strict=True):
        print(f"{name}: new {before:.1f} ms, after {steps:,} steps {after:.1f} ms, {after / before:.2f}x")


def main() -> None:
    for name, part in {"busy": busy, "long": long}.items():
        if name in (sys.argv[1:] or [name]):
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder))


if __name__ == "__main__":
    main()
