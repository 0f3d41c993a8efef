"""The whole save file as one checked copy: making, listing, reading and restoring such copies."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tansaku._store import files
from tansaku._store.database import Database
from tansaku._store.failures import DAMAGED, DamagedRows, Failure, cause_of, reporting
from tansaku._store.journal import Journal
from tansaku._store.locks import lock
from tansaku._store.saves import Saves
from tansaku._wording import Refusal, printable

AUTOMATIC, WITH_DAMAGE = "auto", "damaged"

_NAME = re.compile(r"(auto|damaged|tansaku|replaced|format)\d*-(\d{8}-\d{6})(?:-(\d+))?\.sqlite3")


class Backup(NamedTuple):
    path: Path
    kind: str  # its name's first word
    made_at: datetime


class Contents(NamedTuple):
    """Lists tables by name. One damaged table is no reason to go without a copy of the others."""

    sound: list[str]
    damaged: list[str]


def back_up(folder: Path, target: Path | None, *, force: bool = False) -> tuple[Path, Contents]:
    """Copy the save file. With a folder for a target, or none, the copy is named by the time."""
    save = folder / files.SAVE_FILE
    with reporting(save):
        if not save.exists():
            raise Refusal("backup.nothing_saved", path=_shown(save))
    with closing(Database(folder)):
        try:
            if target is None or target.is_dir():
                target = files.dated_name(target or folder / files.BACKUPS, "tansaku")
            elif target.resolve().parent == folder.resolve():
                raise Refusal("backup.beside_the_save", file=_shown(target))
            elif target.exists() and not (force and target.is_file()):
                raise Refusal("backup.exists", file=_shown(target))
            with files.draft_in(target.parent) as draft:
                files.copy(save, draft)
                contents = _read_through(draft)
                if contents.damaged and target.exists():  # it may be the last good copy
                    raise Refusal("backup.not_over_a_good_one", file=_shown(target), names=contents.damaged)
                draft.replace(target)
        except (sqlite3.Error, OSError, Failure) as error:
            cause = error.cause if isinstance(error, Failure) else cause_of(error)
            if cause == DAMAGED:
                raise Failure(save, cause) from error
            raise Refusal("backup.failed", file=_shown(target or folder), cause=cause) from error
    return target, contents


def listed_backups(folder: Path) -> list[Backup]:
    """List the copies that Tansaku has named in a data folder's `backups`, the latest first."""
    found = []
    for path in (folder / files.BACKUPS).glob("*.sqlite3"):
        if named := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(named[2], files.TIME_IN_NAME)
                found.append((made_at, int(named[3] or 1), Backup(path, named[1], made_at)))
    return [backup for *_, backup in sorted(found, reverse=True)]


def find_backup(folder: Path, name: str) -> Backup:
    if backup := next((one for one in listed_backups(folder) if one.path.name == name), None):
        return backup
    raise Refusal("backup.gone")


@contextmanager
def opened_backup(backup: Backup) -> Iterator[Saves]:
    """Open a copy of a backup, so that one of an older format is migrated and the backup left as it is."""
    with reporting(backup.path), files.draft_in(backup.path.parent) as draft:
        _copy_backup(backup.path, draft)
        with closing(Database(draft.parent)) as database:
            yield Saves(database)


def last_sound_backup(folder: Path) -> Backup | None:
    """Return the latest backup that opens. What damaged the save file may have damaged some of them too."""
    for backup in listed_backups(folder):
        if backup.kind not in (WITH_DAMAGE, "replaced"):
            with suppress(Refusal), opened_backup(backup):
                return backup
    return None


def restore(folder: Path, source: Path) -> tuple[Path | None, Contents]:
    """Restore a backup, and return where the save file that it replaces is kept. `source` is only read."""
    with reporting(source):
        if not source.is_file():
            raise Refusal("backup.no_file", file=_shown(source))
    save = folder / files.SAVE_FILE
    with reporting(save), closing(_alone_in(folder)), files.draft_in(folder) as draft:
        _copy_backup(source, draft)
        contents = _read_through(draft)
        return files.install(draft, save), contents


def _copy_backup(source: Path, draft: Path) -> None:
    try:
        files.copy(source, draft)
    except sqlite3.Error as error:
        if cause_of(error) == DAMAGED:
            raise Refusal("backup.unsound", file=_shown(source)) from error
        raise Refusal("backup.not_copied", file=_shown(source), cause=cause_of(error)) from error


def _alone_in(folder: Path) -> sqlite3.Connection:
    try:
        return lock(folder, "replacing")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refusal("backup.in_use") from error
        raise


def _read_through(draft: Path) -> Contents:
    """Check each table in a copy.

    Opening it as a save file refuses a newer format, and migrates an older one.
    """
    contents = Contents([], [])
    with closing(Database(draft.parent)) as database:
        for table in Saves(database).all():
            try:
                Journal(database, table.id).require_whole()
                contents.sound.append(table.name)
            except DamagedRows:
                contents.damaged.append(table.name)
    with closing(files.connect(draft)) as sql:
        sql.execute("PRAGMA journal_mode = DELETE")
    return contents


def _shown(path: Path) -> str:
    return printable(str(path))
