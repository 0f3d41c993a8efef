"""Save files as wholes: connecting to one, checking it, copying it and putting it in place."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal
from urllib.parse import quote

SAVE_FILE, BACKUPS, UNFINISHED = "tansaku.sqlite3", "backups", "unfinished"
TIME_IN_NAME = "%Y%m%d-%H%M%S"
BUSY_SECONDS = 10
LONGEST_LOG = 4 * 2**20  # bytes of the write-ahead log, before a checkpoint

_WITH_SIDE_FILES = ("", "-wal", "-shm", "-journal")
_SMALLEST = 512  # one page


def connect(path: Path, mode: Literal["ro", "rw"] = "rw") -> sqlite3.Connection:
    """Connect to a save file. It never makes one, and with `ro` never changes one."""
    if path.stat().st_size < _SMALLEST:  # SQLite would take it for a new one, and delete its write-ahead log
        raise _corrupt()
    address = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    sql = sqlite3.connect(
        address, timeout=BUSY_SECONDS, isolation_level=None, uri=True, check_same_thread=False
    )
    try:
        configure(sql)
        sql.execute("PRAGMA wal_autocheckpoint = 0")  # see checkpoints.py
        sql.execute(f"PRAGMA journal_size_limit = {LONGEST_LOG}")  # so its size tells when one is due
        sql.execute("PRAGMA synchronous = FULL")  # a commit is on the disk before its line is answered
        sql.execute("PRAGMA fullfsync = ON")  # on macOS too
        if not sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchone():  # in every format
            raise _corrupt()
    except sqlite3.Error:
        sql.close()
        raise
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema
        sql.close()
        raise _corrupt() from error
    return sql


def configure(sql: sqlite3.Connection) -> None:
    """Turn on what the schema relies on."""
    sql.execute("PRAGMA foreign_keys = ON")
    sql.execute("PRAGMA recursive_triggers = ON")


def require_sound(sql: sqlite3.Connection, check: Literal["quick_check", "integrity_check"]) -> None:
    if sql.execute(f"PRAGMA {check}(1)").fetchall() != [("ok",)]:
        raise _corrupt()


def _corrupt() -> sqlite3.DatabaseError:
    error = sqlite3.DatabaseError("not a sound save file")
    error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
    return error


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Yield an empty file, gone afterwards unless it was renamed.

    So half a save file never has a real name.
    """
    scratch = folder / f"{UNFINISHED}-{secrets.token_hex(4)}"
    scratch.mkdir()  # on Windows, tempfile tries names for ever in a folder that it may not write to
    try:
        (scratch / SAVE_FILE).touch(0o600)  # it will hold every seat's link
        yield scratch / SAVE_FILE
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def copy(source: Path, draft: Path) -> None:
    """Copy a save file as it was at one moment, whoever is writing to it, and as one file with no write-ahead
    log.
    """
    with closing(connect(source, "ro")) as original, closing(sqlite3.connect(draft)) as copied:
        original.backup(copied)
        copied.execute("PRAGMA journal_mode = DELETE")
        require_sound(copied, "integrity_check")


def dated_name(folder: Path, stem: str) -> Path:
    """Return a dated name that is free, in a folder that is made if need be."""
    folder.mkdir(0o700, exist_ok=True)
    endings = ("" if number == 1 else f"-{number}" for number in count(1))
    paths = (folder / f"{stem}-{datetime.now():{TIME_IN_NAME}}{ending}.sqlite3" for ending in endings)
    return next(path for path in paths if not _parts_of(path))


def install(draft: Path, path: Path) -> Path | None:
    """Make a draft the save file. Gives where the file before it went. The caller holds the folder's lock."""
    with closing(connect(draft)) as sql:
        sql.execute("PRAGMA journal_mode = WAL")
    kept = None
    if parts := _parts_of(path):  # a log that stayed behind would be played into the new file
        kept = dated_name(path.parent / BACKUPS, "replaced")
        for ending in parts:
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    draft.rename(path)
    return kept


def _parts_of(path: Path) -> list[str]:
    return [ending for ending in _WITH_SIDE_FILES if Path(f"{path}{ending}").exists()]
