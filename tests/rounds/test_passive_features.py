"""The smaller features, each tried on a character who has nothing else that bears on it (R31)."""

import pytest
from rounds.heroes import TARGET, begin, left, next_round
from rounds.looking import scene_of
from rounds.scripts import hit, of

from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.light import vision


def having(hero, feature, **cells):
    return hero("fighter", 1, features=feature, **cells)


@pytest.mark.parametrize(
    ("feature", "condition"),
    [
        ("Aura of Courage", "frightened"),
        ("Aura of Devotion", "charmed"),
        ("Nature's Ward", "poisoned"),
        ("Purity of Body", "poisoned"),
    ],
)
def test_immunities(hero, feature, condition):
    for features, suffered in ((feature, []), ("", [condition])):
        table = begin(having(hero, features)).do(f"power e1 呪い dc wis 30 condition {condition}")
        assert of(table.do("end; end; use 呪い Ada"), "Ada", "conditions") == suffered


def test_steel_will(hero):
    table = begin(having(hero, "Steel Will")).do("power e1 咆哮 dc wis 10 condition frightened; end; end")
    assert table.do("rig save 1 19; use 咆哮 Ada").rolls("save") == [22]


@pytest.mark.parametrize(("monster", "count"), [("spawn zombie", 2), (TARGET, 1)])
def test_purity_of_spirit(hero, monster, count):
    table = begin(having(hero, "Purity of Spirit"), monster).do("end; end; attack Ada")
    assert [len(faces) for faces in table.rolls("attack", "faces")] == [count]


def test_what_the_rules_read_off_a_character(hero):
    named = "Devil's Sight, Vanish, Land's Stride, Divine Health, Ki-Empowered Strikes"

    def read(features):
        ada = scene_of(having(hero, features, weapon="Punch")).creatures["Ada"]
        return [
            vision.darkvision(ada),
            figures.is_quick_at(ada, "sneak"),
            Facts(ada).forbid("hindered"),
            Facts(ada, None, ["disease"]).forbid("afflicted"),
            "magic" in tags_of(ada, ada.powers[0]),
        ]

    assert (read(named), read("")) == ([120, True, True, True, True], [0, False, False, False, False])


def test_supreme_sneak_needs_a_slow_turn(hero):
    table = having(hero, "Supreme Sneak").do(f"{TARGET}; reveal all; distance Ada e1 60; distance Ben e1 60")
    next_round(table).do("check Ada stealth; move away e1 20; check Ada stealth")
    assert [len(faces) for faces in table.rolls("check", "faces")] == [2, 1]


def test_remarkable_athlete_counts_once(hero):
    table = hero("fighter", 7, subclass="champion")
    for skill in ("str", "athletics", "int"):
        table.do(f"rig check 10; check Ada {skill}")
    assert table.rolls("check") == [15, 15, 13]


def test_diamond_soul(hero):
    table = hero("monk", 14).do("rig save 1; rig save 10; save Ada cha 18; choose diamond-soul")
    assert (table.rolls("save")[-1], left(table, "ki")) == (18, 13)


def test_cleansing_touch(hero):
    table = hero("paladin", 14, spells="Mage Armor").do("cast Ada mage-armor Ben")
    assert of(table, "Ben", "effects") == ["mage-armor"]
    assert of(table.do("use Ada cleansing-touch Ben"), "Ben", "effects") == []


def test_volley(hero):
    table = begin(having(hero, "Volley", weapon="Longbow"), TARGET, TARGET)
    table.do(
        "distance Ada e1 30; distance Ada e2 30; " + "rig attack 15; rig damage 2; " * 2 + "use volley e1 e2"
    )
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (95, 95)


def test_a_pact_blade_drinks_life_twice(hero):
    table = begin(
        hero("warlock", 12, features="Pact of the Blade, Thirsting Blade, Lifedrinker", weapon="Glaive")
    )
    table.do(f"{hit('e1')}; {hit('e1')}")
    assert (of(table, "e1", "hp"), table.rolls("attack")) == (80, [22, 22])


def test_one_with_shadows_ends_with_an_attack(hero):
    table = begin(having(hero, "One with Shadows")).do("use one-with-shadows")
    assert of(table, "Ada", "conditions") == ["invisible"]
    assert of(next_round(table).do("attack e1"), "Ada", "conditions") == []


def test_level_20_casters_recover(hero):
    table = hero("sorcerer", 20).do("set Ada uses sorcery-points 1; rest short")
    assert left(table, "sorcery-points") == 5
    table = hero("warlock", 20).do("set Ada slots 5 0; use Ada eldritch-master")
    assert of(table, "Ada", "slots") == {"5": 4}


def test_beast_spells(hero):
    table = hero("druid", 18, spells="Healing Word").do("damage Ben 9; use Ada wild-shape wolf; rig heal 1")
    assert of(table.do("cast Ada healing-word Ben"), "Ben", "hp") == 45
