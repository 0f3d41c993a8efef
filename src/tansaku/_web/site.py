"""What the server holds: the save file, its open tables, and who is watching each.

Its feeds and tasks belong to the event loop. Moves, frames, imports and exports go to a lane.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from litestar.exceptions import PermissionDeniedException

from tansaku._discord.relay import Relay
from tansaku._discord.runner import Runner
from tansaku._engine.progress import Progress
from tansaku._engine.seats import GM, Seat
from tansaku._store.database import Database
from tansaku._store.links import Links
from tansaku._store.rotation import back_up_if_due
from tansaku._store.saves import Saves
from tansaku._tables.client import Reply, SeatClient
from tansaku._tables.deadlines import keep_time, tables_due
from tansaku._tables.estimating import Estimating
from tansaku._tables.opening import saved_table
from tansaku._tables.table import Table
from tansaku._web.feeds import Feed
from tansaku._web.lanes import Lanes
from tansaku._web.listening import Address
from tansaku._web.replies import RecentReplies
from tansaku._web.sharing.reach import Sharing
from tansaku._wording import Language, Phrase, Refusal

T = TypeVar("T")

BACKUPS = "backups"  # their lane
BACKUP_SECONDS = 60.0  # between looks at whether one is due

_POLL_SECONDS = 0.2
_CLOCK_SECONDS = 1.0


@dataclass(frozen=True)
class SeatLink:
    """Holds what a seat's link leads to."""

    token: str
    table_id: int
    seat: Seat
    site: "Site"

    @property
    def table(self) -> Table:
        return self.site.table(self.table_id)

    def client(self, language: Language, view_as: str | None = None) -> SeatClient:
        """Return the seat's client. The GM may see the table as any one character's player does."""
        if view_as is not None and not (self.seat.is_gm and view_as in self.table.characters):
            raise PermissionDeniedException
        client = SeatClient(self.table, self.seat if view_as is None else Seat("player", view_as), language)
        if client.has_left:
            raise PermissionDeniedException
        return client


class Site:
    def __init__(self, database: Database, address: Address) -> None:
        self.database, self.address = database, address
        self.folder = database.path.parent
        self.sharing = Sharing(address)
        self.backup_trouble: Phrase | None = None
        self.saves, self.links = Saves(database), Links(database)
        self.lanes = Lanes()
        self.progress: defaultdict[str, list[Progress]] = defaultdict(list)  # of each link's requests
        self.replies = RecentReplies[Reply]()
        self.made_tables = RecentReplies[int]()
        self._tables: dict[int, Table] = {}
        self._feeds: dict[int, Feed] = {}
        self._keeping_time: dict[int, asyncio.Task[None]] = {}
        self.estimating = Estimating()
        self.relay = Relay(self)
        self.bot = Runner(self.relay)

    def table(self, table_id: int) -> Table:
        """Return a table, and keep it in memory. Any thread may ask."""
        return self._tables.setdefault(table_id, self.glance_at(table_id))

    def glance_at(self, table_id: int) -> Table:
        """Return a table without keeping it, unless it is in memory already."""
        return self._tables.get(table_id) or saved_table(self.saves, table_id)

    def forget(self, table_id: int) -> None:
        self._tables.pop(table_id, None)

    def feed(self, table_id: int) -> Feed:
        if table_id not in self._feeds:
            self._feeds[table_id] = Feed(table_id, self.links, partial(self.in_turn, table_id))
        return self._feeds[table_id]

    async def in_turn(self, lane: Hashable, work: Callable[[], T]) -> T:
        """Do work in a thread, after all that came before it in its lane. A table's own lane is its id."""
        return await self.lanes.run(lane, work)

    def seat_link(self, token: str) -> SeatLink | None:
        table_id, seat = self.links.find(token) or (None, GM)
        return None if table_id is None else SeatLink(token, table_id, seat, self)

    def is_link(self, token: str) -> bool:
        try:
            return self.links.find(token) is not None
        except Refusal:  # the route meets the same fault, and can say what it is
            return False

    def is_seat(self, token: str) -> bool:
        """Return whether a token is a seat's, even if its table does not open: the page can then say why."""
        return (self.links.find(token) or (None, GM))[0] is not None

    def is_host(self, token: str) -> bool:
        return self.links.find(token) == (None, GM)

    def path_to(self, table_id: int, seat: Seat) -> str:
        """Return a seat's link, from the server's root."""
        return f"seat/{self.links.token(table_id, seat)}"

    def url_of(self, table_id: int, seat: Seat) -> str:
        """Return a seat's whole link, for someone who has not come by a browser."""
        return f"{self.address.public_url or self.address.local_url}/{self.path_to(table_id, seat)}"

    def changed(self, table_id: int | None = None) -> None:
        """Wake those who watch one table or its guild's others, or those of every table."""
        self.relay.wake(table_id)
        for woken in self._feeds if table_id is None else self._with_its_guild(table_id):
            if feed := self._feeds.get(woken):
                feed.wake()

    def _with_its_guild(self, table_id: int) -> set[int]:
        if (table := self._tables.get(table_id)) and (guild := table.last_guild):
            return {key for key, other in self._tables.copy().items() if other.last_guild == guild}
        return {table_id}

    async def follow_other_processes(self) -> None:
        """Wake the watchers whenever another process writes.

        A terminal at the same table writes to the same file.
        """
        last = self.database.outside_changes()
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(Refusal):  # one failed read must not end the following
                if last != (last := self.database.outside_changes()):
                    self.changed()

    async def keep_backups(self) -> None:
        while True:
            await asyncio.sleep(BACKUP_SECONDS)
            try:
                await self.in_turn(BACKUPS, partial(back_up_if_due, self.folder))
                self.backup_trouble = None
            except Refusal as refusal:
                self.backup_trouble = refusal.reason

    async def keep_deadlines(self) -> None:
        while True:
            with suppress(Refusal):
                for table_id in tables_due(self.database):
                    if table_id not in self._keeping_time:
                        self._keeping_time[table_id] = asyncio.create_task(self._keep_time(table_id))
            await asyncio.sleep(_CLOCK_SECONDS)

    async def _keep_time(self, table_id: int) -> None:
        try:
            with suppress(Refusal):  # a damaged table
                await self.in_turn(table_id, lambda: keep_time(self.table(table_id)))
                self.changed(table_id)
        finally:
            del self._keeping_time[table_id]
