"""What each format adds to the saves of the one before it."""

import json

import pytest
from saves import FILE, execute, refused
from tables import player

from tansaku._store.ledger import registered_name
from tansaku._store.saves import Saves


def to_format_2(home):
    """Leave the rows as the release of that format would have written them."""
    for table in ("orders", "clocks", "visits", "posts", "requests", "members", "channels", "bot"):
        execute(home / FILE, f"DROP TABLE {table}")
    for change in ("DROP TABLE portraits", "DROP TABLE shared", "ALTER TABLE ledger DROP written_name"):
        execute(home / FILE, change)
    execute(home / FILE, "PRAGMA user_version = 2")


def to_format_1(home):
    to_format_2(home)
    execute(home / FILE, "UPDATE events SET event = CAST(json_remove(CAST(event AS TEXT), '$.kind') AS BLOB)")
    execute(home / FILE, "PRAGMA user_version = 1")


def events(home):
    return [event for (event,) in execute(home / FILE, "SELECT event FROM events ORDER BY id")]


def test_old_events_become_what_would_be_written_today(tower, home):
    table = tower().do("set gold 1; say やあ; secret 内緒; 2D6; S1D100; undo; redo")
    today = events(home)
    kinds = [json.loads(event).get("kind") for event in today]
    assert kinds[-7:] == [None, "chat", "chat", "chat", "chat", "undo", "redo"]
    to_format_1(home)
    assert not any(b'"kind"' in event for event in events(home))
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
    [damaged] = execute(home / FILE, f"SELECT event FROM events WHERE {row}")

    sound = tower(name="無事")
    assert execute(home / FILE, f"SELECT event FROM events WHERE {row}") == [damaged]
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
