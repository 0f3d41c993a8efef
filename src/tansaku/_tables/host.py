"""What a front end needs of the server that holds the open tables."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from tansaku._engine.seats import Seat
from tansaku._store.links import Links
from tansaku._store.saves import Saves
from tansaku._tables.estimating import Estimating
from tansaku._tables.table import Table

T = TypeVar("T")

LOBBY = "lobby"  # the lane in which tables are made, imported and deleted


class Host(Protocol):
    """Describes the server, whose tables the browser and Discord share."""

    saves: Saves
    links: Links
    estimating: Estimating

    def table(self, table_id: int) -> Table: ...

    def changed(self, table_id: int | None = None) -> None: ...

    async def in_turn(self, lane: int | str, work: Callable[[], T]) -> T: ...

    def url_of(self, table_id: int, seat: Seat) -> str: ...
