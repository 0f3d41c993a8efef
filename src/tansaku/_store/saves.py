"""The saved tables: making, finding, listing, renaming and deleting them."""

import zlib
from dataclasses import dataclass
from datetime import datetime

from tansaku._engine.play import CLAIM, TableRef
from tansaku._store import batches
from tansaku._store.database import Database
from tansaku._store.journal import Journal
from tansaku._store.ledger import mark_shared_change
from tansaku._store.portraits import drop_ownerless
from tansaku._wording import Refusal, fold, printable

LONGEST_TABLE_NAME = 60


@dataclass(frozen=True)
class SavedTable:
    id: int
    name: str
    game: str
    lines: int
    played_at: str


class Saves:
    """Names that differ only in width, case or spacing are the same name."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def all(self) -> list[SavedTable]:
        """List the tables. The one played last comes first."""
        rows = self.database.rows(
            "SELECT id, name, game, head, played_at FROM tables ORDER BY played_at DESC, id DESC"
        )
        return [SavedTable(*row) for row in rows]

    def find(self, name: str) -> SavedTable | None:
        rows = self.database.rows(
            "SELECT id, name, game, head, played_at FROM tables WHERE folded_name = ?",
            [fold(printable(name))],
        )
        return SavedTable(*rows[0]) if rows else None

    def require(self, name: str) -> SavedTable:
        if table := self.find(name):
            return table
        raise Refusal("store.no_table", name=printable(name))

    def next_id(self) -> int:
        """Return the id that the next table will get. None is ever given twice."""
        return int(self.database.value("SELECT seq FROM sqlite_sequence WHERE name = 'tables'") or 0) + 1

    def create(self, table: TableRef, game: str, seed: str, content: bytes) -> Journal:
        name = self.free_name(table.name)
        self.database.sql.execute(
            """INSERT INTO tables (id, name, folded_name, game, seed, content, head, played_at)
               VALUES (?, ?, ?, ?, ?, ?, -1, ?)""",
            [table.id, name, fold(name), game, seed, zlib.compress(content), datetime.now().isoformat()],
        )
        return Journal(self.database, table.id)

    def rename(self, old: str, new: str) -> None:
        with self.database.transaction():
            table = self.require(old)
            new = self.free_name(new, table)
            self.database.sql.execute(
                "UPDATE tables SET name = ?, folded_name = ? WHERE id = ?", [new, fold(new), table.id]
            )

    def delete(self, name: str) -> None:
        """Delete a table.

        What the table did for a guild stays with the guild, and what it had out is free again.
        """
        with self.database.transaction():
            table = self.require(name)
            self.database.sql.execute(
                "DELETE FROM ledger WHERE table_id = ? AND (line > ? OR key = ?)",
                [table.id, table.lines, CLAIM],
            )
            self.database.sql.execute("DELETE FROM tables WHERE id = ?", [table.id])
            drop_ownerless(self.database)
            mark_shared_change(self.database)
            batches.mark_loose(self.database, table.id)
        batches.sweep(self.database)

    def free_name(self, name: str, renamed: SavedTable | None = None) -> str:
        """Return a name as it would be saved, or refuse if it is taken or will not do."""
        name = printable(name)
        if not 0 < len(name) <= LONGEST_TABLE_NAME:
            raise Refusal("store.bad_name", most=LONGEST_TABLE_NAME)
        if self.find(name) not in (None, renamed):
            raise Refusal("store.name_taken", name=name)
        return name
