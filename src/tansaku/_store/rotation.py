"""The backups that are made by themselves: when one is due, and which are kept."""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from tansaku._store import files
from tansaku._store.backups import AUTOMATIC, WITH_DAMAGE, Backup, back_up, listed_backups
from tansaku._store.failures import reporting

INTERVAL = timedelta(minutes=10)
LATEST_KEPT, EARLIER_DAYS_KEPT = 3, 4

_PLAY_SO_FAR = (
    "SELECT id, name, head, played_at FROM tables ORDER BY id",
    "SELECT max(id) FROM events",
    "SELECT * FROM shared",
)


def back_up_if_due(folder: Path) -> None:
    """Make a backup if there has been play since the last, and delete those that are no longer kept.

    Copies with a damaged table have a rotation of their own, so that they never push out the sound ones.
    """
    now = datetime.now()  # any from the future are left alone: the clock has been put back
    made = [
        one for one in listed_backups(folder) if one.kind in (AUTOMATIC, WITH_DAMAGE) and one.made_at <= now
    ]
    if made and now - made[0].made_at < INTERVAL:
        return
    if not _has_news(folder / files.SAVE_FILE, made[0].path if made else None):
        return
    with reporting(folder / files.BACKUPS):
        written, contents = back_up(folder, files.dated_name(folder / files.BACKUPS, AUTOMATIC))
        kind = WITH_DAMAGE if contents.damaged else AUTOMATIC
        if contents.damaged:
            written = written.rename(files.dated_name(written.parent, kind))
        earlier = [one for one in made if one.kind == kind]
        for old in _outdated([Backup(written, kind, now), *earlier]):
            with suppress(OSError):  # Windows keeps a file that any program has open, until the next time
                old.path.unlink()
    with suppress(OSError):
        _clear_unfinished(written.parent)


def _has_news(save: Path, last: Path | None) -> bool:
    """Return whether the save file holds any play that its last backup lacks."""
    with reporting(save):
        now = _play_in(save)
    if last is None:
        return bool(now[0])
    with suppress(sqlite3.Error, OSError):  # a backup that does not read is as good as none
        return now != _play_in(last)
    return True


def _play_in(path: Path) -> list[list[object]]:
    with closing(files.connect(path, "ro")) as sql:
        return [sql.execute(query).fetchall() for query in _PLAY_SO_FAR]


def _outdated(newest_first: Sequence[Backup]) -> list[Backup]:
    """List all but the latest few, and the last of each of a few earlier days of play."""
    latest, older = newest_first[:LATEST_KEPT], newest_first[LATEST_KEPT:]
    covered = {one.made_at.date() for one in latest}
    last_of_day: dict[date, Backup] = {}
    for one in older:
        if one.made_at.date() not in covered:
            last_of_day.setdefault(one.made_at.date(), one)
    kept = list(last_of_day.values())[:EARLIER_DAYS_KEPT]
    return [one for one in older if one not in kept]


def _clear_unfinished(backups: Path) -> None:
    """Delete the halves of backups that were left when Tansaku's window was closed."""
    for draft in backups.glob(f"{files.UNFINISHED}-*"):
        if datetime.fromtimestamp(draft.stat().st_mtime) < datetime.now() - timedelta(days=1):
            shutil.rmtree(draft, ignore_errors=True)
