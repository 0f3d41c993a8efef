"""Writing pieces and charts, and reading the pieces back."""

import io
import json
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from formats.piece_files import read as read_whole
from formats.piece_files import refusal
from msgspec.structs import replace
from tables import player

from tansaku._dice import Dice
from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._formats.files.text_files import Upload
from tansaku._formats.pieces.original_tables import OriginalTable, write_table
from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.tower.abilities import figures
from tansaku._wording import Catalogue, Refusal, Voice

PARTIES = Path(__file__).parent / "parties"


def pieces_and_charts(table, seat=GM, level=None):
    with table.client(seat).exports(level) as exports:
        return [one for one in exports.available if one.kind in ("character", "enemy", "chart")]


def written(table, subject, form="ccfolia", language="ja", kind=None, **options):
    listed = pieces_and_charts(table, **options)
    found = next(o for o in listed if o.subject == subject and form in o.writers and kind in (None, o.kind))
    return found.writers[form](table.voice(GM, language))


def piece(table, subject, **options):
    data = json.loads(written(table, subject, **options))["data"]
    return data | {"values": {entry["label"]: entry["value"] for entry in data["status"] + data["params"]}}


def read(file, game="tower"):
    """The characters without the palettes that their pieces bring, and the warnings."""
    characters, warnings = read_whole(file, game)
    return [replace(one, palette=[]) if game == "tower" else one for one in characters], warnings


def party_of(table):
    party = table.table.now().state.party
    return list(party.values()) if table.game == "tower" else party


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("party", ["ja", "en", "awkward"])
@pytest.mark.parametrize("game", ["tower", "rounds"])
def test_a_piece_comes_back_as_the_same_character(start_table, game, party, language):
    table = (
        start_table(game, party=[PARTIES / f"awkward_{game}.csv"])
        if party == "awkward"
        else start_table(game, language=party)
    )
    heroes = party_of(table)
    for hero in heroes:
        for form in ("ccfolia", "udonarium"):
            back, warnings = read(written(table, hero.id, form, language), game)
            assert back == [hero]
            assert not warnings or (party, game) == ("awkward", "rounds")
    for form in ("udonarium", "csv"):
        assert read(written(table, "", form, language), game)[0] == heroes


def test_edits_made_in_the_room_come_back(start_table):
    clip = json.loads(written(start_table("rounds"), "セラ"))
    edits = {
        "HP": {"value": 3},
        "1レベル呪文スロット": {"value": 1, "max": 6},
        "ダメージ1": {"value": "2d6"},
    }
    for entry in clip["data"]["status"] + clip["data"]["params"]:
        entry |= edits.get(entry["label"], {})
    [hero], warnings = read(clip, "rounds")
    assert (hero.hp, hero.slots[0].most, written_of(hero.powers[0]).damage) == (3, 6, Dice(2))
    assert "come in full, whatever was spent: 1レベル呪文スロット" in warnings


@pytest.mark.parametrize("language", ["ja", "en"])
def test_gear_counts_on_the_piece_and_is_not_counted_twice(start_table, language):
    table = start_table("tower").do("give woodsman_axe; equip ガルド 森番の斧; set ガルド xp 30")
    hero = party_of(table)[0]
    damage = figures.damage(table.table.content, hero)
    assert int(piece(table, "ガルド")["values"]["攻撃力"]) == damage.bonus > hero.damage.bonus
    assert read(written(table, "ガルド", language=language)) == ([hero], "")


def test_a_skill_that_this_table_lacks_is_written_by_its_id(start_table):
    pack = Upload("pack.toml", b'[skills.sting]\nname = "Sting"')
    start_table(
        "tower", packs=[pack], party=[Upload("a.csv", b"name,level,hp,skills\nAnn,1,9,Sting")], guild="G"
    )
    table = start_table("tower", "plain", guild="G")
    assert piece(table, "Ann")["values"]["スキル"] == "sting"
    assert written(table, "", "csv").rstrip().endswith(",sting")


def test_a_palette_has_the_rolls_of_play(start_table):
    priest = piece(start_table("rounds"), "セラ")["commands"].splitlines()
    for line in (
        "1D20+{攻撃ロール1} メイス：攻撃ロール",
        "1D6+{ダメージ1} メイス：クリティカル時のダメージ",
        "1D8+6 キュア・ウーンズ：回復",
        ":1レベル呪文スロット-1",
        "1D20+{判断力セーヴ} 判断力セーヴ",
        "1D20+{筋力修正} 筋力セーヴ",
    ):
        assert line in priest
    table = start_table("tower").do("enemy add moss_wolf 3 mob")
    assert "{命中ダイス}D6+{命中}>=? 二段突き：命中判定" in piece(table, "ミナ")["commands"]
    assert "C({命中ダイス}*3+{命中}) 命中判定" in piece(table, "e1")["commands"]


def test_names_stay_text(start_table):
    table = start_table("rounds", party=[PARTIES / "awkward_rounds.csv"])
    with zipfile.ZipFile(io.BytesIO(written(table, "", "udonarium"))) as archive:
        roots = [ElementTree.fromstring(archive.read(name)) for name in archive.namelist()]
    assert [root.findtext(".//data[@name='name']") for root in roots] == ["=1+1", "<b>a&b</b>", "{x}"]
    palette = roots[0].findtext("chat-palette")
    assert "1D20+{攻撃ロール1} (x)：攻撃ロール" in palette
    assert "{x}" not in palette


def test_enemies_in_play_and_from_the_bestiary(start_table):
    table = start_table("tower").do("enemy add moss_wolf 12")
    assert piece(table, "e1")["values"] == piece(table, "moss_wolf", level=12)["values"]
    assert [piece(table, kind)["values"]["レベル"] for kind in ("moss_wolf", "blood_tiger")] == ["5", "15"]
    assert piece(table, "e1")["secret"]
    assert "only enemies" in refusal(written(table, "", "udonarium", kind="enemy"))
    wanderer = piece(start_table("rounds"), "one.6-9.3")
    assert (wanderer["values"]["AC"], wanderer["values"]["セーヴ1"]) == ("14", "耐久力 12")
    assert "1D8 攻撃：ダメージ（毒）" in wanderer["commands"]


@pytest.mark.parametrize(("game", "line"), [("tower", "enemy add moss_wolf 3"), ("rounds", "wander")])
def test_players_get_the_party_and_nothing_else(start_table, game, line):
    table = start_table(game)

    def given(seat):
        listed = pieces_and_charts(table, seat)
        return [
            (o.kind, o.subject, [write(table.voice(seat)) for write in o.writers.values()]) for o in listed
        ]

    seats = [player(party_of(table)[0].id), LEADER, ONLOOKER]
    before = list(map(given, seats))
    table.do(line)
    assert list(map(given, seats)) == before
    assert {kind for listed in before for kind, _, _ in listed} == {"character"}


def test_charts_say_what_each_total_does(start_table):
    table = start_table("tower", floor=11)

    def lines(subject):
        return written(table, subject, "bcdice", "en").splitlines()

    assert {"Area count (stratum 3)", "2D6", "7:5 areas", "8:7 areas"} < set(lines("area_count"))
    assert lines("double")[0::7] == ["Double event (roll 2 times)", "6:nothing happens"]
    assert lines("spring_water")[1] == "1D1"
    assert lines("encounter")[4].endswith("\\na fight (mean level-2, number: 1D6)")
    assert lines("drops.plain")[1:3] == ["3D6", "3:No drop"]  # the thief adds a die
    assert set(table.table.content.charts) < {
        one.subject for one in pieces_and_charts(table) if one.kind == "chart"
    }
    assert written(start_table("rounds"), "one.2", "bcdice").splitlines()[-1].startswith("20:CR1、AC12、HP15")


def test_a_charts_text_cannot_break_its_lines():
    voice = Voice(Catalogue(), "en")
    table = OriginalTable(
        "key", "=1+1\n1D6", Dice(1, 2, 5), lambda total: [f"C:\\new\n{total}"] * (total - 6)
    )
    assert write_table(table, voice) == "=1+1 1D6\n1D2\n1:-\n2:C:＼new 7\n"
    with pytest.raises(Refusal, match="too_long"):
        write_table(table._replace(dice=Dice(200, 100)), voice)
