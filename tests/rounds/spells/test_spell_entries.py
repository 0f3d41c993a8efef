"""The list of spells as a whole: its names, its figures, and the script that takes those from the SRD."""

import json
import sys
from pathlib import Path

import pytest
from rounds.scripts import of
from rounds.spells.duel import duel

from tansaku._games.rounds.content.srd.files import figures, written
from tansaku._games.rounds.content.srd.spells import spell_named, spells
from tansaku._wording import spellings


def test_every_spell_has_one_entry_with_a_name_and_a_line_in_both_languages():
    assert written("spell_list/*.toml").keys() == figures("spells").keys()
    for level in range(10):
        assert {spells()[key].level for key in written(f"spell_list/level_{level}.toml")} == {level}
    for spell in spells().values():
        assert not spell.name.ja.isascii() and spell.name.en.isascii(), spell.id
        assert not spell.text.ja.isascii() and spell.text.en, spell.id


def test_no_name_belongs_to_two_spells():
    for key, spell in spells().items():
        assert {spell_named(name).id for name in (key, *spellings(spell.name), *spell.also)} == {key}


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("ファイアボルト", "fire-bolt"),
        ("ﾌｧｲﾔｰ･ﾎﾞﾙﾄ", "fire-bolt"),
        ("レイ・オブ・フロスト", "ray-of-frost"),
        ("インビジビリティ", "invisibility"),
        ("ＭＡＧＩＣ　ＭＩＳＳＩＬＥ", "magic-missile"),
        ("Melf’s Acid Arrow", "acid-arrow"),
        ("Blindness / Deafness", "blindness-deafness"),
    ],
)
def test_a_spell_is_found_as_players_spell_it(typed, key):
    assert spell_named(typed).id == key


def test_a_spell_is_learnt_and_cast_by_a_variant_of_its_name(rounds):
    table = duel(rounds, "シールドオブフェイス").do("cast シールド・オブ・フェイス Pal")
    assert of(table, "Pal", "ac") == 17


def test_a_narrated_spell_keeps_its_slot_its_time_and_its_concentration(rounds):
    table = duel(rounds, "spider-climb detect-magic", on_map=True).do("cast spider-climb Pal")
    assert (of(table, "Pal", "effects"), of(table, "Mage", "concentrating")) == (
        ["spider-climb"],
        "spider-climb",
    )
    assert (of(table, "Mage", "slots")["2"], table.state["budget"]["action"]) == (1, False)
    assert spells()["spider-climb"].text.ja in table.log()


@pytest.fixture
def take_figures(tmp_path, monkeypatch):
    """Gives the figures that the script takes from a made-up spell of level 2."""
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[3]), *sys.path])
    from tools.srd.spells import figures as taken

    def take(**changed):
        spell = {"index": "zap", "name": "Zap", "desc": ["A sentence."], "level": 2, "components": ["V"]}
        spell |= {"school": {"index": "evocation"}, "classes": [], "ritual": False, "concentration": False}
        spell |= {"casting_time": "1 action", "range": "Touch", "duration": "Instantaneous"}
        (tmp_path / "5e-SRD-Spells.json").write_text(json.dumps([spell | changed]), "utf-8")
        return taken(tmp_path)["zap"]

    return take


@pytest.mark.parametrize(
    ("by_slot", "formulas"),
    [
        (["3d6", "3d6", "3d6"], ["3d6"]),
        (["3d6", "5d6", "7d6"], ["(3+up*2)d6"]),
        (["1d8 + MOD", "1d8 + MOD", "2d8 + MOD"], ["(1+up/2)d8+mod"]),
        (["2d8 + 4d6", "3d8 + 4d6"], ["(2+up)d8", "4d6"]),
        (["1d4 + 4", "1d4 + 9"], ["1d4+4+up*5"]),
    ],
)
def test_the_script_finds_how_damage_grows(take_figures, by_slot, formulas):
    assert take_figures(damage={"damage_at_slot_level": dict(enumerate(by_slot, 2))})["amounts"] == formulas


def test_the_script_refuses_growth_that_it_cannot_write(take_figures):
    with pytest.raises(ValueError, match="no formula"):
        take_figures(damage={"damage_at_slot_level": {2: "1d6", 3: "2d6", 4: "7d6"}})


def test_the_script_takes_measures_and_no_sentence(take_figures):
    taken = take_figures(casting_time="1 hour", range="1 mile", duration="Up to 10 minutes")
    assert (taken["minutes"], taken["range"], taken["seconds"]) == (60, [5280, 5280], 600)
    assert "sentence" not in json.dumps(taken)
