"""The spells that bear on where a creature goes."""

import pytest
from rounds.scripts import of
from rounds.spells.duel import duel, next_round, turn_of

ASIDE = "place e2 23,10; place Pal 0,10"


def test_thick_plants_cost_fourfold_on_a_map(rounds):
    table = turn_of(duel(rounds, "plant-growth", ASIDE, on_map=True).do("cast plant-growth 6,5"), "e1")
    table.refusal("move 8,5")
    assert table.do("move 7,5").state["budget"]["feet"] == 10


def test_thick_plants_cost_fourfold_with_no_map(rounds):
    table = turn_of(duel(rounds, "plant-growth").do("cast plant-growth e1"), "e1")
    assert table.do("move away Mage 5").state["budget"]["feet"] == 10


@pytest.mark.parametrize(("square", "left"), [("5,5", 20), ("7,5", 25)])
def test_a_gust_slows_only_those_who_go_against_it(rounds, square, left):
    table = duel(rounds, "gust-of-wind", ASIDE, on_map=True).do("cast gust-of-wind 6,5; rig save 20")
    assert turn_of(table, "e1").do(f"move {square}").state["budget"]["feet"] == left


def test_a_magic_circle_keeps_out_only_the_kind_chosen(rounds):
    table = duel(rounds, "magic-circle", "remove e1; remove e2", on_map=True)
    table.do("end; end; cast Mage magic-circle undead 2,5")
    for kind in ("undead", "fiend"):
        table.do(f"creature Thing 10 9 type {kind} initiative -30")
    turn_of(table.do("place e3 7,5; place e4 7,4; reveal all"), "e3").refusal("move 3,5")
    assert of(table.do("move 5,5"), "e3", "at") == [5, 5]
    assert of(turn_of(table, "e4").do("move 3,4"), "e4", "at") == [3, 4]


def test_the_built_in_player_comes_when_it_is_commanded_to(rounds):
    table = duel(rounds, "command", "place e2 23,10; place Pal 7,5", on_map=True)
    turn_of(table.do("order Pal attack never; rig save 1; cast command e1 approach"), "e1").do("auto turn")
    assert (of(table, "e1", "at")[0], of(table, "Pal", "hp"), of(table, "Mage", "hp")) == (2, 50, 40)


def test_a_spiritual_weapon_can_be_called_before_a_foe_is_in_reach(rounds):
    table = duel(rounds, "spiritual-weapon", "distance Mage e1 90; distance Mage e2 90")
    next_round(table.do("cast spiritual-weapon; distance Mage e1 30"))
    table.refusal("cast spiritual-weapon")
    table.do("rig attack 10; rig damage 3; use spiritual-weapon e1")
    assert (of(table, "e1", "hp"), of(table, "Mage", "slots")["2"]) == (93, 1)
