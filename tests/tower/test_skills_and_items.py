import pytest
from tower.scripts import QUIET, dummies, enemy, hero, item_names, times

SAMPLE = ("ガルド", "ミナ", "ルチア", "セト")
BLOW = "rig hit 5 5; rig evade 1 2"


@pytest.fixture
def skilled(tower):
    """The sample party's skills on plain figures, with one character first in the order."""

    def open_one(first):
        table = tower(party=())
        figures = (
            "level 5",
            "max_hp 80",
            "hp 50",
            "mp 20",
            "hit 2D+5",
            "damage 2D+20",
            "evade 2D+1",
            "pdef 5",
        )
        for name in SAMPLE:
            table.do("; ".join(f"set {name} {figure}" for figure in (*figures, "initiative 5")))
        return table.do(f"set {first} initiative 30; {QUIET}")

    return open_one


def test_t19_a_skill_costs_mp_and_adds_its_damage(skilled):
    table = skilled("ガルド").do(f"{dummies()}; {BLOW}; rig damage 1 2 3 4; skill mighty_blow e1")
    assert (enemy(table)["hp"], hero(table, "ガルド")["mp"]) == (100 - (10 + 20 + 5 - 8), 16)


def test_t19_a_skill_needs_its_mp_and_its_timing(skilled):
    table = skilled("ガルド").do(f"{dummies()}; set ガルド mp 3")
    assert "costs 4 MP" in table.refusal("skill mighty_blow e1")
    assert "timing" in table.refusal("skill step_in")


def test_t19_an_area_attack_rolls_once_and_each_evades(skilled):
    table = skilled("ガルド").do(f"{dummies(count=3)}; {BLOW}; rig evade 6 5; rig evade 2 2; rig damage 4 4")
    table.do("skill sweep")
    assert [enemy(table, key)["hp"] for key in ("e1", "e2", "e3")] == [80, 100, 80]
    assert len(table.rolls("hit")) == len(table.rolls("damage")) == 1


def test_t19_a_second_attack_leaves_a_fallen_target(skilled):
    table = skilled("ミナ").do(f"{dummies(count=2)}; set e1 hp 1; {times(2, BLOW + '; rig damage 4 4')}")
    assert [enemy(table.do("skill double_thrust e1"))["hp"], enemy(table, "e2")["hp"]] == [0, 80]


def test_t19_a_minor_skill_keeps_the_turn_and_is_spent_for_the_scene(skilled):
    table = skilled("セト").do(f"{dummies()}; skill rousing_verse; {BLOW}; rig damage 4 4; attack e1")
    assert enemy(table)["hp"] == 77
    assert "no uses left in this scene" in table.do("win; stay").refusal("skill rousing_verse")
    assert hero(table.do(f"{QUIET}; skill rousing_verse"), "セト")["mp"] == 8


def test_t19_an_ally_covers_and_another_guards(skilled):
    table = skilled("ミナ").do(f"{dummies(figures='initiative 50')}; {BLOW}; rig damage 4 4; attack ルチア")
    assert table.pending["who"] == ["ガルド"]
    table.do("choose step_in; rig guard 2 3; choose shield_of_light")
    assert (hero(table, "ルチア")["hp"], hero(table, "ガルド")["hp"]) == (50, 50 - (28 - 5 - 10))
    assert (hero(table, "ガルド")["mp"], hero(table, "セト")["mp"]) == (18, 17)


def test_t19_reactions_can_be_skipped(skilled):
    table = skilled("ミナ").do(f"{dummies(figures='initiative 50')}; {BLOW}; rig damage 4 4; attack ルチア")
    assert hero(table.do("choose skip; choose skip"), "ルチア")["hp"] == 27


def test_t8_healing_outside_a_fight_takes_the_main_process(skilled):
    table = skilled("セト").do("rig heal 1 2 3; skill healing_prayer ミナ")
    assert hero(table, "ミナ")["hp"] == 50 + 6 + 15
    assert "main process" in table.refusal("skill healing_prayer ミナ")


def test_t19_a_passive_skill_adds_a_drop_die(skilled):
    assert skilled("ミナ").do(f"{dummies(10)}; rig drop 4 4 5; win").state["items"][-1]["value"] == 1300


def test_t19_a_minor_item_is_used_up_and_keeps_the_turn(tower):
    table = tower().do(f"give salve 2; set アリス hp 10; {dummies()}; rig heal 2 3 4; use 傷薬")
    assert (hero(table)["hp"], item_names(table), table.state["combat"]["turn"]) == (19, ["傷薬"], "アリス")
    assert "spent" in table.refusal("use 傷薬")


def test_t19_gear_counts_while_it_is_worn(tower):
    check = "rig check 3 3; check ダン luk 5"
    table = tower().do(
        f"give clover_charm; equip ダン 四つ葉の護符; {check}; unequip ダン 四つ葉の護符; {check}"
    )
    assert (table.rolls("check"), item_names(table)) == ([11, 10], ["四つ葉の護符"])


def test_t26_too_heavy_a_load_is_kept_until_discarded(tower):
    table = tower().do(f"give 石像 3 50 200; {QUIET}")
    assert table.state["items"] == [{"name": "石像", "value": 50, "weight": 200}] * 3
    assert table.do("discard 石像 2").state["load"] == 200
