"""Why a save file could not be used, in the user's words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tansaku._wording import Phrase, Refusal, Unavailable, phrase, printable

DAMAGED, BUSY = phrase("store_cause.damaged"), phrase("store_cause.busy")

_FULL, _READ_ONLY = phrase("store_cause.full"), phrase("store_cause.read_only")
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: _FULL,
    sqlite3.SQLITE_IOERR: phrase("store_cause.disk"),
    sqlite3.SQLITE_BUSY: BUSY,
    **dict.fromkeys((sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM), _READ_ONLY),
    **dict.fromkeys((sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB), DAMAGED),
}
_BY_ERRNO: dict[int | None, Phrase] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), _FULL),
    **dict.fromkeys((errno.EROFS, errno.EACCES, errno.EPERM), _READ_ONLY),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR, errno.EEXIST), phrase("store_cause.no_folder")),
}


class Failure(Unavailable):
    """Raised when a save file cannot be used. `cause` says why."""

    def __init__(self, path: Path, cause: Phrase) -> None:
        super().__init__("store.failed", path=printable(str(path)), cause=cause)
        self.cause = cause


class DamagedRows(Refusal):
    """Raised when the file is sound, but a value that a table saved does not read. Any seat may be told."""


def cause_of(error: sqlite3.Error | OSError) -> Phrase:
    if isinstance(error, OSError):
        known = _BY_ERRNO.get(error.errno)
    else:
        code = getattr(error, "sqlite_errorcode", 0)  # its low byte is the kind, and the rest a detail
        known = _BY_SQLITE_CODE.get(code) or _BY_SQLITE_CODE.get(code & 0xFF)
    return known or phrase("store_cause.other", detail=printable(str(error)))


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise Failure(path, cause_of(error)) from error
