"""What each format adds to the saves of the one before it."""

import json
import subprocess
import sys
from functools import partial

import pytest
from saves import FILE, execute, refused, to_format_6, unpacked
from tables import player

from tansaku._engine.upgrades import Upgrade
from tansaku._store import migrations, upgrading
from tansaku._store.ledger import registered_name
from tansaku._store.packing import unpack_event
from tansaku._store.saves import Saves


def to_format_2(home):
    """Leave the rows as the release of that format would have written them."""
    to_format_6(home)
    for table in ("orders", "clocks", "visits", "posts", "requests", "members", "channels", "bot"):
        execute(home / FILE, f"DROP TABLE {table}")
    for change in ("DROP TABLE portraits", "DROP TABLE shared", "ALTER TABLE ledger DROP written_name"):
        execute(home / FILE, change)
    execute(home / FILE, "PRAGMA user_version = 2")


def to_format_1(home):
    to_format_2(home)
    execute(home / FILE, "UPDATE events SET event = CAST(json_remove(CAST(event AS TEXT), '$.kind') AS BLOB)")
    execute(home / FILE, "PRAGMA user_version = 1")


def stored_events(home):
    return [event for (event,) in execute(home / FILE, "SELECT event FROM events ORDER BY id")]


def events(home):
    return list(map(unpack_event, stored_events(home)))


def test_old_events_become_what_would_be_written_today(tower, home):
    table = tower().do("set gold 1; say やあ; secret 内緒; 2D6; S1D100; undo; redo")
    today = events(home)
    kinds = [json.loads(event).get("kind") for event in today]
    assert kinds[-7:] == [None, "chat", "chat", "chat", "chat", "undo", "redo"]
    to_format_1(home)
    assert not any(b'"kind"' in event for event in stored_events(home))
    table.reopened().close()
    assert list(map(json.loads, events(home))) == list(map(json.loads, today))


@pytest.mark.parametrize(
    ("script", "holds"), [("say やあ; secret 内緒; 2D6", True), ("set gold 1; undo", False)]
)
def test_old_chat_leaves_a_stamp_alone_and_an_old_undo_does_not(tower, home, script, holds):
    table = tower(name="卓")
    stamp = table.client().stamp()
    table.do(script)
    to_format_1(home)
    assert (tower(name="卓").client().stamp() == stamp) == holds


@pytest.mark.parametrize(("line", "reset"), [("say やあ", False), ("undo", True), ("redo", True)])
def test_an_old_undo_or_redo_resets_the_log_of_a_seat_that_follows_the_table(tower, home, line, reset):
    table = tower(name="卓").do("set gold 1; set gold 2; undo")
    following = table.client(player("アリス"))
    following.updates()
    table.do(line)
    to_format_1(home)
    tower(name="卓")
    update = following.updates()
    assert (update.reset, update.log) == (reset, following.log(None if reset else 1))


@pytest.mark.parametrize("damage", ["substr(event, 1, length(event) - 1)", "x'fffe00'", "x''"])
def test_a_damaged_event_is_left_as_it_is_and_the_others_are_marked(tower, home, damage):
    tower(name="壊").do("say 一").close()
    tower(name="無事").do("say 二").close()
    to_format_1(home)
    row = "table_id = 1 AND line IS NULL"
    execute(home / FILE, f"UPDATE events SET event = {damage} WHERE {row}")
    [[damaged]] = execute(home / FILE, f"SELECT event FROM events WHERE {row}")

    sound = tower(name="無事")
    assert damaged in events(home)
    assert json.loads(events(home)[-1])["kind"] == "chat"
    assert sound.do("set gold 5").state["gold"] == 5
    assert refused(tower(name="壊").log) == "store.damaged_table"


def test_an_old_guild_gets_its_name_from_its_oldest_table_that_reads(tower, home):
    for name in ("DAWN WINGS", "Dawn Wings", "dawn wings"):
        tower(guild=name).close()
    gone = tower(name="消", guild="Red Sky")
    Saves(gone.database).delete("消")
    execute(home / FILE, "UPDATE lines SET position = x'00' WHERE table_id = 1")
    to_format_2(home)
    database = tower().database
    assert [registered_name(database, name) for name in ("dawnwings", "Red Sky")] == ["Dawn Wings", "redsky"]


def everything(home):
    """Each position and record as it unpacks, and each event with its id."""
    values = ("SELECT position, base FROM lines ORDER BY table_id, number", "SELECT value, base FROM ledger")
    log = execute(home / FILE, "SELECT * FROM events")
    return [log, *(unpacked(home / FILE, query) for query in values)]


@pytest.fixture
def played(start_table, home):
    """Two tables with undone lines, and all that they hold."""
    start_table("tower", "塔", guild="銀の翼").do("auto;" * 100 + "say やあ; undo; undo").close()
    start_table("rounds", "洞", map="rooms").do("auto;" * 20 + "undo").close()
    return everything(home)


def test_packing_keeps_every_line_and_gives_the_room_back(played, start_table, home):
    to_format_6(home)
    before = (home / FILE).stat().st_size
    table = start_table("tower", "塔")
    assert everything(home) == played
    table.do("redo; redo;" + "undo;" * 40).close()
    assert (home / FILE).stat().st_size < 0.7 * before


def test_packing_gives_no_events_id_out_again(tower, home):
    tower(name="残る").close()
    gone = tower(name="消").do("next")
    last = gone.client().last_event_id()
    Saves(gone.database).delete("消")
    gone.close()
    to_format_6(home)
    assert tower(name="残る").do("say やあ").client().last_event_id() == last + 1


@pytest.mark.parametrize("damage", ["lines SET text", "ledger SET key"])
def test_text_that_does_not_decode_keeps_no_table_from_opening(played, start_table, home, damage):
    to_format_6(home)
    execute(home / FILE, f"UPDATE {damage} = CAST(x'ff' AS TEXT) WHERE rowid = 1")
    assert start_table("rounds", "洞").do("redo").state["round"]


KILLED_AT = """
import os, signal, sys
from pathlib import Path
from tansaku._store import files
from tansaku._store.database import Database

def watched(*arguments, connect=files.connect):
    sql = connect(*arguments)
    sql.execute("PRAGMA cache_size = 5")  # so that the unfinished work reaches the disk
    kill = lambda: os.kill(os.getpid(), signal.SIGKILL)
    sql.set_trace_callback(lambda said: sys.argv[2] in said and sql.set_progress_handler(kill, 30))
    return sql

files.connect = watched
Database(Path(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")
@pytest.mark.parametrize(
    "statement",
    [
        "DROP TABLE old_events",
        "INSERT INTO lines VALUES (2, 9,",
        "UPDATE ledger",
        "CREATE INDEX events_by_line",
        "VACUUM",
    ],
)
def test_a_kill_during_the_migration_loses_nothing(played, start_table, home, statement):
    to_format_6(home)
    assert subprocess.run([sys.executable, "-c", KILLED_AT, home, statement]).returncode == -9
    start_table("tower", "塔").close()
    assert execute(home / FILE, "PRAGMA integrity_check") == [("ok",)]
    assert everything(home) == played


def test_a_games_later_upgrade_reaches_packed_positions_and_records(tower, home, monkeypatch):
    def richer(holder):
        holder["gold"] += 100

    tower(name="卓", guild="銀の翼").do("set gold 1; set gold 2; undo").close()
    upgrade = Upgrade(state=richer, record=lambda key, value: key == "holdings" and richer(value))
    monkeypatch.setattr(upgrading, "_upgrades", lambda *_, **__: {"tower": upgrade})
    later = partial(upgrading.upgrade_games, to=migrations.todays_version() + 1)
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, later))
    table = tower(name="卓")
    assert (table.state["gold"], table.do("redo").state["gold"]) == (101, 102)
    assert json.loads(bytes(table.table.journal.position().state))["gold"] == 102
