"""Which server has a data folder, so that starting Tansaku again can open its lobby."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from tansaku._store.failures import reporting
from tansaku._store.locks import lock

_LINK_FILE = "lobby.txt"


@contextmanager
def first_server(folder: Path) -> Iterator[bool]:
    """Yield whether no other server has the folder. If none has, this one has it until the block ends."""
    with ExitStack() as held:
        with reporting(folder):
            try:
                held.enter_context(closing(lock(folder, "serving")))
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                is_first = False
            else:
                is_first = True
                (folder / _LINK_FILE).unlink(missing_ok=True)  # it is the last server's
        yield is_first


def leave_link(folder: Path, link: str) -> None:
    """Say where the first server's lobby is."""
    with suppress(OSError):  # a full disk need not stop the server
        (folder / _LINK_FILE).touch(0o600)
        (folder / _LINK_FILE).write_text(f"{link}\n", "utf-8")


def left_link(folder: Path) -> str | None:
    """Return the link to the first server's lobby, or None while that is still starting."""
    with suppress(OSError):
        return (folder / _LINK_FILE).read_text("utf-8").strip() or None
    return None
