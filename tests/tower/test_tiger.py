import pytest
from tower.scripts import QUIET, TIGER, dummies, enemy, hero, item_names, pool, times

BITE = "rig hit 2 3; rig evade 1 2; rig damage 1 2"
ARMED = f"give blood_fang; equip アリス 暴食の血牙; set アリス hp 20; {QUIET}"
BLOW = "rig hit 5 5; rig evade 1 2; rig damage 3 4; attack e1"


def test_t28_its_figures(tower):
    table = tower().do(f"set ボリス initiative 16; set クロエ initiative 15; {TIGER}")
    assert [enemy(table)[field] for field in ("name", "level", "hp", "mp")] == ["暴食の血虎", 15, 213, 73]
    assert table.state["combat"]["order"][:4] == ["アリス", "ボリス", "e1", "クロエ"]


@pytest.mark.parametrize(("kind", "left"), [("physical", 198), ("magic", 178)])
def test_t28_its_defences(tower, kind, left):
    table = tower().do(f"{TIGER}; set アリス damage 2D+40; set アリス damage_type {kind}; {BLOW}")
    assert (enemy(table)["hp"], table.rolls("evade")) == (left, [12])


def test_t28_two_attacks_each_on_all_chosen_and_each_with_the_fang(tower):
    table = tower().do(f"{TIGER}; set e1 hp 100; pass; {BITE}; rig evade 1 2; {BITE}")
    table.do(f"{times(3, 'rig fang 1 1 2')}; skill double_attack アリス ボリス / ボリス")
    assert (table.rolls("hit"), pool(table, "hp"), enemy(table)["hp"]) == ([20, 20], [23, 9, 45, 51], 112)


def test_t28_no_damage_no_fang(tower):
    table = tower().do(f"{TIGER}; set アリス pdef 43; pass; {BITE}; attack アリス")
    assert (hero(table)["hp"], table.rolls("fang")) == (60, [])


def test_t28_the_fang_follows_a_felling_blow_and_heals_to_the_maximum(tower):
    table = tower().do(
        f"{TIGER}; set e1 hp 210; set アリス hp 1; pass; {BITE}; rig fang 6 6 6; attack アリス"
    )
    assert (hero(table)["hp"], enemy(table)["hp"]) == (0, 213)


def test_t29_it_always_drops_the_fang(tower):
    table = tower().do(f"{TIGER}; win")
    assert (item_names(table), table.state["load"]) == (["暴食の血牙"], 1)


def test_t29_the_enchantment_adds_attack_and_agility(tower):
    table = tower().do(f"{ARMED}; rig check 3 3; check アリス agi 5; {dummies()}; {BLOW}; choose skip")
    assert (table.rolls("check"), enemy(table)["hp"]) == ([13], 100 - (7 + 23 - 8))


def test_t29_the_fang_bites_once_a_scene(tower):
    table = tower().do(f"{ARMED}; {dummies()}; {BLOW}; rig fang 2 3 4; choose fang")
    assert (enemy(table)["hp"], hero(table)["hp"]) == (69, 29)
    assert table.do(f"win; stay; {dummies()}; {BLOW}").pending is None
    assert table.do(f"win; {QUIET}; {dummies()}; {BLOW}").pending["options"] == ["fang", "skip"]


def test_t29_the_fang_needs_a_wound(tower):
    assert tower().do(f"{ARMED}; {dummies(figures='pdef 30')}; {BLOW}").pending is None
