import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from formats.reading import SAMPLES, one_hero
from formats.reading import refusal as tower_refusal
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tables import PARTIES

import tansaku
from tansaku._dice import Dice
from tansaku._games.rounds.abilities.written import WrittenCondition, written_of
from tansaku._games.rounds.formats.characters.columns import LAYOUT
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.rounds.rules.possessions import HitDice, Resource, sneak_attack
from tansaku._tables.games import catalogue_for
from tansaku._wording import LANGUAGES, Refusal, Text, Voice

PARTY = Path(tansaku.__file__).parent / "_games" / "rounds" / "content" / "sample_party"
JAPANESE = (PARTY / "ja.csv").read_text("utf-8")
CATALOGUE = catalogue_for("rounds")
SWORD = {"武器": "剣", "攻撃ロール": "+5", "ダメージ": "1d8+3", "ダメージ種別": "斬撃", "射程": "5"}


def english(message):
    return {language: Voice(CATALOGUE, language)(message) for language in LANGUAGES}["en"]


def read(*paths):
    party, warnings = read_rounds_party(paths)
    return party, [english(warning) for warning in warnings]


def refusal(*paths):
    with pytest.raises(Refusal) as caught:
        read_rounds_party(paths)
    return english(caught.value.reason)


def full(count, sides):
    return HitDice(sides=sides, left=count, most=count)


def figures_of(power):
    written = written_of(power)
    return written.name, written.attack, written.damage, written.damage_type


def test_a_plain_sheet():
    (alice, boris), warnings = read(SAMPLES / "rounds.csv")
    assert warnings == []
    assert (alice.id, alice.is_player, alice.ac, alice.hp, alice.initiative) == ("アリス", True, 14, 10, 3)
    assert (boris.hit_dice, boris.modifier("athletics"), boris.saves) == ([full(1, 10)], 5, {"con": 4})
    assert list(map(figures_of, alice.powers)) == [("レイピア", 5, Dice(1, 8, 3), "piercing")]


def test_what_is_missing_is_named(save):
    (hero,), (warning,) = read(save(one_hero(DEX="16")))
    assert (hero.ac, hero.initiative, hero.speed, hero.hit_dice, hero.powers) == (13, 3, 30, [full(5, 8)], [])
    assert "AC = 10 + DEX modifier, hit dice = D8, speed = 30" in warning
    assert "Stealth" not in warning


def test_a_weapon_with_only_a_name(save):
    (hero,), (warning,) = read(save(one_hero(STR="16", weapon="club")))
    assert list(map(figures_of, hero.powers)) == [("club", 6, Dice(1, 6, 3), "bludgeoning")]
    assert "attack roll = proficiency + STR" in warning


def test_a_weapon_with_no_name(save):
    (hero,), (warning,) = read(save(one_hero(damage="1d8")))
    assert hero.powers[0].name == Text("武器1", "weapon1")
    assert "weapon = weapon1" in warning


def test_the_sample_party_is_the_same_in_both_languages():
    def figures(language):
        party, warnings = read(PARTY / f"{language}.csv")
        assert warnings == []
        assert all(hero.stance for hero in party)
        for hero in party:
            powers = [msgspec.structs.replace(power, name="") for power in hero.powers]
            items = [item.count for item in hero.items]
            yield msgspec.structs.replace(hero, id="", stance=None, powers=powers, items=items)

    assert list(figures("ja")) == list(figures("en"))


def test_powers_share_slots_or_have_their_own_uses():
    (fighter, _, cleric, _), _ = read(PARTIES / "figures_only.csv")
    assert fighter.resources == {"Second Wind": Resource(left=1, most=1, back_on="short")}
    assert cleric.resources == {"1st-level slots": Resource(left=4, most=4)}
    assert [power.resource for power in cleric.powers] == [None, None, *["1st-level slots"] * 2]


@pytest.mark.parametrize(
    ("column", "cell", "field", "value"),
    [
        *[("ヒットダイス", cell, "hit_dice", [full(5, 10)]) for cell in ("1d10", "ｄ１０", "5D10", "10")],
        ("ヒットダイス", "3d6+2d12", "hit_dice", [full(3, 6), full(2, 12)]),
        ("ヒットダイス", "1d6/2d10", "hit_dice", [full(1, 6), full(4, 10)]),
        *[("speed (ft)", cell, "speed", 35) for cell in ("35", "35 ft.", "35フィート", "35ft./7sq.")],
        ("〈軽技〉", "1d20-1", "skills", {"acrobatics": -1}),
        ("Stealth (Dex)", "±0", "skills", {"stealth": 0}),
        ("Wisdom saving throw", "＋４", "saves", {"wis": 4}),
        ("受動〈知覚〉", "15", "passives", {"perception": 15}),
        ("passive Stealth", "10", "passives", {}),
        *[("隠密不利", cell, "noisy_armour", True) for cell in ("○", "TRUE", "あり")],
        *[("隠密不利", cell, "noisy_armour", False) for cell in ("×", "FALSE", "-")],
        ("攻撃回数", "2回", "attacks", 2),
        *[("急所攻撃", cell, "traits", (sneak_attack(Dice(3)),)) for cell in ("3d6", "3")],
        ("bonus action", "hide, dash", "quick", ["sneak", "dash"]),
        ("ボーナス行動", "巧妙なアクション", "quick", ["dash", "disengage", "sneak"]),
        ("抵抗", "［火］・毒", "resistances", ["fire", "poison"]),
        ("一時HP", "4", "temp_hp", 4),
    ],
)
def test_a_characters_cells(save, column, cell, field, value):
    (hero,), _ = read(save(one_hero(**SWORD, **{column: cell})))
    assert getattr(hero, field) == value
    assert hero.powers[0].weapon


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"射程": "10ft"}, {"reach": 10, "range": None}),
        ({"射程": "60"}, {"reach": 0, "range": (60, 60)}),
        ({"射程": "８０／３２０"}, {"reach": 0, "range": (80, 320)}),
        ({"射程": "5/20/60 ft"}, {"reach": 5, "range": (20, 60)}),
        ({"ダメージ": "2d6 fire", "ダメージ種別": ""}, {"damage": Dice(2), "damage_type": "fire"}),
        ({"種別": "呪文"}, {"weapon": False, "attack": 5}),
        (
            {"セーヴ": "DC 13 Dex save, half", "攻撃ロール": ""},
            {"weapon": False, "save": "dex", "dc": 13, "half_on_save": True},
        ),
        ({"セーヴ": "【耐久力】11", "種別": "武器"}, {"weapon": True, "save": "con", "half_on_save": False}),
        ({"状態": "麻痺 1分"}, {"condition": WrittenCondition(name="paralysed", seconds=60)}),
        (
            {"状態": "poisoned 3 rounds, save ends", "セーヴ": "con12"},
            {"condition": WrittenCondition(name="poisoned", rounds=3, save="con", dc=12)},
        ),
        ({"対象": "3体", "アクション": "ボーナス・アクション"}, {"targets": 3, "action": "bonus"}),
        (
            {"攻撃ロール": "", "ダメージ": "", "一時HP": "5", "射程": "自身"},
            {"weapon": False, "temp_hp": Dice(bonus=5), "self_only": True},
        ),
    ],
)
def test_a_powers_cells(save, cells, expected):
    (hero,), _ = read(save(one_hero(**SWORD | cells)))
    assert {field: getattr(written_of(hero.powers[0]), field) for field in expected} == expected


@pytest.mark.parametrize(
    ("cell", "rest"),
    [
        ("2/小休憩", "short"),
        ("小休憩ごとに2回", "short"),
        ("2 per day", "long"),
        ("1日2回", "long"),
        ("2", "long"),
    ],
)
def test_uses(save, cell, rest):
    (hero,), _ = read(save(one_hero(**SWORD, uses=cell)))
    assert hero.resources == {"剣": Resource(left=2, most=2, back_on=rest)}


@pytest.mark.parametrize(
    "sheet",
    [
        *[
            f"name,level,hp,weapon,damage\nAnn,1,9,axe,1d8\n{again},bow,1d6\nBob,1,9,,\n"
            for again in (",,", "ann,,", "Ann,1,9", "〃,,")
        ],
        "name,level,hp,weapon,damage\nAnn,1,9,axe,1d8\nBob,1,9,,\nAnn,,,bow,1d6\n",
        "name,level,hp,武器,ダメージ,武器２,ダメージ２\nAnn,1,9,axe,1d8,bow,1d6\nBob,1,9,,,,\n",
        "name,level,hp,weapon 1,weapon 1 damage,weapon 2,weapon 2 damage\nAnn,1,9,axe,1d8,bow,1d6\nBob,1,9\n",
    ],
)
def test_further_powers(save, sheet):
    (ann, bob), _ = read(save(sheet))
    assert [figures_of(power)[::2] for power in ann.powers] == [("axe", Dice(1, 8)), ("bow", Dice(1, 6))]
    assert bob.powers == []


@pytest.mark.parametrize(
    ("column", "cell", "said"),
    [
        ("spell", "Glimmer", '"Glimmer" has no damage'),
        ("immunities", "disease", "left out: disease"),
        ("healing", "1d8", "belongs to no weapon"),
    ],
)
def test_what_cannot_be_run_is_pointed_out(save, column, cell, said):
    (hero,), warnings = read(save(one_hero(**{column: cell})))
    assert hero.powers == []
    assert said in warnings[-1]


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        *[("name", name, "cannot be a name") for name in ("A", "ａａ", "e1")],
        ("level", "21", "from 1 to 20"),
        ("STR", "+3", "looks like a modifier"),
        *[("hit dice", cell, "not hit dice") for cell in ("d7", "5")],
        ("speed", "9m", "not a whole number"),
        *[("ダメージ", cell, "not dice") for cell in ("1d8+1d6", "-3", "1d8 love")],
        *[("射程", cell, "not a range") for cell in ("320/80", "1960/5/20", "0", "far")],
        *[("save", cell, "not a save") for cell in ("DEX", "13", "DEX 1.3", "STR DEX 13", "DEX 99")],
        *[("condition", cell, "not a condition") for cell in ("sleepy", "麻痺 1", "麻痺 0分")],
        ("condition", "prone, save ends", "needs an ability and a DC"),
        *[("uses", cell, "not a number of uses") for cell in ("short", "1/week", "0", "2/3")],
        ("resource", "slots", "nothing says how many"),
    ],
)
def test_a_bad_cell_is_named_with_its_row_and_column(save, column, cell, cause):
    said = refusal(save(one_hero(**SWORD | {column: cell})))
    assert f'party.csv, row 2, column "{column}"' in said
    assert cause in said


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",2,9,bow,,", 'column "name" has no value'),
        ("Ann,2,9,bow,,", "already the name"),
        (",,,AXE,,", "already has"),
        (",,,bow,3/long,ki", "differs from the uses"),
    ],
)
def test_a_row_that_contradicts_the_one_above(save, row, cause):
    assert cause in refusal(save(f"name,level,hp,weapon,uses,resource\nAnn,1,9,axe,2/long,Ki\n{row}\n"))


def test_each_game_refuses_the_others_sheet():
    for sheet in ("tower.csv", "english.csv"):
        assert "looks like an Arianrhod sheet" in refusal(SAMPLES / sheet)
    for sheet in ("ja.csv", "en.csv"):
        assert "looks like a D&D 5e sheet" in tower_refusal(PARTY / sheet)


def test_no_heading_names_two_columns():
    for column in (*LAYOUT.optional, *LAYOUT.continuing):
        assert {LAYOUT.column(spelling) for spelling in column.spellings} == {column}, english(column.label)


@pytest.mark.parametrize(("reader", "other"), [("rounds", "tower"), ("tower", "rounds")])
def test_reading_a_spreadsheet_imports_no_other_game_and_no_other_format(reader, other):
    code = (
        "import sys, tansaku._tables.games as games, tansaku._tables.opening as opening;"
        f"opening.prepare(games.find_game({reader!r}), opening.TableOptions());"
        f"print('tansaku._games.{other}' in sys.modules, 'tansaku._formats.game_formats' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "False"]


@settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(JAPANESE)), st.integers(0, 9), st.text(',"\n/d+-.0９(分') | st.text())
def test_any_edit_gives_a_party_or_a_message(save, start, length, typed):
    try:
        party, _ = read(save(JAPANESE[:start] + typed + JAPANESE[start + length :]))
    except Refusal as refused:
        assert "party.csv" in english(refused.reason)
    else:
        assert all(power.resource in (None, *hero.resources) for hero in party for power in hero.powers)
