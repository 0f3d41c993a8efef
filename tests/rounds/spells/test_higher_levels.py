"""What the intricate spells of levels 4 to 9 do, with every die rigged."""

from functools import partial

import pytest
from rounds.scripts import finish_round, of
from rounds.spells import duel as duels
from rounds.spells.duel import FAIL, SAVE, dice, last, next_round, turn_of

pytestmark = pytest.mark.slow

duel = partial(duels.duel, slots=range(3, 10))
ALONE = "remove e1; remove e2"


def test_the_banished_cannot_be_reached_until_they_return(rounds):
    table = duel(rounds, "banishment").do(f"{FAIL}; {FAIL}; cast banishment e1 e2 level 5")
    turn_of(table, "Pal").refusal("attack e1")
    assert of(table, "e2", "conditions") == ["incapacitated"]
    assert of(table.do("drop Mage; rig attack 15; rig damage 1; attack e1"), "e1", "hp") == 96


def test_black_tentacles_crush_their_captive_with_no_save(rounds):
    table = turn_of(
        duel(rounds, "black-tentacles").do(f"cast black-tentacles e1; {FAIL}; {dice(3, 2)}"), "e1"
    )
    assert of(table, "e1", "hp", "conditions") == (94, ["restrained"])
    turn_of(table.do(dice(3, 1)), "e1").do("rig check 13; use break-free")
    assert (of(table, "e1", "hp", "conditions"), len(table.rolls("save"))) == ((91, []), 1)


@pytest.mark.parametrize(
    ("kind", "save", "hp"), [("beast", "1", 92), ("plant", "20 1", 36), ("undead", "1", 100)]
)
def test_blight_goes_by_the_targets_type(rounds, kind, save, hp):
    table = duel(rounds, "blight", f"set e1 type {kind}").do(f"{dice(8, 1)}; rig save {save}; cast blight e1")
    assert of(table, "e1", "hp") == hp


@pytest.mark.parametrize(("face", "action", "speed"), [(1, False, 30), (6, False, 0), (9, True, 30)])
def test_confusion_rolls_for_each_turn(rounds, face, action, speed):
    table = turn_of(duel(rounds, "confusion").do(f"{FAIL}; cast confusion e1; rig chance {face}"), "e1")
    assert (table.state["budget"]["action"], of(table, "e1", "speed")) == (action, speed)
    assert of(table.do(f"{SAVE}; end"), "e1", "effects", "speed") == ([], 30)


@pytest.mark.parametrize(("level", "caught"), [(4, []), (5, ["confusion"])])
def test_confusion_spreads_with_its_slot(rounds, level, caught):
    table = duel(rounds, "confusion", on_map=True).do(f"{FAIL}; {FAIL}; cast confusion 9,5 level {level}")
    assert of(table, "e1", "effects") == caught


def test_death_ward_works_once(rounds):
    table = duel(rounds, "death-ward").do("cast death-ward Pal; damage Pal 60")
    assert of(table, "Pal", "hp", "effects") == (1, [])
    assert of(table.do("damage Pal 5"), "Pal", "hp") == 0


def test_death_ward_turns_a_killing_word_aside(rounds):
    table = duel(rounds, "death-ward", "learn e1 power-word-kill; set e1 slots 9 2").do("cast death-ward Pal")
    turn_of(table, "e1").do("cast power-word-kill Pal")
    assert of(table, "Pal", "hp", "effects") == (50, [])
    assert of(turn_of(table, "e1").do("cast power-word-kill Pal"), "Pal", "conditions") == ["dead"]


def test_the_dominated_save_again_when_hurt(rounds):
    table = duel(rounds, "dominate-person").do("rig save 1 2; cast dominate-person e1")
    assert of(table.do(f"{FAIL}; damage e1 1"), "e1", "conditions") == ["charmed"]
    table.do(f"{SAVE}; damage e1 1")
    assert (of(table, "e1", "conditions"), of(table, "Mage", "concentrating")) == ([], None)


def test_a_fire_shield_burns_back_and_a_critical_hit_does_not_double_that(rounds):
    table = turn_of(duel(rounds, "fire-shield", "distance Mage e1 5").do("cast fire-shield"), "e1")
    table.do(f"rig attack 20; {dice(2, 1)}; {dice(2, 4)}; attack Mage; damage Mage 10 cold")
    assert (of(table, "e1", "hp"), of(table, "Mage", "hp")) == (92, 33)


def test_freedom_of_movement_keeps_off_a_magical_hold(rounds):
    table = duel(rounds, "freedom-of-movement", "learn e1 hold-monster; set e1 slots 5 1")
    turn_of(table.do("cast freedom-of-movement Pal"), "e1").do(f"{FAIL}; cast hold-monster Pal")
    assert of(table, "Pal", "conditions") == []


def test_an_ice_storm_deals_both_types_and_its_ice_melts(rounds):
    table = duel(rounds, "ice-storm", "set e1 immunities cold", on_map=True)
    table.do(f"{dice(3, 2)}; {dice(4, 3)}; {FAIL}; {FAIL}; cast ice-storm 8,5 level 5")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (94, 82)
    assert turn_of(table, "e1").do("move 6,4").state["budget"]["feet"] == 20
    assert turn_of(turn_of(table, "e1"), "e1").do("move 6,5").state["budget"]["feet"] == 25


def test_a_phantasmal_killer_hurts_until_a_save(rounds):
    table = duel(rounds, "phantasmal-killer").do(f"{FAIL}; cast phantasmal-killer e1 level 5")
    turn_of(table.do(f"{FAIL}; {dice(5, 2)}"), "e1")
    assert of(table, "e1", "hp", "conditions") == (90, ["frightened"])
    assert of(turn_of(table.do(SAVE), "e1"), "e1", "hp", "conditions") == (90, [])


def test_polymorph_asks_no_save_of_a_friend_and_passes_on_the_rest_of_a_blow(rounds):
    table = duel(rounds, "polymorph").do("cast polymorph Pal wolf")
    assert (of(table, "Pal", "hp", "speed"), table.rolls("save")) == ((11, 40), [])
    assert of(table.do("damage Pal 15"), "Pal", "hp", "effects") == (46, [])


def test_polymorph_fails_on_a_shapechanger(rounds):
    table = duel(
        rounds, "polymorph", "spawn doppelganger; reveal all; distance Mage e3 10; set e3 initiative -30"
    )
    assert of(table.do(f"{FAIL}; cast polymorph e3"), "e3", "effects") == []


def test_stoneskin_does_not_stop_magic(rounds):
    table = duel(rounds, "stoneskin", "learn e2 ice-storm; set e2 slots 4 1").do("cast stoneskin Pal")
    turn_of(table, "e1").do("rig attack 15; rig damage 6; attack Pal; end")
    table.do(f"{dice(2, 4)}; {dice(4, 1)}; {FAIL}; cast ice-storm Pal")
    assert of(table, "Pal", "hp") == 50 - 3 - 12


@pytest.mark.parametrize(
    ("faces", "conditions"), [((1, 20, 1, 20, 1), ["petrified", "restrained"]), ((20, 1, 1, 20, 20), [])]
)
def test_flesh_to_stone_goes_to_the_first_three_of_a_kind(rounds, faces, conditions):
    table = duel(rounds, "flesh-to-stone").do(f"{FAIL}; cast flesh-to-stone e1")
    for face in faces:
        assert of(table, "e1", "conditions") == ["restrained"]
        next_round(table.do(f"rig save {face}"))
    assert (of(next_round(table), "e1", "conditions"), len(table.rolls("save"))) == (conditions, 6)


def test_flesh_rot_doubles_damage_and_heal_cures_it(rounds):
    table = duel(rounds, "contagion heal", "distance Mage e1 5").do(
        "rig attack 15; cast contagion flesh-rot e1"
    )
    assert of(table.do(f"damage e1 40 fire; {FAIL}"), "e1", "hp") == 20
    assert of(next_round(table).do("cast heal e1"), "e1", "hp", "effects") == (90, [])


def test_greater_restoration_takes_one_level_of_exhaustion(rounds):
    table = duel(rounds, "greater-restoration", "condition Pal exhaustion; condition Pal exhaustion")
    assert of(table, "Pal", "speed") == 15
    assert of(table.do("cast greater-restoration Pal"), "Pal", "speed", "conditions") == (30, ["exhaustion"])


def test_the_raised_get_over_it_by_long_rests(rounds):
    table = finish_round(duel(rounds, "raise-dead", f"{ALONE}; damage Pal 100")).do(
        "cast Mage raise-dead Pal"
    )
    for _ in range(5):
        table.do("rig save 10; save Pal wis; rest long")
    assert table.rolls("save") == [6, 7, 8, 9, 10]


@pytest.mark.parametrize(("face", "conditions"), [(11, ["restrained"]), (12, [])])
def test_telekinesis_is_a_contest_that_the_target_wins_on_a_tie(rounds, face, conditions):
    table = duel(rounds, "telekinesis").do(f"rig check 10; rig check {face}; cast telekinesis e1")
    assert of(table, "e1", "conditions") == conditions


def test_disintegrate_kills_a_character_that_it_fells(rounds):
    table = turn_of(duel(rounds, "fly", "learn e1 disintegrate; set e1 slots 6 1"), "e1")
    assert of(table.do(f"{dice(10, 1)}; {FAIL}; cast disintegrate Pal"), "Pal", "conditions") == ["dead"]


def test_eyebite_keeps_its_victims_and_cannot_try_twice(rounds):
    table = duel(rounds, "eyebite").do(f"{FAIL}; cast eyebite e1")
    next_round(table).do(f"{SAVE}; use eyebite sickened e2")
    next_round(table).refusal("use eyebite e2")
    assert "unconscious" in of(table, "e1", "conditions")


def test_a_globe_stops_low_spells_from_outside_and_stays_where_it_is(rounds):
    before = "learn e1 fireball circle-of-death; set e1 slots 6 3; place e1 22,5; place e2 22,0"
    table = duel(rounds, "globe-of-invulnerability", before, on_map=True).do(
        "cast globe-of-invulnerability; move 6,5"
    )
    turn_of(table, "e1").do(f"{dice(11, 1)}; {FAIL}; rig concentration 20; cast fireball 3,5")
    assert (of(table, "Pal", "hp"), of(table, "Mage", "hp")) == (50, 29)
    turn_of(table, "e1").do(f"{dice(8, 1)}; {FAIL}; {FAIL}; cast circle-of-death 1,5")
    assert of(table, "Pal", "hp") == 42


@pytest.mark.parametrize(
    ("hp", "save", "after"), [(100, 1, (58, 58)), (100, 20, (79, 100)), (30, 1, (1, 71))]
)
def test_harm_lowers_the_maximum_and_never_kills(rounds, hp, save, after):
    table = duel(rounds, "harm", f"set e1 hp {hp}").do(f"{dice(14, 3)}; rig save {save}; cast harm e1")
    assert of(table, "e1", "hp", "max_hp") == after


def test_a_heroes_feast_raises_hp_and_its_maximum_alike(rounds):
    table = finish_round(duel(rounds, "heroes-feast", f"{ALONE}; set Pal hp 20; condition Pal poisoned"))
    table.do("rig chance 4 5; cast Mage heroes-feast Pal; damage Pal 9 poison")
    assert of(table, "Pal", "hp", "max_hp", "conditions") == (29, 59, [])


def test_a_delayed_blast_grows_while_it_waits(rounds):
    table = duel(rounds, "delayed-blast-fireball").do("cast delayed-blast-fireball e1")
    assert (table.rolls("damage"), table.rolls("save")) == ([], [])
    next_round(next_round(table)).do(f"{dice(14, 2)}; {FAIL}; use delayed-blast-fireball e1")
    assert (of(table, "e1", "hp"), of(table, "Mage", "concentrating")) == (72, None)


@pytest.mark.parametrize(
    ("hp", "conditions"),
    [
        (51, []),
        (50, ["deafened"]),
        (40, ["blinded", "deafened"]),
        (30, ["blinded", "deafened", "stunned"]),
        (20, ["dead"]),
    ],
)
def test_a_divine_word_goes_by_hp(rounds, hp, conditions):
    table = duel(rounds, "divine-word", f"set e1 hp {hp}").do(f"{FAIL}; cast divine-word e1")
    assert of(table, "e1", "conditions") == conditions


def test_plane_shift_needs_a_hit_for_a_foe_and_no_roll_to_travel(rounds):
    table = duel(rounds, "plane-shift", "distance Mage e1 5").do("cast plane-shift")
    assert (table.rolls("attack"), of(table, "Mage", "effects")) == ([], [])
    next_round(table).do(f"rig attack 3; {FAIL}; cast plane-shift e1")
    assert (last(table, "attack"), last(table, "save", "target"), of(table, "e1", "effects")) == (
        10,
        15,
        ["sent-away"],
    )


def test_the_eighth_ray_of_a_prismatic_spray_is_two_others(rounds):
    table = duel(rounds, "prismatic-spray").do("rig chance 8; rig chance 8; rig chance 1; rig chance 7")
    table.do(f"{FAIL}; {FAIL}; {dice(10, 2)}; cast prismatic-spray e1")
    assert of(table, "e1", "hp", "conditions") == (80, ["blinded"])
    assert of(next_round(table.do(FAIL)), "e1", "effects") == ["sent-away"]


def test_feeblemind_hurts_even_on_a_save_and_makes_a_score_1(rounds):
    table = duel(rounds, "feeblemind", "set e2 int 18; learn e2 fire-bolt").do(
        f"{dice(4, 1)}; {SAVE}; cast feeblemind e1"
    )
    next_round(table).do(f"{FAIL}; cast feeblemind e2; rig save 10; save e2 int")
    assert (of(table, "e1", "hp", "effects"), last(table, "save")) == ((96, []), 5)
    turn_of(table, "e2").refusal("cast fire-bolt Mage")


def test_a_holy_aura_blinds_the_undead_until_it_ends(rounds):
    table = turn_of(duel(rounds, "holy-aura", "set e1 type undead").do("cast holy-aura"), "e1")
    assert of(table.do(f"rig attack 15 15; {FAIL}; attack Pal"), "e1", "conditions") == ["blinded"]
    assert of(table.do("drop Mage"), "e1", "conditions") == []


@pytest.mark.parametrize(("hp", "conditions"), [(150, ["stunned"]), (151, [])])
def test_a_stunning_word_goes_by_hp(rounds, hp, conditions):
    table = duel(rounds, "power-word-stun", f"set e1 max_hp 200; set e1 hp {hp}").do(
        "cast power-word-stun e1"
    )
    assert of(table, "e1", "conditions") == conditions
    assert of(next_round(table.do(SAVE)), "e1", "conditions") == []


def test_mass_heal_shares_out_700(rounds):
    table = duel(rounds, "mass-heal", "set e1 max_hp 900; set e1 hp 100; set Pal hp 10")
    table.do("cast mass-heal Pal e1")
    assert (of(table, "Pal", "hp"), of(table, "e1", "hp")) == (50, 760)


def test_no_creature_is_struck_by_two_meteors(rounds):
    table = duel(rounds, "meteor-swarm").do(f"{dice(20, 1)}; {dice(20, 1)}; {FAIL}; cast meteor-swarm e1")
    table.do(f"{dice(20, 1)}; {dice(20, 1)}; {SAVE}; use meteor-swarm e1 e2")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp"), of(table, "Mage", "slots")["9"]) == (60, 80, 1)


def test_a_storm_of_vengeance_changes_by_the_round(rounds):
    table = duel(rounds, "storm-of-vengeance").do(f"{dice(2, 1)}; {FAIL}; cast storm-of-vengeance e1")
    for count in (1, 10, 2, 1):
        next_round(table).do(f"{dice(count, 1)}; {FAIL}; use storm-of-vengeance e1")
    assert (table.rolls("damage"), of(table, "e1", "hp", "conditions")) == (
        [2, 1, 10, 2, 1],
        (84, ["deafened"]),
    )


def test_a_delayed_blast_is_spent_even_on_an_empty_place_and_cannot_be_moved(rounds):
    table = duel(rounds, "delayed-blast-fireball", on_map=True).do("cast delayed-blast-fireball 18,5")
    assert of(table, "Mage", "concentrating") == "delayed-blast-fireball"
    table.refusal("use delayed-blast-fireball 7,5")
    assert of(table.do("use delayed-blast-fireball 18,5"), "Mage", "concentrating") is None


def test_nothing_is_aimed_through_a_wall_of_force(rounds):
    table = duel(rounds, "wall-of-force fire-bolt", on_map=True).do("cast wall-of-force 4,5")
    assert "cannot cross" in next_round(table).refusal("cast fire-bolt e1")
