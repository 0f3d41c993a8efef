"""Writes and deletes a long history a little at a time, so that other tables can play in between.

A table exists only while it has a row in `tables`, which comes last and goes first. Until then and after
that, its lines and events are loose rows: `loose` names them, so that a kill leaves none for good.
"""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from tansaku._store.database import Database
from tansaku._store.failures import Failure

Rows = Sequence[Sequence[object]]

ROWS_A_BATCH = 1_500
_ROWS_A_STATEMENT = 100
_PAUSE = 0.01  # seconds, in which others take the write lock


def insert(sql: sqlite3.Connection, table: str, rows: Rows) -> None:
    """Insert many rows to a statement, which is quicker than one by one."""
    for first in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[first : first + _ROWS_A_STATEMENT]
        marks = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
        sql.execute(f"INSERT INTO {table} VALUES {marks}", list(chain.from_iterable(some)))


def insert_slowly(database: Database, table: str, rows: Rows) -> None:
    for first in range(0, len(rows), ROWS_A_BATCH):
        if first:
            time.sleep(_PAUSE)
        with database.transaction():
            insert(database.sql, table, rows[first : first + ROWS_A_BATCH])


def mark_loose(database: Database, table_id: int, spared_for: int = 0) -> None:
    """Have a table's rows swept away, after some seconds. The caller holds a transaction."""
    database.sql.execute("REPLACE INTO loose VALUES (?, ?)", [table_id, int(time.time()) + spared_for])


def keep_loose(database: Database, table_id: int) -> bool:
    """Call off the sweeping of a table's rows, and return whether that was in time."""
    query = "DELETE FROM loose WHERE table_id = ? AND spared_until > ?"
    return bool(database.sql.execute(query, [table_id, time.time()]).rowcount)


def sweep(database: Database) -> None:
    """Delete the loose rows that are due. If the file cannot be written just now, a later sweep does it."""
    with suppress(Failure):
        for (table_id,) in database.rows("SELECT table_id FROM loose WHERE spared_until <= ?", [time.time()]):
            while _swept_a_batch(database, table_id):
                time.sleep(_PAUSE)


def _swept_a_batch(database: Database, table_id: int) -> bool:
    """Delete some of a table's rows, and return whether there may be more."""
    with database.transaction():
        for table in ("events", "lines"):
            query = (
                f"DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table} WHERE table_id = ? LIMIT ?)"
            )
            if database.sql.execute(query, [table_id, ROWS_A_BATCH]).rowcount == ROWS_A_BATCH:
                return True
        database.sql.execute("DELETE FROM loose WHERE table_id = ?", [table_id])
        return False
