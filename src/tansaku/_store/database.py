"""The save file in use: where it is, how it is opened, and its transactions."""

import errno
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from tansaku._store import files
from tansaku._store.failures import DAMAGED, Failure, cause_of, reporting
from tansaku._store.locks import lock
from tansaku._store.migrations import migrate, readable_version, todays_version


def data_folder() -> Path:
    return Path(os.environ.get("TANSAKU_HOME") or platformdirs.user_data_dir("tansaku", appauthor=False))


class Database:
    """Holds an open save file.

    Several processes may have it open at once. Write through `sql`, inside a transaction.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / files.SAVE_FILE
        self._found_sound = False
        with reporting(self.path), ExitStack() as opened:
            opened.enter_context(closing(lock(folder, "using")))
            if not self.path.exists():
                self._create()
            if not os.access(self.path, os.W_OK):  # SQLite would open it, and stay read-only for good
                raise PermissionError(errno.EACCES, "read-only")
            with closing(files.connect(self.path, "ro")) as unchanged:
                version = readable_version(unchanged)
            self.sql = opened.enter_context(closing(files.connect(self.path)))
            if version < todays_version():
                self._migrate()
            self.sql.execute("PRAGMA journal_mode = WAL")  # a backup that was copied here by hand is not
            self._opened = opened.pop_all()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Take the write lock at once, so that what is read inside is still true at the end.

        A damaged file is never written to, but can be read, so that what is left of it can be exported.
        """
        try:
            if not self._found_sound:
                files.require_sound(self.sql, "quick_check")
                self._found_sound = True
            self.sql.execute("BEGIN IMMEDIATE")
            with self.sql:
                readable_version(self.sql)  # a newer release may have migrated it since it was opened
                yield
        except sqlite3.Error as error:
            raise self._failure(error) from error

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make the reads inside agree with each other, while another process writes."""
        if self.sql.in_transaction:
            yield
            return
        try:
            self.sql.execute("BEGIN")
            with self.sql:
                yield
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def rows(self, query: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        try:
            return self.sql.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def value(self, query: str, values: Sequence[object] = ()) -> Any:
        """Return the first column of the first row, or None if there is no row."""
        return next((row[0] for row in self.rows(query, values)), None)

    def outside_changes(self) -> int:
        """Return a number that changes whenever another process has written."""
        return int(self.value("PRAGMA data_version"))

    def close(self) -> None:
        self._opened.close()

    def _create(self) -> None:
        folder = self.path.parent
        with closing(lock(folder, "creating")):
            if self.path.exists():  # another process came first
                return
            with files.draft_in(folder) as draft:
                with closing(sqlite3.connect(draft)) as sql, sql:
                    sql.execute("BEGIN")
                    migrate(sql)
                files.install(draft, self.path)

    def _migrate(self) -> None:
        with self.transaction():
            if (version := readable_version(self.sql)) < todays_version():
                with files.draft_in(self.path.parent) as draft:
                    files.copy(self.path, draft)
                    draft.rename(files.dated_name(self.path.parent / files.BACKUPS, f"format{version}"))
                migrate(self.sql)

    def _failure(self, error: sqlite3.Error) -> Failure:
        cause = cause_of(error)
        if cause == DAMAGED:
            self._found_sound = False
        return Failure(self.path, cause)


class MemoryDatabase(Database):
    """Holds saves in memory, in the same schema, until it is closed. It touches no file."""

    def __init__(self) -> None:
        self.path, self._found_sound, self._opened = Path(":memory:"), True, ExitStack()
        self.sql = self._opened.enter_context(closing(sqlite3.connect(":memory:", isolation_level=None)))
        self.sql.execute("PRAGMA foreign_keys = ON")
        migrate(self.sql)
