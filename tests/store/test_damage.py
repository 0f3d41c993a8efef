"""A damaged save is reported and never written over, and a newer one is left alone."""

import shutil
from contextlib import closing

import pytest
from programs import run
from saves import DAMAGE, FILE, execute, refused, said
from serving import Seated
from tables import PlayedTable

from tansaku._store.database import Database
from tansaku._store.saves import Saves
from tansaku._tables.transfer_writing import guild_file

SPOILT = {
    "content": "UPDATE tables SET content = substr(content, 1, 200) WHERE id = 1",
    "position": "UPDATE lines SET position = zeroblob(50) WHERE table_id = 1",
    "lost line": "DELETE FROM lines WHERE table_id = 1",
    "event": "UPDATE events SET event = substr(event, 2) WHERE table_id = 1",
    "record": "UPDATE ledger SET value = substr(value, 1, 3) || x'ff' WHERE table_id = 1",
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_points_to_restore_and_is_left_as_it_is(tower, home, kind):
    tower(name="卓").do("next").close()
    DAMAGE[kind](home / FILE)
    before = (home / FILE).read_bytes()
    stopped = run("play", "tower", "--table", "卓", script="say やあ")
    assert (stopped.returncode, stopped.stdout) == (2, "")
    assert stopped.stderr.strip() == said(
        "store.failed", path=str(home / FILE), cause=said("store_cause.damaged")
    )
    assert "tansaku restore" in stopped.stderr
    assert (home / FILE).read_bytes() == before


def test_what_still_reads_in_a_damaged_file_can_be_exported(tower, home, tmp_path):
    tower(name="卓").do("next").close()
    DAMAGE["page"](home / FILE)
    assert run("export", "卓", "log", "-o", tmp_path / "log.html").returncode == 0
    with closing(Database(home)) as database:
        assert refused(Saves(database).delete, "卓") == "store_cause.damaged"


@pytest.mark.parametrize("kind", SPOILT)
def test_a_damaged_table_is_named_and_the_others_play_on(tower, home, kind):
    tower(name="壊", guild="銀の翼").do("set gold 7").close()
    execute(home / FILE, SPOILT[kind])

    def open_and_play():
        with closing(PlayedTable(home, "tower", "壊")) as table:
            table.report()
            table.client().submit("next")

    assert refused(open_and_play) == "store.damaged_table"
    other = tower(name="無事", guild="金の羽").do("rig event 3; next")
    assert guild_file(Saves(other.database), "金の羽")
    Saves(other.database).delete("壊")
    assert other.state["area"] == 1


def test_undo_stops_short_of_a_damaged_line(tower, home):
    table = tower().do("set gold 1; set gold 2")
    execute(home / FILE, "UPDATE lines SET position = x'00' WHERE number = 1")
    assert "damaged" in table.refusal("undo")
    assert table.do("set gold 3").state["gold"] == 3


def test_the_lobby_lists_every_table_beside_a_damaged_one(tower, server, home):
    broken, sound = tower(name="壊", guild="銀の翼").do("set gold 7"), tower(name="無事", guild="金の羽")
    for query in SPOILT.values():
        execute(home / FILE, query)
    Seated(server, sound).do("set gold 9")
    shelf = server.call(server.host_token, "lobby").json()
    assert [(table["name"], table["damaged"]) for table in shelf["tables"]] == [("無事", False), ("壊", True)]
    assert server.call(server.host_token, "lobby/tables/1/seat", {"seat": "gm"}).status_code == 422
    assert [guild["gold"] for guild in shelf["guilds"]] == [9]
    assert Seated(server, broken).get().json()["message"] == said("store.damaged_table", name="壊")


def test_a_newer_file_is_left_byte_for_byte_with_its_write_ahead_log(tower, home, tmp_path):
    tower().database.sql.execute("PRAGMA user_version = 99")
    crashed = shutil.copytree(home, tmp_path / "crashed")  # as a newer release leaves it when it is killed
    parts = [crashed / FILE, crashed / f"{FILE}-wal"]
    before = [part.read_bytes() for part in parts]
    assert refused(Database, crashed) == "store.newer"
    assert [part.read_bytes() for part in parts] == before


def test_a_running_table_stops_once_a_newer_release_has_migrated_the_file(tower, home):
    table = tower()
    execute(home / FILE, "PRAGMA user_version = 99")
    assert "newer" in table.refusal("next")
