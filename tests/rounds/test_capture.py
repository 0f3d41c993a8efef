import pytest
from rounds.scripts import (
    ALICE,
    ALICE_FIRST,
    MELEE,
    MONSTER_FIRST,
    OGRE,
    finish_round,
    hit,
    initiative,
    of,
)

SEIZE = "rig attack 15; capture e1"


def test_r13_a_shot_captures_only_at_any_range(rounds):
    scene = f"{OGRE}; reveal all; power p1 弓 attack +5 damage 1d8 range 80/320; {ALICE_FIRST}"
    assert "within reach" in rounds().do(scene).refusal("capture e1")
    assert of(rounds("capture_range=any").do(f"{scene}; {SEIZE}"), "e1", "held_by", "hp") == (ALICE, 30)


def test_r13_a_miss_holds_nobody(rounds):
    assert of(rounds().do(f"{MELEE}; {ALICE_FIRST}; rig attack 6; capture e1"), "e1", "held_by") is None


def test_r13_one_captive_swarms_too_and_it_cannot_move(rounds):
    table = rounds().do(f"{MELEE}; set e1 swarm 15; {OGRE}; reveal all; distance p1 e2 5")
    table.do(f"{initiative(20, 1, 15, 1)}; {SEIZE}")
    assert "Already holding" in table.refusal("capture e2")
    assert "held cannot move" in table.do("end").refusal("flee")


@pytest.mark.parametrize("slip", ["release", "damage p1 10", "condition p1 paralysed", "set p1 hp 0"])
def test_r13_the_captive_is_freed(rounds, slip):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; {SEIZE}; {slip}")
    assert of(table, "e1", "held_by", "conditions") == (None, [])


@pytest.mark.parametrize(("answer", "left"), [("kill", ["dead"]), ("knockout", ["prone", "unconscious"])])
def test_r14_the_attacker_chooses(rounds, answer, left):
    table = rounds().do(f"{MELEE}; set e1 hp 7; {ALICE_FIRST}; {hit('e1')}")
    assert (table.pending["id"], table.pending["who"], of(table, "e1", "hp")) == ("knockout", [ALICE], 0)
    assert of(table.do(f"choose {answer}"), "e1", "conditions") == left
    assert "e1" not in finish_round(table).do("round").state["order"]


def test_r14_a_spell_cannot_knock_out(rounds):
    table = rounds().do(f"{MELEE}; set e1 hp 1; power p1 火 attack +5 damage 1d10 spell; {ALICE_FIRST}")
    assert of(table.do(hit("e1 火")), "e1", "conditions") == ["dead"]


@pytest.mark.parametrize(("skill", "face", "captor"), [("", 6, None), ("", 5, "e1"), ("athletics", 10, "e1")])
def test_r15_the_captive_must_win_with_its_better_skill(rounds, skill, face, captor):
    table = rounds().do(f"{MELEE}; {MONSTER_FIRST}; rig attack 15; capture p1; end")
    assert of(table.do(f"rig escape {face}; rig hold 10; escape {skill}"), ALICE, "held_by") == captor
    assert "action is spent" in table.refusal("dodge")
