"""What the browser is given to draw, and the commands that its tools send."""

import pytest
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, FIELD, OGRE, WALLED, initiative, of
from tables import player

from tansaku._engine.seats import GM, LEADER, ONLOOKER

HALVED = ["....#...."] * 7
APART = f"place p1 2,3; place p2 2,4; {OGRE} at 6,3"


def board(table, seat=GM):
    return table.client(seat, "en").view().board


def lines(table):
    return [action.line for action in table.client(GM, "en").view().actions]


@pytest.mark.parametrize("seat", [player(ALICE), player(BORIS), LEADER, ONLOOKER])
@pytest.mark.parametrize("rows", [FIELD, None])
def test_a_hidden_monster_leaves_no_trace_on_the_board(rounds, seat, rows):
    """On the map it stands within Alice's move, between her and the ogre."""
    setting = f"place p1 2,3; place p2 2,4; {OGRE} at 6,3" if rows else OGRE
    ghost = "creature 幽霊 10 10" + (" at 4,3" if rows else "")
    without = rounds(rows=rows).do(f"{setting}; reveal all; {ALICE_FIRST}")
    haunted = rounds(rows=rows).do(f"{setting}; reveal all; {ghost}; {initiative(20, 10, 5, 15)}")
    assert board(haunted, seat) == board(without, seat)
    assert board(haunted) != board(without)


def test_what_one_player_has_found_is_not_on_anothers_board(rounds):
    table = rounds(rows=FIELD).do(f"{APART}; {ALICE_FIRST}")
    before = board(table, player(BORIS))
    table.do("reveal p1 e1")
    assert board(table, player(BORIS)) == before
    assert [card["id"] for card in board(table, player(ALICE))["creatures"]] == [ALICE, BORIS, "A"]


def test_unseen_squares_are_blank_whatever_is_drawn_there(rounds):
    table = rounds(rows=HALVED).do(initiative(20, 10))
    before = board(table, player(ALICE))
    table.do("draw 6,1 6,2 wall; draw 7,3 door")
    assert board(table, player(ALICE)) == before
    assert before["map"]["rows"][3] == "....#    "


def test_each_square_shown_in_reach_can_be_moved_to(rounds):
    table = rounds(rows=WALLED).do(f"set p1 speed 15; {initiative(20, 10)}")
    steps = board(table, player(ALICE))["map"]["steps"]
    assert max(steps.values()) == 15
    for square, feet in steps.items():
        assert table.do(f"move {square}", player(ALICE)).state["budget"]["feet"] == 15 - feet
        table.do("undo")


def test_r9_a_drawn_wall_loses_those_behind_it(rounds):
    table = rounds(rows=FIELD).do(f"{APART}; reveal all")
    table.do(f"draw {' '.join(f'4,{y}' for y in range(15))} wall")
    assert (of(table, ALICE, "discovered"), of(table, "e1", "discovered")) == ([], [])


def test_r21_drawing(rounds):
    table = rounds(rows=FIELD).do(
        f"{APART}; draw 0,3 wall; 描く 1,3 1/2; draw 3,3 three-quarters; draw 2,3 4,3 door"
    )
    assert board(table)["map"]["rows"][3].startswith("#o/O+.")
    assert "cannot be a wall" in table.refusal("draw 5,3 6,3 wall")
    assert "off the map" in table.refusal("draw 15,0 floor")
    assert "GM" in table.refusal("draw 5,3 wall", player(ALICE))
    assert "no map" in rounds().refusal("draw 1,1 wall")


@pytest.mark.parametrize(("kind", "floor"), [("blank", 120), ("rock", 25)])
def test_r21_a_map_to_draw_on(rounds, kind, floor):
    assert "".join(board(rounds().do(f"newmap {kind} 12 10"))["map"]["rows"]).count(".") == floor


def test_the_obvious_step_is_to_close_in_then_to_attack_then_to_end(rounds):
    table, taken = rounds().do(f"{OGRE}; reveal all; {ALICE_FIRST}"), []
    for _ in range(3):
        taken.append(lines(table)[0])
        table.do(taken[-1])
    assert [line.split()[0] for line in taken] == ["move", "use", "end"]


def test_healing_is_offered_only_for_the_hurt(rounds):
    table = rounds().do(f"power p1 Salve heal 1d4; set p2 hp 3; {initiative(20, 10)}")
    assert [line for line in lines(table) if "Salve" in line] == [f"use Salve {BORIS}"]


def test_untyped_damage_shows_no_working(rounds):
    assert "アリスに9点のダメージ\u3000HP 10 → 1" in rounds().do("damage p1 9").log()


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("damage p1 6 piercing", "6点の［刺突］ダメージ\u3000HP 10 → 4（-6）"),
        ("set p1 resistances fire; damage p1 7 fire", "7点の［火］ダメージ（抵抗あり）\u3000HP 10 → 7（-3）"),
        ("heal p1 2 temp; damage p1 5", "5点のダメージ、うち2点は一時HPで吸収\u3000HP 10 → 7（-5）"),
    ],
)
def test_damage_is_told_in_the_games_own_words(rounds, lines, said):
    assert f"アリスに{said}" in rounds().do(lines).log()


def test_one_felled_while_moving_is_not_then_said_to_move(rounds):
    table = rounds(rows=FIELD).do(f"place p1 2,3; place p2 0,0; {OGRE} at 3,3; reveal all; set p1 hp 1")
    table.do(f"place p1 1,3; place e1 2,3; {ALICE_FIRST}; rig attack 19; move 7,3; choose attack")
    assert (of(table, ALICE, "hp"), of(table, ALICE, "at")[0]) == (0, 3)
    assert "moves" not in table.log(language="en")


def test_r9_the_place_of_a_lost_enemy_is_forgotten_on_arriving(rounds):
    table = rounds(rows=FIELD).do(f"{APART}; reveal all; conceal e1 p1; {initiative(10, 5, 20)}")
    assert table.table.now().state.creatures["e1"].last_seen == (2, 3)
    assert table.do("move 3,3").table.now().state.creatures["e1"].last_seen is None
