"""Reactions, choices after a hit, standing orders and Ready."""

import pytest
from rounds.scripts import ALICE, BORIS, CHLOE, DUMMY, IN_ORDER, of
from tables import player

from tansaku._formats.files.text_files import Upload

ITS_TURN = f"{DUMMY}; set e1 initiative 30; reveal all; distance p1 e1 5; {IN_ORDER}"
PALADINS_TURN = f"{DUMMY}; reveal all; distance p3 e1 5; {IN_ORDER}; end; end"


@pytest.mark.parametrize(("face", "asked"), [(6, False), (7, True), (11, True), (12, False), (20, False)])
def test_r30_shield_is_offered_only_where_it_would_turn_the_hit(casters, face, asked):
    assert bool(casters().do(f"{ITS_TURN}; rig attack {face}; attack p1").pending) == asked


def test_r30_the_prompt_is_the_targets_own_and_spends_the_reaction(casters):
    table = casters().do(
        f"{ITS_TURN}; set e1 attacks 3; rig attack 10; rig attack 14; rig damage 1; attack p1"
    )
    assert table.report(player(ALICE))["pending"]["who"] == [ALICE]
    assert (table.pending["id"], table.pending["options"]) == ("reaction", ["shield", "skip"])
    table.refusal("choose shield", player(BORIS))
    table.do("choose shield", player(ALICE)).do("attack p1")
    assert (table.pending, of(table, ALICE, "ac", "hp")) == (None, (17, 31))
    assert of(table.do("end"), ALICE, "ac") == 12


@pytest.mark.parametrize(
    "hindrance", ["set p1 slots 1 0; set p1 slots 2 0; set p1 slots 3 0", "condition p1 stunned"]
)
def test_r30_nothing_is_offered_that_cannot_be_used(casters, hindrance):
    table = casters().do(f"{ITS_TURN}; {hindrance}; rig attack 10; rig attack 10 10; attack p1")
    assert table.pending is None


@pytest.mark.parametrize(("order", "hp", "slots"), [("always", 32, 3), ("auto", 32, 3), ("never", 29, 4)])
def test_r30_a_standing_order_answers_without_a_prompt(casters, order, hp, slots):
    table = casters().do(f"order shield {order}", player(ALICE))
    table.do(f"{ITS_TURN}; rig attack 10; rig damage 3; attack p1")
    assert (table.pending, of(table, ALICE, "hp"), of(table, ALICE, "slots")["1"]) == (None, hp, slots)


def test_r30_an_order_given_at_the_prompt_settles_it(casters):
    for order, hp in (("always", 32), ("never", 29)):
        table = casters().do(f"{ITS_TURN}; rig attack 10; rig damage 3; attack p1")
        assert (table.do(f"order shield {order}", player(ALICE)).pending, of(table, ALICE, "hp")) == (
            None,
            hp,
        )


@pytest.mark.parametrize(("order", "attacks"), [("always", 1), ("never", 0)])
def test_r30_opportunity_attacks_have_a_standing_order_too(casters, order, attacks):
    table = casters().do(f"order p1 attack {order}; {ITS_TURN}; move away p1")
    assert (table.pending, len(table.rolls("attack"))) == (None, attacks)


def test_r31_a_smite_may_take_a_higher_slot_and_a_critical_hit_doubles_it(casters):
    table = casters().do(f"{PALADINS_TURN}; rig attack 20; rig damage 1 1; rig extra 1 1 1 1 1 1; attack e1")
    assert (table.pending["id"], table.pending["options"]) == (
        "on_hit",
        ["divine-smite", "divine-smite-2", "skip"],
    )
    assert of(table.do("choose divine-smite-2"), "e1", "hp") == 88
    assert of(table, CHLOE, "slots") == {"1": 4, "2": 1}


def test_r31_no_smite_is_offered_on_one_that_the_blow_must_fell(casters):
    table = casters().do(f"{PALADINS_TURN}; set e1 hp 5; rig attack 15; attack e1")
    assert table.pending["id"] == "knockout"


def test_r30_undo_takes_an_answer_back_to_its_prompt(casters):
    table = casters().do(f"{ITS_TURN}; rig attack 10; attack p1; choose shield; undo").reopened()
    assert (table.pending["id"], of(table, ALICE, "slots")["1"]) == ("reaction", 4)


def test_r30_a_readied_attack_is_set_off_by_its_owner_once(casters):
    table = casters().do(
        f"{PALADINS_TURN}; ready 動いたら斬る; end; order p3 all never; rig attack 15; rig damage 1"
    )
    table.refusal("react p3 attack A", player(BORIS))
    assert of(table.do("react attack A", player(CHLOE)), "e1", "hp") == 95
    assert "readied nothing" in table.refusal("react attack A", player(CHLOE))
    assert table.state["budget"]["action"]


def test_r30_a_readied_spell_is_paid_for_at_once_and_held_by_concentration(casters):
    table = casters().do(f"{DUMMY}; reveal all; {IN_ORDER}; ready magic-missile when it moves; end")
    assert (of(table, ALICE, "concentrating"), of(table, ALICE, "slots")["1"]) == ("magic-missile", 3)
    table.do("rig damage 1; react p1 cast magic-missile e1")
    assert (of(table, "e1", "hp"), of(table, ALICE, "concentrating"), of(table, ALICE, "slots")["1"]) == (
        94,
        None,
        3,
    )
    assert of(table.do("undo; rig concentration 1; damage p1 1"), ALICE, "concentrating") is None
    assert "first" in table.refusal("react p1 cast magic-missile e1")


def test_r30_what_was_readied_lapses_as_its_owners_next_turn_opens(casters):
    table = casters().do(
        f"{DUMMY}; reveal all; {IN_ORDER}; ready fire-bolt if it moves;" + "end;" * 5 + IN_ORDER
    )
    assert of(table, ALICE, "concentrating") is None
    assert "readied nothing" in table.do("end").refusal("react p1 attack e1")


def test_r30_a_power_that_answers_itself_does_so_once(casters):
    pack = """[effects.thorns]
powers = [{ name = "棘", action = "free", automatic = true, triggers = [{ on = "damaged" }], effects = [
  { do = "damage", amount = "1" },
] }]"""
    table = casters(packs=[Upload("pack.toml", pack.encode())]).do("effect p1 thorns; damage p1 5")
    assert of(table, ALICE, "hp", "effects") == (26, ["thorns"])


def test_r32_each_listed_answer_for_a_legendary_action_can_be_typed(casters):
    table = casters().do(
        f"spawn adult-red-dragon; set e1 initiative -20; reveal all; distance p4 e1 10; {IN_ORDER}; end"
    )
    lines = [move.line for move in table.client().moves()]
    assert len(lines) > 2
    for line in lines:
        table.do(f"{line}; undo")


def test_r30_shield_is_not_offered_while_it_is_up(casters):
    table = casters().do(f"{DUMMY}; reveal all; distance p1 e1 5; {IN_ORDER};" + "end;" * 4)
    table.do(f"rig attack 10; attack p1; choose shield; end; set e1 initiative 30; {IN_ORDER}").do(
        "rig attack 13; attack p1"
    )
    assert (table.pending, of(table, ALICE, "slots")["1"]) == (None, 3)


def test_r31_a_smite_is_offered_on_a_zombie_that_might_not_stay_down(casters):
    table = casters().do(
        f"spawn zombie; set e1 initiative -20; set e1 hp 4; reveal all; distance p3 e1 5; {IN_ORDER}"
    )
    assert table.do("end; end; rig attack 15; attack e1").pending["id"] == "on_hit"


def test_r30_one_who_holds_a_spell_can_let_go_only_that(casters):
    table = casters().do(f"{DUMMY}; reveal all; {IN_ORDER}; ready magic-missile Lv3 if it moves; end")
    assert (of(table, ALICE, "slots")["3"], "holding" in table.refusal("react p1 attack e1")) == (1, True)


@pytest.mark.parametrize("gone", ["set e1 hp 0", "remove e1"])
def test_r30_a_blow_does_not_land_if_the_gm_takes_its_maker_away_meanwhile(casters, gone):
    table = casters().do(f"{ITS_TURN}; rig attack 10; attack p1; {gone}")
    assert of(table.do("choose skip") if table.pending else table, ALICE, "hp") == 32
