"""おまかせ with no GM: when it stops, and what it may spend."""

import pytest
from rounds.scripts import ALICE, BORIS, DUMMY, IN_ORDER, OGRE, initiative, of
from tables import player

from tansaku._engine.seats import GM, LEADER

SOLO = ("enemy_turns=auto", "auto_search=off")
FOE = f"{DUMMY} passive_stealth 1 count 3"


@pytest.mark.parametrize(
    ("seat", "line"), [(LEADER, "auto round"), (LEADER, "auto"), (player(ALICE), "auto")]
)
def test_auto_stops_as_soon_as_a_monster_turns_up_and_goes_on_when_asked_again(casters, seat, line):
    table = casters(*SOLO).do(f"{FOE}; {IN_ORDER}").do(line, seat)
    assert (table.state["turn"], table.state["budget"]["action"]) == (ALICE, True)
    assert ("おまかせを止めます" in table.log(seat), "おまかせを止めます" in table.log(player(BORIS))) == (
        True,
        False,
    )
    assert table.do(line, seat).state["turn"] != ALICE


def test_a_party_that_is_all_handed_over_stops_too_and_one_with_a_player_plays_up_to_them(casters):
    rigs = IN_ORDER.removesuffix("round")
    table = casters(*SOLO).do(f"{FOE}; delegate p1 p2 p3 p4; {rigs}").do("round", LEADER)
    assert (table.state["turn"], table.state["budget"]["action"]) == (ALICE, True)
    assert table.do("delegate off p2", LEADER).state["turn"] == BORIS


def test_the_gms_own_auto_plays_on(casters):
    assert casters(*SOLO).do(f"{FOE}; {IN_ORDER}; auto round", GM).state["turn"] is None


def slots_spent(table):
    return 9 - sum(of(table.do(f"{FOE}; reveal all; {IN_ORDER}; auto"), ALICE, "slots").values())


@pytest.mark.parametrize(
    ("orders", "spends"),
    [
        ("", True),
        ("order p1 slots never", False),
        ("order p1 all never", False),
        ("order p1 slots never; order p1 all auto", False),
        ("order p1 slots never; order p1 slots auto", True),
        ("order p1 slots never; order p1 fireball auto", True),
    ],
)
def test_auto_spends_no_slot_past_a_standing_order(casters, orders, spends):
    assert bool(slots_spent(casters(*SOLO).do(orders))) == spends


def test_an_order_on_slots_keeps_auto_from_a_reaction_but_still_asks_the_player(casters):
    table = casters().do(f"order p1 slots never; {OGRE} initiative 40; reveal all; distance p1 e1 5; round")
    assert table.do("rig attack 9; attack p1").pending["id"] == "reaction"
    assert of(table.do("auto"), ALICE, "slots")["1"] == 4


@pytest.mark.parametrize(
    ("rule", "turn"), [("enemy_turns=auto", BORIS), ("opening=declared", BORIS), ("odds=on", ALICE)]
)
def test_the_table_does_not_wait_for_the_dead(rounds, rule, turn):
    table = rounds(rule).do(f"set p1 hp 0; set p1 death_failures 2; rig death 2; {initiative(20, 1)}")
    assert (of(table, ALICE, "conditions"), table.state["turn"]) == (["dead"], turn)
