"""A guild's tables as they follow it, and as it is renamed, deleted or picked from."""

import json

import pytest
from programs import run
from saves import execute, refused
from tables import PARTIES, PlayedTable, player
from tower.scripts import QUIET

from tansaku._formats.files.text_files import Upload
from tansaku._store.saves import Saves
from tansaku._tables.guilds import delete_guild, rename_guild
from tansaku._tables.listing import listing
from tansaku._tables.opening import saved_table
from tansaku._tables.transfer_writing import guild_file
from tansaku._tables.transfers import take_in

GUILD = "Dawn Wings"
ASKS_FATE = "rule fate=ask; check アリス 感知 9"


def listed(table, language="en"):
    saves = Saves(table.database)
    return listing(saves, lambda table_id: saved_table(saves, table_id), language)


def guild_names(table):
    return [guild["name"] for guild in listed(table).guilds]


def sheet(*names):
    return Upload("sheet.csv", ("名前,レベル,HP\n" + "".join(f"{name},1,30\n" for name in names)).encode())


def test_every_reader_of_a_table_in_town_shows_the_guilds_present_holdings(tower):
    one, other = tower(guild=GUILD), tower(guild=GUILD)
    following = other.client(player("アリス"))
    following.updates()
    one.do("set gold 4321; set アリス level 9")
    state = following.updates().view.state
    assert (state["gold"], state["party"]["アリス"]["level"]) == (4321, 9)
    assert (other.state, other.client().panel()) == (one.state, one.client().panel())
    with other.client().exports() as exports:
        assert "アリス,9," in exports.write(exports.find("character"), "csv").data.decode()
    one.do("undo")
    assert following.updates().view.state["party"]["アリス"]["level"] == 5


def test_a_click_on_an_old_purse_is_stale(tower):
    one, other = tower(guild=GUILD).do("set gold 500"), tower(guild=GUILD)
    stamp = other.client().stamp()
    one.do("set gold 400")
    assert refused(lambda: other.client().submit("buy 傷薬", stamp)) == "table.moved_on"


def test_a_party_that_is_out_and_a_separate_band_keep_their_own(tower):
    home, away = tower(guild=GUILD), tower(guild=GUILD).do(f"set gold 500; {QUIET}; set gold 900")
    band = tower(guild=GUILD)
    assert [table.state["gold"] for table in (home, away, band)] == [500, 900, 0]
    away.do("return")
    assert [table.state["gold"] for table in (home, away, band)] == [900, 900, 0]


def test_an_answer_in_town_does_not_bring_back_money_spent_meanwhile(tower):
    one, other = tower(guild=GUILD).do(f"set gold 500; {ASKS_FATE}"), tower(guild=GUILD)
    fate = other.do("set gold 20").state["party"]["アリス"]["fate"]
    assert (one.pending["id"], one.state["gold"]) == ("fate", 20)
    one.do("choose 1")
    while one.pending:
        one.do("choose keep")
    assert (other.state["gold"], other.state["party"]["アリス"]["fate"]) == (20, fate - 1)


def test_an_answer_in_town_waits_while_another_table_has_the_guild_out(tower):
    one = tower(guild=GUILD).do(ASKS_FATE)
    tower(name="遠征", guild=GUILD).do(QUIET)
    assert "遠征" in one.refusal("choose 1")


def test_a_guild_keeps_its_first_spelling_when_its_last_table_is_deleted(tower):
    table = tower(name="一", guild=GUILD)
    tower(name="二", guild="ＤＡＷＮ wings").do("set gold 1")
    for name in "一二":
        Saves(table.database).delete(name)
        assert guild_names(table) == [GUILD]


def test_messages_name_a_renamed_table_as_it_is_now(tower):
    home, _ = tower(guild=GUILD), tower(name="旧", guild=GUILD).do(QUIET)
    Saves(home.database).rename("旧", "新")
    assert "the table 新" in home.refusal("next")
    assert "卓「新」" in tower(guild=GUILD).log()


def test_the_listing_says_what_deleting_a_table_would_lose(tower):
    home, alone = tower(guild=GUILD).do("set gold 500; give 縄"), tower().do(QUIET)
    away, band = tower(guild=GUILD).do(f"{QUIET}; set gold 1700; give 牙 2 100"), tower(guild=GUILD)
    loss = {table["id"]: table["loss"] for table in listed(home).tables}
    assert (loss[home.table.id], loss[alone.table.id]) == (None, None)
    assert "(1,200 G, 2 items, 5 experience)" in loss[away.table.id]
    assert "separate band" in loss[band.table.id]


def test_the_command_line_says_so_too(tower, home):
    tower(name="街", guild=GUILD), tower(name="遠征", guild=GUILD).do(f"{QUIET}; set gold 70")
    assert run("tables", "delete", "街").stderr == ""
    assert "70G" in run("tables", "delete", "遠征").stderr


def test_a_renamed_guild_keeps_its_records_and_its_tables_through_undo_and_redo(tower):
    table = tower(guild=GUILD, floor=5).do("next; win; return; set gold 5; set gold 9; undo")
    following = table.client()
    following.updates()
    rename_guild(Saves(table.database), "dawnwings", " 暁の翼 ")
    assert (guild_names(table), following.updates().view.state["guild"]) == (["暁の翼"], "暁の翼")
    assert table.do("redo").state["gold"] == tower(guild="暁の翼").state["gold"] == 9
    assert tower(guild="暁の翼", floor=5).do("next").state["combat"] is None
    assert tower(guild=GUILD).state["gold"] == 0


def test_no_undo_leads_back_to_the_old_name(tower):
    table = tower().do(f"guild {GUILD}; set gold 5")
    rename_guild(Saves(table.database), GUILD, "暁")
    assert [table.do(line).table.guild for line in ("undo", "undo", "redo")] == ["暁", None, "暁"]


def test_a_party_that_is_out_comes_home_to_the_renamed_guild(tower):
    home, away = tower(guild=GUILD), tower(name="遠征", guild=GUILD)
    away.do("rig event 3; rule dice=typed; next")
    assert away.pending
    rename_guild(Saves(home.database), GUILD, "暁")
    assert "The guild 暁 is out" in home.refusal("next")
    while away.pending:
        away.do("auto")
    away.do("set gold 80; return")
    assert (home.state["gold"], guild_names(home)) == (80, ["暁"])


def test_a_guild_may_change_only_its_spelling(tower):
    table = tower(guild="dawnwings")
    rename_guild(Saves(table.database), GUILD, GUILD)
    assert (guild_names(table), table.table.guild) == ([GUILD], GUILD)


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        (GUILD, "ｏｔｈｅｒ", "transfer.guild_taken"),
        (GUILD, "Undone", "guilds.name_undone"),
        (GUILD, "　", "temple.bad_name"),
        (GUILD, "x" * 99, "temple.bad_name"),
        ("Nobody", "x", "transfer.no_guild"),
        ("Undone", "x", "transfer.no_guild"),
    ],
)
def test_a_rename_that_cannot_be_changes_nothing(tower, old, new, key):
    table, _, _ = tower(guild=GUILD), tower(guild="Other"), tower().do("guild Undone; undo")
    before = list(table.database.sql.iterdump())
    assert refused(lambda: rename_guild(Saves(table.database), old, new)) == key
    assert list(table.database.sql.iterdump()) == before


@pytest.mark.parametrize("damage", ["x'00'", "(SELECT content FROM tables)"])
def test_a_damaged_table_does_not_hold_up_its_guilds_rename(tower, home, damage):
    tower(guild=GUILD).do("set gold 5")
    sound = tower(guild=GUILD)
    execute(sound.database.path, f"UPDATE lines SET position = {damage} WHERE table_id = 1 AND number = 1")
    rename_guild(Saves(sound.database), GUILD, "暁")
    assert (sound.table.guild, sound.state["gold"]) == ("暁", 5)


def test_a_deleted_guilds_tables_go_on_with_what_they_showed(tower):
    idle, away = tower(guild=GUILD), tower(guild=GUILD).do(f"set gold 500; {QUIET}; set gold 900")
    tables = idle, away, tower(guild=GUILD)
    delete_guild(Saves(idle.database), "dawn wings")
    assert guild_names(idle) == []
    assert [(table.table.guild, table.state["gold"]) for table in tables] == [
        (None, n) for n in (500, 900, 0)
    ]
    assert "削除された" in idle.do(QUIET).log()
    away.do("undo; undo; undo; undo; redo")
    assert (away.table.guild, guild_names(idle)) == (None, [])
    tables[2].do(f"guild {GUILD}; set gold 3")  # no longer a separate band
    assert tower(guild=GUILD).state["gold"] == 3


def test_a_table_at_a_prompt_keeps_the_purse_when_its_guild_is_deleted(tower):
    asking, other = tower(guild=GUILD).do(ASKS_FATE), tower(guild=GUILD)
    other.do("set gold 5000")
    delete_guild(Saves(other.database), GUILD)
    assert asking.do("choose 0").state["gold"] == 5000


def test_after_a_deletion_undoing_another_line_leaves_the_purse_alone(tower):
    idle, other = tower(guild=GUILD).do("rig event 3; rig event 4; undo"), tower(guild=GUILD)
    other.do("set gold 5000")
    delete_guild(Saves(other.database), GUILD)
    assert [idle.do(script).state["gold"] for script in ("undo", "redo; redo")] == [5000, 5000]


def test_overrides_at_a_prompt_stay_in_view_while_another_table_plays(tower):
    asking, other = tower(guild=GUILD).do(f"{ASKS_FATE}; damage p1 10"), tower(guild=GUILD)
    log = asking.log()
    other.do("set gold 5")
    assert (asking.state["gold"], asking.state["party"]["アリス"]["hp"], asking.log()) == (5, 50, log)
    assert (asking.do("choose 0").state["gold"], other.state["party"]["アリス"]["hp"]) == (5, 50)


def test_an_export_has_the_new_name_and_brings_a_deleted_guild_back(tower):
    table = tower(name="卓", guild=GUILD).do("set gold 77")
    saves = Saves(table.database)
    rename_guild(saves, GUILD, "Red Sky")
    saves.delete("卓")
    exported = Upload("guild", guild_file(saves, "redsky"))
    delete_guild(saves, "Red Sky")
    take_in(saves, exported, None)
    take_in(saves, exported, None)
    assert (guild_names(table), tower(guild="Red Sky").state["gold"]) == (["Red Sky-2", "Red Sky"], 77)


def test_a_party_is_picked_from_the_roster(tower):
    tower(guild=GUILD).do("set ダン xp 7")
    tower(guild=GUILD, party=[sheet("Eve")])
    table = tower(guild=GUILD, party=(), members=["ダン", "ｅｖｅ", "ダン"])
    assert (list(table.state["party"]), table.state["party"]["ダン"]["xp"]) == (["ダン", "Eve"], 7)
    assert tower(guild=GUILD, party=()).table.characters == ["ダン", "Eve"]
    assert tower(guild=GUILD, party=[sheet("新人")], members="クロエ").table.characters == ["クロエ", "新人"]


def test_the_command_line_picks_from_the_roster(tower, home):
    tower(guild=GUILD)
    played = run("play", "tower", "--guild", GUILD, "--members", "ダン", "--members", "アリス", "--json")
    assert list(json.loads(played.stdout)["state"]["party"]) == ["ダン", "アリス"]


NINE = list("甲乙丙丁戊己庚辛壬")
FOUR = ["アリス", "ボリス", "クロエ", "ダン"]


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({"members": FOUR}, "roster.no_guild"),
        ({"guild": "Nobody", "members": FOUR}, "transfer.no_guild"),
        ({"guild": "Away", "members": FOUR}, "roster.out"),
        ({"guild": GUILD, "members": ["アリス", "誰"]}, "roster.unknown"),
        ({"guild": GUILD, "members": FOUR + NINE}, "roster.too_many"),
        ({"guild": GUILD, "members": NINE, "party": [PARTIES / "tower.csv"]}, "roster.no_room"),
        ({"guild": GUILD, "members": [1]}, "guilds.not_names"),
    ],
)
def test_a_pick_that_cannot_be_makes_no_table(tower, options, key):
    table, _, _ = tower(guild=GUILD), tower(guild=GUILD, party=[sheet(*NINE)]), tower(guild="Away").do(QUIET)
    assert refused(lambda: PlayedTable(table.database, "tower", **options)) == key
    assert len(listed(table).tables) == 3
