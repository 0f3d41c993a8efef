"""Packs that are added to a running table: who sees what, undo, saving, and what is refused."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from listed_monsters import monster
from msgspec import Raw
from programs import run
from tables import GAMES, PlayedTable, player

from tansaku._engine.codec import encode
from tansaku._formats.files.text_files import Upload
from tansaku._store.database import MemoryDatabase
from tansaku._store.saves import Saves
from tansaku._tables.added_packs import add_packs, read_over
from tansaku._tables.packs import starter
from tansaku._tables.transfer_writing import table_file
from tansaku._tables.transfers import take_in
from tansaku._wording import Refusal, Stale

BEE = '[enemies.bee]\nlike = "dusk_moth"\nname = "大蜂"\n[strata.1]\nenemies = ["...", "bee"]'
HONEY = '[items.honey]\nname = "はちみつ"\nvalue = 40\nstock = 1'
DRAKE = json.dumps([monster()])


def read(played, text):
    return read_over(played.table.game, played.table.content, [Upload("黒幕.txt", text.encode())])


def add(played, text):
    add_packs(played.table, read(played, text))
    return played


def refusal(played, text):
    before = played.table.journal.version()
    with pytest.raises(Refusal) as raised:
        add(played, text)
    assert played.table.journal.version() == before
    return played.voice()(raised.value.reason)


@pytest.mark.parametrize(
    ("game", "text", "name", "line"),
    [
        ("tower", f"{BEE}\n{HONEY}", "大蜂", "buy はちみつ"),
        ("rounds", DRAKE, "Marsh Drake", "spawn marsh-drake"),
    ],
    ids=["tower", "rounds"],
)
def test_it_is_played_elsewhere_at_once_and_kept_from_players(start_table, game, text, name, line):
    played = start_table(game, "卓")
    elsewhere = played.reopened()
    guest = elsewhere.client(player(played.table.characters[0]))
    guest.updates()
    elsewhere.refusal(line)
    add(played, text)
    update = guest.updates()
    assert [entry.text for entry in update.log] == ["GMが卓にパックを追加した。"]
    assert name in played.log()
    assert "黒幕.txt" in played.log()
    elsewhere.do(f"{line}; undo; undo")
    assert "黒幕" not in played.log(guest.seat) + encode(update).decode()
    assert name not in played.log(guest.seat)
    played.refusal(line)
    played.do(f"redo; {line}")


def test_undo_takes_back_each_pack_and_another_may_take_its_place(tower):
    played = tower(name="卓")
    elsewhere = played.reopened()
    add(add(played, HONEY).do("set gold 500; buy はちみつ"), BEE)
    assert {"honey"} <= elsewhere.table.content.items.keys()
    assert "bee" not in played.do("undo").table.content.enemies
    assert elsewhere.table.content.items["honey"].value == 40
    assert played.do("undo; undo; undo").table.content == played.table.game.built_in_content()
    add(played, HONEY.replace("40", "70"))
    assert elsewhere.table.content.items["honey"].value == 70
    played.refusal("redo")


def test_only_its_own_line_holds_the_content(tower):
    played = add(tower(), BEE).do("set gold 1; set gold 2")
    sizes = [len(position.content) for _, position in played.table.journal.positions_backwards()]
    assert [size > 100 for size in sizes] == [False, False, True, False]


def test_it_goes_with_an_exported_table_undone_or_not(tower):
    played = add(add(tower(name="卓", guild="灯"), HONEY).do("set gold 500"), BEE).do("undo")
    file = table_file(played.table)
    with closing(MemoryDatabase()) as database:
        take_in(Saves(database), Upload("卓.tansaku", file), None)
        arrived = PlayedTable(database, "tower", "卓")
        assert arrived.table.content == played.table.content
        assert "bee" in arrived.do("redo; buy はちみつ").table.content.enemies


def test_an_exported_table_is_refused_if_its_added_content_is_unsound(tower):
    played = add(tower(name="卓"), BEE).do("undo")
    number, position = next(played.table.journal.positions_backwards())
    position.content = Raw(bytes(position.content).replace(b'"bee":', b'"wasp":'))
    with played.database.transaction():
        played.table.journal.rewrite({number: played.table.journal.repacked(number, position)})
    with closing(MemoryDatabase()) as database, pytest.raises(Refusal, match="damaged"):
        take_in(Saves(database), Upload("卓.tansaku", table_file(played.table)), None)


def test_a_corrected_list_is_not_listed_twice_and_a_fight_goes_on(tower):
    listed = "名前,レベル,HP,階層\n岩蟹,2,{},1"
    played = add(tower(), listed.format(30)).do("rig event 3; next; enemy add 岩蟹 2; fight")
    while played.pending:
        played.do("auto")
    enemies = played.state["combat"]
    content = add(played, listed.format(90)).table.content
    assert content.strata[1].enemies.count("岩蟹") == 1
    assert content.enemies["岩蟹"].figures.hp == 90
    assert played.state["combat"] == enemies
    assert "変わるところがない" in refusal(played, listed.format(90))
    played.do("auto; auto")


def test_it_may_name_what_the_table_began_with(tower):
    played = tower(packs=[Upload("a", HONEY.encode())])
    assert add(played, "items.honey.value = 5").table.content.items["honey"].name == "はちみつ"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[items.salve]\nvaleu = 5", "黒幕.txt 2行目 items.salve.valeu"),
        ('[strata.1]\nboss = "nobody"', "2行目"),
        (DRAKE, "黒幕.txt"),
    ],
    ids=["key", "reference", "other game"],
)
def test_a_mistake_changes_nothing(tower, text, cause):
    assert cause in refusal(tower(), text)


def test_it_is_refused_while_a_prompt_waits(tower):
    played = tower("dice=typed").do("next")
    assert played.pending
    assert "回答待ち" in refusal(played, BEE)


def test_it_is_refused_if_another_came_while_it_was_read(tower):
    played = tower()
    first = read(played, BEE)
    add(played, HONEY)
    with pytest.raises(Stale):
        add_packs(played.table, first)


def test_it_is_refused_if_the_state_could_not_be_shown_with_it(tower):
    played = tower()
    game = played.table.game

    def panel(state, content, seat):
        return [content.strata[1].areas[1], *game.panel(state, content, seat)]

    played.table.game = replace(game, panel=panel)
    assert "続けられなく" in refusal(played, '[strata.1]\nareas = ["ひとつだけ"]')
    add(played, HONEY)


def test_the_command_line(tmp_path):
    (pack := tmp_path / "bee.toml").write_text(f"{BEE}\n{HONEY}", "utf-8")
    run("play", "tower", "--table", "卓")
    done = run("tables", "add-pack", "卓", pack)
    assert (done.returncode, "大蜂" in done.stdout) == (0, True)
    assert run("play", "tower", "--table", "卓", script="buy はちみつ").returncode == 0
    assert run("tables", "add-pack", "卓", tmp_path / "missing.toml").returncode == 2


@pytest.mark.parametrize("game", GAMES)
def test_the_starting_pack_gives_what_it_would_at_a_new_table_and_only_once(start_table, game):
    played = start_table(game, "卓")
    text = starter(played.table.game, "ja")
    fresh = start_table(game, "新しい卓", packs=[Upload("a", text.encode())])
    assert add(played, text).table.content == fresh.table.content
    assert "変わるところがない" in refusal(played, text)
