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
    hit,
    initiative,
    of,
)

ALICE_GONE = f"{OGRE}; reveal all; {ALICE_FIRST}; flee; end; end; {initiative(20, 1)}; end; end"


def test_r16_with_the_action_spent_it_takes_two_turns(rounds):
    table = rounds().do(f"{OGRE}; {ALICE_FIRST}; dodge; flee")
    assert (of(table, ALICE, "presence"), table.state["turn"]) == ("here", ALICE)
    finish_round(table).do(f"{ALICE_FIRST}; dodge; flee")
    assert (of(table, ALICE, "presence"), table.state["turn"]) == ("fled", BORIS)


@pytest.mark.parametrize(("x", "presence"), [(5, "fled"), (6, "here")])
def test_r16_leaving_a_map_takes_a_step_past_its_edge(rounds, x, presence):
    table = rounds(rows=FIELD).do(f"place p2 14,14; place p1 {x},7; {initiative(20, 1)}; dodge; flee")
    assert (of(table, ALICE, "presence"), of(table, ALICE, "at")[0]) == (presence, 0)


def test_r16_an_opportunity_attack_can_stop_it(rounds):
    table = rounds().do(f"{MELEE}; set p1 hp 1; {ALICE_FIRST}; flee; rig attack 15; choose attack")
    assert of(table, ALICE, "presence", "hp") == ("here", 0)


@pytest.mark.parametrize(
    ("face", "presence", "why_not_again"),
    [
        (13, "here", "nothing to give as a fugitive"),
        (12, "fled", "one contest a round"),
        (11, "gone", "nothing to give as a fugitive"),
    ],
)
def test_r17_the_contest_against_the_fugitives_best_skill(rounds, face, presence, why_not_again):
    table = rounds().do(
        f"{OGRE} deception +3; reveal all; {MONSTER_FIRST}; flee; end; end; {initiative(20, 1)}"
    )
    assert of(table.do(f"rig pursue {face}; rig elude 10; pursue e1 survival"), "e1", "presence") == presence
    assert why_not_again in table.do("end").refusal("pursue e1 athletics")


def test_r17_the_caught_is_30_ft_away_and_both_are_discovered(rounds):
    table = rounds().do(f"{OGRE}; {MONSTER_FIRST}; flee; end; end; {initiative(20, 1)}")
    table.do("rig pursue 20; rig elude 1; pursue e1 survival")
    assert [of(table, who, "discovered") for who in (ALICE, BORIS, "e1")] == [["e1"], [], [ALICE]]
    assert "30 ft away" in table.do("end").do("reveal all").refusal("attack e1")


def test_r17_caught_behind_a_wall_it_is_lost_to_all_but_the_pursuer(rounds):
    table = rounds(rows=WALLED).do(f"place p1 3,3; place p2 3,2; {OGRE} at 8,3; set p1 discovered e1")
    table.do(f"set p2 discovered e1; {MONSTER_FIRST}; flee; end; end; {initiative(20, 1)}")
    table.do("rig pursue 20; rig elude 1; pursue e1 survival")
    assert [of(table, who, "discovered") for who in (ALICE, BORIS)] == [["e1"], []]


@pytest.mark.parametrize(
    "clearing", ["rejoin p1", f"set e1 hp 1; distance p2 e1 5; {initiative(20, 1)}; {hit('e1')}; choose kill"]
)
def test_r17_one_who_got_away_rejoins_at_once(rounds, clearing):
    table = rounds().do(ALICE_GONE)
    assert of(table, ALICE, "presence") == "gone"
    assert of(table.do(clearing), ALICE, "presence") == "here"


def test_r17_when_all_have_got_away_the_enemies_are_left_behind(rounds):
    table = finish_round(rounds().do(f"{OGRE}; reveal all; {ALICE_FIRST}; flee; flee; end; round"))
    assert [of(table, who, "presence") for who in (ALICE, BORIS, "e1")] == ["here", "here", "gone"]


def test_r17_one_who_lies_on_the_scene_has_not_got_away(rounds):
    table = finish_round(rounds().do(f"{ALICE_GONE}; damage p2 12; rig death 10; round"))
    assert [of(table, who, "presence") for who in (ALICE, BORIS, "e1")] == ["gone", "here", "here"]


def test_r17_the_chase_is_the_obvious_step_and_needs_no_skill_named(rounds):
    table = rounds().do(f"{OGRE}; reveal all; {MONSTER_FIRST}; flee; end; end; {initiative(1, 20)}")
    assert table.client().obvious_move().words[0] == "pursue"
    assert '"swimming" is not understood' in table.refusal("pursue e1 swimming")
    table.do("rig pursue 10; rig elude 1; pursue e1")
    assert table.rolls("pursue") == [15]  # ボリス's Athletics
    assert "追いついた！（30ft先）" in table.log()


def test_a_flight_is_shown_as_paid_for_while_an_opportunity_attack_is_asked_about(rounds):
    table = rounds().do("creature 鬼 12 90 initiative -20; reveal all; distance p1 e1 5")
    table.do("rig initiative 20; rig initiative 1; round; flee")
    assert (table.pending["who"], table.state["budget"]["feet"]) == (["e1"], 0)
