"""Copies the write-ahead log into the save file, at a moment when nobody can write.

Before 3.51.3, SQLite can lose pages if one connection starts the log afresh just as another begins a
checkpoint: https://sqlite.org/wal.html#walresetbug. Only a writer starts the log afresh, so SQLite's own
checkpoints are off, and ours run while the write lock is held. The one on closing already excludes everyone.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from tansaku._store import files


def run_if_due(writer: sqlite3.Connection, path: Path) -> None:
    """Run a checkpoint if the log has grown long. If that fails, the log still holds everything."""
    with suppress(sqlite3.Error, OSError):
        if Path(f"{path}-wal").stat().st_size <= files.LONGEST_LOG:
            return
        # A connection cannot run one inside its own transaction. Nor would FULL do: it goes on without
        # the write lock if it cannot get it.
        with closing(files.connect(path)) as copier:
            writer.execute("BEGIN IMMEDIATE")
            with writer:
                copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
