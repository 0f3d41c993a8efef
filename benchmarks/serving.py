"""A release's real server on loopback, reached only through its command line, its API and its socket."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from releases import TANSAKU, Release
from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 120  # seconds

_PLAY_EACH = """
import contextlib, io, json, sys
from tansaku._cli import main
for arguments, typed in json.load(sys.stdin):
    sys.argv[1:], sys.stdin = ["play", *arguments], io.TextIOWrapper(io.BytesIO(typed.encode()))
    with contextlib.suppress(SystemExit):
        main()
"""


def play(release: Release, home: Path, tables: Sequence[tuple[str, Sequence[str]]]) -> None:
    """Run `tansaku play` with each table's arguments and lines, all in one process, which is quicker."""
    given = [([*arguments.split(), "--json"], "\n".join(lines)) for arguments, lines in tables]
    command, environment = [sys.executable, "-c", _PLAY_EACH], release.environment(home)
    printed = subprocess.check_output(command, input=json.dumps(given).encode(), env=environment).decode()
    assert len(re.findall(r'"refused": ?\[\]', printed)) == len(tables), re.findall(
        '"refused".{300}', printed
    )


class Server(NamedTuple):
    port: int
    pid: int
    host: str  # the lobby's token

    async def call(self, token: str, path: str, body: object = None, method: str = "") -> bytes:
        """Use bare HTTP, since a full client would take much of the processor time that the server needs."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        data = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
        method = method or ("POST" if body else "GET")
        writer.write(
            f"{method} /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Authorization: Bearer {token}\r\nContent-Length: {len(data)}\r\n\r\n".encode()
            + data
        )
        head, _, reply = (await asyncio.wait_for(reader.read(), PATIENCE)).partition(b"\r\n\r\n")
        writer.close()
        assert head.startswith(b"HTTP/1.1 20"), reply.decode()
        return reply

    async def json(self, token: str, path: str, body: object = None) -> Any:
        return json.loads(await self.call(token, path, body))

    async def seats(self, table_id: int) -> list[str]:
        """Return the tokens of the GM, each player and a spectator."""
        seated = await self.json(self.host, f"lobby/tables/{table_id}/seat", {"seat": "gm"})
        links = await self.json(gm := seated["path"].rpartition("/")[2], "table/links")
        return [gm, *(link["url"].rpartition("/")[2] for link in links if not link["leads"])]

    def socket(self, token: str, *, changes: bool) -> connect:
        """Connect as our pages do, or as a bot does. A release without `changes` ignores it."""
        address = f"ws://127.0.0.1:{self.port}/seat/{token}/live{'?changes=true' if changes else ''}"
        return connect(address, proxy=None, open_timeout=PATIENCE, max_size=None, ping_interval=None)

    async def act(self, token: str, sockets: list[ClientConnection], line: str) -> tuple[float, int]:
        """Return the milliseconds from sending a line until the last seat has it, and the bytes they got.

        The first socket is the GM's, who sees every line. A seat with nothing 0.7 s later saw no change.
        """

        async def arrival(seat: ClientConnection) -> tuple[float, int]:
            size = len(await seat.recv(decode=False))
            return time.perf_counter(), size

        arrivals = [asyncio.create_task(arrival(seat)) for seat in sockets]
        started = time.perf_counter()
        await self.call(token, "table/lines", {"line": line})
        await asyncio.wait_for(asyncio.shield(arrivals[0]), PATIENCE)
        done, unseen = await asyncio.wait(arrivals, timeout=0.7)
        for task in unseen:
            task.cancel()
        times, sizes = zip(*(task.result() for task in done), strict=True)
        return (max(times) - started) * 1000, sum(sizes)

    def processor_seconds(self) -> float:
        """Return the time of all its threads so far. Linux only."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().split()
        return sum(map(int, fields[13:15])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())
        assert found
        return int(found[1]) * 1024 / 1e6


@contextmanager
def served(release: Release, home: Path) -> Iterator[Server]:
    command = [*TANSAKU, "serve", "--no-browser", "--port", "0"]
    environment = release.environment(home)
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
        try:
            assert process.stdout
            found = re.search(r":(\d+)/host/(\S+)", process.stdout.readline() + process.stdout.readline())
            assert found, "the server did not start"
            yield Server(int(found[1]), process.pid, found[2])
        finally:
            process.terminate()
