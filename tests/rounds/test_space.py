import pytest
from rounds.scripts import (
    ALICE,
    ALICE_FIRST,
    BORIS,
    FIELD,
    OGRE,
    WALLED,
    initiative,
    of,
)
from tables import player

SHOOT = f"set p1 range 80/320; reveal all; {ALICE_FIRST}; attack e1"


def test_r21_with_no_map_a_move_changes_only_the_distance_it_names(rounds):
    table = rounds().do(f"{OGRE} count 2; reveal all; {initiative(20, 1, 1, 1)}; move toward e1 20")
    assert "10 ft away" in table.refusal("attack e1")
    assert "30 ft away" in table.refusal("attack e2")


def test_r21_diagonals_are_5_ft(rounds):
    table = rounds(rows=FIELD).do(f"place p2 14,0; place p1 0,0; {initiative(20, 1)}")
    assert "takes 35 ft" in table.refusal("move 7,7")
    assert of(table.do("move 6,6"), ALICE, "at") == [6, 6]


def test_r21_no_diagonal_passes_a_corner(rounds):
    table = rounds(rows=WALLED).do(f"place p2 0,6; place p1 3,1; {initiative(20, 1)}; move 4,0")
    assert table.state["budget"]["feet"] == 20


@pytest.mark.parametrize(
    ("row", "more", "ac"),
    [
        (".....#", "", 12),
        ("..o...", "", 14),
        ("..O...", "", 17),
        ("......", "place p2 2,1", 14),
        (".o....", "place p2 2,1", 14),
        ("..O...", "cover p1 e1 none", 12),
    ],
    ids=["wall behind", "low", "high", "ally", "only the best", "overruled"],
)
def test_r21_cover(rounds, row, more, ac):
    table = rounds(rows=["." * 6, row, "." * 6]).do(
        f"place p1 0,1; place p2 0,0; {OGRE} at 4,1; {more}; {SHOOT}"
    )
    assert table.rolls("attack", "target") == [ac]


@pytest.mark.parametrize(("side", "found"), [(15, ["e1"]), (5, [])])
def test_r21_a_swarm_with_one_square_showing_can_be_seen(rounds, side, found):
    rows = ["...#....", "...#....", "...#....", "........"]
    table = rounds(rows=rows).do(
        f"place p1 0,3; place p2 0,0; {OGRE} swarm {side} at 4,1; {ALICE_FIRST}; search"
    )
    assert of(table, ALICE, "discovered") == found


def test_r21_a_door_hides_until_it_is_opened(rounds):
    table = rounds(rows=["..#...", "..+...", "..#..."]).do(f"place p1 1,1; place p2 0,0; {OGRE} at 5,1")
    steps = (f"{ALICE_FIRST}; search", "door; search", "door")
    assert [of(table.do(step), ALICE, "discovered") for step in steps] == [[], ["e1"], []]


@pytest.mark.parametrize("square", ["4,3", "9,0"])
def test_r21_no_placing_in_a_wall_or_off_the_map(rounds, square):
    assert "in a wall, or off" in rounds(rows=WALLED).refusal(f"place p1 {square}")


@pytest.mark.parametrize("seed", range(4))
def test_r21_a_wanderer_comes_30_to_60_ft_away(rounds, seed):
    table = rounds(rows=["." * 30] * 30, seed=seed).do("rig wander 1; wander")
    x, y = of(table, "e1", "at")
    assert (
        6
        <= min(max(abs(x - a), abs(y - b)) for a, b in (of(table, ALICE, "at"), of(table, BORIS, "at")))
        <= 12
    )


def test_r21_the_gm_places_the_whole_party_on_one_side_of_a_door(rounds):
    table = rounds(rows=["....#####", "....+..#.", "....#####"]).do("place all 5,1")
    assert [of(table, who, "at") for who in (ALICE, BORIS)] == [[5, 1], [6, 1]]
    assert "no room for the whole party" in table.refusal("place all 8,1")
    assert "in a wall" in table.refusal("place all 7,1")
    assert "all" in table.refusal("place all 1,1", player(ALICE))
    assert "no room" in table.do(f"place all 1,1; {OGRE} at 6,1").refusal("place all 5,1")
