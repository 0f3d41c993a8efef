"""The spells up to level 2 that hinder a foe."""

import pytest
from rounds.scripts import of
from rounds.spells.duel import duel, last, next_round, turn_of


def test_bane_takes_from_attacks_and_saves(rounds):
    table = duel(rounds, "bane", "set e2 save cha 5").do("rig save 14; rig save 10; cast bane e1 e2")
    turn_of(table, "e1").do("rig attack 10; rig bonus 3; attack Pal; rig save 10; rig bonus 2; save e1 wis")
    assert (last(table, "attack"), last(table, "save"), of(table, "e2", "effects")) == (11, 8, [])


@pytest.mark.parametrize(
    ("line", "unfit"),
    [
        ("animal-friendship e1", "set e1 type beast; set e1 int 4"),
        ("animal-friendship e1", "set e1 int 2"),
        ("charm-person e1", "set e1 type giant"),
        ("command e1", "set e1 type undead"),
        ("hideous-laughter e1", "set e1 int 4"),
        ("hold-person e1", "set e1 type beast"),
        ("calm-emotions e1", "set e1 type beast"),
        ("suggestion e1", "condition e1 deafened"),
    ],
)
def test_a_spell_does_nothing_to_the_wrong_kind_of_creature(rounds, line, unfit):
    table = duel(rounds, line.split()[0], unfit).do(f"cast {line}")
    assert (table.rolls("save"), of(table, "e1", "effects")) == ([], [])


@pytest.mark.parametrize(
    ("spell", "faces"),
    [("animal-friendship", "14"), ("charm-person", "1 14"), ("charm-person peaceful", "14")],
)
def test_a_charm_holds_until_the_party_does_harm(rounds, spell, faces):
    beast = "set e1 type beast; set e1 int 3" if spell == "animal-friendship" else ""
    table = duel(rounds, spell.split()[0], f"{beast}; distance Mage e1 5").do(
        f"rig save {faces}; cast {spell} e1"
    )
    turn_of(table, "e1").refusal("attack Mage")
    assert of(table, "e1", "conditions") == ["charmed"]
    assert of(turn_of(table, "Pal").do("rig attack 10; attack e1"), "e1", "conditions") == []


@pytest.mark.parametrize(
    ("line", "ability", "condition"),
    [
        ("hold-person e1 e2 level 3", "wis", "paralysed"),
        ("blindness-deafness e1 e2 level 3", "con", "blinded"),
        ("blindness-deafness e1 e2 deafened level 3", "con", "deafened"),
    ],
)
def test_a_new_save_comes_after_each_turn(rounds, line, ability, condition):
    table = duel(rounds, line.split()[0], f"set e1 save {ability} 2; distance e1 e2 5")
    table.do(f"rig save 12; rig save 14; cast {line}")
    assert of(table, "e1", "conditions") == [condition]
    next_round(table.do("rig save 13; rig save 14"))
    assert (of(table, "e1", "conditions"), of(table, "e2", "conditions")) == ([], [condition])


def test_hideous_laughter_allows_a_better_save_when_hurt(rounds):
    table = duel(rounds, "hideous-laughter").do("rig save 1; cast hideous-laughter e1")
    assert of(table.do("rig save 1 14; damage e1 1"), "e1", "conditions") == ["incapacitated", "prone"]
    assert of(table.do("rig save 1 15; damage e1 1"), "e1", "conditions") == ["prone"]
    assert of(table, "Mage", "concentrating") is None


def test_ray_of_enfeeblement_halves_strength_weapons_until_a_save(rounds):
    table = turn_of(
        duel(rounds, "ray-of-enfeeblement").do("rig attack 10; cast ray-of-enfeeblement e1"), "e1"
    )
    assert of(table.do("rig attack 15; rig damage 5; attack Pal"), "Pal", "hp") == 48
    assert (of(table.do("rig save 15; end"), "e1", "effects"), table.rolls("save")) == ([], [15])


@pytest.mark.parametrize(("word", "conditions"), [("halt", []), ("drop", []), ("grovel", ["prone"])])
def test_a_command_costs_the_foe_one_turn(rounds, word, conditions):
    table = turn_of(duel(rounds, "command").do(f"rig save 14; cast command e1 {word}"), "e1")
    table.refusal("attack Pal")
    table.refusal("move away Pal 5")
    assert of(table, "e1", "conditions") == conditions
    assert len(turn_of(table, "e1").do("attack Pal").rolls("attack")) == 1


def test_a_foe_told_to_flee_runs(rounds):
    table = duel(rounds, "command", on_map=True).do("rig save 1; cast command e1 flee")
    assert of(turn_of(table, "e1").do("auto"), "e1", "at")[0] >= 12


def test_color_spray_blinds_the_weakest_through_their_next_turn(rounds):
    table = duel(rounds, "color-spray", "set e1 hp 10; set e2 hp 7")
    table.do("rig pool 2 2 2 2 2 2 2 2; cast color-spray e1 e2 level 2")
    assert (of(turn_of(table, "e2"), "e1", "conditions"), of(table, "e2", "conditions")) == ([], ["blinded"])
    assert of(table.do("end"), "e2", "conditions") == []


@pytest.mark.parametrize("waking", ["damage e1 1", "distance e1 e2 5; end; end; end; assist e1"])
def test_a_sleeper_wakes_when_hurt_or_shaken(rounds, waking):
    table = duel(rounds, "sleep", "set e1 hp 14").do("rig pool 2 2 2 2 2 2 2; cast sleep e1 level 2")
    assert of(table, "e1", "conditions") == ["prone", "unconscious"]
    table.do(waking)
    assert of(table, "e1", "conditions") == ["prone"]


@pytest.mark.parametrize("monster", ["skeleton", "homunculus", "drow"])
def test_sleep_spends_nothing_on_those_who_cannot_sleep(rounds, monster):
    table = duel(rounds, "sleep", "set e2 hp 10").do(f"spawn {monster}; set e3 hp 5; distance Mage e3 10")
    table.do("reveal all; rig pool 2 2 2 2 2; cast sleep e3 e2")
    assert (of(table, "e3", "conditions"), of(table, "e2", "conditions")) == ([], ["prone", "unconscious"])


def test_faerie_fire_gives_advantage_even_against_the_invisible(rounds):
    table = duel(rounds, "faerie-fire").do("rig save 14; cast faerie-fire e1; condition e1 invisible; end")
    assert last(table.do("rig attack 2 12; attack e1"), "attack") == 17


def test_calm_emotions_lifts_an_allys_fear_with_no_save(rounds):
    table = duel(rounds, "calm-emotions", "condition Pal frightened").do("cast calm-emotions Pal")
    assert (of(table, "Pal", "conditions"), table.rolls("save")) == ([], [])


def test_a_calmed_foe_fights_again_once_its_friend_is_hurt(rounds):
    table = duel(rounds, "calm-emotions", "distance e1 e2 10").do(
        "rig save 1; cast calm-emotions e1 indifferent"
    )
    turn_of(table, "e1").refusal("attack Pal")
    assert len(table.do("damage e2 1; attack Pal").rolls("attack")) == 1


def test_enthrall_dulls_perception_until_its_caster_falls(rounds):
    table = duel(rounds, "enthrall").do("rig save 1 1; rig save 1 15; cast enthrall")
    assert last(table.do("rig check 20 2; check e1 perception"), "check") == 2
    assert of(table, "e2", "effects") == []
    assert of(table.do("damage Mage 40"), "e1", "effects") == []


def test_a_suggestion_is_tracked_until_the_party_does_harm(rounds):
    table = duel(rounds, "suggestion").do("rig save 14; cast suggestion e1; end")
    assert of(table, "e1", "effects") == ["suggestion"]
    assert of(table.do("rig attack 10; attack e1"), "e1", "effects") == []


def test_a_mind_that_resists_a_probe_ends_detect_thoughts(rounds):
    table = next_round(duel(rounds, "detect-thoughts").do("cast detect-thoughts"))
    assert of(table.do("rig save 15; use probe-thoughts e1"), "Mage", "effects") == []
