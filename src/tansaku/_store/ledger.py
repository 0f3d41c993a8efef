"""The guilds' records, from outside any table. Whoever changes them holds a transaction."""

from contextlib import suppress

from tansaku._engine.progress import paced
from tansaku._store.database import Database
from tansaku._store.failures import DamagedRows
from tansaku._store.packing import Bases, Packed
from tansaku._wording import fold

# A deleted table's records stand for good.
_LIVE = "ledger LEFT JOIN tables ON tables.id = table_id WHERE (table_id IS NULL OR line <= head)"


def latest_records(database: Database, key: str) -> dict[str, str]:
    """Return what stands under a key for each guild, by its folded name.

    The guild that played last comes first.

    A damaged record is left out here, and reported at the tables that need it.
    """
    rows = database.rows(
        f"""SELECT guild, CAST(value AS BLOB), base, max(ledger.id) AS newest FROM {_LIVE} AND key = ?
            GROUP BY guild ORDER BY newest DESC""",
        [key],
    )
    bases, records = Bases(database.rows), {}
    for guild, value, base, _ in rows:
        with suppress(ValueError):
            records[guild] = bases.unpack(Packed(value, base)).decode()
    return records


def require_whole_records(database: Database, guild: str) -> None:
    """Refuse unless every record of a guild that stands still reads."""
    bases = Bases(database.rows)
    try:
        for row in paced(
            database.rows(f"SELECT CAST(value AS BLOB), base FROM {_LIVE} AND guild = ?", [fold(guild)])
        ):
            bases.unpack(Packed(*row))
    except ValueError:
        raise DamagedRows("transfer.damaged_guild", name=registered_name(database, guild) or guild) from None


def registered_name(database: Database, guild: str) -> str | None:
    """Return a guild's name as it was first written, or None if no record of it stands."""
    query = f"SELECT written_name FROM {_LIVE} AND guild = ? ORDER BY ledger.id LIMIT 1"
    name: str | None = database.value(query, [fold(guild)])
    return name


def has_records(database: Database, guild: str) -> bool:
    """Return whether a guild has any records. Undone ones count, since they may come back."""
    return bool(database.value("SELECT 1 FROM ledger WHERE guild = ? LIMIT 1", [fold(guild)]))


def guild_names(database: Database) -> set[str]:
    """Return the folded names of all that have records, undone ones too."""
    return {guild for (guild,) in database.rows("SELECT DISTINCT guild FROM ledger")}


def last_record_id(database: Database, guild: str) -> int | None:
    """Return a number that changes whenever a guild gets a record."""
    last: int | None = database.value("SELECT max(id) FROM ledger WHERE guild = ?", [fold(guild)])
    return last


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


def mark_shared_change(database: Database) -> None:
    """Change every table's version, since what tables share may have changed: records and portraits."""
    database.sql.execute("UPDATE shared SET version = version + 1")
