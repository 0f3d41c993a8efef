"""Conditions and named effects: what each does to a roll, and when it ends."""

import ast
from pathlib import Path

import pytest
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, MELEE, MONSTER_FIRST, finish_round, initiative, of
from tables import player

from tansaku._games import rounds as game
from tansaku._games.rounds.content.srd.conditions import conditions
from tansaku._games.rounds.content.terms import CONDITIONS


def leaning(table, roll_id):
    """1, 0 or −1, as the last such roll was made."""
    formula = table.rolls(roll_id, "formula")[-1]
    return ("KH" in formula) - ("KL" in formula)


def test_r26_the_content_has_all_fifteen():
    assert (len(CONDITIONS), set(conditions())) == (15, set(CONDITIONS))


def test_r26_no_rule_tests_for_a_condition_by_name():
    """Only the two that follow from HP and from a hold are named, and the wandering tables' paralysis."""
    named = {
        (path.name, node.value)
        for folder in ("rules", "policy")
        for path in (Path(game.__file__).parent / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in CONDITIONS
    }
    assert named == {
        ("creatures.py", "unconscious"),
        ("creatures.py", "grappled"),
        ("wandering.py", "paralysed"),
    }


@pytest.mark.parametrize(
    ("name", "its_attack", "attack_on_it"),
    [
        ("blinded", -1, 1),
        ("charmed", 0, 0),
        ("deafened", 0, 0),
        ("frightened", -1, 0),
        ("grappled", 0, 0),
        ("poisoned", -1, 0),
        ("prone", -1, 1),
        ("restrained", -1, 1),
        ("incapacitated", None, 0),
        ("paralysed", None, 1),
        ("petrified", None, 1),
        ("stunned", None, 1),
        ("unconscious", None, 1),
    ],
)
def test_r26_what_a_condition_does_to_attacks(rounds, name, its_attack, attack_on_it):
    table = rounds().do(f"{MELEE}; set e1 hp 99; condition e1 {name}; {ALICE_FIRST}; attack e1; end; end")
    assert leaning(table, "attack") == attack_on_it
    if its_attack is None:
        assert "cannot act" in table.refusal("attack p2")
    else:
        assert leaning(table.do("attack p2"), "attack") == its_attack


@pytest.mark.parametrize("name", CONDITIONS)
def test_r26_which_conditions_stop_movement(rounds, name):
    still = name in ("grappled", "paralysed", "petrified", "restrained", "stunned", "unconscious")
    assert of(rounds().do(f"condition p1 {name}"), ALICE, "speed") == (0 if still else 30)


def test_r26_the_stunned_fail_dexterity_saves_and_the_restrained_roll_twice(rounds):
    table = rounds().do("condition p1 stunned; condition p2 restrained; save all dex 10")
    assert (table.rolls("save", "who"), leaning(table, "save")) == ([BORIS], -1)


def test_r26_the_petrified_resist_all_damage_and_ignore_poison(rounds):
    assert of(rounds().do("condition p2 petrified; damage p2 7 fire; damage p2 9 poison"), BORIS, "hp") == 9


def test_r26_exhaustion_piles_up_and_a_long_rest_takes_off_one_level(rounds):
    table = rounds().do("condition p2 exhaustion; check p2 athletics")
    assert (leaning(table, "check"), of(table, BORIS, "speed", "max_hp")) == (-1, (30, 12))
    assert of(table.do("condition p2 exhaustion;" * 3), BORIS, "speed", "max_hp", "hp") == (15, 6, 6)
    assert of(table.do("rest long"), BORIS, "speed", "max_hp", "hp") == (15, 12, 12)
    assert of(table.do("condition p2 exhaustion;" * 3), BORIS, "conditions") == ["dead"]


def test_r26_poisoned_for_a_round_by_the_last_to_act_spoils_the_victims_next_attack(rounds):
    table = rounds().do(f"{MELEE}; set e1 hp 99; set e1 condition poisoned 1 rounds; {ALICE_FIRST}; end; end")
    table.do(f"rig attack 19; rig damage 1; attack p1; end; {ALICE_FIRST}; attack e1")
    assert (leaning(table, "attack"), of(table, ALICE, "conditions")) == (-1, ["poisoned"])
    assert of(table.do("end"), ALICE, "conditions") == []


def test_r26_rounds_given_between_rounds_run_to_the_same_point(rounds):
    table = rounds().do(f"{MELEE}; condition p1 poisoned 1 rounds; {ALICE_FIRST}; end; end")
    assert (of(table, ALICE, "conditions"), of(table.do("end"), ALICE, "conditions")) == (["poisoned"], [])


def test_r26_what_waits_for_a_turn_that_never_comes_still_ends(rounds):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; effect p2 Mark 1 rounds; set p2 presence fled")
    assert of(finish_round(table), BORIS, "effects") == []


def test_r26_the_gms_effect_has_modifiers_and_an_end(rounds):
    table = rounds().do(f"{MELEE}; set e1 hp 99; {MONSTER_FIRST}")
    table.do(
        "effect p1 加護 ac +2 speed half attack +1d4 damage +1d6 fire save dex adv"
        " taken cold resistance until end"
    )
    assert of(table, ALICE, "ac", "speed", "effects") == (16, 15, ["加護"])
    table.do(
        "end; rig attack 4; rig bonus 3; rig damage 2; rig extra 6; attack e1; damage p1 5 cold; save p1 dex"
    )
    assert (table.rolls("attack"), of(table, "e1", "hp"), of(table, ALICE, "hp")) == ([12], 88, 8)
    assert (leaning(table, "save"), leaning(table.do("save p1 con"), "save")) == (1, 0)
    assert of(table.do("end"), ALICE, "ac", "speed", "effects") == (14, 30, [])


def test_r26_the_gms_effect_in_japanese_with_a_condition_and_a_new_save(rounds):
    table = rounds().do(f"{MELEE}; 効果 アリス 蔦 状態 拘束 ＡＣ －１ 再セーヴ 筋力 12; {ALICE_FIRST}")
    assert of(table, ALICE, "conditions", "ac") == (["restrained"], 13)
    assert "cannot move" in table.refusal("move away e1")
    assert of(table.do("rig save 20; end"), ALICE, "conditions", "effects") == ([], [])


def test_r26_an_effect_is_ended_by_name_and_what_it_cannot_do_is_refused(rounds):
    table = rounds().do("effect all Fog max_hp +5")
    assert (of(table, ALICE, "max_hp"), of(table.do("effect p1 off fog"), ALICE, "max_hp")) == (15, 10)
    assert "cannot be put on" in table.refusal("effect p1 Odd ac +1d4")
    assert "GM" in table.refusal("effect p1 Mine ac +5", player(ALICE))


def test_r26_an_effect_named_like_a_condition_is_not_that_condition(rounds):
    assert of(rounds().do("effect p1 stunned ac +1"), ALICE, "conditions", "ac") == ([], 15)


def test_r26_a_player_adds_a_die_to_their_next_roll_only(rounds):
    table = rounds().do("bonus 1d6", player(ALICE))
    assert of(table, ALICE, "stealth") == 15
    table.do("rig check 10; rig bonus 4; rig check 10; check p1 perception; check p1 perception")
    assert (table.rolls("check"), table.rolls("bonus")) == ([17, 13], [4])
    assert "アリス" in table.refusal("bonus p1 1d6", player(BORIS))


def test_r26_a_die_for_one_kind_of_roll_waits_for_it(rounds):
    table = rounds().do(
        f"{MELEE}; bonus p1 1d6 damage; {ALICE_FIRST}; rig attack 15; rig damage 1; rig extra 5"
    )
    assert of(table.do("attack e1"), "e1", "hp") == 21
    assert (of(table, ALICE, "effects"), table.rolls("bonus")) == ([], [])


def test_r26_the_odds_count_an_added_die(rounds):
    table = rounds().do(f"{MELEE}; set e1 ac 16; {ALICE_FIRST}")
    before = table.table.now().odds(player(ALICE))[0].chance
    assert (before, table.do("bonus 1d4").table.now().odds(player(ALICE))[0].chance) == (0.5, 0.625)


def test_r31_the_stable_have_one_hp_after_1d4_hours(rounds):
    table = rounds().do("damage p1 10; rest short; rig recovery 2; rest short")
    assert (of(table, ALICE, "hp", "stable"), of(table.do("rest short"), ALICE, "hp")) == ((0, True), 1)


def test_r31_four_hours_of_rounds_bring_the_stable_round(rounds):
    table = rounds().do("damage p1 10; rest short; rig recovery 4;" + "round; end;" * 23)
    assert (of(table, ALICE, "hp"), of(table.do("round; end"), ALICE, "hp")) == (0, 1)


def test_r33_a_grapple_ends_when_the_two_are_parted(rounds):
    table = rounds().do(f"{MELEE}; {initiative(20, 10, 5)}; rig attack 15; capture e1")
    assert (of(table, "e1", "held_by"), of(table.do("distance p1 e1 15"), "e1", "held_by")) == (ALICE, None)


def test_r26_anothers_shorter_condition_does_not_cut_a_longer_one_short(rounds):
    table = rounds().do(
        f"{MELEE}; set e1 condition poisoned 1 rounds; condition p1 poisoned 8 hours; {MONSTER_FIRST}"
    )
    finish_round(table.do("rig attack 19; rig damage 1; attack p1"))
    assert of(table, ALICE, "conditions") == ["poisoned"]


def test_r26_exhaustion_comes_off_a_level_at_a_time(rounds):
    table = rounds().do("condition p1 exhaustion; condition p1 exhaustion 1 minutes; round; end; end")
    assert of(table, ALICE, "speed") == 15
    assert of(table.do("condition p1 off exhaustion"), ALICE, "speed", "conditions") == (30, ["exhaustion"])


def test_r26_dice_added_to_two_kinds_of_roll_are_both_rolled(rounds):
    table = rounds().do(
        f"{MELEE}; bonus p1 1d4 attack; bonus p1 2d6 damage; {ALICE_FIRST}; rig attack 15; attack e1"
    )
    assert (len(table.rolls("bonus")), len(table.rolls("extra"))) == (1, 1)


def test_r9_turning_invisible_again_loses_those_who_had_found_one(rounds):
    table = rounds().do(f"{MELEE}; condition p1 invisible; {ALICE_FIRST}; rig attack 1 1; attack e1")
    assert (of(table, "e1", "discovered"), of(table.do("condition p1 invisible"), "e1", "discovered")) == (
        [ALICE, BORIS],
        [BORIS],
    )


def test_r26_a_monster_may_come_while_a_repeated_save_waits_for_real_dice(rounds):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; condition p1 poisoned save con 12; rule dice=typed; end")
    assert of(table.do("spawn goblin; choose 15"), ALICE, "conditions") == []
