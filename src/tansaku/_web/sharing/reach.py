"""Who can reach the server, and changing that while it runs."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal

from litestar.types import ASGIApp

from tansaku._web.listening import Address
from tansaku._web.sharing import tunnel
from tansaku._web.sharing.wifi import open_to_wifi
from tansaku._wording import Phrase, Refusal, phrase

Reach = Literal["computer", "wifi", "internet"]
Way = Callable[[Callable[[str | None], None]], Awaitable[None]]  # it runs while open, and reports its URL


class Sharing:
    """Keeps the address's `public_url` at whichever way in is open, so that links and the guard follow it.

    A server that was given `--host` or `--public-url` is `fixed`: those options say who can reach it.
    """

    def __init__(self, address: Address) -> None:
        self.address = address
        self.reach: Reach = "internet" if address.public_url else "computer" if address.is_private else "wifi"
        self.fixed = self.reach != "computer"
        self.connected = True
        self.moved = False  # so the links that friends were sent have stopped working
        self.trouble: Phrase | None = None
        self._keeping: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    async def change(self, reach: Reach, app: ASGIApp) -> None:
        """Close the present way in, and begin to open another."""
        if self.fixed:
            raise Refusal("sharing.fixed")
        async with self._turn:
            self.trouble = None
            if reach == self.reach:
                return
            if reach == "computer":
                await self.close()
            elif reach == "wifi":
                await self._open(reach, partial(open_to_wifi, app, self.address.port))
            elif program := tunnel.find_cloudflared():
                await self._open(reach, partial(tunnel.keep_tunnel, program, self.address.local_url))
            else:  # friends on the Wi-Fi are not cut off for nothing
                self.trouble = phrase("sharing.not_installed")

    async def close(self) -> None:
        if self._keeping:
            self._keeping.cancel()
            await asyncio.wait([self._keeping])

    async def _open(self, reach: Reach, way: Way) -> None:
        await self.close()
        self.reach, self.connected = reach, False
        self._keeping = asyncio.create_task(self._keep_open(way))
        await asyncio.sleep(0)  # a task that is cancelled before it begins would not clean up

    async def _keep_open(self, way: Way) -> None:
        try:
            await way(self._report)
        except Refusal as refusal:
            self.trouble = refusal.reason
        finally:
            self.address.public_url = None
            self.reach, self.connected, self.moved = "computer", True, False

    def _report(self, url: str | None) -> None:
        self.connected = url is not None
        if url:
            self.moved |= self.address.public_url not in (None, url)
            self.address.public_url = url
