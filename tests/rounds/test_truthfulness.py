"""What is logged and shown agrees with the state."""

import pytest
from rounds.heroes import begin
from rounds.looking import answer, board, card, said
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, FIELD, MELEE, OGRE, finish_round, hit, initiative, of
from tables import player


def last_line(table, language="en"):
    return table.log(language=language).splitlines()[-1]


def test_unconsciousness_does_not_end_at_0_hp(rounds):
    table = rounds().do("damage p1 10; condition p1 off unconscious")
    assert "unconscious" in of(table, ALICE, "conditions")
    assert "stays unconscious" in last_line(table)


def test_a_sleep_that_runs_out_at_0_hp_is_not_said_to_end(rounds):
    table = rounds().do(
        f"condition p1 unconscious 1 rounds; damage p1 10; rig death 10; {initiative(20, 10)}"
    )
    log = finish_round(table).log(language="en")
    assert ("stays unconscious" in log, "no longer" in log) == (True, False)


def test_healing_does_not_wake_one_who_also_sleeps(rounds):
    table = rounds().do("condition p1 unconscious; damage p1 10; heal p1 3")
    assert "comes round" not in table.log(language="en")
    assert "comes round" in last_line(rounds().do("damage p1 10; heal p1 3"))


@pytest.mark.parametrize("condition", ["poisoned", "grappled"])
def test_a_condition_that_was_not_there_is_not_said_to_end(rounds, condition):
    assert f"was not {condition}" in last_line(rounds().do(f"condition p1 off {condition}"))


def test_a_hold_that_is_ended_by_hand_is_said_to_end(rounds):
    table = rounds().do(f"{MELEE}; set p1 held_by e1; condition p1 off grappled")
    assert (of(table, ALICE, "held_by"), "no longer grappled" in last_line(table)) == (None, True)


def test_setting_the_conditions_lists_those_that_remain(rounds):
    assert last_line(rounds().do("damage p1 10; set p1 conditions none")).endswith("→ unconscious")


def test_a_monster_makes_no_death_saves_at_the_knockout_prompt(rounds):
    table = rounds().do(f"{MELEE}; set e1 hp 1; {ALICE_FIRST}; {hit('e1')}")
    assert (table.pending["id"], card(table, "e1")["conditions"]) == ("knockout", ["unconscious"])
    assert card(table, "e1")["notes"] == []


def test_the_fallen_neither_dodge_nor_hold_a_stance(rounds):
    table = rounds().do(f"{initiative(20, 10)}; stance shield high; dodge")
    assert (card(table, ALICE)["notes"], card(table, ALICE)["stance"]) == (["dodging"], "shield high")
    dead = card(table.do("heal p1 5 temp; set p1 hp 0; set p1 death_failures 2; damage p1 99"), ALICE)
    assert (dead["notes"], dead["stance"], dead["stealth"]) == (["dead"], None, None)


@pytest.mark.parametrize(
    ("line", "left"), [("condition p1 paralysed", (False, False, 0)), ("set p1 held_by e1", (True, True, 0))]
)
def test_the_budget_holds_only_what_can_be_spent(rounds, line, left):
    turn = board(rounds().do(f"{MELEE}; {ALICE_FIRST}; {line}"), player(ALICE))["turn"]
    assert (turn["action"], turn["reaction"], turn["feet"]) == left


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("damage_type fire", "斬撃 → 火"),
        ("resist fire cold", "- → 火、冷気"),
        ("rider paralysis", "- → 麻痺"),
        ("range 80/320", "- → 80/320"),
    ],
)
def test_a_changed_term_is_logged_by_its_name(rounds, setting, said):
    assert last_line(rounds().do(f"{OGRE}; set e1 {setting}"), "ja").endswith(said)


@pytest.mark.parametrize(("cover", "note"), [("half", "1/2遮蔽で+2"), ("three-quarters", "3/4遮蔽で+5")])
def test_a_save_says_what_cover_adds_to_it(rounds, cover, note):
    table = rounds().do(f"{OGRE}; reveal all; cover p1 e1 {cover}; {ALICE_FIRST}")
    table.do("power p1 Flame spell dc dex 13 damage 4 fire range 60; use Flame e1")
    assert note in table.log(player(ALICE))


def test_healing_and_damage_say_what_a_feature_adds(hero):
    cleric = begin(hero("cleric", 3, subclass="life", spells="Cure Wounds"))
    assert "回復量【生命の使徒で+3】" in cleric.do("damage Ada 20; cast cure-wounds").log()
    barbarian = begin(hero("barbarian", 5, weapon="Greataxe"))
    assert "ダメージロール【" not in barbarian.do(hit("e1")).log()
    assert "ダメージロール【激怒で+2】" in barbarian.do(f"use rage; {hit('e1')}").log()


def test_a_friend_is_given_no_chance_of_resisting_what_is_welcome(casters):
    table = casters().do(f"learn p1 light; {MELEE}; {initiative(20, 15, 10, 5, 1)}")
    view = table.client(player(ALICE), "en").view()
    lit = [move.words[2] for move in view.actions if move.line.startswith("cast Light ")]
    weighed = [line for line in view.board["chances"] if line.startswith("cast Light ")]
    assert {ALICE, "A"} <= set(lit)
    assert weighed == ["cast Light A"]


def test_a_turn_that_waits_for_the_gms_answer_offers_nothing(rounds):
    table = rounds().do(f"spawn bandit-captain; reveal all; distance p1 e1 5; {initiative(20, 10, 1)}")
    assert board(table, player(ALICE))["turn"]["mine"]
    view = table.do("rig attack 10").do("attack A", player(ALICE)).client(player(ALICE), "en").view()
    assert table.client().view().prompt.id == "reaction"
    assert (view.prompt, view.board["turn"]["mine"], view.board["turn"]["powers"]) == (None, False, [])


def test_an_offer_counts_its_own_uses_without_naming_itself_twice(hero):
    table = hero("fighter", 9).do("rig save 2; save Ada wis 15")
    assert table.client().view().prompt.asked[0].options[0].detail == "残り1回"


def test_damage_that_differs_by_distance_says_which_is_which(rounds):
    assert "2d6+2 piercing (melee), 1d6+2 piercing (ranged)" in said(rounds().do("spawn bugbear"), "sheet e1")


def test_healing_of_no_fixed_amount_gives_no_figure(hero):
    sheet = said(hero("paladin", 1), "sheet Ada", language="ja")
    assert ("HPを回復" in sheet, "可変" in sheet) == (True, False)


def test_a_rest_tells_of_no_uses_that_were_never_spent(hero):
    table = hero("sorcerer", 20).do("rest short")
    assert "：残り" not in table.log()
    assert "：残り7" in table.do("set Ada uses sorcery-points 3; rest short").log()


@pytest.mark.parametrize(
    ("made", "cells", "before", "power", "shown", "rolled"),
    [
        (
            "cleric",
            {"subclass": "life", "spells": "Cure Wounds"},
            "damage Ada 20",
            "cast cure-wounds",
            "1d8+6",
            "heal",
        ),
        (
            "wizard",
            {"subclass": "evocation", "spells": "Shatter"},
            "damage Ben 1",
            "cast shatter e1",
            "3d8+3",
            "damage",
        ),
        ("barbarian", {"weapon": "Greataxe"}, "use rage; rig attack 15", "attack e1", "1d12+6", "damage"),
    ],
)
def test_the_picker_shows_the_dice_that_are_rolled(hero, made, cells, before, power, shown, rolled):
    table = begin(hero(made, 10, **cells))
    table.do(before)
    assert figures_of(table, cells.get("spells") or cells["weapon"]).count(shown) == 1
    assert table.do(power).rolls(rolled, "formula")[-1].lower() == shown


def figures_of(table, name):
    powers = next(block.facts for block in answer(table, "sheet Ada") if block.facts)["powers"]
    return next(power["figures"] for power in powers if power["name"] == name)


def test_the_picker_shows_what_a_status_adds_to_an_attack(hero):
    table = begin(hero("fighter", 1, weapon="Mace"))
    assert "+5" in figures_of(table, "Mace")
    assert "+7" in figures_of(table.do("effect Ada Keen attack +2"), "Mace")
    assert table.do("attack e1").rolls("attack", "formula") == ["1D20+7"]


def test_an_areas_damage_to_a_hidden_monster_is_rolled_in_its_casters_name(casters):
    table = casters(rows=FIELD).do(f"place p1 0,0; place p2 1,0; place p3 0,1; place p4 1,1; {OGRE} at 7,0")
    table.do(
        f"learn p2 spirit-guardians; {initiative(1, 20, 1, 1, 15)}; cast spirit-guardians; end; move 4,0"
    )
    assert "ボリス：ダメージロール" in table.log()
    assert "ダメージロール" not in table.log(player(BORIS))


@pytest.mark.parametrize(
    ("line", "called"),
    [("fireball 9,9", "ファイアーボール → 9,9"), ("magic-missile e1", "マジック・ミサイル → 鬼A#1")],
)
def test_undo_names_a_spell(casters, line, called):
    table = casters(rows=FIELD).do(f"place p1 0,0; {OGRE} at 9,9; reveal all; {initiative(20, 1, 1, 1, 1)}")
    assert last_line(table.do(f"cast {line}; undo"), "ja").endswith(f"（アリスの{called}）")
    assert last_line(table.do("redo"), "ja").endswith(f"（アリスの{called}）")
