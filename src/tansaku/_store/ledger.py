"""The guilds' records, from outside any table. Whoever changes them holds a transaction."""

from tansaku._store.database import Database
from tansaku._wording import fold

# A deleted table's records stand for good.
_LIVE = "ledger LEFT JOIN tables ON tables.id = table_id WHERE (table_id IS NULL OR line <= head)"


def latest_records(database: Database, key: str) -> dict[str, str]:
    """Return what stands under a key for each guild, by its folded name.

    The guild that played last comes first.

    A damaged record is left out here, and reported at the tables that need it.
    """
    rows = database.rows(
        f"""SELECT guild, value, max(ledger.id) AS newest FROM {_LIVE} AND key = ? GROUP BY guild
            HAVING json_valid(value) ORDER BY newest DESC""",
        [key],
    )
    return {guild: value for guild, value, _ in rows}


def registered_name(database: Database, guild: str) -> str | None:
    """Return a guild's name as it was first written, or None if no record of it stands."""
    query = f"SELECT written_name FROM {_LIVE} AND guild = ? ORDER BY ledger.id LIMIT 1"
    name: str | None = database.value(query, [fold(guild)])
    return name


def has_records(database: Database, guild: str) -> bool:
    """Return whether a guild has any records. Undone ones count, since they may come back."""
    return bool(database.value("SELECT 1 FROM ledger WHERE guild = ? LIMIT 1", [fold(guild)]))


def recorders(database: Database, guild: str) -> set[int | None]:
    """Return the ids of the tables that have written its records."""
    return {row[0] for row in database.rows("SELECT table_id FROM ledger WHERE guild = ?", [fold(guild)])}


def rename_records(database: Database, old: str, new: str) -> None:
    """Move a guild's records, undone ones too, and its portraits to another name."""
    names = {"old": fold(old), "new": fold(new), "written": new}
    database.sql.execute("UPDATE ledger SET guild = :new, written_name = :written WHERE guild = :old", names)
    database.sql.execute("UPDATE portraits SET guild = :new WHERE guild = :old", names)
    mark_shared_change(database)


def delete_records(database: Database, guild: str) -> None:
    database.sql.execute("DELETE FROM ledger WHERE guild = ?", [fold(guild)])
    mark_shared_change(database)


def shared_version(database: Database) -> int:
    """Return a number that grows whenever what tables share may have changed: records and portraits."""
    return int(database.value("SELECT version FROM shared"))


def mark_shared_change(database: Database) -> None:
    database.sql.execute("UPDATE shared SET version = version + 1")
