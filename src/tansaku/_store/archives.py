"""Some tables and their guilds' records, apart from any save file."""

import json
import sqlite3
from collections.abc import Collection, Sequence

from msgspec import Struct, convert
from msgspec.msgpack import Ext
from msgspec.structs import astuple

from tansaku._engine.play import CLAIM
from tansaku._engine.progress import paced
from tansaku._store import batches
from tansaku._store.database import Database
from tansaku._store.packing import Bases

Columns = dict[str, list[int | str | Ext | None]]  # a blob is an Ext: msgspec has no union of str and bytes


class Dump(Struct):
    """Holds rows of the save format, by SQL table and column.

    `guild` is set when the whole of one was packed.
    """

    guild: str | None
    rows: dict[str, Columns]


class BaseRow(Struct, array_like=True):
    id: int
    parent: int | None
    data: bytes


class LineRow(Struct, array_like=True):
    number: int
    text: str
    position: bytes
    base: int | None


class EventRow(Struct, array_like=True):
    line: int | None
    event: bytes
    is_chat: int


class LedgerRow(Struct, array_like=True):
    guild: str
    key: str
    value: bytes
    table_id: int | None
    line: int
    written_name: str
    base: int | None


class PortraitRow(Struct, array_like=True):
    table_id: int | None
    guild: str | None
    character: str
    picture: bytes


class PackedTable(Struct, array_like=True):
    id: int
    name: str
    game: str
    seed: str
    content: bytes
    head: int
    lines: list[LineRow]
    events: list[EventRow]
    picture: bytes | None
    orders: bytes | None


class Archive(Struct):
    """Holds a dump in today's format, with every value of its type."""

    guild: str | None
    tables: list[PackedTable]
    ledger: list[LedgerRow]
    portraits: list[PortraitRow]
    bases: list[BaseRow]


_PACKED = "IN (SELECT value FROM json_each(:tables))"
_OWN_TABLE = f"CASE WHEN table_id {_PACKED} THEN table_id END AS table_id"
_PACKED_GUILD = f"""(guild IN (SELECT value FROM json_each(:guilds))
                     OR guild IN (SELECT guild FROM ledger WHERE table_id {_PACKED}))"""
_RECORDS = f"""
    SELECT ledger.id, guild, key, value, {_OWN_TABLE}, line, written_name, base
    FROM ledger LEFT JOIN tables ON tables.id = table_id
    WHERE {_PACKED_GUILD}
      AND (table_id {_PACKED} OR (key != :claim AND (table_id IS NULL OR line <= head)))"""

# Links, channels, clocks and visits stay behind. So do a guild's other tables, whose records are kept just
# as if they were deleted.
_DUMPED = {
    "tables": f"SELECT * FROM tables WHERE id {_PACKED}",
    "lines": f"SELECT * FROM lines WHERE table_id {_PACKED}",
    "events": f"SELECT * FROM events WHERE table_id {_PACKED}",
    "pictures": f"SELECT * FROM pictures WHERE table_id {_PACKED}",
    "orders": f"SELECT * FROM orders WHERE table_id {_PACKED}",
    "ledger": _RECORDS,
    "bases": f"""
        WITH RECURSIVE used (id) AS (
            SELECT base FROM lines WHERE table_id {_PACKED} UNION SELECT base FROM ({_RECORDS})
            UNION SELECT parent FROM bases JOIN used USING (id))
        SELECT * FROM bases WHERE id IN used""",
    "portraits": f"""
        SELECT id, {_OWN_TABLE}, CASE WHEN {_PACKED_GUILD} THEN guild END AS guild, character, picture
        FROM portraits WHERE table_id {_PACKED} OR {_PACKED_GUILD}""",
}


def dump(database: Database, tables: Sequence[int], guilds: Collection[str]) -> dict[str, Columns]:
    """Return some tables' rows, with the records of the guilds that they wrote to and of these, folded."""
    values = {"tables": json.dumps(tables), "guilds": json.dumps(list(guilds)), "claim": CLAIM}
    dumped = {}
    for name, query in _DUMPED.items():
        cursor = database.sql.execute(query, values)
        rows = [
            [Ext(0, value) if isinstance(value, bytes) else value for value in row] for row in paced(cursor)
        ]
        dumped[name] = {about[0]: [row[at] for row in rows] for at, about in enumerate(cursor.description)}
    return dumped


def archive_in(sql: sqlite3.Connection, guild: str | None) -> Archive:
    """Return all that a database holds."""

    def belongings(table_id: int) -> tuple[object, ...]:
        lines, events, *single = (
            list(paced(sql.execute(query, [table_id])))
            for query in (
                "SELECT number, text, position, base FROM lines WHERE table_id = ? ORDER BY number",
                "SELECT line, event, is_chat FROM events WHERE table_id = ? ORDER BY id",
                "SELECT picture FROM pictures WHERE table_id = ?",
                "SELECT orders FROM orders WHERE table_id = ?",
            )
        )
        return lines, events, *(rows[0][0] if rows else None for rows in single)

    tables = sql.execute("SELECT id, name, game, seed, content, head FROM tables ORDER BY played_at, id")
    ledger = sql.execute(
        "SELECT guild, key, value, table_id, line, written_name, base FROM ledger ORDER BY id"
    )
    portraits = sql.execute("SELECT table_id, guild, character, picture FROM portraits ORDER BY id")
    rows = {
        "tables": [(*row, *belongings(row[0])) for row in tables],
        "ledger": ledger.fetchall(),
        "portraits": portraits.fetchall(),
        "bases": sql.execute("SELECT id, parent, data FROM bases ORDER BY id").fetchall(),
    }
    return convert({"guild": guild, **rows}, Archive, builtin_types=[bytes])


def bases_of(archive: Archive, scratch: Database) -> Bases:
    """Return what unpacks an archive's own values. It keeps its rows in an empty database."""
    batches.insert(scratch.sql, "bases", list(map(astuple, archive.bases)))
    return Bases(scratch.rows)
