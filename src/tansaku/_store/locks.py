"""Who is using a data folder.

The lock is an empty SQLite file: SQLite's locks work on every system and end with their process, and a
file of its own can be locked even when the save file is too damaged to open.
"""

import sqlite3
from pathlib import Path
from typing import Literal

from tansaku._store.files import BUSY_SECONDS

_BEGIN = {
    "using": "BEGIN",  # any number at once
    "creating": "BEGIN IMMEDIATE",  # one at a time, beside those who are using it
    "replacing": "BEGIN EXCLUSIVE",  # alone
    "serving": "BEGIN EXCLUSIVE",  # the first server, on a file of its own
}


def lock(folder: Path, purpose: Literal["using", "creating", "replacing", "serving"]) -> sqlite3.Connection:
    """Lock a data folder until the result is closed. The folder is made if need be."""
    folder.mkdir(0o700, parents=True, exist_ok=True)  # the save file holds every seat's link
    patience = {"replacing": 1, "serving": 0.3}.get(purpose, BUSY_SECONDS)
    file = folder / ("server.lock" if purpose == "serving" else "tansaku.lock")
    held = sqlite3.connect(file, timeout=patience, isolation_level=None)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute(_BEGIN[purpose])
        held.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.Error:
        held.close()
        raise
    return held
