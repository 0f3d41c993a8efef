"""What the spells of level 3 do, with every die rigged."""

import pytest
from rounds.scripts import of
from rounds.spells.duel import FAIL, SAVE, dice, duel, last, next_round, turn_of


def test_a_fireball_grows_with_its_slot_and_a_save_halves_it(rounds):
    table = duel(rounds, "fireball", on_map=True, slots=(3, 5))
    table.do(f"{dice(10, 3)}; {FAIL}; {SAVE}; cast fireball 8,5 level 5")
    assert [of(table, who, "hp") for who in ("e1", "e2", "Pal")] == [70, 85, 50]


def test_a_lightning_bolt_strikes_only_its_line(rounds):
    table = duel(rounds, "lightning-bolt", "place e2 7,7", on_map=True)
    table.do(f"{dice(8, 2)}; {FAIL}; cast lightning-bolt 6,5")
    assert [of(table, who, "hp") for who in ("e1", "e2", "Pal")] == [84, 100, 50]


def test_beacon_of_hope_makes_healing_its_most(rounds):
    table = duel(rounds, "beacon-of-hope mass-healing-word", "set Pal hp 10").do("cast beacon-of-hope")
    assert of(table, "e1", "effects") == []
    next_round(table).do("rig heal 1; cast mass-healing-word Pal")
    assert of(table, "Pal", "hp") == 18


def test_mass_healing_word_is_one_roll_and_passes_over_the_undead(rounds):
    table = duel(
        rounds, "mass-healing-word", "set Pal hp 10; set Mage hp 10; set e1 hp 10; set e1 type undead"
    )
    table.do("rig heal 3; cast mass-healing-word Mage Pal e1")
    assert [of(table, who, "hp") for who in ("Mage", "Pal", "e1")] == [17, 17, 10]
    assert table.state["budget"]["action"]


def cursed(rounds, option, level=3):
    table = duel(rounds, "bestow-curse fire-bolt remove-curse", "distance Mage e1 5", slots=(3, 5))
    return table.do(f"{FAIL}; cast bestow-curse e1 {option} level {level}")


def test_a_curse_spoils_attacks_on_its_caster_alone(rounds):
    table = turn_of(cursed(rounds, "attacks"), "e1").do("rig attack 18 2; attack Mage")
    turn_of(table, "e1").do("rig attack 18; attack Pal")
    assert table.rolls("attack") == [6, 22]


def test_a_curse_of_idleness_takes_the_action_and_leaves_the_move(rounds):
    table = turn_of(cursed(rounds, "idleness").do(FAIL), "e1")
    assert (table.state["budget"]["action"], table.state["budget"]["feet"]) == (False, 30)
    assert turn_of(table.do(SAVE), "e1").state["budget"]["action"]


def test_a_necrotic_curse_adds_to_its_casters_blows(rounds):
    table = next_round(cursed(rounds, "necrotic")).do("rig attack 15; rig damage 1; rig extra 8; attack e1")
    assert of(table, "e1", "hp") == 100 - 3 - 8


def test_a_curse_from_a_fifth_slot_needs_no_concentration_and_is_lifted(rounds):
    table = cursed(rounds, "wisdom", level=5)
    assert (of(table, "Mage", "concentrating"), of(table, "e1", "effects")) == (None, ["bestow-curse"])
    next_round(table).do("cast remove-curse e1")
    assert of(table, "e1", "effects") == []


def test_blink_takes_its_caster_out_of_reach_and_brings_it_back_nearby(rounds):
    table = duel(rounds, "blink", "place e1 2,5", on_map=True).do("cast blink; rig chance 11")
    turn_of(table, "e1").refusal("attack Mage")
    next_round(table).do("use reappear 1,3")
    assert of(table, "Mage", "at", "effects") == ([1, 3], ["blink"])
    turn_of(table.do("rig chance 10"), "e1")
    assert of(table, "Mage", "effects") == ["blink"]


def test_call_lightning_strikes_again_for_an_action_and_no_slot(rounds):
    table = duel(rounds, "call-lightning").do(f"{dice(3, 2)}; {FAIL}; cast call-lightning e1")
    next_round(table).do(f"{dice(4, 2)}; {FAIL}; use call-lightning storm e2")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp"), of(table, "Mage", "slots")["3"]) == (94, 92, 1)


@pytest.mark.parametrize(("face", "hp"), [(11, 40), (10, 32)])
def test_counterspell_needs_a_check_against_a_higher_spell(rounds, face, hp):
    table = turn_of(duel(rounds, "counterspell", "learn e1 cone-of-cold; set e1 slots 5 1"), "e1")
    table.do(f"{dice(8, 1)}; {FAIL}; rig check {face}; cast cone-of-cold Mage; choose counterspell")
    assert (of(table, "Mage", "hp"), of(table, "e1", "slots"), last(table, "check", "target")) == (
        hp,
        {"5": 0},
        15,
    )


def test_counterspell_is_not_offered_against_a_caster_too_far_off(rounds):
    table = turn_of(duel(rounds, "counterspell", "learn e1 fire-bolt; distance Mage e1 65"), "e1")
    assert not table.do("rig attack 2; cast fire-bolt Mage").pending


def test_dispel_magic_ends_a_spell_and_the_concentration_that_held_it(rounds):
    table = turn_of(duel(rounds, "dispel-magic", "learn e1 fly; set e1 slots 3 1"), "e1").do("cast fly")
    assert of(table, "e1", "speed") == 60
    next_round(table).do("cast dispel-magic e1")
    assert of(table, "e1", "speed", "effects", "concentrating") == (30, [], None)


def test_fear_allows_a_new_save_only_out_of_sight(rounds):
    table = duel(rounds, "fear", "place e2 20,0", on_map=True).do(f"{FAIL}; cast fear e1")
    next_round(table)
    assert (of(table, "e1", "conditions"), len(table.rolls("save"))) == (["frightened"], 1)
    next_round(table.do(f"draw 4,3 4,4 4,5 4,6 4,7 wall; {SAVE}"))
    assert of(table, "e1", "conditions") == []


def test_gaseous_form_halves_mundane_damage_and_forbids_attacks(rounds):
    table = duel(rounds, "gaseous-form").do("cast gaseous-form Pal")
    turn_of(table, "Pal").refusal("attack e1")
    turn_of(table, "e1").do("rig attack 15; rig damage 6; attack Pal")
    assert of(table, "Pal", "hp", "speed") == (47, 10)


def test_a_glyph_waits_and_explodes_once(rounds):
    table = duel(rounds, "glyph-of-warding", "remove e1; remove e2", slots=(4,))
    table.do("end; end; cast Mage glyph-of-warding; creature Thief 10 100 initiative -20; reveal all")
    next_round(table).do(f"{dice(6, 2)}; {FAIL}; use glyph-blast cold e3")
    assert (of(table, "e3", "hp"), of(table, "Mage", "effects")) == (88, [])


def test_haste_gives_one_more_attack_and_then_costs_a_turn(rounds):
    table = turn_of(duel(rounds, "haste").do("cast haste Pal"), "Pal")
    assert of(table, "Pal", "ac", "speed") == (17, 60)
    table.do("rig attack 2; attack e1; rig attack 2; attack e1").refusal("attack e1")
    turn_of(next_round(table).do("drop Mage"), "Pal").refusal("attack e1")
    assert of(table, "Pal", "ac", "speed", "conditions") == (15, 0, [])
    assert turn_of(table, "Pal").state["budget"]["action"]


def test_hypnotic_pattern_ends_on_damage_or_a_shake(rounds):
    table = duel(rounds, "hypnotic-pattern").do(f"{FAIL}; {FAIL}; cast hypnotic-pattern e1 e2")
    assert of(table, "e1", "conditions", "speed") == (["charmed", "incapacitated"], 0)
    turn_of(table.do("damage e1 1; distance e1 e2 5"), "e1")
    assert (of(table, "e1", "conditions"), of(table, "e2", "effects")) == ([], ["hypnotic-pattern"])
    assert of(table.do("assist e2"), "e2", "conditions") == []


def test_hypnotic_pattern_passes_over_the_blind_and_the_uncharmable(rounds):
    table = duel(
        rounds, "hypnotic-pattern", "condition e1 blinded; spawn flying-sword; set e3 initiative -30"
    )
    table.do(f"{FAIL}; {FAIL}; cast hypnotic-pattern e1 e2 e3")
    assert [of(table, who, "effects") for who in ("e1", "e2", "e3")] == [[], ["hypnotic-pattern"], []]


def test_a_magic_circle_hinders_only_the_kind_chosen(rounds):
    table = duel(rounds, "magic-circle", "remove e1; remove e2").do(
        "end; end; cast Mage magic-circle undead Pal"
    )
    for kind in ("undead", "fiend"):
        table.do(f"creature Thing 10 9 attack +0 damage 1 type {kind} initiative -30")
    table.do("reveal all; distance Pal e3 5; distance Pal e4 5")
    turn_of(table, "e3").do("rig attack 18 2; attack Pal")
    turn_of(table, "e4").do("rig attack 18; attack Pal")
    assert table.rolls("attack") == [2, 18]


def test_protection_from_energy_halves_one_type(rounds):
    table = duel(rounds, "protection-from-energy").do("cast protection-from-energy Pal 冷気")
    assert of(table.do("damage Pal 10 cold; damage Pal 10 fire"), "Pal", "hp") == 35


def test_revivify_is_only_for_the_dead(rounds):
    table = duel(rounds, "revivify")
    table.refusal("cast revivify Pal")
    assert of(table.do("damage Pal 100; cast revivify Pal"), "Pal", "hp", "conditions") == (1, ["prone"])


def test_a_sleet_storm_fells_and_breaks_concentration(rounds):
    table = turn_of(duel(rounds, "sleet-storm", "learn e1 fly; set e1 slots 3 1"), "e1").do("cast fly")
    turn_of(next_round(table).do(f"cast sleet-storm e1; {FAIL}; {FAIL}"), "e1")
    assert of(table, "e1", "conditions", "concentrating") == (["blinded", "prone"], None)


def test_slow_takes_six_foes_at_most_and_no_friend(rounds):
    table = duel(rounds, "slow", "creature Rat 10 5 initiative -30 count 5; reveal all")
    table.do(f"{'rig save 1; ' * 7} cast slow Pal e1 e2 e3 e4 e5 e6 e7")
    slowed = [who for who, one in table.state["creatures"].items() if one["effects"]]
    assert (len(slowed), "Pal" in slowed, of(table, "e1", "ac", "speed")) == (6, False, (8, 15))


def test_slow_can_hold_a_spell_up_for_a_turn(rounds):
    table = duel(rounds, "slow", "learn e1 fly; set e1 slots 3 1").do(f"{FAIL}; cast slow e1")
    turn_of(table, "e1").do(f"rig chance 11; cast fly; {FAIL}")
    assert (of(table, "e1", "effects", "slots"), table.state["budget"]["action"]) == (
        (["slow"], {"3": 1}),
        False,
    )
    turn_of(table, "e1").do("rig chance 20; cast fly")
    assert of(table, "e1", "effects", "slots") == (["fly", "slow"], {"3": 0})


@pytest.mark.parametrize(("option", "hp"), [("", 88), ("necrotic", 100)])
def test_spirit_guardians_hurt_and_slow_a_foe_that_comes_in(rounds, option, hp):
    table = duel(rounds, "spirit-guardians", "set e1 immunities necrotic", on_map=True)
    turn_of(table.do(f"cast spirit-guardians {option}"), "e1").do(f"{dice(3, 4)}; {FAIL}; move 4,5")
    assert (of(table, "e1", "hp", "speed"), of(table, "Pal", "hp", "speed")) == ((hp, 15), (50, 30))


def test_a_stinking_cloud_takes_the_action_of_one_who_starts_in_it(rounds):
    table = turn_of(duel(rounds, "stinking-cloud").do(f"cast stinking-cloud e1 e2; {FAIL}; {SAVE}"), "e1")
    assert not table.state["budget"]["action"]
    assert turn_of(table, "e2").state["budget"]["action"]


def test_vampiric_touch_heals_half_of_what_it_deals(rounds):
    table = duel(rounds, "vampiric-touch", "distance Mage e1 5; set Mage hp 10")
    table.do(f"rig attack 15; {dice(3, 5)}; cast vampiric-touch e1; set e1 resistances necrotic")
    next_round(table).do(f"rig attack 15; {dice(3, 4)}; use vampiric-touch e1")
    assert (of(table, "e1", "hp"), of(table, "Mage", "hp"), of(table, "Mage", "slots")["3"]) == (79, 20, 1)


def test_a_wind_wall_strikes_those_where_it_rises(rounds):
    table = duel(rounds, "wind-wall", on_map=True).do(f"{dice(3, 4)}; {FAIL}; cast wind-wall 6,5")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (88, 100)


def test_a_wind_wall_stops_arrows_and_not_spells(rounds):
    before = "creature Archer 10 9 attack +4 damage 1d6 range 80/320 initiative -30 at 12,4; reveal all"
    table = duel(rounds, "wind-wall fire-bolt", before, on_map=True).do("cast wind-wall 4,5")
    assert "cannot cross" in turn_of(table, "e3").refusal("attack Mage")
    assert of(next_round(table).do("rig attack 15; rig damage 1 1; cast fire-bolt e3"), "e3", "hp") == 7


def test_a_cloud_hides_those_on_its_two_sides_from_each_other(rounds):
    table = duel(rounds, "stinking-cloud magic-missile", "place e1 20,5; place e2 1,0", on_map=True)
    assert "cannot see" in next_round(table.do("cast stinking-cloud 11,5")).refusal("cast magic-missile e1")
    assert of(table.do("rig damage 1; cast magic-missile e2"), "e2", "hp") == 94
