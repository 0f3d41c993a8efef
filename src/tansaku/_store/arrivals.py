"""Adds an archive to a save file, under its own table ids and names. It shows whole or not at all."""

import zlib
from contextlib import suppress

from msgspec.structs import astuple

from tansaku._engine.play import TableRef
from tansaku._store import batches
from tansaku._store.absences import Orders, keep_orders
from tansaku._store.archives import Archive
from tansaku._store.database import Database
from tansaku._store.failures import BUSY, Failure
from tansaku._store.ledger import has_records, mark_shared_change
from tansaku._store.saves import Saves
from tansaku._wording import Refusal

_LONGEST_ARRIVAL = 24 * 3600  # seconds, after which one is taken to have been killed


class Arrival:
    def __init__(self, saves: Saves, archive: Archive) -> None:
        """Reserve the archive's ids. The caller holds a transaction, and then calls `complete` outside it."""
        self._saves, self._database, self._archive = saves, saves.database, archive
        _reserve(self._database, "tables", len(archive.tables))
        first = _reserve(self._database, "bases", len(archive.bases))
        self._bases: dict[int | None, int | None] = {None: None}
        self._bases |= {base.id: new for new, base in enumerate(archive.bases, first)}
        for table in archive.tables:
            batches.mark_loose(self._database, table.id, _LONGEST_ARRIVAL)

    def complete(self) -> None:
        try:
            self._add_histories()
            with self._database.transaction():
                self._add_tables()
                self._add_guilds()
        except BaseException:
            with suppress(Refusal), self._database.transaction():
                for table in self._archive.tables:
                    if self._database.value("SELECT 1 FROM loose WHERE table_id = ?", [table.id]):
                        batches.mark_loose(self._database, table.id)
            raise
        finally:
            batches.sweep(self._database)

    def _add_histories(self) -> None:
        for table in self._archive.tables:
            lines = [(table.id, *astuple(line)[:-1], self._bases[line.base]) for line in table.lines]
            batches.insert_slowly(self._database, "lines", lines)
            events = [(None, table.id, *astuple(event)) for event in table.events]
            batches.insert_slowly(self._database, "events", events)

    def _add_tables(self) -> None:
        sql, ids = self._database.sql, self._bases
        batches.insert(
            sql, "bases", [(ids[one.id], ids[one.parent], one.data) for one in self._archive.bases]
        )
        for table in self._archive.tables:
            if not batches.keep_loose(self._database, table.id):
                raise Failure(self._database.path, BUSY)
            content = zlib.decompress(table.content)
            journal = self._saves.create(TableRef(table.id, table.name), table.game, table.seed, content)
            sql.execute("UPDATE tables SET head = ? WHERE id = ?", [table.head, table.id])
            if table.picture:
                journal.keep_picture(table.picture)
            if table.orders:
                keep_orders(journal, journal.read(table.orders, Orders))

    def _add_guilds(self) -> None:
        sql, records = self._database.sql, self._archive.ledger
        for guild in {row.written_name for row in records}:
            if has_records(self._database, guild):  # it was founded while the histories were written
                raise Refusal("transfer.guild_taken", name=guild)
        batches.insert(sql, "ledger", [(None, *astuple(row)[:-1], self._bases[row.base]) for row in records])
        batches.insert(sql, "portraits", [(None, *astuple(row)) for row in self._archive.portraits])
        mark_shared_change(self._database)


def _reserve(database: Database, table: str, count: int) -> int:
    """Keep the next ids of an SQL table from being given out, and return the first."""
    last = int(database.value("SELECT seq FROM sqlite_sequence WHERE name = ?", [table]) or 0)
    database.sql.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
    database.sql.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last + count])
    return last + 1
