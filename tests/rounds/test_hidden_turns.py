"""An undiscovered monster's turn, with no pause for the players to notice."""

import pytest
from rounds.scripts import ALICE, BORIS, FIELD, OGRE, initiative, of
from tables import player

BETWEEN_THE_TWO = initiative(20, 1, 10)
DULL_OGRE = f"{OGRE} passive_perception 0"


@pytest.mark.parametrize("way", ["wait", "auto"])
def test_r5_the_players_see_what_they_would_with_no_monster(rounds, way):
    def seen(script):
        table = rounds(f"hidden_turns={way}").do(script).do("end", player(ALICE))
        return table.report(player(BORIS))["state"], table.log(player(BORIS))

    assert seen(f"{OGRE} passive_perception -30 perception -30; {BETWEEN_THE_TWO}") == seen(initiative(20, 1))


def test_r5_by_default_the_turn_is_the_gms(rounds):
    assert rounds().do(f"{DULL_OGRE}; {BETWEEN_THE_TWO}; end").state["turn"] == "e1"


def test_r5_one_that_lies_in_wait_stays_put_until_it_notices_someone(rounds):
    table = rounds("hidden_turns=wait", rows=FIELD).do(f"{DULL_OGRE} at 7,7; {BETWEEN_THE_TWO}; end")
    assert (table.state["turn"], list(of(table, "e1", "at"))) == (BORIS, [7, 7])
    table.do(f"end; set e1 passive_perception 30; {BETWEEN_THE_TWO}; end")
    assert table.state["turn"] == "e1"
    assert of(table, "e1", "discovered")
    assert table.state["budget"]["action"]


@pytest.mark.parametrize("way", ["wait", "auto"])
def test_r5_a_discovered_monster_is_the_gms_again(rounds, way):
    table = rounds(f"hidden_turns={way}").do(f"{DULL_OGRE}; reveal p1 e1; {BETWEEN_THE_TWO}; end")
    assert table.state["turn"] == "e1"


def test_r5_setting_it_would_betray_a_monster_so_only_the_gm_is_told(rounds):
    table = rounds()
    before = table.report(player(ALICE))
    table.do("rule hidden_turns=wait")
    assert table.report(player(ALICE)) == before
    assert "hidden_turns=wait" in table.log(language="en")
    assert "hidden_turns" in str(table.do("rules").reply)
    assert "hidden_turns" not in str(table.do("rules", player(ALICE)).reply)
