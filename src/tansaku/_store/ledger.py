"""Reading the guilds' records from outside any table."""

from tansaku._store.database import Database
from tansaku._wording import fold


def latest_records(database: Database, key: str) -> dict[str, str]:
    """Return what stands under a key for each guild, by its folded name.

    The guild that played last comes first.

    A damaged record is left out here, and reported at the tables that need it.
    """
    rows = database.rows(
        """SELECT guild, value, max(ledger.id) AS newest FROM ledger LEFT JOIN tables ON tables.id = table_id
           WHERE key = ? AND (table_id IS NULL OR line <= head) GROUP BY guild
           HAVING json_valid(value) ORDER BY newest DESC""",
        [key],
    )
    return {guild: value for guild, value, _ in rows}


def has_records(database: Database, guild: str) -> bool:
    """Return whether a guild has any records. Undone ones count, since they may come back."""
    return bool(database.value("SELECT 1 FROM ledger WHERE guild = ? LIMIT 1", [fold(guild)]))


def recorders(database: Database, guild: str) -> set[int | None]:
    """Return the ids of the tables that have written its records."""
    return {row[0] for row in database.rows("SELECT table_id FROM ledger WHERE guild = ?", [fold(guild)])}
