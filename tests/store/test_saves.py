"""The save file: reopening, sharing, renaming, deleting and migrating."""

from contextlib import closing

import pytest
from saves import FILE, execute, refused

from tansaku._store import migrations
from tansaku._store.database import Database
from tansaku._store.saves import Saves
from tansaku._wording import Refusal


def version_of(path):
    return execute(path, "PRAGMA user_version")[0][0]


def test_a_table_reopens_at_its_prompt_with_its_whole_log(tower, start_table):
    first = tower("fate=ask", name="金曜卓🐉")
    first.do(
        "rig event 3; next; act ボリス 見張る; rig intrusion 6 6 6; intrude; choose 1; chart encounter 2"
    )
    first.do("choose hide; choose 1 クロエ")
    again = start_table("tower", "金曜卓🐉", floor=9)
    assert again.report() == first.report()
    assert again.state["party"]["ボリス"]["acted"]
    assert again.pending["who"] == ["アリス", "ボリス", "ダン"]
    assert again.do("undo; undo").pending["id"] == "foe"


def test_two_connections_share_a_table(tower, start_table):
    one, other = tower(name="卓"), start_table("tower", "卓")
    one.do("rig event 3; rig event 3; next")
    assert other.do("next").state["area"] == one.state["area"] == 2


def test_a_table_keeps_the_content_that_it_was_made_with(tower, start_table):
    first = tower(name="卓")
    assert start_table("tower", "卓").table.content == first.table.content
    assert start_table("tower", "卓").table.content is not first.table.content


def test_names_match_in_any_width_or_case(tower):
    saves = Saves(tower(name="Ｆｒｉｄａｙ").database)
    tower(name="other")
    assert saves.require("friday").name == "Ｆｒｉｄａｙ"
    with pytest.raises(Refusal, match="name_taken"):
        saves.rename("other", "FRIDAY")
    saves.rename("friday", "Friday")
    assert sorted(table.name for table in saves.all()) == ["Friday", "other"]


@pytest.mark.parametrize(("script", "phase"), [("next; win", "explore"), ("next; win; undo", "combat")])
def test_a_deleted_table_leaves_its_guild_what_it_had_not_undone(tower, script, phase):
    first = tower(name="卓", floor=5, guild="銀の翼").do(script)
    Saves(first.database).delete("卓")
    assert tower(floor=5, guild="銀の翼").do("next").state["phase"] == phase
    assert refused(first.client().submit, "next") == "store.deleted"


def test_a_migration_runs_once_and_keeps_the_tables_and_a_copy(tower, home, monkeypatch):
    tower(name="卓")
    runs = []
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, runs.append))
    for _ in range(2):
        with closing(Database(home)) as database:
            assert Saves(database).find("卓")
    assert (len(runs), version_of(home / FILE)) == (1, len(migrations.MIGRATIONS))
    [copy] = (home / "backups").iterdir()
    assert version_of(copy) == len(migrations.MIGRATIONS) - 1
    assert execute(copy, "SELECT name FROM tables") == [("卓",)]


def test_a_failed_migration_changes_nothing(tower, home, monkeypatch):
    table, before = tower(name="卓"), version_of(home / FILE)

    def broken(sql):
        sql.execute("DELETE FROM tables")
        sql.execute("SELECT nonsense")

    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, broken))
    with pytest.raises(Refusal, match=r"store\.failed"):
        Database(home)
    assert (table.table.name, version_of(home / FILE)) == ("卓", before)
