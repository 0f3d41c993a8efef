import json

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
    initiative,
    of,
)
from rounds.watching import all_that_is_shown
from tables import player

from tansaku._engine.seats import GM, LEADER

SEATS = [player(ALICE), LEADER]
GHOST = "creature 幽霊 10 10 passive_stealth 40"
ASKED = (
    *("help", "help all", "status", "sheet", "sight", "map", "map all", "copy 50", "why", "log 99", "rules"),
    *(
        f"{command} {name}"
        for command in ("sheet", "attack", "capture", "move toward")
        for name in ("e1", "A", "幽霊")
    ),
    *("pursue A survival", "check A stealth", "place A 1,1", "swap p1 A", "set e1 hp 1", "nonsense"),
)
STARTS = (
    "",
    "attack ",
    "capture ",
    "move toward ",
    "sheet ",
    "pursue ",
    "check ",
    "place ",
    "map ",
    "choose ",
)


def shown(table, seat):
    return all_that_is_shown(table, seat, ASKED, STARTS)


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("rows", [None, FIELD])
def test_r7_a_hidden_monster_changes_nothing_that_a_seat_can_see(rounds, rows, seat):
    plain, haunted = rounds(rows=rows), rounds(rows=rows)
    haunted.do(f"{GHOST}; set e1 ac 3; damage e1 1d4; condition e1 prone; power e1 爪 heal 1; reveal e1 p1")
    plain.do(f"{initiative(20, 1)}; search; search active; tell; end; end")
    haunted.do(f"{initiative(20, 1, 10)}; search; search active; tell; end")
    haunted.do("stance 潜む; search; use 爪; move toward p1 5; end; end")
    assert shown(haunted, seat) == shown(plain, seat)
    plain.do(initiative(20, 1))
    haunted.do(initiative(20, 1, 10))
    assert shown(haunted, seat) == shown(plain, seat)


@pytest.mark.parametrize("seat", SEATS)
def test_r7_its_turn_undo_and_a_reconnection_name_nothing(rounds, home, seat):
    table = rounds().do(f"{GHOST}; {MONSTER_FIRST}; set e1 hp 3").do("undo; redo", LEADER).reopened()
    assert (table.report(seat)["state"]["turn"], table.refusal("end", seat)) == (None, "It is not your turn.")
    everything = json.dumps(table.report(seat), ensure_ascii=False)
    assert ("幽霊" in everything, "e1" in everything) == (False, False)
    table.close()


def test_r7_letters_follow_discovery_and_only_the_finder_knows(rounds):
    table = rounds().do(f"{OGRE} count 3; reveal p1 e3; {initiative(20, 1, 15, 14, 10)}; end")
    alice, boris = table.report(player(ALICE)), table.report(player(BORIS))
    assert (alice["state"]["order"], boris["state"]["order"]) == ([ALICE, "A", BORIS], [ALICE, BORIS])
    assert (alice["log"][-1][-2:], boris["log"][-1][-3:]) == ("鬼A", BORIS)


def test_r7_a_hidden_monsters_reaction_is_the_gms_alone(rounds):
    table = rounds().do(f"{GHOST}; reveal e1 p1; distance p1 e1 5; {ALICE_FIRST}; flee")
    assert (table.pending["id"], [table.report(seat)["pending"] for seat in SEATS]) == (
        "reaction",
        [None, None],
    )


def test_r7_a_hidden_monster_neither_blocks_covers_nor_crowds(rounds):
    table = rounds(rows=FIELD).do(f"place p2 0,0; place p1 0,7; {OGRE} at 6,7; reveal all; {GHOST} at 2,7")
    table.do(
        f"reveal e2 p1; set p1 range 80/320; {initiative(20, 1, 1, 1)}; move 1,7; rig attack 1; attack e1"
    )
    assert (table.rolls("attack", "faces"), table.rolls("attack", "target")) == ([[1]], [12])
    assert of(table.do("move 2,7"), ALICE, "at") == [2, 7]


def test_r7_a_seen_monster_does_not_step_round_a_hidden_one(rounds):
    def where_it_stops(hidden, faces):
        table = rounds(rows=["." * 9]).do(f"place p2 0,0; place p1 1,0; {OGRE} at 8,0; reveal all; {hidden}")
        table.do(f"{initiative(*faces)}; move toward p1")
        return table.client(LEADER).state()["creatures"]["A"]["at"]

    assert where_it_stops(f"{GHOST} at 2,0", (1, 1, 20, 1)) == where_it_stops("", (1, 1, 20))


def test_r7_a_hidden_monster_does_not_push_aside_one_who_comes_back(rounds):
    table = rounds(rows=FIELD).do(
        f"place p2 7,7; place p1 0,7; {initiative(20, 1)}; flee; {GHOST} at 0,7; rejoin p1"
    )
    assert of(table, ALICE, "at") == [0, 7]


def test_r7_a_hidden_monsters_help_shows_no_second_die(rounds):
    table = rounds().do(
        f"{MELEE}; {GHOST}; distance p1 e2 5; {initiative(1, 1, 15, 20)}; assist e1; end; attack p1"
    )
    assert len(table.rolls("attack", "faces", player(ALICE))[0]) == 1


def test_r7_a_roll_shared_with_a_hidden_monster_is_still_shown(rounds):
    assert rounds().do(f"{GHOST}; rig damage 3; damage p1 e1 1d6").rolls("damage", seat=player(ALICE)) == [3]


@pytest.mark.parametrize("seat", SEATS)
def test_r9_nobody_who_loses_a_monster_is_told_where_it_went(rounds, seat):
    table = rounds(rows=WALLED).do(
        f"place p1 3,0; place p2 0,0; {OGRE} at 5,0; reveal all; {MONSTER_FIRST}; move 5,4"
    )
    assert ("5,4" in table.log(), "5,4" in table.log(seat), "見失った" in table.log(seat)) == (
        True,
        False,
        True,
    )


def test_r2_with_no_gm_a_stalker_shows_itself_rather_than_refuse_a_rest(rounds):
    state = rounds().do(f"{GHOST}; reveal e1 p1").do("rest short", LEADER).report(LEADER)["state"]
    assert (state["minutes"], "A" in state["creatures"]) == (0, True)


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("line", ["wander", "reveal all", "rig attack 20", "set p1 hp 9", "heal p1 1", OGRE])
def test_r7_the_gms_commands_are_refused(rounds, line, seat):
    assert "GM" in rounds().refusal(line, seat)


def test_r23_undoing_a_step_is_announced_only_to_those_who_saw_it(rounds):
    table = rounds().do(f"{GHOST}; reveal p1 e1; undo; undo")
    told = [table.log(seat, "en").count("is undone") for seat in (GM, player(ALICE), player(BORIS), LEADER)]
    assert told == [2, 1, 0, 1]


def test_r5_a_players_own_te_line_can_be_copied_when_only_a_friend_knows_who_is_next(rounds):
    table = rounds().do(f"{GHOST}; reveal p2 e1; {initiative(20, 1, 10)}; end")
    line = "手番終了! TE アリス → 次はボリス"
    assert table.client(player(ALICE)).log()[-1].paste == line
    assert table.client(player(ALICE)).submit("copy").reply[0].text.text.endswith(line)


@pytest.mark.parametrize("seat", SEATS)
def test_r16_one_who_has_fled_no_longer_watches_what_only_they_had_found(rounds, seat):
    table = rounds(rows=FIELD).do(f"place p1 0,7; {GHOST} at 5,7; reveal p1 e1; {ALICE_FIRST}")
    assert "A" in table.client(seat).state()["creatures"]
    assert "A" not in table.do("flee").client(seat).state()["creatures"]


def test_r17_an_undiscovered_monster_keeps_nobody_away(rounds):
    table = rounds().do(f"{GHOST}; {ALICE_FIRST}; flee; end; end; {initiative(20, 1)}; end; end")
    assert (of(table, ALICE, "presence"), of(table, "e1", "presence")) == ("here", "here")
