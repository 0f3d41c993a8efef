"""Characters' portraits. Each belongs to the table where it was set, and to that table's guild if it has one.

They are outside the positions, so undo leaves them alone. Whoever changes them holds a transaction.
"""

from collections.abc import Iterable

from tansaku._store.database import Database
from tansaku._store.ledger import mark_shared_change, registered_name
from tansaku._wording import fold

_SHOWN = "(table_id = :table OR guild = :guild)"


class Portraits:
    """Reads and writes the portraits that one table shows, by character."""

    def __init__(self, database: Database, table_id: int, guild: str | None) -> None:
        self._database = database
        self._owners = {"table": table_id, "guild": guild and fold(guild)}

    def ids(self) -> dict[str, int]:
        """Return a number for each portrait. No other picture ever has it."""
        query = f"SELECT character, id FROM portraits WHERE {_SHOWN} ORDER BY id"
        return dict(self._database.rows(query, self._owners))

    def pictures(self) -> dict[str, bytes]:
        query = f"SELECT character, CAST(picture AS BLOB) FROM portraits WHERE {_SHOWN} ORDER BY id"
        return dict(self._database.rows(query, self._owners))

    def keep(self, character: str, picture: bytes) -> None:
        self.remove(character)
        self._database.sql.execute(
            "INSERT INTO portraits VALUES (NULL, :table, :guild, :character, :picture)",
            {**self._owners, "character": character, "picture": picture},
        )

    def remove(self, character: str) -> None:
        query = f"DELETE FROM portraits WHERE {_SHOWN} AND character = :character"
        self._database.sql.execute(query, {**self._owners, "character": character})
        mark_shared_change(self._database)


def follow_registration(database: Database, table_id: int, guild: str) -> None:
    """Give a table's portraits to the guild that it has registered, or take them back if that is undone."""
    owner = fold(guild) if registered_name(database, guild) else None
    query = "UPDATE portraits SET guild = :guild WHERE table_id = :table AND guild IS NOT :guild"
    database.sql.execute(query, {"guild": owner, "table": table_id})


def hand_to_tables(database: Database, guild: str, table_ids: Iterable[int]) -> None:
    """Take a guild's portraits from it, and give each of these tables a copy of its own."""
    database.sql.executemany(
        """INSERT INTO portraits SELECT NULL, :table, NULL, character, picture FROM portraits
           WHERE guild = :guild AND table_id IS NOT :table""",
        [{"table": table_id, "guild": fold(guild)} for table_id in table_ids],
    )
    database.sql.execute("UPDATE portraits SET guild = NULL WHERE guild = ?", [fold(guild)])
    drop_ownerless(database)


def drop_ownerless(database: Database) -> None:
    """Delete the portraits whose table and guild have both gone."""
    database.sql.execute(
        """DELETE FROM portraits WHERE table_id IS NULL
           AND NOT EXISTS (SELECT 1 FROM ledger WHERE ledger.guild = portraits.guild)"""
    )
