"""Whose a portrait is: a table's and its guild's, through undo, deletion and export."""

from base64 import b64decode
from contextlib import closing

import pytest
from pictures import BLUE, GREEN, RED, colour_at, plain_picture
from saves import refused
from tables import PlayedTable

from tansaku._engine.seats import GM
from tansaku._formats.files.text_files import Upload
from tansaku._formats.portrait_pictures import make_portrait
from tansaku._store.database import MemoryDatabase
from tansaku._store.saves import Saves
from tansaku._tables import portraits
from tansaku._tables.guilds import delete_guild, rename_guild
from tansaku._tables.transfer_writing import guild_file, table_file
from tansaku._tables.transfers import take_in

GUILD = "Dawn Wings"


def paint(table, colour, name="アリス"):
    portraits.change(table.table, GM, name, colour and make_portrait(plain_picture(colour)))
    return table


def colours(table):
    urls = portraits.data_urls(table.table)
    return {name: colour_at(b64decode(url.partition(",")[2])) for name, url in urls.items()}


def count(table):
    return table.database.value("SELECT count(*) FROM portraits")


def test_the_version_changes_with_the_portraits_and_with_nothing_else(tower):
    table, other = tower(), tower()
    versions = [paint(table, colour).client().view().portraits for colour in (None, RED, GREEN)]
    assert (versions[0], len(set(versions))) == ("", 3)
    paint(other, BLUE)
    assert table.do("set gold 1; undo").client().view().portraits == versions[-1]
    assert (colours(table), paint(table, None).client().view().portraits) == ({"アリス": GREEN}, "")


def test_a_guilds_character_has_one_portrait_at_all_its_tables(tower):
    first, second, stranger = paint(tower(name="一", guild=GUILD), RED), tower(guild="dawnwings"), tower()
    assert (colours(second), colours(stranger)) == ({"アリス": RED}, {})
    paint(second, GREEN), paint(first, BLUE, "ダン")
    assert colours(first) == {"アリス": GREEN, "ダン": BLUE}
    Saves(first.database).delete("一")
    rename_guild(Saves(first.database), GUILD, "暁")
    assert colours(tower(guild="暁", party=(), members=["ダン"])) == {"ダン": BLUE}
    assert colours(paint(tower(guild="暁"), None)) == colours(second) == {"ダン": BLUE}


def test_a_party_that_registers_brings_its_portraits_and_keeps_them_on_undo(tower):
    table = paint(tower(), RED).do(f"guild {GUILD}")
    assert colours(tower(guild=GUILD)) == colours(table.do("undo")) == {"アリス": RED}


def test_an_undone_registration_leaves_no_portrait_to_a_later_guild_of_that_name(tower):
    first = paint(tower(), RED).do(f"guild {GUILD}; undo; redo")
    assert first.database.value("SELECT guild FROM portraits") == "dawnwings"
    first.do("undo")
    later = tower(guild=GUILD)
    assert colours(later) == {}
    paint(later, None)
    assert colours(first) == {"アリス": RED}


def test_a_deleted_guilds_tables_keep_a_copy_each_until_they_go(tower):
    first, second = paint(tower(name="一", guild=GUILD), RED), tower(name="二", guild=GUILD)
    saves = Saves(first.database)
    delete_guild(saves, GUILD)
    assert colours(first) == colours(second) == {"アリス": RED}
    assert (colours(paint(first, GREEN)), colours(second)) == ({"アリス": GREEN}, {"アリス": RED})
    assert colours(tower(guild=GUILD)) == {}
    saves.delete("一"), saves.delete("二")
    assert count(first) == 0


@pytest.mark.parametrize("whole_guild", [False, True])
def test_an_export_carries_them_and_never_mixes_with_a_guild_of_that_name(tower, whole_guild):
    paint(tower(guild=GUILD), RED), paint(tower(), BLUE, "ボリス")
    table = paint(tower(name="卓", guild=GUILD), GREEN, "ダン")
    data = guild_file(Saves(table.database), GUILD) if whole_guild else table_file(table.table)
    with closing(MemoryDatabase()) as there:
        own = PlayedTable(there, "tower", "先客", guild=GUILD)
        take_in(Saves(there), Upload("file", data), None)
        assert colours(PlayedTable(there, "tower", "卓")) == {"アリス": RED, "ダン": GREEN}
        assert (colours(own), count(own)) == ({}, 2)


def test_an_export_with_anything_else_for_a_portrait_is_refused(tower):
    table = paint(tower(), RED)
    table.database.sql.execute("UPDATE portraits SET picture = ?", [plain_picture()])
    file = Upload("file", table_file(table.table))
    assert refused(lambda: take_in(Saves(table.database), file, None)) == "transfer.damaged"
