"""The save file in use: where it is, how it is opened, and its transactions."""

import errno
import os
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from tansaku._engine.memo import Memo
from tansaku._store import checkpoints, files
from tansaku._store.failures import BUSY, DAMAGED, Failure, cause_of, reporting
from tansaku._store.locks import lock
from tansaku._store.migrations import migrate, readable_version, todays_version

T = TypeVar("T")

_TRIES = 3  # at work that is prepared outside the write lock


def data_folder() -> Path:
    return Path(os.environ.get("TANSAKU_HOME") or platformdirs.user_data_dir("tansaku", appauthor=False))


class _InUse(threading.local):
    sql: sqlite3.Connection | None = None  # of this thread's transaction or snapshot
    read: Memo | None = None  # in its snapshot


class Database:
    """Holds an open save file. Write through `sql`, inside a transaction.

    Several processes may have it open at once, and several threads may use it. They take turns at the one
    connection that writes, and each snapshot borrows another, so a long read holds up nobody.
    """

    _found_sound = False
    _outside = 0
    rollbacks = 0  # what was remembered before the last one may never have been saved
    _turn: "threading.RLock"
    _in_use: _InUse

    def __init__(self, folder: Path) -> None:
        self._begin(folder / files.SAVE_FILE)
        with reporting(self.path), ExitStack() as opened:
            opened.enter_context(closing(lock(folder, "using")))
            if not self.path.exists():
                self._create()
            if not os.access(self.path, os.W_OK):  # SQLite would open it, and stay read-only for good
                raise PermissionError(errno.EACCES, "read-only")
            with closing(files.connect(self.path, "ro")) as unchanged:
                version = readable_version(unchanged)
            self._writer = opened.enter_context(closing(files.connect(self.path)))
            opened.callback(self._close_readers)  # first, so that the writer can tidy the log away
            if version < todays_version():
                self._migrate()
            self.sql.execute("PRAGMA journal_mode = WAL")  # a backup that was copied here by hand is not
            self._opened = opened.pop_all()

    @property
    def sql(self) -> sqlite3.Connection:
        """Return the connection of this thread's transaction or snapshot, or else the one that writes."""
        return self._in_use.sql or self._writer

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Take the write lock at once, so that what is read inside is still true at the end.

        A damaged file is never written to, but can be read, so that what is left of it can be exported.
        """
        if not self._turn.acquire(timeout=files.BUSY_SECONDS):
            raise Failure(self.path, BUSY)
        sql, outer = self._writer, self._in_use.sql
        self._in_use.sql, changes = sql, sql.total_changes
        try:
            if not self._found_sound:
                files.require_sound(sql, "quick_check")
                self._found_sound = True
            sql.execute("BEGIN IMMEDIATE")
            with sql:
                readable_version(sql)  # a newer release may have migrated it since it was opened
                yield
            changes = sql.total_changes
            self._shorten_log()
        except sqlite3.Error as error:
            raise self._failure(error) from error
        finally:
            self.rollbacks += sql.total_changes != changes
            self._in_use.sql = outer
            self._turn.release()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make the reads inside agree with each other, while others write."""
        if self._in_use.sql:
            yield
            return
        try:
            self._in_use.sql = sql = self._borrow()
            self._in_use.read = Memo()
            try:
                sql.execute("BEGIN")
                with sql:
                    yield
            finally:
                self._in_use.sql = self._in_use.read = None
                self._give_back(sql)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    @contextmanager
    def prepared(self, work: Callable[[], T], basis: Callable[[], object]) -> Iterator[T]:
        """Do work that only reads and may take long, and then give its result inside a transaction.

        Others can write meanwhile. If that changes `basis`, the work is done again, at last under the lock.
        It may be used inside a transaction too, and then is part of that.
        """
        if self._in_use.sql is self._writer:
            yield work()
            return
        for _ in range(_TRIES):
            with self.snapshot():
                readable_version(self.sql)
                result, before = work(), basis()
            with self.transaction():
                if basis() == before:
                    yield result
                    return
        with self.transaction():
            yield work()

    def read_once(self, key: Hashable, read: Callable[[], T]) -> T:
        """Read something in a snapshot, or return what the snapshot under way has read of it."""
        if self._in_use.read and self._in_use.sql is not self._writer:
            return self._in_use.read(key, read)
        with self.snapshot():
            return read()

    def rows(self, query: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        try:
            if sql := self._in_use.sql:
                return sql.execute(query, values).fetchall()
            sql = self._borrow()
            try:
                return sql.execute(query, values).fetchall()
            finally:
                self._give_back(sql)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def value(self, query: str, values: Sequence[object] = ()) -> Any:
        """Return the first column of the first row, or None if there is no row."""
        rows = self.rows(query, values)
        return rows[0][0] if rows else None

    def outside_changes(self) -> int:
        """Return a number that changes soon after another process has written. It waits for nobody."""
        if self._turn.acquire(blocking=False):
            try:
                with reporting(self.path):
                    [self._outside] = self._writer.execute("PRAGMA data_version").fetchone()
            finally:
                self._turn.release()
        return self._outside

    def close(self) -> None:
        with self._turn:
            self._opened.close()

    def _begin(self, path: Path) -> None:
        self.path, self._turn, self._in_use = path, threading.RLock(), _InUse()
        self._readers: list[sqlite3.Connection] = []  # that are not lent out

    def _borrow(self) -> sqlite3.Connection:
        with suppress(IndexError):
            return self._readers.pop()
        self._writer.total_changes  # noqa: B018  (it raises once the file has been closed)
        with reporting(self.path):
            return files.connect(self.path, "ro")

    def _give_back(self, sql: sqlite3.Connection) -> None:
        self._readers.append(sql)

    def _close_readers(self) -> None:
        while self._readers:
            self._readers.pop().close()

    def _shorten_log(self) -> None:
        checkpoints.run_if_due(self._writer, self.path)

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
        with suppress(sqlite3.OperationalError):  # with no room for it, the freed pages are used later
            self.sql.execute("VACUUM")
        self._shorten_log()

    def _failure(self, error: sqlite3.Error) -> Failure:
        cause = cause_of(error)
        if cause == DAMAGED:
            self._found_sound = False
        return Failure(self.path, cause)


class MemoryDatabase(Database):
    """Holds saves in memory, in the same schema, until it is closed. It touches no file."""

    def __init__(self) -> None:
        self._begin(Path(":memory:"))
        self._opened = ExitStack()
        sql = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._writer = self._opened.enter_context(closing(sql))
        files.configure(self._writer)
        migrate(self._writer)

    def _borrow(self) -> sqlite3.Connection:
        """Lend its only connection, to one thread at a time."""
        self._turn.acquire()
        return self._writer

    def _give_back(self, sql: sqlite3.Connection) -> None:
        self._turn.release()

    def _shorten_log(self) -> None:
        """Do nothing, since it has no write-ahead log."""
