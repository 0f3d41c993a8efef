"""What the ground costs, and what stops or turns a mover."""

from random import Random

import pytest
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, BORIS_FIRST, FIELD, MONSTER_FIRST, OGRE, initiative, of
from tables import player
from tiers import slow_except

from tansaku._engine.seats import GM

CORRIDOR = ["#" * 15, "." * 15, "#" * 15]
MARSH = ["#" * 15, "..~~~..........", "#" * 15]
GAP = ["....#.....", "..........", "....#.....", "....#....."]
ALONE = initiative(20, 1)
LARGE = f"{OGRE} size 2"


def casts(who, spell, aim=""):
    return f"learn {who} {spell}; set {who} slots 3 1; cast {spell} {aim}"


def left(table):
    return table.state["budget"]["feet"]


def drawn_map(table, seat=GM):
    return table.client(seat).view().board["map"]


def test_r33_difficult_terrain_costs_double(rounds):
    table = rounds(rows=MARSH).do(f"place p2 14,1; place p1 0,1; {ALONE}")
    assert drawn_map(table, player(ALICE))["steps"] == {"1,1": 5, "2,1": 15, "3,1": 25}
    assert "takes 35 ft" in table.refusal("move 4,1")
    assert left(table.do("move 2,1")) == 15
    assert "moves 15 ft, to 2,1" in table.log(language="en")


@pytest.mark.parametrize("line", ["move toward 14,1", "move away 0,1", "sneak toward 14,1"])
def test_r33_a_heading_goes_as_far_as_the_cost_allows(rounds, line):
    table = rounds(rows=MARSH).do(f"place p2 14,1; place p1 1,1; {ALONE}; {line}")
    assert of(table, ALICE, "at") == [4, 1]


def test_r33_a_way_round_is_taken_when_it_is_cheaper(rounds):
    table = rounds(rows=[".~~~.", "....."]).do(f"place p2 0,1; place p1 0,0; {ALONE}; move 4,0")
    assert left(table) == 10


def test_r33_flight_counts_the_cost(rounds):
    table = rounds(rows=["#" * 10, "~~~~~~~..#", "#" * 10]).do(f"place p2 8,1; place p1 7,1; {ALONE}; flee")
    assert of(table, ALICE, "at") == [1, 1]
    assert "15 ft short" in table.log(language="en")


def test_r33_two_squares_of_which_one_is_an_allys_cost_15_ft(rounds):
    table = rounds(rows=CORRIDOR).do(f"place p1 5,1; place p2 6,1; {ALONE}")
    assert drawn_map(table)["steps"]["7,1"] == 15
    assert left(table.do("move 7,1")) == 15


def test_r33_an_ally_on_difficult_terrain_is_no_worse_than_either(rounds):
    assert left(rounds(rows=MARSH).do(f"place p1 3,1; place p2 4,1; {ALONE}; move 5,1")) == 15


@pytest.mark.parametrize("word", ["difficult", "~", "〜", "～", "移動困難", "移動困難な地形"])
def test_r33_the_gm_draws_difficult_terrain(rounds, word):
    table = rounds(rows=CORRIDOR).do(f"draw 7,1 8,1 {word}")
    assert drawn_map(table)["rows"][1] == ".......~~......"
    texts = [block.text.text for block in table.client(language="en").answer_to("map all")]
    assert ". ~ ~ ." in texts[0] and "~ difficult terrain, which costs double" in texts


def test_r33_one_who_is_never_hindered_pays_the_plain_cost(rounds):
    table = rounds(rows=MARSH).do(f"place p2 1,1; place p1 0,1; {ALONE}")
    table.do("learn p1 freedom-of-movement; set p1 slots 4 1; cast freedom-of-movement; move 6,1")
    assert left(table) == 0


def test_r33_a_lasting_area_is_difficult_until_it_ends(rounds):
    table = rounds(rows=CORRIDOR).do(
        f"place p2 14,1; place p1 0,1; {ALONE}; {casts('p1', 'entangle', '4,1')}"
    )
    assert drawn_map(table)["steps"] == {"1,1": 5, "2,1": 15, "3,1": 25}
    assert drawn_map(table.do("drop"))["steps"]["6,1"] == 30


def test_r33_with_no_map_the_move_out_of_a_difficult_area_is_doubled(rounds):
    table = rounds().do(f"{OGRE}; reveal all; {ALICE_FIRST}; rig save 20; {casts('p1', 'entangle', 'e1')}")
    assert "takes 40 ft" in table.do("end; end").refusal("move toward p1 20")
    assert left(table.do("move toward p1 5")) == 20
    assert left(table.do("move toward p1 10")) == 10


def test_r33_a_hidden_monster_changes_no_cost_that_a_player_sees(rounds):
    def play(hidden):
        table = rounds(rows=CORRIDOR).do(f"place p1 0,1; place p2 1,1; {OGRE} at 9,1; reveal all")
        table.do(f"{OGRE} at 8,1 initiative -30" * hidden).do(f"{MONSTER_FIRST}; move 7,1")
        return table.log(player(ALICE)), table.client(player(ALICE)).view().board

    assert play(hidden=True) == play(hidden=False)


def test_r33_a_monster_pays_for_an_ally_that_the_party_knows(rounds):
    table = rounds(rows=CORRIDOR).do(f"{OGRE} at 9,1; {OGRE} at 8,1; reveal all; {initiative(1, 1, 20, 1)}")
    assert left(table.do("move 7,1")) == 15


def test_r29_an_area_stops_a_mover_who_keeps_the_rest_of_the_move(rounds):
    table = rounds(rows=CORRIDOR).do(f"place p1 0,1; place p2 14,1; {initiative(1, 20)}")
    table.do(f"{casts('p2', 'web', '4,1')}; end; dash; rig save 1; move 7,1")
    assert of(table, ALICE, "at", "conditions") == ([3, 1], ["restrained"])
    assert (left(table), "moves 20 ft, to 3,1" in table.log(language="en")) == (40, True)


def test_r29_an_area_fells_a_mover_where_it_is(rounds):
    table = rounds(rows=CORRIDOR).do(f"place p1 0,1; place p2 14,1; {initiative(1, 20)}")
    table.do(f"{casts('p2', 'spike-growth', '6,1')}; end; dash; rig damage 4 4; rig damage 4 4; move 6,1")
    assert of(table, ALICE, "at", "hp") == ([3, 1], 0)


def test_r29_an_area_that_slows_a_mover_shortens_the_move(rounds):
    table = rounds(rows=CORRIDOR).do(f"place p1 0,1; place p2 1,1; {OGRE} at 6,1; reveal all; {BORIS_FIRST}")
    table.do(f"{casts('p2', 'spirit-guardians')}; end; end; rig damage 1 1 1; move 2,1")
    assert (of(table, "e1", "at"), left(table)) == ([3, 1], 0)


def test_r29_a_named_square_is_reached_round_a_harmful_area_if_the_move_allows(rounds):
    start = f"place p1 5,7; place p2 7,0; {initiative(1, 20)}; {casts('p2', 'moonbeam', '7,7')}; end"
    table = rounds(rows=FIELD).do(f"{start}; draw 7,5 7,9 wall")
    assert drawn_map(table, player(ALICE))["steps"]["9,7"] == 20
    assert drawn_map(table.do("dash"), player(ALICE))["steps"]["9,7"] == 40
    assert (left(table.do("move 9,7")), table.rolls("save")) == (20, [])
    assert table.do("rig damage 1 1; move 5,7").rolls("save") != []


def test_r29_the_built_in_player_goes_round_a_harmful_area(rounds):
    table = rounds(rows=FIELD).do(f"place p1 10,7; place p2 14,0; {OGRE} at 4,7; reveal all; {ALICE_FIRST}")
    table.do(f"{casts('p1', 'moonbeam', '7,7')}; end; end; rig attack 1; auto")
    assert (of(table, "e1", "at")[0], table.rolls("save")) == (9, [])


def test_r33_a_large_creature_squeezes_through_a_gap(rounds):
    table = rounds(rows=GAP).do(f"place p1 5,1; place p2 9,3; {LARGE} at 2,1; reveal all; {MONSTER_FIRST}")
    table.do("move 4,1")
    assert (left(table), of(table, "e1", "effects")) == (10, ["squeezed"])
    table.do("rig attack 20 1; attack p1; end; rig attack 1 15; rig damage 1; attack e1")
    assert (of(table, ALICE, "hp"), of(table, "e1", "hp")) == (10, 26)
    table.do("place e1 0,0")
    assert of(table, "e1", "effects") == []


def test_r33_a_large_creature_squeezes_only_when_it_must(rounds):
    rows = [*GAP, "." * 10, "." * 10]
    script = (
        f"place p1 7,1; place p2 9,0; {LARGE} speed 60 at 2,1; reveal all; {MONSTER_FIRST}; move toward p1"
    )
    assert of(rounds(rows=rows).do(script), "e1", "at") == [5, 2]
    assert of(rounds(rows=GAP).do(script), "e1", "at", "effects") == ([5, 1], [])


def frightened(table):
    table.do(f"reveal all; {MONSTER_FIRST}; power e1 咆哮 dc wis 30 condition frightened range 60")
    return table.do("rig save 1; use 咆哮 p1; end")


def test_r26_the_frightened_cannot_move_closer_on_a_map(rounds):
    table = frightened(rounds(rows=FIELD).do(f"place p1 3,7; place p2 0,0; {OGRE} at 7,7"))
    for line in ("move 4,7", "move toward e1", "sneak 4,4"):
        assert "cannot willingly move closer" in table.refusal(line)
    steps = drawn_map(table, player(ALICE))["steps"]
    assert ("4,7" in steps, steps["3,3"], steps["5,3"]) == (False, 20, 25)
    assert of(table.do("move toward 14,7"), ALICE, "at")[1] in (3, 11)


def test_r26_the_frightened_cannot_move_closer_with_no_map(rounds):
    table = frightened(rounds().do(OGRE))
    assert "cannot willingly move closer" in table.refusal("move toward e1")
    assert table.do("auto").state["turn"] == BORIS


def test_r33_all_of_a_monsters_captives_are_dragged(rounds):
    table = rounds(rows=FIELD).do("place p1 6,6; place p2 6,8; spawn giant-scorpion at 7,7; reveal all")
    table.do(f"{MONSTER_FIRST}; rig attack 19; rig damage 1; use claw p1; rig attack 19; rig damage 1")
    table.do("use claw p2; move 11,7")
    assert [of(table, name, "at", "conditions") for name in (ALICE, BORIS)] == [
        ([10, 6], ["grappled"]),
        ([10, 8], ["grappled"]),
    ]
    assert left(table) == 0


def test_r33_a_captive_with_no_room_to_follow_is_let_go(rounds):
    table = rounds(rows=GAP).do(
        f"place p2 0,3; place p1 3,1; {OGRE} size 3 at 0,0; reveal all; {ALICE_FIRST}"
    )
    table.do("rig attack 19; capture e1; end; end; rig escape 1; end; " + ALICE_FIRST)
    assert "grappled" in of(table, "e1", "conditions")
    assert "grappled" not in of(table.do("dash; move 6,1"), "e1", "conditions")


def test_r30_a_readied_move_has_movement_of_its_own(rounds):
    table = rounds(rows=MARSH).do(f"place p1 0,1; place p2 14,1; {ALONE}; move 1,1; ready 音がしたら; end")
    assert "takes 35 ft" in table.refusal("react p1 move 5,1")
    table.do("react p1 move 4,1")
    assert (of(table, ALICE, "at"), table.state["turn"], left(table)) == ([4, 1], BORIS, 30)


@pytest.mark.parametrize("seed", slow_except(range(12), 0))
def test_r33_the_built_in_player_makes_only_moves_that_it_can_pay_for(rounds, seed):
    random = Random(seed)
    rows = ["".join(random.choices("......~~#", k=16)) for _ in range(12)]
    table = rounds(rows=rows, seed=seed).do("set p1 max_hp 60; set p1 hp 60; set p2 max_hp 60; set p2 hp 60")
    table.do(f"{OGRE} count 2; {LARGE} count 2; power e1 咆哮 dc wis 30 condition frightened range 60")
    table.do("learn p1 spike-growth web grease; set p1 slots 2 3; reveal all")
    for _ in range(6):
        if any(one["hp"] for one in table.state["creatures"].values() if "level" in one):
            table.do("round; auto round")
    assert " moves " in table.log(language="en")
