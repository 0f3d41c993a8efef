import pytest
from rounds.scripts import (
    ALICE,
    ALICE_FIRST,
    BORIS,
    FIELD,
    MELEE,
    MONSTER_FIRST,
    OGRE,
    WALLED,
    finish_round,
    initiative,
    of,
)

from tansaku._engine.seats import LEADER


def test_r7_discovery_is_one_way_for_each_pair(rounds):
    table = rounds().do(f"{OGRE}; reveal p2 e1")
    assert [of(table, who, "discovered") for who in (ALICE, BORIS, "e1")] == [[], ["e1"], []]


@pytest.mark.parametrize(("stealth", "found"), [(2, ["e1"]), (3, [])])
def test_r8_perception_must_be_above_stealth(rounds, stealth, found):
    assert of(rounds().do(f"{OGRE} stealth {stealth}; {ALICE_FIRST}; search"), ALICE, "discovered") == found


@pytest.mark.parametrize("hiding", ["cover p1 e1 total; cover p1 e1 none", "condition e1 invisible"])
def test_r9_a_lost_target_must_be_discovered_again(rounds, hiding):
    table = rounds().do(f"{MELEE}; {hiding}")
    assert (of(table, ALICE, "discovered"), of(table, "e1", "discovered")) == ([], [ALICE, BORIS])


def test_r9_a_move_behind_a_wall_loses_both_ways(rounds):
    table = rounds(rows=WALLED).do(f"place p1 3,0; place p2 0,0; {OGRE} at 6,0; place e1 5,0; reveal all")
    table.do(f"{MONSTER_FIRST}; move 5,4")
    assert (of(table, ALICE, "discovered"), of(table, "e1", "discovered")) == ([], [])


@pytest.mark.parametrize(
    ("cover", "quiet", "active"),
    [("half", ["e1"], ["e1"]), ("three-quarters", [], ["e1"]), ("total", [], [])],
)
def test_r10_the_cover_that_each_search_sees_through(rounds, cover, quiet, active):
    table = rounds().do(f"{OGRE}; cover p1 e1 {cover}; {ALICE_FIRST}")
    assert of(table.do("search"), ALICE, "discovered") == quiet
    assert of(table.do("rig perception 2; search active"), ALICE, "discovered") == active
    assert table.rolls("perception") == [13]


@pytest.mark.parametrize(
    ("setting", "found"),
    [
        ("", ["e1", "e2"]),
        ("distance p1 e3 10; set e3 stealth 25", []),
        ("distance p1 e3 10; cover p1 e3 three-quarters", ["e1", "e2"]),
        ("reveal p1 e1; reveal p1 e2", ["e1", "e2", "e3"]),
    ],
)
def test_r10_the_nearest_undiscovered_whose_cover_qualifies(rounds, setting, found):
    table = rounds().do(f"{OGRE} count 3; distance p1 e3 50; {setting}; {initiative(20, 1, 1, 1)}; search")
    assert of(table, ALICE, "discovered") == found


@pytest.mark.parametrize("move", ["move toward e1 5", "dodge; flee"])
def test_r10_auto_search_as_a_turn_opens_and_after_each_move(rounds, move):
    table = rounds("auto_search=on").do(f"{OGRE} count 2; distance p1 e2 40; {initiative(20, 1, 1, 1)}")
    assert of(table, ALICE, "discovered") == ["e1"]
    assert of(table.do(move), ALICE, "discovered") == ["e1", "e2"]


@pytest.mark.parametrize(
    ("then", "value"),
    [("search", 22), ("move toward e1 5", 15), ("dash", 15), ("rig attack 1; attack e1", 15)],
)
def test_r11_sneaking_lasts_until_the_next_move_or_attack(rounds, then, value):
    table = rounds().do(f"{OGRE} ; reveal all; {ALICE_FIRST}; rig stealth 17; sneak toward e1 20")
    finish_round(table).do(f"set p1 reach 10; {ALICE_FIRST}; {then}")
    assert (of(table, ALICE, "stealth"), of(table, "e1", "discovered")) == (value, [ALICE, BORIS])


def test_r11_sneaking_has_a_move_of_its_own(rounds):
    table = rounds(rows=FIELD).do(f"place p2 0,0; place p1 0,7; {initiative(20, 1)}; move 6,7; sneak 12,7")
    assert of(table, ALICE, "at") == [12, 7]


def test_r12_a_miss_shows_the_attacker_to_all_with_line_of_sight(rounds):
    table = rounds().do(f"{OGRE} count 3; distance p1 e1 5; reveal p1 e1; cover e3 p1 total")
    table.do(f"{initiative(20, 1, 1, 1, 1)}; rig attack 3 2; attack e1")
    assert (table.rolls("attack"), table.rolls("attack", "success")) == ([8], [False])
    assert [of(table, who, "discovered") for who in ("e1", "e2", "e3")] == [[ALICE], [ALICE], []]


@pytest.mark.parametrize(("cover", "told"), [("three-quarters", ["e1"]), ("total", [])])
def test_r12_telling_needs_the_allys_line_of_sight(rounds, cover, told):
    table = rounds().do(f"{OGRE}; reveal p1 e1; cover p2 e1 {cover}; {ALICE_FIRST}; tell")
    assert of(table, BORIS, "discovered") == told


def test_r12_what_only_an_ally_has_discovered_cannot_be_attacked(rounds):
    table = rounds().do(f"{OGRE}; distance p1 e1 5; reveal p2 e1; {ALICE_FIRST}")
    assert "has not discovered" in table.refusal("attack A", LEADER)
