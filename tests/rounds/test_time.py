import pytest
from rounds.scripts import (
    ALICE,
    BORIS,
    MELEE,
    OGRE,
    finish_round,
    initiative,
    of,
)


def test_r1_the_clock_moves_as_the_last_turn_ends(rounds):
    table = rounds().do("round; end")
    assert (table.state["minutes"], table.state["round"]) == (0, 1)
    state = table.do("end").state
    assert (state["day"], state["minutes"], state["order"], state["turn"]) == (1, 10, [], None)


def test_r2_no_rest_in_a_round(rounds):
    assert "under way" in rounds().do("round").refusal("rest short")


@pytest.mark.parametrize("sighting", ["reveal p1 e1", "reveal e1 p2"])
def test_r2_no_rest_in_a_fight(rounds, sighting):
    assert "no resting" in rounds().do(f"{OGRE}; {sighting}").refusal("rest long")


@pytest.mark.parametrize(
    "lull",
    ["", "reveal all; condition e1 unconscious", "reveal all; set e1 held_by p1", "reveal all; damage e1 30"],
)
def test_r2_an_unaware_unconscious_held_or_dead_enemy_is_no_fight(rounds, lull):
    assert rounds().do(f"{OGRE}; {lull}; rest short").state["minutes"] == 60


@pytest.mark.parametrize(("answer", "after"), [("cancel", (1, 180, 3)), ("rest", (2, 0, 0))])
def test_r2_a_fourth_short_rest_asks(rounds, answer, after):
    table = rounds().do("rest short; " * 4)
    assert (table.pending["id"], table.pending["options"]) == ("long_rest", ["rest", "cancel"])
    state = table.do(f"choose {answer}").state
    assert (state["day"], state["minutes"], state["short_rests"]) == after


def test_r2_hit_dice_follow_a_short_rest_and_one_comes_back_at_level_1(rounds):
    table = rounds().do("set p2 hp 1")
    assert "right after" in table.refusal("spend p2")
    assert of(table.do("rest short; rig hit_die 5; spend p2"), BORIS, "hp", "hit_dice") == (8, 0)
    assert "0 left" in table.refusal("spend p2")
    assert of(table.do("rest long 10"), BORIS, "hp", "hit_dice") == (12, 1)


def test_r2_a_long_rest_restores_half_the_hit_dice(rounds):
    assert of(rounds().do("set p1 level 5; set p1 hit_dice 0; rest long"), ALICE, "hit_dice") == 2


def test_r2_a_rest_stabilises_the_dying(rounds):
    assert of(rounds().do("damage p1 10; rest short"), ALICE, "hp", "stable") == (0, True)


def test_r2_limited_uses_come_back_with_their_rest(rounds):
    table = rounds().do("power p1 息 heal 1 bonus uses 1 short; power p1 薬 heal 1 uses 1 long")
    finish_round(table.do(f"{initiative(20, 1)}; use 息; use 薬")).do(initiative(20, 1))
    assert "no uses" in table.refusal("use 息")
    assert of(finish_round(table).do("rest short"), ALICE, "uses") == {"息": 1, "薬": 0}
    assert of(table.do("rest long"), ALICE, "uses") == {"息": 1, "薬": 1}


@pytest.mark.parametrize(
    ("durations", "fight", "lasts"), [("combat", MELEE, 10), ("combat", OGRE, 1), ("clock", MELEE, 1)]
)
def test_r3_an_effect_of_one_minute(rounds, durations, fight, lasts):
    table = rounds(f"durations={durations}").do(f"{fight}; condition p1 poisoned 1 minute")
    table.do("round; end; end; end;" * (lasts - 1))
    assert of(table, ALICE, "conditions") == ["poisoned"]
    assert of(finish_round(table.do("round")), ALICE, "conditions") == []
