import pytest
from rounds.scripts import (
    ALICE,
    ALICE_FIRST,
    BORIS,
    BORIS_FIRST,
    MELEE,
    MONSTER_FIRST,
    OGRE,
    finish_round,
    hit,
    initiative,
    of,
)

BOW = "power p1 弓 attack +5 damage 1d6 range 30/60"


@pytest.mark.parametrize(
    ("setting", "face", "hits"),
    [
        ("", 7, True),
        ("", 6, False),
        ("cover p1 e1 half", 8, False),
        ("cover p1 e1 half", 9, True),
        ("cover p1 e1 three-quarters", 11, False),
        ("cover p1 e1 three-quarters", 12, True),
        ("cover e1 p1 three-quarters", 7, True),
        ("set e1 ac 0", 1, False),
        ("set e1 ac 40", 20, True),
    ],
)
def test_r20_hitting(rounds, setting, face, hits):
    table = rounds().do(f"{MELEE}; {setting}; {ALICE_FIRST}; rig attack {face}; attack e1")
    assert table.rolls("attack", "success") == [hits]


def test_r20_a_d10_on_a_critical_hit_is_two_dice_and_one_modifier(rounds):
    table = rounds().do(f"{MELEE}; set p1 damage d10+3; {ALICE_FIRST}; {hit('e1', 20, '10 4')}")
    assert of(table, "e1", "hp") == 30 - 17


def test_r20_seven_damage_with_resistance_and_vulnerability_is_six(rounds):
    assert of(rounds().do(f"{OGRE} resist fire vulnerable fire; damage e1 7 fire"), "e1", "hp") == 24


@pytest.mark.parametrize(
    ("setting", "faces", "total"),
    [
        ("condition p1 poisoned", "4 14", 9),
        ("condition p1 prone", "4 14", 9),
        ("condition e1 prone", "4 14", 19),
        ("condition e1 prone; condition p1 poisoned", "4", 9),
        ("condition p1 invisible", "4 14", 19),
        (f"{BOW}; distance p1 e1 30", "14", 19),
        (f"{BOW}; distance p1 e1 35", "4 14", 9),
        (f"{BOW}; distance p1 e1 30; condition e1 prone", "4 14", 9),
        ("set p1 range 30/60", "4 14", 9),
    ],
)
def test_r20_advantage_and_disadvantage(rounds, setting, faces, total):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; {setting}; rig attack {faces}; attack e1")
    assert (table.rolls("attack"), table.rolls("attack", "source")) == ([total], ["rigged"])


@pytest.mark.parametrize(("feet", "weapon"), [(5, "レイピア"), (10, "槍"), (60, "弓")])
def test_r20_a_bare_attack_takes_the_weapon_that_reaches(rounds, feet, weapon):
    table = rounds().do(f"{MELEE}; {BOW}; power p1 槍 attack +1 damage 1d6 reach 10; {ALICE_FIRST}")
    assert "beyond" in table.do("distance p1 e1 65").refusal("attack e1")
    assert f"アリスの{weapon} →" in table.do(f"distance p1 e1 {feet}; attack e1").log()


def test_r20_a_paralysed_target_is_hit_critically_from_beside_it(rounds):
    table = rounds().do(
        f"{MELEE}; condition e1 paralysed; {ALICE_FIRST}; {hit('e1', '2 10', '1 2')}; save e1 dex 1"
    )
    assert (of(table, "e1", "hp"), table.rolls("save")) == (24, [])


def test_r20_dodging_lasts_until_the_next_turn(rounds):
    table = rounds().do(f"{MELEE}; {initiative(20, 1, 10)}; dodge; end; rig attack 19 2; attack p1")
    finish_round(table).do(f"{initiative(20, 1, 10)}; end; rig attack 3; attack p1")
    assert table.rolls("attack", "faces") == [[19, 2], [3]]


@pytest.mark.parametrize(("feet", "dice"), [(5, 2), (10, 1)])
def test_r20_help_with_an_attack_needs_the_helper_beside_the_target(rounds, feet, dice):
    table = rounds().do(f"{MELEE}; distance p2 e1 {feet}; {BORIS_FIRST}; assist p1; end; attack e1")
    assert len(table.rolls("attack", "faces")[0]) == dice


@pytest.mark.parametrize(
    "safety", ["disengage", "conceal e1 p1", "set e1 reach 15", "condition e1 paralysed"]
)
def test_r20_no_opportunity_attack(rounds, safety):
    assert rounds().do(f"{MELEE}; {ALICE_FIRST}; {safety}; move away e1 10").pending is None


def test_r20_no_opportunity_attack_through_total_cover(rounds):
    table = rounds().do(f"{MELEE}; cover e1 p1 total; set e1 discovered p1; {ALICE_FIRST}; move away e1 10")
    assert table.pending is None


@pytest.mark.parametrize(
    ("faces", "hp", "stable", "dead"),
    [((9, 9, 1), 0, False, True), ((10, 10, 10), 0, True, False), ((1, 20), 1, False, False)],
)
def test_r20_death_saves(rounds, faces, hp, stable, dead):
    table = rounds().do("damage p1 10")
    for face in faces:
        finish_round(table.do(f"rig death {face}; round"))
    assert (*of(table, ALICE, "hp", "stable"), "dead" in of(table, ALICE, "conditions")) == (hp, stable, dead)


@pytest.mark.parametrize(("amount", "dead"), [(19, False), (20, True)])
def test_r20_massive_damage(rounds, amount, dead):
    assert ("dead" in of(rounds().do(f"damage p1 {amount}"), ALICE, "conditions")) == dead


def test_r20_a_blow_beside_the_dying_is_two_failures_and_healing_clears_them(rounds):
    table = rounds().do(f"{MELEE}; damage p1 10; {MONSTER_FIRST}; {hit('p1', '15 15', '1 1')}")
    assert of(table, ALICE, "death_failures") == 2
    assert of(table.do("heal p1 99"), ALICE, "hp", "death_failures") == (10, 0)


def test_r20_temporary_hp_go_first_and_do_not_add_up(rounds):
    assert of(rounds().do("heal p1 5 temp; heal p1 3 temp; damage p1 7"), ALICE, "hp", "temp_hp") == (8, 0)


def test_r20_a_passive_value_is_five_less_with_disadvantage(rounds):
    assert of(rounds().do("condition p1 poisoned; set p1 noisy_armour on"), ALICE, "stealth") == 10


def test_r20_checks_and_saves_meet_their_dc(rounds):
    table = rounds().do(
        "rig check 9; rig check 11; check all perception 12; rig save 3 9; save p2 con 13 adv"
    )
    assert (table.rolls("check", "success"), table.rolls("save", "success")) == ([True, False], [True])


def test_r20_one_damage_roll_for_a_spell_and_half_on_a_save(rounds):
    table = rounds().do(
        f"{OGRE} count 2; reveal all; power p1 雷 damage 2d6 range 60 save_dc dex 12 half targets 2"
    )
    table.do(f"{initiative(20, 1, 1, 1)}; rig damage 4 5; rig save 12; rig save 11; use 雷 e1 e2")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (26, 21)


def test_r20_the_party_keeps_its_wounds_into_the_next_encounter(rounds):
    table = rounds().do(f"{MELEE}; {MONSTER_FIRST}; {hit('p1')}; damage e1 30; end; end; end; wander; round")
    assert of(table, ALICE, "hp") == 6


@pytest.mark.parametrize(("dice", "asked"), [("players", [ALICE, BORIS]), ("typed", [ALICE, BORIS, None])])
def test_r20_real_dice(rounds, dice, asked):
    table = rounds(f"dice={dice}").do(f"{OGRE}; round")
    for who in asked:
        assert (table.pending["id"], table.pending["who"]) == ("faces", [who] if who else [])
        table.do("choose 20")
    assert (table.pending, table.state["turn"]) == (None, ALICE)
