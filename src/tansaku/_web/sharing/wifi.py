"""A second listener for a running server, at this computer's address on the local network."""

import asyncio
import ipaddress
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from litestar.types import ASGIApp

from tansaku._web import listening
from tansaku._wording import Refusal

WATCH_SECONDS = 3.0


class _SecondServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is the first server's


async def open_to_wifi(app: ASGIApp, port: int, report: Callable[[str | None], None]) -> None:
    """Serve the local network until cancelled, and then close its connections. `report` gets the URL."""
    host = listening.network_address()
    if host is None:
        raise Refusal("sharing.no_network")
    if ipaddress.ip_address(host).is_global:  # there is no router in between
        raise Refusal("sharing.not_local", host=host)
    with listening.listen(host, port) as listener:
        server = _SecondServer(listening.server_config(app, lifespan="off"))
        serving = asyncio.create_task(server.serve([listener]))
        try:
            while not (server.started or serving.done()):  # uvicorn cannot be stopped while it starts
                await asyncio.sleep(0.01)
            report(f"http://{host}:{port}")
            while listening.network_address() == host:
                await asyncio.sleep(WATCH_SECONDS)
            raise Refusal("sharing.network_changed")  # the next network may be a stranger's
        finally:
            server.should_exit = True
            await serving
