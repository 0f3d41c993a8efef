"""Starts and watches a quick tunnel of Cloudflare's `cloudflared`, which needs no account."""

import asyncio
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

import httpx

from tansaku._wording import Refusal, printable

WATCH_SECONDS = 1.0
PATIENCE_SECONDS = 60.0  # with no connection, before the program is given up on
MOST_RESTARTS = 3  # in a row, of tunnels that did not last
LASTING_SECONDS = 300.0

_NAMES = ("cloudflared", "cloudflared-windows-amd64")  # the second is the download's own
_SETTINGS = str(Path(__file__).with_name("cloudflared.yml"))


def find_cloudflared() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


async def keep_tunnel(program: str, target: str, report: Callable[[str | None], None]) -> None:
    """Keep a tunnel to a URL until cancelled. `report` gets its address, or None while it is not connected.

    A tunnel that has worked is started again when it ends, and then has a new address.
    """
    restarts = 0
    while True:
        began = time.monotonic()
        try:
            with tempfile.TemporaryFile() as log:
                has_worked = await _run(program, target, log, report)
                log.seek(0)
                last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        except OSError as error:
            has_worked, last_words = False, str(error)
        report(None)
        restarts = 1 if time.monotonic() - began > LASTING_SECONDS else restarts + 1
        if not has_worked or restarts > MOST_RESTARTS:
            raise Refusal("sharing.tunnel_failed", cause=printable(last_words)[-300:] or "-")


async def _run(program: str, target: str, log: IO[bytes], report: Callable[[str | None], None]) -> bool:
    """Run the program until it ends or stays unconnected, and return whether it ever connected."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        metrics = f"127.0.0.1:{spare.getsockname()[1]}"
    command = [program, "tunnel", "--config", _SETTINGS, "--no-autoupdate", "--metrics", metrics]
    process = subprocess.Popen([*command, "--url", target], stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    has_worked, last_well = False, time.monotonic()
    try:
        # It speaks plain HTTP on loopback, and loading the certificates would hold up every table.
        async with httpx.AsyncClient(base_url=f"http://{metrics}", trust_env=False, verify=False) as asked:
            while process.poll() is None and time.monotonic() - last_well < PATIENCE_SECONDS:
                report(url := await _connected_at(asked))
                if url:
                    has_worked, last_well = True, time.monotonic()
                await asyncio.sleep(WATCH_SECONDS)
    finally:
        process.kill()  # asked politely, it would serve its open connections for half a minute more
        process.wait()
    return has_worked


async def _connected_at(metrics: httpx.AsyncClient) -> str | None:
    with suppress(httpx.HTTPError, ValueError, KeyError):
        (await metrics.get("/ready")).raise_for_status()
        if hostname := (await metrics.get("/quicktunnel")).json()["hostname"]:
            return f"https://{hostname}"
    return None
