import pytest
from rounds.scripts import (
    ALICE,
    BORIS,
    MELEE,
    MONSTER_FIRST,
    OGRE,
    hit,
    of,
)

PARALYSIS = ("paralysis",) * 3
NONE = (None,) * 3
LOW, HIGH = (10, 11, 12), (11, 12, 13)
ROWS = [
    ("half", (1, 1), ("3", 16, 25, 6, "2d6", "piercing"), LOW, ("1d4", "1d6", "1d8"), NONE),
    ("half", (2, 5), ("2", 14, 20, 4, "1d8", "slashing"), LOW, ("1d2", "1d4", "1d6"), NONE),
    ("half", (6, 9), ("2", 14, 20, 4, "1d8", "piercing"), LOW, ("1", "1d2", "1d4"), NONE),
    ("half", (10, 14), ("2", 14, 20, 4, "1d8", "bludgeoning"), NONE, NONE, (5, 10, 10)),
    ("half", (15, 19), ("1", 12, 15, 3, "1d6", "piercing"), NONE, NONE, (5, 5, 10)),
    ("half", (20, 20), ("1/2", 10, 10, 1, "1d4", "piercing"), NONE, NONE, (5, 5, 10)),
    ("one", (1, 1), ("4", 17, 30, 7, "2d6+3", "piercing"), HIGH, PARALYSIS, NONE),
    ("one", (2, 5), ("3", 15, 25, 6, "1d8+2", "slashing"), HIGH, PARALYSIS, NONE),
    ("one", (6, 9), ("2", 14, 25, 5, "1d8+2", "piercing"), LOW, ("1d4", "1d6", "1d8"), NONE),
    ("one", (10, 14), ("2", 14, 25, 4, "1d8+2", "bludgeoning"), LOW, ("1d2", "1d4", "1d6"), NONE),
    ("one", (15, 19), ("1", 13, 15, 3, "1d6", "piercing"), NONE, NONE, (5, 10, 15)),
    ("one", (20, 20), ("1", 12, 15, 2, "1d4", "piercing"), NONE, NONE, (5, 10, 15)),
]
FIELDS = ("cr", "ac", "hp", "attack", "damage", "damage_type", "save_dc", "rider", "swarm")
CLOSE = f"reveal all; distance p2 e1 5; {MONSTER_FIRST}"


@pytest.mark.parametrize(("table", "span", "figures", "dcs", "riders", "sides"), ROWS)
def test_r18_every_row_and_tier(rounds, table, span, figures, dcs, riders, sides):
    played = rounds()
    for face in span:
        for tier, cells in enumerate(zip(dcs, riders, sides, strict=True), 1):
            newest = list(played.do(f"rig wander {face}; wander {table} {tier}").state["creatures"])[-1]
            assert of(played, newest, *FIELDS) == (*figures, *cells)


def test_r18_the_table_follows_the_party(rounds):
    assert [of(rounds(**size).do("rig wander 1; wander"), "e1", "cr") for size in ({}, {"party": ()})] == [
        "3",
        "4",
    ]


@pytest.mark.parametrize(
    ("tier", "word", "dc"), [("1", "", 10), ("3", "", 12), ("3", "2", 11), ("random", "", 11)]
)
def test_r18_the_tier_switch(rounds, tier, word, dc):
    assert of(rounds(f"tier={tier}").do(f"rig tier 2; rig wander 1; wander {word}"), "e1", "save_dc") == dc


@pytest.mark.parametrize(("save", "hp"), [(5, 12 - 3 - 2), (6, 12 - 3)])
def test_r18_a_critical_hit_does_not_double_the_poison(rounds, save, hp):
    table = rounds().do(
        f"rig wander 2; wander; {CLOSE}; rig save {save}; rig poison 2; {hit('p2', 20, '1 2')}"
    )
    assert of(table, BORIS, "hp") == hp


@pytest.mark.parametrize("table", ["half", "one"])
def test_r18_swarms_resist_only_weapon_damage(rounds, table):
    played = rounds().do(f"rig wander 15; wander {table}")
    played.do("; ".join(f"damage e1 3 {kind}" for kind in ("piercing", "slashing", "bludgeoning", "fire")))
    assert of(played, "e1", "hp") == 15 - 1 - 1 - 1 - 3


def test_r18_one_that_comes_in_a_round_acts_from_the_next(rounds):
    table = rounds().do("round; wander; end; end")
    assert table.state["turn"] is None
    assert "e1" in table.do("round").state["order"]


def test_r19_the_plain_figures(rounds):
    table = rounds().do(f"wander; {MONSTER_FIRST}; rig save 7; save e1 wis; rig check 8; check e1 athletics")
    assert (of(table, "e1", "stealth", "speed"), table.rolls("save"), table.rolls("check")) == (
        (10, 30),
        [7],
        [8],
    )


@pytest.mark.parametrize(
    "monster",
    [
        "rig wander 2; wander one",
        f"{OGRE} save_dc 11 condition paralysed",
        "rig wander 2; wander half; set e1 rider paralysis; set e1 save_dc 11",
    ],
)
@pytest.mark.parametrize(("face", "after"), [(6, ["paralysed"]), (7, [])])
def test_r19_paralysis_allows_a_save_as_each_turn_ends(rounds, monster, face, after):
    table = rounds().do(f"{monster}; {CLOSE}; rig save 1; {hit('p2', 19, 1)}; end; end")
    assert "cannot act" in table.refusal("attack e1")
    assert of(table.do(f"rig save {face}; end"), BORIS, "conditions") == after


@pytest.mark.parametrize(("scene", "face", "monsters"), [("", 1, 1), ("", 2, 0), (OGRE, 1, 1)])
def test_r19_with_no_gm_one_comes_on_a_1_to_an_empty_scene(rounds, scene, face, monsters):
    table = rounds("wandering=roll").do(f"{scene}; rig wandering {face}; round")
    assert len(table.state["creatures"]) == 2 + monsters


def test_r19_the_solo_preset_plays_the_monsters(rounds):
    table = rounds(preset="solo").do(f"{MELEE}; rig attack 1; {MONSTER_FIRST}")
    assert (table.state["turn"], table.rolls("attack", "who")) == (ALICE, ["e1"])
    assert (table.state["rules"]["auto_search"], table.state["rules"]["wandering"]) == ("on", "roll")
