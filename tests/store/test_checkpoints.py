"""The write-ahead log is copied into the file only while nobody can write: see checkpoints.py."""

import sqlite3
from contextlib import closing

import pytest
from saves import FILE, history

from tansaku._store import files

SHORT_LOG = 200_000


@pytest.fixture
def checkpoints(monkeypatch, home):
    """For each checkpoint, whether another connection could have begun to write as it started."""
    could_write, connect = [], files.connect

    def watch(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(home / FILE, timeout=0)) as other:
                try:
                    could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    def watched(*arguments):
        (sql := connect(*arguments)).set_trace_callback(watch)
        return sql

    monkeypatch.setattr(files, "connect", watched)
    monkeypatch.setattr(files, "LONGEST_LOG", SHORT_LOG)
    return could_write


def test_nobody_can_write_during_a_checkpoint_and_the_log_stays_short(checkpoints, tower, home):
    one, other = tower(name="卓"), tower(name="卓")
    for _ in range(20):
        one.do("auto"), other.do("auto")
        assert (home / f"{FILE}-wal").stat().st_size < 3 * SHORT_LOG
    assert len(checkpoints) > 3
    assert not any(checkpoints)
    assert history(home)[0] == [("卓", 40)]


def test_sqlite_runs_no_checkpoint_of_its_own(tower):
    assert tower().database.sql.execute("PRAGMA wal_autocheckpoint").fetchall() == [(0,)]


def test_closing_leaves_one_file(tower, home):
    table = tower().do("next")
    assert table.log()
    table.close()
    assert [path.name for path in home.glob(f"{FILE}*")] == [FILE]
