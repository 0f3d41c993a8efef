"""Turns a table's changes into a message for each socket that watches it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from tansaku._engine.codec import encode
from tansaku._engine.memo import Memo
from tansaku._store.links import Links
from tansaku._tables.client import SeatClient
from tansaku._tables.views import View
from tansaku._web.frame_changes import frame_changes
from tansaku._wording import Refusal

LINK_ENDED, TOO_MANY, TRY_AGAIN = 4401, 4429, 1013

Message = str | int  # text to send, or the code to close with
Messages = list[Message | None]


@dataclass(eq=False)
class Watcher:
    """Holds one socket's place in its table."""

    token: str
    client: SeatClient
    takes_changes: bool  # in place of every frame but the first
    is_behind: bool = True
    wanted: asyncio.Future[Message] | None = None  # None while it is still sending the last
    shown: View | None = field(default=None, init=False)  # the frame that the other end has

    def message(self, once: Memo) -> str | None:
        if not (update := self.client.updates()):
            return None
        before, self.shown = self.shown, update.view
        told: dict[str, object] = {"frame": update.view}
        if before and self.takes_changes:
            told = {"changes": frame_changes(before, update.view, once)}
        told |= {"log": update.log, "reset": update.reset}
        return encode(told | {"has_earlier": update.has_earlier} if self.takes_changes else told).decode()


class Feed:
    """Builds the messages of one table's watchers together, so that they share what they can.

    A slow phone holds up only its own socket, and then gets all that it missed as one message.
    """

    def __init__(
        self, table_id: int, links: Links, run: Callable[[Callable[[], Messages]], Awaitable[Messages]]
    ) -> None:
        self.watchers: list[Watcher] = []
        self._table_id, self._links, self._run = table_id, links, run
        self._building: asyncio.Task[None] | None = None

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.is_behind = True
        self._start()

    async def next_for(self, watcher: Watcher) -> Message:
        watcher.wanted = asyncio.get_running_loop().create_future()
        self._start()
        try:
            return await watcher.wanted
        finally:
            watcher.wanted = None

    def _due(self) -> list[Watcher]:
        return [one for one in self.watchers if one.is_behind and one.wanted and not one.wanted.done()]

    def _start(self) -> None:
        if (not self._building or self._building.done()) and self._due():
            self._building = asyncio.create_task(self._build())

    async def _build(self) -> None:
        while due := self._due():
            for watcher in due:
                watcher.is_behind = False
            try:
                messages = await self._run(partial(self._messages, due))
            except Refusal:  # if the table was deleted, its links have ended by the next try
                messages = [TRY_AGAIN] * len(due)
            except Exception:
                logging.getLogger(__name__).exception("A frame could not be built")
                messages = [TRY_AGAIN] * len(due)
            for watcher, message in zip(due, messages, strict=True):
                if message and watcher.wanted and not watcher.wanted.done():
                    watcher.wanted.set_result(message)

    def _messages(self, watchers: list[Watcher]) -> Messages:
        with self._links.database.snapshot():
            tokens, once = self._links.of_table(self._table_id), Memo()
            return [
                one.message(once) if one.token in tokens and not one.client.has_left else LINK_ENDED
                for one in watchers
            ]
