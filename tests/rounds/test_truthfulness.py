"""What is logged and shown agrees with the state."""

import pytest
from rounds.looking import board, card
from rounds.scripts import ALICE, ALICE_FIRST, MELEE, OGRE, finish_round, hit, initiative, of
from tables import player


def last_line(table, language="en"):
    return table.log(language=language).splitlines()[-1]


def test_unconsciousness_does_not_end_at_0_hp(rounds):
    table = rounds().do("damage p1 10; condition p1 off unconscious")
    assert "unconscious" in of(table, ALICE, "conditions")
    assert "stays unconscious" in last_line(table)


def test_a_sleep_that_runs_out_at_0_hp_is_not_said_to_end(rounds):
    table = rounds().do(
        f"condition p1 unconscious 1 rounds; damage p1 10; rig death 10; {initiative(20, 10)}"
    )
    log = finish_round(table).log(language="en")
    assert ("stays unconscious" in log, "no longer" in log) == (True, False)


def test_healing_does_not_wake_one_who_also_sleeps(rounds):
    table = rounds().do("condition p1 unconscious; damage p1 10; heal p1 3")
    assert "comes round" not in table.log(language="en")
    assert "comes round" in last_line(rounds().do("damage p1 10; heal p1 3"))


@pytest.mark.parametrize("condition", ["poisoned", "grappled"])
def test_a_condition_that_was_not_there_is_not_said_to_end(rounds, condition):
    assert f"was not {condition}" in last_line(rounds().do(f"condition p1 off {condition}"))


def test_a_hold_that_is_ended_by_hand_is_said_to_end(rounds):
    table = rounds().do(f"{MELEE}; set p1 held_by e1; condition p1 off grappled")
    assert (of(table, ALICE, "held_by"), "no longer grappled" in last_line(table)) == (None, True)


def test_setting_the_conditions_lists_those_that_remain(rounds):
    assert last_line(rounds().do("damage p1 10; set p1 conditions none")).endswith("→ unconscious")


def test_a_monster_makes_no_death_saves_at_the_knockout_prompt(rounds):
    table = rounds().do(f"{MELEE}; set e1 hp 1; {ALICE_FIRST}; {hit('e1')}")
    assert (table.pending["id"], card(table, "e1")["conditions"]) == ("knockout", ["unconscious"])
    assert card(table, "e1")["notes"] == []


def test_the_fallen_neither_dodge_nor_hold_a_stance(rounds):
    table = rounds().do(f"{initiative(20, 10)}; stance shield high; dodge")
    assert (card(table, ALICE)["notes"], card(table, ALICE)["stance"]) == (["dodging"], "shield high")
    dead = card(table.do("heal p1 5 temp; set p1 hp 0; set p1 death_failures 2; damage p1 99"), ALICE)
    assert (dead["notes"], dead["stance"], dead["stealth"]) == (["dead"], None, None)


@pytest.mark.parametrize(
    ("line", "left"), [("condition p1 paralysed", (False, False, 0)), ("set p1 held_by e1", (True, True, 0))]
)
def test_the_budget_holds_only_what_can_be_spent(rounds, line, left):
    turn = board(rounds().do(f"{MELEE}; {ALICE_FIRST}; {line}"), player(ALICE))["turn"]
    assert (turn["action"], turn["reaction"], turn["feet"]) == left


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("damage_type fire", "斬撃 → 火"),
        ("resist fire cold", "- → 火、冷気"),
        ("rider paralysis", "- → 麻痺"),
        ("range 80/320", "- → 80/320"),
    ],
)
def test_a_changed_term_is_logged_by_its_name(rounds, setting, said):
    assert last_line(rounds().do(f"{OGRE}; set e1 {setting}"), "ja").endswith(said)
