"""What a table keeps for play over days: its orders, its deadline's clock, and each seat's last visit.

None of it belongs to a line, so undo leaves it alone. Whoever changes it holds a transaction.
"""

from typing import Annotated

from msgspec import Meta, Struct

from tansaku._engine.codec import encode
from tansaku._engine.seats import Seat
from tansaku._store.database import Database
from tansaku._store.journal import Journal

Line = Annotated[str, Meta(pattern=r"\S")]
Seconds = Annotated[int, Meta(gt=0, lt=2**31)]


class Plan(Struct, omit_defaults=True):
    """Holds a turn that was given in advance."""

    lines: list[Line]
    known: list[str] = []  # what its character had discovered
    not_in: str = ""  # the character's own turn that it was given in: it is for the next


class Playing(Struct, omit_defaults=True):
    """Holds what is left of the plan whose turn it is."""

    who: str
    turn: str
    lines: list[Line]
    known: list[str] = []
    is_standing: bool = False  # a deadline has passed, so it stops for nothing


class Deadline(Struct, frozen=True):
    seconds: Seconds
    reminder: Seconds  # before the end


class Orders(Struct, omit_defaults=True):
    """Holds the plans and the standing orders, by character."""

    plans: dict[str, Plan] = {}
    standing: dict[str, list[Line]] = {}
    deadline: Deadline | None = None
    playing: Playing | None = None


class Clock(Struct, frozen=True):
    """Holds the deadline of one turn or prompt, in seconds since 1970."""

    wait: str
    due: int
    wake_at: int  # for the reminder, and after that the deadline itself


def orders_of(journal: Journal) -> Orders:
    stored = journal.database.value("SELECT orders FROM orders WHERE table_id = ?", [journal.table_id])
    return journal.read(stored, Orders) if stored else Orders()


def keep_orders(journal: Journal, orders: Orders) -> None:
    journal.database.sql.execute("REPLACE INTO orders VALUES (?, ?)", [journal.table_id, encode(orders)])


def clock_of(journal: Journal) -> Clock | None:
    query = "SELECT wait, due, wake_at FROM clocks WHERE table_id = ?"
    return next((Clock(*row) for row in journal.database.rows(query, [journal.table_id])), None)


def keep_clock(journal: Journal, clock: Clock | None) -> None:
    sql, table_id = journal.database.sql, journal.table_id
    if clock:
        sql.execute(
            "REPLACE INTO clocks VALUES (?, ?, ?, ?)", [table_id, clock.wait, clock.due, clock.wake_at]
        )
    else:
        sql.execute("DELETE FROM clocks WHERE table_id = ?", [table_id])


def tables_to_wake(database: Database, now: float) -> list[int]:
    return [
        table_id for (table_id,) in database.rows("SELECT table_id FROM clocks WHERE wake_at <= ?", [now])
    ]


def last_visit(journal: Journal, seat: Seat) -> int | None:
    """Return the id of the last event at the time when the seat last played or spoke, if it ever has."""
    query = "SELECT event_id FROM visits WHERE table_id = ? AND seat = ?"
    event_id: int | None = journal.database.value(query, [journal.table_id, encode(seat)])
    return event_id


def mark_visit(journal: Journal, seat: Seat) -> None:
    journal.database.sql.execute(
        "REPLACE INTO visits VALUES (?, ?, ?)", [journal.table_id, encode(seat), journal.last_event_id()]
    )
