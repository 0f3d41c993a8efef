"""What the server holds: the save file, its open tables, and who is watching each.

Everything runs on the event loop's one thread, so no two lines are ever played at once.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from litestar.connection import ASGIConnection
from litestar.exceptions import NotAuthorizedException, PermissionDeniedException

from tansaku._discord.relay import Relay
from tansaku._discord.runner import Runner
from tansaku._engine.seats import GM, Seat
from tansaku._store.database import Database
from tansaku._store.ledger import shared_version
from tansaku._store.links import Links
from tansaku._store.saves import Saves
from tansaku._tables.client import Reply, SeatClient
from tansaku._tables.deadlines import keep_time, tables_due
from tansaku._tables.estimating import Estimating
from tansaku._tables.opening import saved_table
from tansaku._tables.table import Table
from tansaku._web.guard import Address, bearer_token
from tansaku._web.replies import RecentReplies
from tansaku._wording import Language, Refusal

Connection = ASGIConnection[Any, Any, Any, Any]

_POLL_SECONDS = 0.2
_CLOCK_SECONDS = 1.0


@dataclass(frozen=True)
class SeatLink:
    """Holds what a seat's link leads to."""

    token: str
    table: Table
    seat: Seat

    def client(self, language: Language, view_as: str | None = None) -> SeatClient:
        """Return the seat's client. The GM may see the table as any one character's player does."""
        if view_as is not None and not (self.seat.is_gm and view_as in self.table.characters):
            raise PermissionDeniedException
        return SeatClient(self.table, self.seat if view_as is None else Seat("player", view_as), language)


class Site:
    def __init__(self, database: Database, address: Address) -> None:
        self.database, self.address = database, address
        self.saves, self.links = Saves(database), Links(database)
        self.watchers: defaultdict[int, dict[asyncio.Event, str]] = defaultdict(dict)  # to each one's token
        self.replies = RecentReplies[Reply]()
        self.made_tables = RecentReplies[int]()
        self._shared = shared_version(database)
        self._tables: dict[int, Table] = {}
        self.estimating = Estimating()
        self.relay = Relay(self)
        self.bot = Runner(self.relay)

    def table(self, table_id: int) -> Table:
        if table_id not in self._tables:
            self._tables[table_id] = saved_table(self.saves, table_id)
        return self._tables[table_id]

    def seat_link(self, token: str) -> SeatLink | None:
        table_id, seat = self.links.find(token) or (None, GM)
        return None if table_id is None else SeatLink(token, self.table(table_id), seat)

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
        """Wake those who watch one table, or all. A guild's change wakes all, as its other tables show it."""
        with suppress(Refusal):  # whoever is woken meets the same fault
            if self._shared != (shared := shared_version(self.database)):
                self._shared, table_id = shared, None
        self.relay.wake(table_id)
        for watching in list(self.watchers.values()) if table_id is None else [self.watchers[table_id]]:
            for watcher in watching:
                watcher.set()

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

    async def keep_deadlines(self) -> None:
        while True:
            with suppress(Refusal):
                for table_id in tables_due(self.database):
                    with suppress(Refusal):  # one damaged table must not stop the others' clocks
                        keep_time(self.table(table_id))
                        self.changed(table_id)
            await asyncio.sleep(_CLOCK_SECONDS)


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state["hall"]
    return site


def _bearer(connection: Connection) -> str:
    token = bearer_token(connection.headers.get("authorization", ""))
    if not site_of(connection).links.find(token):
        raise NotAuthorizedException
    return token


def link_of(connection: Connection) -> SeatLink:
    if link := site_of(connection).seat_link(_bearer(connection)):
        return link
    raise PermissionDeniedException


async def only_seats(connection: Connection, _handler: object) -> None:
    """Refuse a request with no seat's link, before its body is read."""
    link_of(connection)


async def only_the_host(connection: Connection, _handler: object) -> None:
    if not site_of(connection).is_host(_bearer(connection)):
        raise PermissionDeniedException
