"""A hidden monster played outside the order (R23), and the declared opening (R24)."""

from functools import partial

import pytest
from rounds.scripts import ALICE, BORIS, FIELD, OGRE, finish_round, initiative, of
from tables import player

from tansaku._engine.seats import GM, LEADER

LURKER = f"{OGRE} passive_stealth 30 passive_perception 30"
BESIDE = f"{LURKER}; distance p1 e1 5; reveal e1 p1"
FIRST, SECOND, LAST = initiative(10, 5, 20), initiative(20, 1, 10), initiative(20, 10, 1)


@pytest.fixture
def stalk(rounds):
    return partial(rounds, "hidden_turns=between")


@pytest.mark.parametrize("order", [FIRST, SECOND, LAST])
def test_r23_the_order_never_stops_for_a_hidden_monster(stalk, order):
    table = stalk().do(f"{LURKER}; {order}")
    turns = [table.state["turn"], table.do("end").state["turn"], table.do("end").state["turn"]]
    assert turns == [ALICE, BORIS, None]


def test_r23_it_moves_at_any_time_from_its_own_budget_which_returns_each_round(stalk):
    table = stalk(rows=FIELD).do(f"place p1 0,0; place p2 0,1; {LURKER} at 14,14; {FIRST}; for e1 move 10,14")
    assert "10 ft" in table.do("end").refusal("for e1 move 7,14")
    table.do("for e1 dash; for e1 move 7,14")
    assert (table.state["turn"], table.state["budget"]["feet"], of(table, "e1", "at")) == (BORIS, 30, [7, 14])
    assert of(table.do(f"end; {FIRST}; for e1 move 1,14"), "e1", "at") == [1, 14]


def test_r23_an_attack_waits_for_the_end_of_the_turn_and_later_lines_follow_it(stalk):
    table = stalk().do(f"{BESIDE}; {FIRST}; rig attack 20 20; rig damage 1 1; for e1 attack p1")
    table.do("for e1 move away p2 10")
    assert (of(table, ALICE, "hp"), "鬼" in table.log(player(ALICE))) == (10, False)
    assert "action is spent" in table.refusal("for e1 dodge")
    lines = table.do("end", player(ALICE)).log(player(ALICE))
    assert of(table, ALICE, "hp") == 8
    assert lines.index("を発見した") < lines.index("10ft離れる") < lines.index("TE アリス → 次はボリス")


def test_r23_one_found_before_its_place_takes_what_is_left_of_its_turn_there(stalk):
    table = stalk().do(f"{BESIDE}; {SECOND}; for e1 move away p2 10; for e1 attack p1; end")
    assert "TE アリス → 次は鬼A" in table.log(player(BORIS))
    assert (table.state["turn"], table.state["budget"]["action"], table.state["budget"]["feet"]) == (
        "e1",
        False,
        20,
    )


def test_r23_one_found_after_its_place_keeps_its_turn_but_waits_for_the_players(stalk):
    table = stalk().do(f"{BESIDE}; {FIRST}; reveal p1 e1; for e1 dodge")
    assert ("回避" in table.log(player(ALICE)), "回避" in table.do("end").log(player(ALICE))) == (False, True)


def test_r23_a_held_line_that_has_become_impossible_is_dropped_with_the_reason(stalk):
    table = stalk().do(f"{BESIDE}; {FIRST}; for e1 attack p1; move away e1 20; end")
    assert ("取りやめました" in table.log(), of(table, ALICE, "discovered"), table.rolls("attack")) == (
        True,
        [],
        [],
    )


def test_r23_the_gm_takes_a_held_line_back(stalk):
    table = stalk().do(f"{BESIDE}; {FIRST}; for e1 attack p1; for e1 clear; end")
    assert (table.rolls("attack"), table.refusal("for e1 clear")[:15]) == ([], "Nothing is held")


def test_r23_a_held_attack_can_be_answered_and_survives_a_restart(casters):
    table = casters("hidden_turns=between").do(f"{BESIDE}; {initiative(20, 15, 10, 5, 1)}")
    table = table.do("rig attack 9 9; for e1 attack p1").reopened().do("end", player(ALICE))
    assert table.pending["id"] == "reaction"
    table.do("choose shield", player(ALICE))
    assert (table.state["turn"], of(table, ALICE, "slots")["1"]) == (BORIS, 3)
    table.close()


def test_r23_it_moves_while_a_player_thinks_and_their_answer_is_still_good(stalk):
    table = stalk("dice=typed").do(f"{LURKER}; {FIRST}; search active")
    stamp = table.client(player(ALICE)).prompt().stamp
    table.do("for e1 sneak toward p1 10").client(player(ALICE)).submit("choose 7", stamp)
    assert (table.rolls("stealth", "source"), table.rolls("perception", "faces")) == (["rolled"], [[7]])


def test_r23_opening_a_door_in_view_waits_too(stalk):
    table = stalk(rows=["..#..", "..+..", "..#.."]).do(
        f"place p1 0,1; place p2 0,0; {LURKER} at 3,1; {FIRST}"
    )
    doors = [table.do(line).client().view().board["map"]["rows"][1] for line in ("for e1 door", "end")]
    assert doors == ["..+..", "../.."]


@pytest.mark.parametrize(("order", "attacks"), [("ask", 0), ("never", 0), ("always", 1), ("auto", 1)])
def test_r23_its_opportunity_attack_follows_a_standing_order(stalk, order, attacks):
    table = stalk().do(f"{BESIDE}; order e1 attack {order}; {FIRST}").do("flee", player(ALICE))
    assert (table.pending, len(table.rolls("attack"))) == (None, attacks)


def test_r23_the_order_goes_on_when_a_monster_is_lost_in_its_own_turn(stalk):
    table = stalk().do(f"light dark; torch p1; {OGRE}; reveal all; {FIRST}; move away p1 15")
    assert (table.state["turn"], "TE 鬼A → 次はアリス" in table.log(player(ALICE))) == (ALICE, True)
    assert "45ft" not in table.log(player(ALICE))
    assert "15 ft" in table.refusal("for e1 move away p1 20")


def test_r23_a_monster_that_has_had_its_turn_gets_no_second(stalk):
    table = stalk().do(f"{OGRE}; reveal all; {FIRST}; end; conceal p1 e1; conceal p2 e1")
    assert "no turn left" in table.refusal("for e1 search")


def test_r23_the_built_in_player_takes_its_turn_when_asked(stalk):
    table = stalk().do(f"{LURKER}; {LAST}; for e1 auto")
    assert (table.rolls("attack"), len(table.do("end").rolls("attack"))) == ([], 1)


def test_r23_with_no_gm_it_plays_itself_in_the_order(stalk):
    assert len(stalk("enemy_turns=auto").do(f"{BESIDE}; {FIRST}").rolls("attack")) == 1


def test_r23_a_bare_for_lists_what_it_can_do_and_changes_nothing(stalk):
    table = stalk().do(f"{BESIDE}; {FIRST}")
    [*_, grid] = table.client(GM, "en").answer_to("for e1")
    assert {"search", "sneak"} <= {action["line"] for action in grid.facts["actions"]}
    assert (grid.facts["board"]["turn"]["who"], table.state["turn"]) == ("e1", ALICE)
    assert "探す" in table.completions("for e1 ")


def test_r23_one_that_comes_in_mid_round_can_be_played_at_once(stalk):
    table = stalk().do(f"{initiative(20, 1)}; {BESIDE}; for e1; for e1 attack p1; end")
    assert (len(table.rolls("attack")), table.state["turn"]) == (1, BORIS)


def test_r23_a_blow_that_might_kill_does_not_rule_out_the_next(stalk):
    table = stalk().do(f"{BESIDE}; set e1 attacks 2; set e1 attack +30; set e1 damage 9d6; {FIRST}")
    assert len(table.do("for e1 attack p1; for e1 attack p1").client().view().board["asides"][0]["held"]) == 2


def test_r23_a_light_waits_even_if_only_one_character_would_see_more_by_it(casters):
    table = casters("hidden_turns=between", rows=["......."] * 5).do(f"light dark; torch p2; {LURKER} at 6,0")
    table.do(f"place p2 0,0; {initiative(20, 15, 10, 5, 1)}; for e1 torch")
    assert (of(table, "e1", "light"), of(table.do("end"), "e1", "light")) == (None, 60)


def test_r23_auto_with_nothing_left_to_do_is_refused(stalk):
    assert "no turn left" in stalk().do(
        f"{OGRE} passive_perception 0; {FIRST}; for e1 dodge; for e1 search"
    ).refusal("for e1 auto")


def test_r23_the_order_stops_for_it_when_no_player_would_take_a_turn(stalk):
    assert stalk().do(f"{LURKER}; delegate p1 p2; {FIRST}").state["turn"] == "e1"


def test_r23_that_list_goes_on_from_the_held_lines(stalk):
    table = stalk().do(f"{BESIDE}; {FIRST}; for e1 attack p1")
    [*_, grid] = table.client(GM, "en").answer_to("for e1")
    assert (grid.facts["board"]["turn"]["action"], table.rolls("attack")) == (False, [])


@pytest.mark.parametrize(
    ("rule", "script", "line", "said"),
    [
        ("between", "", "for e1 search", "No round"),
        ("between", FIRST, "for e1 end", "does not take end"),
        ("between", FIRST, "for e1 set p1 hp 1", "does not take set"),
        ("between", f"reveal all; {LAST}", "for e1 search", "has been discovered"),
        ("gm", LAST, "for e1 search", "hidden_turns=between"),
    ],
)
def test_r23_a_line_that_cannot_be_given_says_why(rounds, rule, script, line, said):
    assert said in rounds(f"hidden_turns={rule}").do(f"{LURKER}; {script}").refusal(line)


@pytest.mark.parametrize("seat", [player(ALICE), LEADER])
def test_r23_only_the_gm_gives_such_lines(stalk, seat):
    assert "GM" in stalk().do(f"{LURKER}; {FIRST}").refusal("for e1 search", seat)


def test_r23_its_effects_run_down_though_nobody_plays_it(stalk):
    table = stalk().do(f"{LURKER}; {FIRST}; condition e1 poisoned 1 round")
    assert of(finish_round(table.do(f"end; end; {FIRST}")), "e1", "conditions") == []


def openings(table):
    return [line for line in table.log().splitlines() if line.startswith("手番開始!")]


def test_r24_the_one_line_waits_for_the_players_own_stance(rounds):
    table = rounds("opening=declared").do(initiative(20, 1))
    assert (openings(table), table.client(player(ALICE), "en").obvious_move().line) == ([], "stance")
    table.do("stance 弓を構えている; stance 弓を下ろす", player(ALICE))
    assert openings(table) == ["手番開始! アリス（弓を構えている）"]


@pytest.mark.parametrize("line", ["stance", "search", "end", "torch"])
def test_r24_last_times_stance_is_the_default(rounds, line):
    table = rounds("opening=declared").do(f"stance アリス 弓; {initiative(20, 1)}").do(line, player(ALICE))
    assert openings(table) == ["手番開始! アリス（弓）"]


def test_r24_nobody_else_declares_for_a_player(rounds):
    table = rounds("opening=declared").do(initiative(20, 1))
    assert table.refusal("stance", player(BORIS)) == "It is not your turn."
    assert openings(table.do("stance 盾", player(BORIS))) == []


def test_r24_a_monster_and_the_dying_are_not_waited_for(rounds):
    table = rounds("opening=declared").do(f"{OGRE}; reveal all; set p1 hp 0; rig death 10; {FIRST}; end")
    assert openings(table) == ["手番開始! 鬼A（身構えている）", "手番開始! アリス（動けない）"]


def test_r23_a_held_automatic_turn_reads_as_its_button_does(stalk):
    table = stalk().do(f"{BESIDE}; {FIRST}; for e1 auto")
    assert "「おまかせ」は、いまの手番の終了時に" in table.log()
