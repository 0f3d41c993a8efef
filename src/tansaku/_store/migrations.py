"""The save format. Its version is SQLite's `user_version`: the number of migrations applied.

A released migration never changes. Where today's types would not read what a game has stored, the game
gives an `Upgrade`, and the migration is `upgrade_games`.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from tansaku._store.repacking import pack_history
from tansaku._store.upgrading import upgrade_games
from tansaku._wording import Refusal, fold

Migration = Callable[[sqlite3.Connection], None]

# A line is undone while its number is above its table's head, and so are its events and ledger rows.
_FIRST_SCHEMA = (
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        seed TEXT NOT NULL,
        content BLOB NOT NULL,
        head INTEGER NOT NULL DEFAULT 0,
        played_at TEXT NOT NULL
    )""",
    """CREATE TABLE lines (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        text TEXT NOT NULL,
        position BLOB NOT NULL,
        PRIMARY KEY (table_id, number)
    )""",
    """CREATE TABLE events (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        line INTEGER,
        event BLOB NOT NULL
    )""",
    "CREATE INDEX events_by_table ON events (table_id, id)",
    "CREATE INDEX events_by_line ON events (table_id, line)",
    """CREATE TABLE ledger (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        guild TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        table_id INTEGER REFERENCES tables ON DELETE SET NULL,
        line INTEGER NOT NULL
    )""",
    # A link with no table is the host's.
    """CREATE TABLE links (
        token TEXT PRIMARY KEY,
        table_id INTEGER REFERENCES tables ON DELETE CASCADE,
        seat BLOB NOT NULL
    )""",
    """CREATE TABLE pictures (
        table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        picture BLOB NOT NULL
    )""",
    "CREATE INDEX links_by_table ON links (table_id)",
    "CREATE INDEX ledger_by_key ON ledger (guild, key)",
    "CREATE INDEX ledger_by_line ON ledger (table_id, line)",
)


def _create_schema(connection: sqlite3.Connection) -> None:
    for statement in _FIRST_SCHEMA:
        connection.execute(statement)


def _give_events_kinds(connection: sqlite3.Connection) -> None:
    """Mark chat, undo and redo, which format 1 told apart by their wording. A damaged row is left as it is.

    Format 2 also keeps a step's moves beside their text. The referee reads the text where there is no move.
    """
    for kind, key in (("chat", "chat.%"), ("undo", "history.undone"), ("redo", "history.redone")):
        connection.execute(
            """UPDATE events SET event = CAST(json_set(CAST(event AS TEXT), '$.kind', ?) AS BLOB)
               WHERE line IS NULL AND CASE WHEN json_valid(CAST(event AS TEXT))
                   THEN json_extract(CAST(event AS TEXT), '$.what.key') LIKE ? END""",
            [kind, key],
        )


_THIRD_SCHEMA = (
    """CREATE TABLE portraits (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        table_id INTEGER REFERENCES tables ON DELETE SET NULL,
        guild TEXT,
        character TEXT NOT NULL,
        picture BLOB NOT NULL
    )""",
    "CREATE INDEX portraits_by_table ON portraits (table_id)",
    "CREATE INDEX portraits_by_guild ON portraits (guild)",
    "CREATE TABLE shared (version INTEGER NOT NULL)",
    "INSERT INTO shared VALUES (0)",
    "ALTER TABLE ledger ADD COLUMN written_name TEXT NOT NULL DEFAULT ''",
    "UPDATE ledger SET written_name = guild",
)


def _add_portraits_and_guild_names(connection: sqlite3.Connection) -> None:
    """Add format 3's tables, and give each guild's records its name as its oldest table spells it.

    Before, the records held only the folded name. A guild with no table that reads keeps that.
    """
    for statement in _THIRD_SCHEMA:
        connection.execute(statement)
    last_lines = "SELECT position, max(number) FROM lines GROUP BY table_id ORDER BY table_id DESC"
    for position, _ in connection.execute(last_lines).fetchall():
        with suppress(zlib.error, ValueError, LookupError, TypeError):
            name = json.loads(zlib.decompress(position))["state"]["guild"]
            connection.execute("UPDATE ledger SET written_name = ? WHERE guild = ?", [name, fold(name)])


_SIXTH_SCHEMA = (
    """CREATE TABLE orders (
        table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        orders BLOB NOT NULL
    )""",
    """CREATE TABLE clocks (
        table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        wait TEXT NOT NULL,
        due INTEGER NOT NULL,
        wake_at INTEGER NOT NULL
    )""",
    """CREATE TABLE visits (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat BLOB NOT NULL,
        event_id INTEGER NOT NULL,
        PRIMARY KEY (table_id, seat)
    )""",
    """CREATE TABLE channels (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        kind TEXT NOT NULL,
        address TEXT NOT NULL,
        language TEXT NOT NULL,
        read_up_to INTEGER NOT NULL,
        called TEXT,
        trouble TEXT,
        making BLOB,
        UNIQUE (table_id, kind)
    )""",
    """CREATE TABLE members (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
        user_id INTEGER NOT NULL,
        seat BLOB NOT NULL,
        called TEXT,
        UNIQUE (channel_id, user_id, seat)
    )""",
    """CREATE TABLE requests (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
        user_id INTEGER NOT NULL,
        seat BLOB NOT NULL,
        file_name TEXT NOT NULL,
        file BLOB NOT NULL
    )""",
    # A post with a user is for that user alone.
    """CREATE TABLE posts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
        user_id INTEGER,
        post BLOB NOT NULL
    )""",
    "CREATE INDEX posts_by_reader ON posts (channel_id, user_id)",
    "CREATE TABLE bot (token TEXT NOT NULL)",
)


def _add_orders_and_channels(connection: sqlite3.Connection) -> None:
    for statement in _SIXTH_SCHEMA:
        connection.execute(statement)


MIGRATIONS: Sequence[Migration] = (
    _create_schema,
    _give_events_kinds,
    _add_portraits_and_guild_names,
    partial(upgrade_games, to=4),
    partial(upgrade_games, to=5),
    _add_orders_and_channels,
    pack_history,
)


def todays_version() -> int:
    return len(MIGRATIONS)


def readable_version(connection: sqlite3.Connection) -> int:
    """Return the file's format, unless it is newer than today's."""
    [version] = connection.execute("PRAGMA user_version").fetchone()
    if version > todays_version():
        raise Refusal("store.newer", version=version, known=todays_version())
    return int(version)


def migrate(connection: sqlite3.Connection, to: int | None = None) -> None:
    """Bring a file up to a format, by default today's. The caller's transaction makes it all or nothing."""
    version = readable_version(connection)
    for number, migration in enumerate(MIGRATIONS[version:to], version + 1):
        migration(connection)
        connection.execute(f"PRAGMA user_version = {number}")
