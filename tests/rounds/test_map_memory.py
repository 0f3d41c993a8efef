"""What a player knows of the map, and moving by that alone (R21, R22)."""

import drawn_maps
import pytest
from rounds.scripts import ALICE, initiative, of
from tables import player

from tansaku._engine.seats import LEADER

BEND = ["...#.....", "...#.....", ".........", "...######"]
START = f"place p1 0,0; place p2 0,1; {initiative(20, 1)}"


def rows(table, seat=player(ALICE)):  # noqa: B008
    return table.client(seat).view().board["map"]["rows"]


def test_r22_a_move_into_the_unseen_is_refused_alike_for_wall_and_floor(rounds):
    far = ["..#" + "." * 20, "..#" + "#" * 19 + ".", "." * 23]
    table = rounds(rows=far).do(START)
    assert table.refusal("move 20,0", player(ALICE)) == table.refusal("move 20,1", player(ALICE)).replace(
        "20,1", "20,0"
    )


def test_r22_a_player_walks_round_a_corner_to_a_square_not_yet_seen(rounds):
    table = rounds(rows=BEND).do(f"place p1 1,0; place p2 0,1; {initiative(20, 1)}")
    assert rows(table)[0][5] == " "
    assert of(table.do("move 5,0", player(ALICE)), ALICE, "at") == [5, 0]


def test_r22_in_the_dark_one_feels_the_way_round_and_pays_for_each_step(rounds):
    table = rounds().do("light dark; newmap blank 10 10; draw 3,1 3,2 3,3 wall")
    table.do(f"place p1 1,2; place p2 0,0; {initiative(20, 1)}").do("move 6,2", player(ALICE))
    assert (of(table, ALICE, "at") != [6, 2], table.state["budget"]["feet"]) == (True, 0)
    assert ("行く手をはばまれ" in table.log(), rows(table)[2][3]) == (True, "#")


def test_r22_a_blast_aimed_into_the_dark_stops_at_what_is_in_the_way(casters):
    table = casters().do("light dark; set p1 darkvision 0; newmap blank 30 10; draw 14,1 14,2 14,3 wall")
    table.do(f"place p1 0,2; {initiative(20, 1, 1, 1)}").do("cast fireball 20,2", player(ALICE))
    assert "13,2" in table.log(player(ALICE))


@pytest.mark.parametrize("seat", [player(ALICE), LEADER])
def test_r22_a_change_out_of_sight_shows_only_when_it_is_seen_again(rounds, seat):
    table = rounds(rows=BEND).do("place p1 6,0; place p1 0,0; place p2 0,1; draw 6,0 half")
    assert (rows(table, seat)[0][6], rows(table.do("place p1 5,2"), seat)[0][6]) == (".", "o")
    assert rows(table.do("place p1 0,0"), seat)[0][6] == "o"


def test_r22_a_room_closed_on_a_blank_map_is_unknown_inside(rounds):
    room = " ".join(f"{x},{y}" for x in range(10, 15) for y in range(2, 7) if x in (10, 14) or y in (2, 6))
    table = rounds().do(f"newmap blank 20 10; place p1 0,4; draw {room} wall; draw 12,4 half")
    assert rows(table)[4][9:15] == ".#    "


def test_r22_a_wall_erased_out_of_sight_stays_on_a_players_map_until_it_is_seen(rounds, tmp_path):
    pillar = [[{"x": 8, "y": 0}, {"x": 8, "y": 2}]]
    table = rounds(map=drawn_maps.saved(drawn_maps.two_rooms(objects_line_of_sight=pillar), tmp_path))

    def has_it(script):
        walls = table.do(script).client(player(ALICE)).view().board["map"]["walls"]
        return (8, 0, 8, 1) in walls

    scripts = ("place p2 0,0; place p1 7,1; place p1 1,1", "draw 7,0 8,0 7,1 8,1 erase", "place p1 6,1")
    assert list(map(has_it, scripts)) == [True, True, False]


def test_r22_a_universal_vtt_maps_lights_shine_in_the_dark_on_their_own_side_of_a_wall(rounds, tmp_path):
    lights = [
        {"position": {"x": 14.9, "y": 10.5}, "range": 4},
        {"position": {"x": 90, "y": 0}, "range": 4},
        {},
    ]
    table = rounds(map=drawn_maps.saved(drawn_maps.two_rooms(origin=(10, 10), lights=lights), tmp_path))
    assert table.do("light dark").client().view().board["map"]["light"][0] == "::***     "
    assert "lights (1) were read" in table.log(language="en")
    assert "Lights left out: 2" in table.log(language="en")


def test_r16_a_player_flees_by_the_way_that_they_know(rounds):
    table = rounds(rows=["########", "......#.", "#####.#.", "#####...", "########"])
    table.do(f"place p2 1,1; place p1 5,1; {initiative(20, 1)}").do("flee", player(ALICE))
    assert of(table, ALICE, "presence", "at") == ("fled", [0, 1])


def test_r16_a_player_runs_past_a_friend_who_stands_in_the_way_out(rounds):
    table = rounds(rows=["#####", "....#", "#####"]).do(f"place p2 0,1; place p1 1,1; {initiative(20, 1)}")
    assert of(table.do("flee", player(ALICE)), ALICE, "presence") == "fled"
