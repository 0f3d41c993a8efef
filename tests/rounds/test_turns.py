import pytest
from rounds.scripts import (
    ALICE,
    ALICE_FIRST,
    BORIS,
    FIELD,
    MELEE,
    OGRE,
    finish_round,
    hit,
    initiative,
    of,
)
from tables import player


def test_r4_tied_creatures_each_get_a_turn_characters_first(rounds):
    table = rounds().do(f"{OGRE} count 2; {initiative(7, 10, 10, 10)}")
    turns = [table.state["turn"]] + [table.do("end").state["turn"] for _ in range(4)]
    assert turns == [ALICE, BORIS, "e1", "e2", None]


def test_r4_the_dead_lose_their_turn_and_roll_no_more(rounds):
    table = rounds().do(f"{OGRE} count 2; {initiative(20, 1, 15, 10)}; damage e1 30; end")
    assert table.state["turn"] == "e2"
    assert finish_round(table).do(initiative(1, 2, 20)).state["order"] == ["e2", ALICE, BORIS]


def test_r4_only_the_tied_who_have_not_acted_swap(rounds):
    assert "same initiative" in rounds().do(initiative(8, 10)).refusal("swap p1 p2")
    table = rounds().do(f"{initiative(7, 10)}; swap p1 p2")
    assert (table.state["order"], table.state["turn"]) == ([BORIS, ALICE], BORIS)
    assert "before either" in table.do("dodge").refusal("swap p1 p2")


def test_r4_a_dying_character_saves_as_its_turn_opens(rounds):
    table = rounds().do(f"damage p2 12; rig death 9; {initiative(20, 1)}")
    assert table.rolls("death") == []
    assert of(table.do("end"), BORIS, "death_failures") == 1
    assert "cannot act" in table.refusal("search")


def test_r5_the_stance_is_kept_and_the_closing_line_names_the_next(rounds):
    table = rounds().do(f"{initiative(20, 1)}; stance 松明; end; end; {initiative(20, 1)}")
    assert table.log().count("手番開始! アリス（松明）") == 2
    assert "手番終了! TE アリス → 次はボリス" in table.log()


def test_r5_a_stance_may_open_with_a_letter_or_another_name(rounds):
    table = (
        rounds().do(f"{MELEE}; {ALICE_FIRST}; stance a bow drawn").do("stance ボリス の後ろ", player(ALICE))
    )
    assert "アリス（a bow drawn）" in table.log()
    assert "アリス（ボリス の後ろ）" in table.log()


def test_r5_a_player_puts_the_token_right_only_as_the_turn_opens(rounds):
    table = rounds(rows=FIELD).do(f"place p1 7,7; {initiative(20, 1)}")
    assert "one square" in table.refusal("place p1 9,7", player(ALICE))
    assert "one square" in table.do("place p1 8,7", player(ALICE)).refusal("place p1 9,7", player(ALICE))


@pytest.mark.parametrize("second", ["attack e1", "capture e1", "dash", "sneak", "search active", "disengage"])
def test_r6_one_action(rounds, second):
    assert "action is spent" in rounds().do(f"{MELEE}; {ALICE_FIRST}; dodge; search; tell").refusal(second)


def test_r6_one_bonus_action_beside_the_attacks_of_the_action(rounds):
    table = rounds().do(f"{MELEE}; set p1 attacks 2; power p1 短剣 attack +5 damage 1d4 bonus; {ALICE_FIRST}")
    table.do(f"{hit('e1')}; {hit('e1 短剣')}; {hit('e1')}")
    assert of(table, "e1", "hp") == 30 - 7 - 4 - 7
    assert "bonus action is spent" in table.refusal("use 短剣 e1")
    assert "action is spent" in table.refusal("attack e1")


def test_r6_one_reaction_which_returns_with_the_round(rounds):
    table = rounds().do(
        f"{MELEE}; {ALICE_FIRST}; move away e1 5; rig attack 1; choose attack; end; move away e1 5"
    )
    assert table.pending is None
    finish_round(table).do(f"distance p1 e1 5; {ALICE_FIRST}; move away e1 5")
    assert (table.pending["id"], table.pending["who"]) == ("reaction", ["e1"])


def test_r6_a_player_acts_only_in_their_own_turn(rounds):
    assert "not your turn" in rounds().do(initiative(20, 1)).refusal("end", player(BORIS))
