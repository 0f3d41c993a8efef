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
    """Stops at its first tick once it is not wanted. `should_exit`, if set early, may skip the closing."""

    is_wanted = True

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or not self.is_wanted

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
    listener = listening.listen_on_a_free_port(host, port)
    server = _SecondServer(listening.server_config(app, lifespan="off"))
    serving = asyncio.create_task(server.serve([listener]))
    try:
        report(f"http://{host}:{listener.getsockname()[1]}")
        while listening.network_address() == host:
            await asyncio.sleep(WATCH_SECONDS)
        raise Refusal("sharing.network_changed")  # the next network may be a stranger's
    finally:
        server.is_wanted = False
        await asyncio.wait([serving])  # awaited itself, it would be cancelled with its connections still open
