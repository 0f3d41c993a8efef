"""The spells up to level 2 that stay on an area. Mage is at 1,5, Pal at 1,6, e1 at 6,5 and e2 at 7,5."""

import pytest
from rounds.scripts import of
from rounds.spells.duel import duel, last, next_round, turn_of

APART = "place e2 20,5"


def test_entangle_holds_those_caught_until_they_tear_free(rounds):
    table = duel(rounds, "entangle", APART, on_map=True).do("rig save 12; cast entangle 6,5")
    assert of(turn_of(table, "e1").do("rig check 12; use break-free"), "e1", "conditions") == ["restrained"]
    assert of(turn_of(table, "e1").do("rig check 13; use break-free"), "e1", "conditions") == []
    assert table.do("move 5,5").state["budget"]["feet"] == 20
    assert len(table.rolls("save")) == 1


def test_a_web_catches_at_the_start_of_a_turn_and_lets_go_when_it_ends(rounds):
    table = duel(rounds, "web", APART, on_map=True).do("cast web 6,5")
    assert table.rolls("save") == []
    assert of(turn_of(table.do("rig save 14"), "e1"), "e1", "conditions") == ["restrained"]
    assert len(turn_of(table, "e1").rolls("save")) == 1
    assert of(table.do("drop Mage"), "e1", "conditions") == []


def test_fire_burns_a_web_off_its_captive(rounds):
    table = turn_of(duel(rounds, "web", APART, on_map=True).do("cast web 6,5; rig save 1"), "e1")
    assert of(table.do("damage e1 1 fire; rig damage 2 3"), "e1", "conditions") == ["restrained"]
    assert of(turn_of(table, "e1"), "e1", "hp", "conditions") == (94, [])
    assert len(table.rolls("save")) == 1


def test_one_who_teleports_out_of_a_web_is_free(rounds):
    table = duel(rounds, "web", f"{APART}; learn e1 misty-step; set e1 slots 2 1", on_map=True)
    turn_of(table.do("cast web 6,5; rig save 1"), "e1")
    assert of(table.do("cast misty-step 11,5"), "e1", "conditions") == []


def test_grease_trips_those_on_it_and_those_who_step_in(rounds):
    table = duel(rounds, "grease", "place e2 9,5", on_map=True).do("rig save 14; cast grease 6,5")
    assert of(table, "e1", "conditions") == ["prone"]
    table.do("remove e1")
    assert of(turn_of(table, "e2").do("rig save 14; move 6,5"), "e2", "conditions") == ["prone"]


def test_spike_growth_wounds_for_each_square(rounds):
    table = turn_of(duel(rounds, "spike-growth", APART, on_map=True).do("cast spike-growth 8,5"), "e1")
    table.do("rig damage 1 2; " * 3 + "move 9,5")
    assert (of(table, "e1", "hp"), table.state["budget"]["feet"]) == (91, 0)


def test_a_moonbeam_burns_at_the_start_of_a_turn_and_can_be_moved(rounds):
    table = duel(rounds, "moonbeam", "place e2 12,5", on_map=True).do("cast moonbeam 6,5 level 3")
    assert of(table, "e1", "hp") == 100
    next_round(table.do("rig save 15; rig damage 3 3 3")).do(
        "use moonbeam 12,5; rig save 14; rig damage 3 3 3"
    )
    assert (of(next_round(table), "e1", "hp"), of(table, "e2", "hp")) == (96, 91)


def test_a_flaming_sphere_burns_those_beside_it_and_those_it_rams(rounds):
    table = duel(rounds, "flaming-sphere", on_map=True).do("cast flaming-sphere 5,4")
    assert table.rolls("damage") == []
    next_round(table.do("rig save 15; rig damage 3 4"))
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (97, 100)
    table.do("rig save 14; rig damage 3 4; use flaming-sphere 7,5")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (97, 93)


@pytest.mark.parametrize(
    ("spell", "near", "far"), [("flaming-sphere", "9,2", "10,2"), ("moonbeam", "15,2", "16,2")]
)
def test_an_area_moves_only_so_far(rounds, spell, near, far):
    table = next_round(duel(rounds, spell, on_map=True).do(f"cast {spell} 3,2"))
    table.refusal(f"use {spell} {far}")
    table.do(f"use {spell} {near}")


def test_a_gust_pushes_those_who_start_a_turn_in_it(rounds):
    table = duel(rounds, "gust-of-wind", "place e2 20,0; place Pal 0,9", on_map=True).do(
        "cast gust-of-wind 6,5"
    )
    assert of(turn_of(table.do("rig save 12"), "e1"), "e1", "at") == [9, 5]


def test_fog_blinds_both_ways(rounds):
    table = duel(rounds, "fog-cloud fire-bolt sacred-flame", APART, on_map=True).do("cast fog-cloud 7,5")
    assert of(table, "e1", "conditions") == ["blinded"]
    next_round(table).refusal("cast sacred-flame e1")
    assert last(table.do("rig attack 10; cast fire-bolt e1"), "attack", "formula") == "1D20+7"
    assert of(turn_of(table, "e1").do("move 2,4"), "e1", "conditions") == []


def test_a_higher_fog_cloud_is_wider(rounds):
    table = duel(rounds, "fog-cloud", on_map=True).do("cast fog-cloud 15,5 level 2")
    assert (of(table, "e1", "conditions"), of(table, "e2", "conditions")) == ([], ["blinded"])


def test_silence_deafens_and_stops_spoken_spells(rounds):
    table = duel(rounds, "silence", "learn e1 fire-bolt", on_map=True).do(
        "cast silence 7,5; damage e1 9 thunder"
    )
    assert of(table, "e1", "conditions", "hp") == (["deafened"], 100)
    turn_of(table, "e1").refusal("cast fire-bolt Mage")


def test_pass_without_trace_hides_allies_who_stay_near(rounds):
    table = duel(rounds, "pass-without-trace", on_map=True).do("cast pass-without-trace")
    assert [of(table, who, "stealth") for who in ("Mage", "Pal", "e1")] == [22, 20, 10]
    assert of(table.do("place Pal 7,8; end; move 8,8"), "Pal", "stealth") == 10


def test_a_zone_of_truth_marks_those_who_fail(rounds):
    table = duel(rounds, "zone-of-truth", on_map=True).do("cast zone-of-truth 7,5; rig save 14; rig save 15")
    assert (of(next_round(table), "e1", "effects"), of(table, "e2", "effects")) == (["zone-of-truth"], [])


def test_a_shapechanger_saves_against_a_moonbeam_at_disadvantage(rounds):
    table = duel(rounds, "moonbeam", "spawn mimic; set e3 initiative -30; distance Mage e3 30; reveal all")
    turn_of(table.do("cast moonbeam e3; rig save 20 2"), "e3")
    assert last(table, "save") == 2 + 2


def test_one_who_is_levitated_hangs_out_of_melee(rounds):
    table = duel(rounds, "levitate fire-bolt").do("rig save 1; cast levitate e1")
    turn_of(table, "Pal").refusal("attack e1")
    turn_of(table, "e1").refusal("attack Pal")
    table.refusal("move away Pal 5")
    assert of(next_round(table).do("rig attack 15; rig damage 1 1; cast fire-bolt e1"), "e1", "hp") == 98
