"""The migration to format 7, which packs every position, event and record. A damaged row stays damaged."""

import json
import sqlite3
import zlib
from contextlib import suppress

from tansaku._store.packing import Bases, Packed, pack_event

# Lines and events no longer name their table by a foreign key: see batches.py.
_BEFORE = (
    "CREATE TABLE bases (id INTEGER PRIMARY KEY AUTOINCREMENT, parent INTEGER, data BLOB NOT NULL)",
    "CREATE TABLE loose (table_id INTEGER PRIMARY KEY, spared_until INTEGER NOT NULL)",
    "ALTER TABLE ledger ADD COLUMN base INTEGER",
    "ALTER TABLE lines RENAME TO old_lines",
    "ALTER TABLE events RENAME TO old_events",
    """CREATE TABLE lines (
        table_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        text TEXT NOT NULL,
        position BLOB NOT NULL,
        base INTEGER,
        PRIMARY KEY (table_id, number)
    )""",
    """CREATE TABLE events (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        table_id INTEGER NOT NULL,
        line INTEGER,
        event BLOB NOT NULL,
        is_chat INTEGER NOT NULL
    )""",
    "UPDATE sqlite_sequence SET name = 'events' WHERE name = 'old_events'",  # channels and visits hold ids
    """INSERT INTO events SELECT id, table_id, line, pack_event(CAST(event AS BLOB)),
           line IS NULL AND CASE WHEN json_valid(CAST(event AS TEXT))
               THEN json_extract(CAST(event AS TEXT), '$.kind') IS 'chat' ELSE 0 END
       FROM old_events ORDER BY id""",
    "DROP TABLE old_events",
)
_AFTER = (
    "DROP TABLE old_lines",
    "CREATE INDEX events_by_table ON events (table_id, id)",
    "CREATE INDEX events_by_line ON events (table_id, line)",
    "CREATE INDEX lines_by_base ON lines (base)",
    "CREATE INDEX ledger_by_base ON ledger (base)",
    "CREATE INDEX bases_by_parent ON bases (parent)",
    # A base goes with the last row that rests on it.
    *(
        f"""CREATE TRIGGER {table}_free_bases AFTER DELETE ON {table} WHEN old.{column} IS NOT NULL BEGIN
            DELETE FROM bases WHERE id = old.{column}
                AND NOT EXISTS (SELECT 1 FROM lines WHERE base = old.{column})
                AND NOT EXISTS (SELECT 1 FROM ledger WHERE base = old.{column})
                AND NOT EXISTS (SELECT 1 FROM bases WHERE parent = old.{column});
        END"""
        for table, column in (("lines", "base"), ("ledger", "base"), ("bases", "parent"))
    ),
)


def pack_history(connection: sqlite3.Connection) -> None:
    connection.create_function("pack_event", 1, pack_event)
    for statement in _BEFORE:
        connection.execute(statement)
    bases = Bases(lambda query, values: connection.execute(query, values).fetchall())
    _pack_lines(connection, bases)
    _pack_records(connection, bases)
    for statement in _AFTER:
        connection.execute(statement)


def _pack_lines(connection: sqlite3.Connection, bases: Bases) -> None:
    near: dict[int, int | None] = {}
    # As bytes, since damaged text may not decode.
    query = """SELECT table_id, number, CAST(text AS BLOB), CAST(position AS BLOB) FROM old_lines
               ORDER BY table_id, number"""
    for table_id, number, text, stored in connection.execute(query):
        packed = Packed(stored, None)
        with suppress(zlib.error):
            packed = bases.pack(zlib.decompress(stored), near.get(table_id))
            near[table_id] = packed.base
        connection.execute(
            "INSERT INTO lines VALUES (?, ?, CAST(? AS TEXT), ?, ?)", [table_id, number, text, *packed]
        )


def _pack_records(connection: sqlite3.Connection, bases: Bases) -> None:
    near: dict[tuple[bytes, bytes], int | None] = {}
    query = "SELECT id, CAST(guild AS BLOB), CAST(key AS BLOB) FROM ledger ORDER BY id"
    for row, guild, key in connection.execute(query).fetchall():
        [value] = connection.execute("SELECT CAST(value AS BLOB) FROM ledger WHERE id = ?", [row]).fetchone()
        with suppress(ValueError, RecursionError):
            json.loads(value.decode())  # a damaged record must not get a sound checksum
            packed = bases.pack(value, near.get((guild, key)))
            near[guild, key] = packed.base
            connection.execute("UPDATE ledger SET value = ?, base = ? WHERE id = ?", [*packed, row])
