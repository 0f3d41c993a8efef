"""The spells up to level 2 that guard or strengthen."""

import pytest
from rounds.scripts import of
from rounds.spells.duel import duel, last, next_round, turn_of

BESIDE = "distance Mage e1 5"


@pytest.mark.parametrize(
    ("line", "who", "field", "value"),
    [
        ("mage-armor", "Mage", "ac", 15),
        ("shield-of-faith Pal", "Pal", "ac", 17),
        ("barkskin", "Mage", "ac", 16),
        ("longstrider Mage Pal level 2", "Pal", "speed", 40),
        ("invisibility Mage Pal level 3", "Pal", "conditions", ["invisible"]),
    ],
)
def test_a_spell_changes_a_figure(rounds, line, who, field, value):
    assert of(duel(rounds, line.split()[0]).do(f"cast {line}"), who, field) == value


def test_mage_armor_is_not_for_the_armoured(rounds):
    duel(rounds, "mage-armor", "set Pal armour light").refusal("cast mage-armor Pal")


def test_darkvision_reaches_60_feet(rounds):
    table = duel(rounds, "darkvision")
    assert "60" not in str(table.do("sheet Pal").reply)
    assert "60" in str(table.do("cast darkvision Pal; sheet Pal").reply)


@pytest.mark.parametrize(
    ("spell", "roll", "line"), [("guidance", "check", "arcana"), ("resistance", "save", "wis")]
)
def test_one_roll_gains_a_die_and_the_spell_ends(rounds, spell, roll, line):
    table = duel(rounds, spell).do(f"cast {spell} Pal; rig bonus 3")
    assert table.do(f"rig {roll} 10; {roll} Pal {line};" * 2).rolls(roll) == [13, 10]
    assert of(table, "Mage", "concentrating") is None


def test_bless_adds_to_attacks_and_saves(rounds):
    table = duel(rounds, "bless").do("cast bless Mage Pal; end; rig attack 5; rig bonus 2; attack e1")
    table.do("rig save 5; rig bonus 3; save Mage wis")
    assert (last(table, "attack"), last(table, "save")) == (12, 8)


def test_true_strike_waits_for_the_next_turn(rounds):
    table = duel(rounds, "true-strike", f"{BESIDE}; power Mage Jab attack +0 damage 1d4 bonus")
    table.do("cast true-strike e1; rig attack 3; use Jab e1; end; rig attack 3; attack e1")
    next_round(table).do("rig attack 2 4; attack e1; rig attack 5; use Jab e1")
    assert (table.rolls("attack"), of(table, "Mage", "concentrating")) == ([3, 8, 9, 5], None)


def test_expeditious_retreat_dashes_now_and_later(rounds):
    table = duel(rounds, "expeditious-retreat").do("cast expeditious-retreat")
    assert table.state["budget"]["feet"] == 60
    budget = next_round(table).do("dash").state["budget"]
    assert (budget["feet"], budget["action"]) == (60, True)


def test_divine_favor_adds_radiance_to_weapons_alone(rounds):
    table = duel(rounds, "divine-favor fire-bolt", f"{BESIDE}; set e1 vulnerable radiant")
    table.do("cast divine-favor; rig attack 10; rig damage 1; rig extra 3; attack e1")
    assert of(table, "e1", "hp") == 91
    next_round(table).do("rig attack 10 10; rig damage 1 1; cast fire-bolt e1")
    assert of(table, "e1", "hp") == 89


def test_hunters_mark_moves_only_when_its_quarry_falls(rounds):
    table = duel(rounds, "hunters-mark", f"{BESIDE}; distance Mage e2 5")
    table.do("cast hunters-mark e1; rig attack 10; rig damage 1; rig extra 5; attack e1")
    next_round(table).do("rig attack 10; rig damage 1; attack e2").refusal("use hunters-mark e2")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (92, 97)
    table.do("damage e1 100; use hunters-mark e2")
    next_round(table).do("rig attack 10; rig damage 1; rig extra 2; attack e2")
    assert (of(table, "e2", "hp"), of(table, "Mage", "slots")["1"]) == (92, 1)


def test_branding_smite_adds_to_one_hit_and_shows_the_foe(rounds):
    table = duel(rounds, "branding-smite", BESIDE)
    table.do("cast branding-smite level 3; rig attack 10; rig damage 1; rig extra 2 2 2; attack e1")
    assert of(table, "e1", "hp", "effects") == (91, ["branded"])
    next_round(table).do("condition e1 invisible; rig attack 10; rig damage 1; attack e1")
    assert of(table.do("drop Mage"), "e1", "hp", "effects") == (88, [])


@pytest.mark.parametrize(("level", "bonus"), [(3, 1), (4, 2), (6, 3), (9, 3)])
def test_magic_weapon_grows_with_its_slot(rounds, level, bonus):
    table = duel(rounds, "magic-weapon", slots=(level,))
    table.do("cast magic-weapon Pal; end; rig attack 10; rig damage 1; attack e1")
    assert (last(table, "attack"), of(table, "e1", "hp")) == (15 + bonus, 96 - bonus)


def test_a_magic_bow_leaves_the_sword_as_it_was(rounds):
    table = duel(rounds, "magic-weapon", "power Pal Bow attack +2 damage 1d6 range 80; set Pal attacks 2")
    table.do("cast magic-weapon Pal ranged; end; rig attack 10; attack e1; rig attack 10 10; attack e1 Bow")
    assert table.rolls("attack") == [15, 13]


def test_altered_claws_are_a_magic_weapon_until_swapped(rounds):
    table = next_round(duel(rounds, "alter-self", BESIDE).do("cast alter-self weapons"))
    table.do("rig attack 10; rig damage 4; attack e1 Unarmed strike")
    assert (last(table, "attack"), of(table, "e1", "hp")) == (14, 95)
    next_round(next_round(table).do("use alter-self aquatic")).do("rig attack 10; attack e1 Unarmed strike")
    assert of(table, "e1", "hp") == 94


def test_enlarge_needs_no_save_from_an_ally(rounds):
    table = duel(rounds, "enlarge-reduce").do("cast enlarge-reduce Pal; end")
    table.do("rig attack 10; rig damage 1; rig extra 4; attack e1; rig save 1 10; save Pal str")
    assert (of(table, "e1", "hp"), table.rolls("save")) == (92, [13])


@pytest.mark.parametrize(("face", "left"), [(6, 48), (1, 49)])
def test_reduce_leaves_a_blow_at_least_1(rounds, face, left):
    table = turn_of(duel(rounds, "enlarge-reduce").do("rig save 1; cast enlarge-reduce e1 reduce"), "e1")
    assert of(table.do(f"rig attack 15; rig damage {face}; rig extra 4; attack Pal"), "Pal", "hp") == left


@pytest.mark.parametrize(
    ("ability", "skill", "total"),
    [
        ("str", "athletics", 13),
        ("dex", "stealth", 10),
        ("int", "arcana", 10),
        ("wis", "insight", 10),
        ("cha", "deception", 10),
    ],
)
def test_enhance_ability_helps_that_abilitys_checks(rounds, ability, skill, total):
    table = duel(rounds, "enhance-ability").do(f"cast enhance-ability Pal {ability}")
    assert table.do(f"rig check 1 10; check Pal {skill}; rig check 1; check Pal con").rolls("check") == [
        total,
        1,
    ]


def test_enhanced_constitution_brings_temporary_hp(rounds):
    table = duel(rounds, "enhance-ability").do("rig heal 3 4; cast enhance-ability Pal con")
    assert of(table, "Pal", "temp_hp") == 7
    assert of(table.do("drop Mage"), "Pal", "temp_hp") == 0


def test_heroism_drives_out_fear_and_renews_temporary_hp(rounds):
    table = duel(rounds, "heroism", "power e1 Roar dc wis 30 condition frightened")
    turn_of(table.do("condition Pal frightened; cast heroism Pal"), "e1").do("use Roar Pal; damage Pal 3")
    assert of(table, "Pal", "conditions", "temp_hp") == ([], 1)
    assert of(turn_of(table, "Pal"), "Pal", "temp_hp") == 4
    assert of(table.do("drop Mage"), "Pal", "temp_hp") == 0


@pytest.mark.parametrize(("kind", "faces", "has"), [("fiend", "19 2", []), ("giant", "2", ["frightened"])])
def test_protection_from_evil_holds_against_six_types(rounds, kind, faces, has):
    roar = "power e1 Roar dc wis 30 condition frightened bonus"
    table = duel(rounds, "protection-from-evil-and-good", f"set e1 type {kind}; {roar}")
    turn_of(table.do("cast protection-from-evil-and-good Pal"), "e1")
    table.do(f"rig attack {faces}; attack Pal; use Roar Pal")
    assert (last(table, "attack"), of(table, "Pal", "conditions")) == (6, has)


def test_protection_from_poison_cures_and_guards(rounds):
    spit = "power e1 Spit dc con 10 condition poisoned"
    table = duel(rounds, "protection-from-poison", f"condition Pal poisoned; {spit}")
    turn_of(table.do("cast protection-from-poison Pal; damage Pal 9 poison"), "e1")
    assert of(table.do("rig save 1 10; use Spit Pal"), "Pal", "hp", "conditions") == (46, [])


@pytest.mark.parametrize(("option", "left"), [("", "poisoned"), ("poisoned", "blinded")])
def test_lesser_restoration_ends_one_condition(rounds, option, left):
    table = duel(rounds, "lesser-restoration", "condition Pal poisoned; condition Pal blinded")
    assert of(table.do(f"cast lesser-restoration Pal {option}"), "Pal", "conditions") == [left]


def test_sanctuary_turns_attacks_until_its_bearer_attacks(rounds):
    table = turn_of(duel(rounds, "sanctuary", "set e1 attacks 2").do("cast sanctuary Pal"), "e1")
    table.do("rig save 14; attack Pal; rig save 15; rig attack 2; attack Pal")
    assert (table.rolls("save", "target"), table.rolls("attack")) == ([15, 15], [6])
    assert of(turn_of(table, "Pal").do("attack e1"), "Pal", "effects") == []


def test_shield_stops_magic_missile_and_ends_with_the_next_turn(rounds):
    table = turn_of(duel(rounds, "shield", "learn e1 magic-missile; set e1 slots 1 1"), "e1")
    assert of(table.do("cast magic-missile Mage; choose shield"), "Mage", "hp", "ac") == (40, 17)
    assert table.log(language="en").count("no effect on Mage") == 1
    assert of(next_round(table), "Mage", "ac") == 12


def test_blur_gives_attackers_disadvantage(rounds):
    table = turn_of(duel(rounds, "blur", BESIDE).do("cast blur"), "e1")
    assert last(table.do("rig attack 19 2; attack Mage"), "attack") == 6


@pytest.mark.parametrize("spell", ["blur", "mirror-image"])
def test_an_illusion_does_not_fool_blindsight(rounds, spell):
    table = duel(rounds, spell).do(f"cast {spell}; spawn bat; distance Mage e3 5; reveal all")
    turn_of(table, "e3").do("rig attack 12; attack Mage")
    assert (of(table, "Mage", "hp"), table.rolls("chance")) == (39, [])


def test_mirror_images_are_struck_down_one_by_one(rounds):
    table = turn_of(duel(rounds, "mirror-image", f"{BESIDE}; set e1 attacks 7").do("cast mirror-image"), "e1")
    # The d20 that picks the target, and the attack's own, of which 8 hits both Mage and a double.
    for pick, face, hp in [
        (5, 8, 39),
        (6, 7, 39),
        (6, 8, 39),
        (7, 8, 38),
        (8, 8, 38),
        (10, 8, 37),
        (11, 8, 37),
    ]:
        assert of(table, "Mage", "effects") == ["mirror-image"]
        table.do(f"rig chance {pick}; rig attack {face}; rig damage 1; attack Mage")
        assert of(table, "Mage", "hp") == hp
    assert of(table, "Mage", "effects") == []


@pytest.mark.parametrize("deed", ["attack e1", "cast light"])
def test_invisibility_ends_with_an_attack_or_a_spell(rounds, deed):
    table = next_round(duel(rounds, "invisibility light", BESIDE).do("cast invisibility"))
    assert of(table, "Mage", "conditions") == ["invisible"]
    assert of(table.do(deed), "Mage", "conditions", "concentrating") == ([], None)


def test_see_invisibility_takes_away_the_disadvantage(rounds):
    table = next_round(duel(rounds, "see-invisibility fire-bolt").do("cast see-invisibility"))
    assert last(table.do("condition e1 invisible; rig attack 10; cast fire-bolt e1"), "attack") == 17


def test_a_warding_bond_shares_wounds_until_its_caster_falls(rounds):
    table = duel(rounds, "warding-bond")
    table.refusal("cast warding-bond Mage")
    table.do("cast warding-bond Pal; damage Pal 11 fire; rig save 10; save Pal wis")
    assert (of(table, "Pal", "hp", "ac"), of(table, "Mage", "hp"), last(table, "save")) == ((45, 16), 35, 11)
    assert of(table.do("damage Mage 35"), "Pal", "effects") == []


def test_a_warding_bond_breaks_past_60_feet(rounds):
    table = duel(rounds, "warding-bond", on_map=True).do("cast warding-bond Pal; place Pal 13,6; end")
    assert of(table, "Pal", "effects") == ["warding-bond"]
    assert of(table.do("move 14,6; end"), "Pal", "effects") == []


def test_misty_step_goes_30_feet_as_a_bonus_action(rounds):
    table = duel(rounds, "misty-step", on_map=True)
    table.refusal("cast misty-step 8,2")
    assert of(table.do("cast misty-step 7,2"), "Mage", "at") == [7, 2]
    assert (table.state["budget"]["action"], table.state["budget"]["feet"]) == (True, 30)
