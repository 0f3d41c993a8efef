import gc
import os
import sys
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from tables import PARTIES, PlayedTable

from tansaku._store.database import MemoryDatabase

ON_DISK = [Path(__file__).parent / folder for folder in ("cli", "store", "web")]


def pytest_configure(config):
    """Keep bytecode in pytest's cache where it may not be written beside the source.

    Otherwise every process that a test starts would compile all that it imports.
    """
    if sys.dont_write_bytecode and hasattr(config, "cache"):
        sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(config.cache.mkdir("bytecode"))
        sys.dont_write_bytecode = False
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """Keep the garbage collector from walking every module and test again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_environment(tmp_path, monkeypatch):
    """No test touches the user's own saves, or depends on their locale."""
    monkeypatch.setenv("TANSAKU_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TANSAKU_LANG", "ja")


@pytest.fixture(autouse=True)
def still_log_clock(monkeypatch):
    """Every entry of a test is logged at one time, so that two tables' logs can be compared."""
    began = time.time()
    monkeypatch.setattr("tansaku._tables.table.time", lambda: began)


@pytest.fixture
def home(tmp_path):
    """The data folder of every program and server that the test runs."""
    return tmp_path / "home"


@pytest.fixture
def start_table(request, tmp_path):
    """Opens tables that share one set of saves, and closes them afterwards.

    The saves are in memory, unless the test or one of its fixtures asks for `home`, or it is under ON_DISK.
    """
    on_disk = "home" in request.fixturenames or any(map(request.path.is_relative_to, ON_DISK))
    with ExitStack() as opened:
        saves = tmp_path / "home" if on_disk else opened.enter_context(closing(MemoryDatabase()))

        def open_one(game, name=None, **options):
            return opened.enter_context(closing(PlayedTable(saves, game, name, **{"seed": 1, **options})))

        yield open_one


@pytest.fixture
def tower(start_table):
    """`tower("threshold=exact", floor=6)`: four level-5 characters with no skills, who spend no Fate."""

    def open_one(*rules, party=(PARTIES / "tower.csv",), **options):
        return start_table("tower", party=party, rules=["fate=never", *rules], **options)

    return open_one


@pytest.fixture
def open_world(monkeypatch, caplog):
    """Starts a simulated Discord. Any warning fails a test that leaves it in `caplog`."""
    from simulated_discord import World

    threads = set()  # an earlier test's server may still be stopping, and warn of its own things

    def start(**where):
        world = opened.enter_context(closing(World(monkeypatch, **where)))
        threads.add(world.call(threading.get_ident))
        return world

    with ExitStack() as opened:
        yield start
    records = [one for one in caplog.get_records("call") if one.thread in threads and one.levelname != "INFO"]
    assert [record.getMessage() for record in records] == []


@pytest.fixture
def site(tmp_path, monkeypatch):
    """An https site for sheets, which the test's programs and servers trust."""
    from sheet_site import trusted_site

    with trusted_site(tmp_path, monkeypatch) as started:
        yield started
