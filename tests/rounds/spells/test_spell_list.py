"""The `spells` question, and the counts that the manual gives."""

import re
from collections import Counter

import pytest
from manual import read
from rounds.looking import said
from rounds.spells.duel import duel
from tables import player

from tansaku._games.rounds.content.srd.coverage import COVERAGES, coverage
from tansaku._games.rounds.content.srd.spells import spells


def test_the_whole_list_names_every_spell_under_how_it_is_run(rounds):
    lines = said(rounds(), "spells", player("アリス")).splitlines()
    rows = {"full": "run", "part": "partly run", "narrated": "narrated"}
    for spell in spells().values():
        assert any(line.strip().startswith(rows[coverage(spell)]) and spell.name.en in line for line in lines)
    assert any(line.startswith("319 in all") for line in lines)


@pytest.mark.parametrize(
    ("words", "wanted", "unwanted"),
    [
        ("wizard 3", "Fireball", "Revivify"),
        ("３レベル　クレリック", "Revivify", "Fireball"),
        ("level 3 narrated", "Tongues", "Fireball"),
        ("partly run lv3", "Magic Circle", "Fireball"),
        ("cantrip 力術", "Fire Bolt", "Mage Hand"),
        ("ritual 3", "Tiny Hut", "Tongues"),
        ("ｳｫｰﾙ･ｵﾌﾞ", "Wall of Fire", "Wind Wall"),
        ("power word", "Power Word Kill", "Healing Word"),
    ],
)
def test_words_narrow_the_list(rounds, words, wanted, unwanted):
    reply = said(rounds(), f"spells {words}")
    assert wanted in reply and unwanted not in reply


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        (
            "ファイヤーボール",
            ["8d6 fire", "Dexterity save", "150", "with a level 4 slot, 9d6 fire", "Delayed Blast"],
        ),
        ("Bigby's Hand", ["spell attack", "4d8 force", "concentration", "partly run", "pushing"]),
        ("fire bolt", ["1d10 fire", "from character level 5, 2d10 fire"]),
        ("cure wounds", ["1d8", "plus your casting modifier", "Cleric"]),
        ("divination", ["ritual", "narrated", "omen"]),
    ],
)
def test_a_whole_name_shows_the_card_with_no_made_up_dc(rounds, name, parts):
    reply = said(rounds(), f"spells {name}")
    assert [part for part in parts if part not in reply] == []
    assert "DC" not in reply and "+0" not in reply


@pytest.mark.slow
def test_every_card_is_worded_in_japanese_with_none_of_our_ids(rounds):
    table = rounds()
    for key, spell in spells().items():
        reply = said(table, f"呪文一覧 {key}", language="ja")
        assert spell.text.ja in reply
        assert not re.findall("[a-z]{3,}", reply), reply


def test_a_creatures_own_spells_have_its_numbers(rounds):
    table = duel(rounds, "fireball mage-hand")
    reply = said(table, "spells Mage", player("Pal"))
    assert "Fireball" in reply and "2 in all" in reply
    assert "15" in said(table, "spells Mage fireball").replace("150", "")
    assert "Conjuration" in said(table, "spells mage hand").title()


def test_a_monsters_spells_are_the_gms_to_know(rounds):
    table = duel(rounds, "fireball", "learn e1 fly")
    assert "Fly" in said(table, "spells e1")
    assert table.refusal("spells A", player("Pal")) == table.refusal("spells B", player("Pal"))


def test_a_word_that_fits_nothing_says_so(rounds):
    table = rounds()
    assert {said(table, f"spells {words}").strip() for words in ("zzz", "・", "10", "paladin 9")} == {
        "No spell fits that."
    }


def test_the_manual_gives_the_real_counts():
    def row(title, levels):
        counts = Counter(coverage(one) for one in spells().values() if one.level in levels)
        return f"| {title} | {' | '.join(str(counts[one]) for one in COVERAGES)} | {counts.total()} |"

    rows = [row("Cantrips", [0]), *(row(level, [level]) for level in range(1, 10)), row("All", range(10))]
    assert "\n".join(rows) in read("docs/spells.md")
