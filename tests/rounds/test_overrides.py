import pytest
from rounds.scripts import (
    ALICE,
    ALICE_FIRST,
    BORIS,
    MELEE,
    OGRE,
    hit,
    of,
)
from tables import player


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("hp", "40", 40),
        ("ac", "9", 9),
        ("stealth", "18", 18),
        ("cr", "1/4", "1/4"),
        ("attack", "+9", 9),
        ("damage", "3d4+1", "3d4+1"),
        ("damage_type", "fire", "fire"),
        ("save_dc", "15", 15),
        ("rider", "1d6", "1d6"),
        ("rider", "paralysis", "paralysis"),
        ("rider", "null", None),
        ("swarm", "10", 10),
        ("conditions", "prone poisoned", ["poisoned", "prone"]),
        ("held_by", BORIS, BORIS),
        ("presence", "gone", "gone"),
        ("discovered", ALICE, [ALICE]),
    ],
)
def test_r19_the_gm_sets_each_field_of_the_state(rounds, field, typed, value):
    table = rounds().do(f"rig wander 1; wander; reveal all; set e1 {field} {typed}")
    assert of(table, "e1", field) == value
    assert "[e1]" in table.log(language="en").splitlines()[-1]


def test_r19_a_lower_maximum_takes_the_hp_with_it(rounds):
    table = rounds().do(f"{OGRE}; set e1 max_hp 5; set p1 max_hp 4")
    assert (of(table, "e1", "hp", "max_hp"), of(table, ALICE, "hp", "max_hp")) == ((5, 5), (4, 4))


def test_r19_setting_0_hp_asks_nothing(rounds):
    table = rounds().do(f"{OGRE}; set e1 hp 0; set p1 hp 0")
    assert (of(table, "e1", "conditions"), of(table, ALICE, "conditions")) == (["dead"], ["unconscious"])


def test_r19_all_who_may_see_a_change_are_told(rounds):
    table = rounds().do(f"{OGRE}; reveal p1 e1; set e1 ac 77; set p1 ac 66; rig check 5; check p1 arcana")
    alice, boris = table.log(player(ALICE)), table.log(player(BORIS))
    assert ("77" in alice, "77" in boris, "66" in boris) == (True, False, True)
    assert table.rolls("check", "source", player(BORIS)) == ["rigged"]


@pytest.mark.parametrize("fields", ["reach 5 range 20/60", "range 20/60 reach 5"])
def test_r20_a_thrown_weapon_keeps_its_reach(rounds, fields):
    table = rounds().do(f"{MELEE}; power p1 斧 attack +5 damage 1d6 {fields}; {ALICE_FIRST}; attack e1 斧")
    assert len(table.rolls("attack", "faces")[0]) == 1


def test_r20_a_rewritten_weapon_keeps_its_place(rounds):
    table = rounds().do(f"{OGRE}; power e1 尾 attack +1 damage 1d4; power e1 attack attack +8 damage 1d12")
    assert of(table, "e1", "attack", "damage") == (8, "1d12")


def test_r20_damage_and_healing_by_hand_with_real_dice(rounds):
    table = rounds("dice=typed").do(
        f"{OGRE} resist fire; damage e1 2d6 fire; choose 4 4; heal e1 1d4 temp; choose 3"
    )
    assert of(table, "e1", "hp", "temp_hp") == (26, 3)


def test_r20_an_override_withdraws_a_prompt_that_no_longer_applies(rounds):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; move away e1 10; condition e1 paralysed")
    assert (table.pending, table.rolls("attack")) == (None, [])


def test_r20_a_reopened_table_keeps_its_log_budget_and_prompt(rounds, home):
    table = rounds().do(f"{MELEE}; set e1 hp 1; {ALICE_FIRST}; stance 🐉🗡️; {hit('e1')}")
    again = table.reopened()
    assert again.report() == table.report()
    assert (again.pending["id"], again.state["budget"]["action"], "🐉🗡️" in again.log()) == (
        "knockout",
        False,
        True,
    )
    again.close()
