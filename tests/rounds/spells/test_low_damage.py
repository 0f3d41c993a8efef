"""The spells up to level 2 that wound or heal."""

import pytest
from rounds.scripts import of
from rounds.spells.duel import duel, last, next_round, turn_of


def twos(count):
    return " ".join("2" * count)


@pytest.mark.parametrize(
    ("spell", "level", "dice", "kind", "bonus"),
    [
        ("chill-touch", "", "2D8", "necrotic", 0),
        ("fire-bolt", "", "2D10", "fire", 0),
        ("produce-flame", "", "2D8", "fire", 0),
        ("ray-of-frost", "", "2D8", "cold", 0),
        ("shocking-grasp", "", "2D8", "lightning", 0),
        ("guiding-bolt", "level 2", "5D6", "radiant", 0),
        ("inflict-wounds", "level 3", "5D10", "necrotic", 0),
        ("acid-arrow", "level 3", "5D4", "acid", 0),
        ("spiritual-weapon", "level 3", "1D8+4", "force", 4),
        ("spiritual-weapon", "level 4", "2D8+4", "force", 4),
    ],
)
def test_a_spell_attack_deals_its_dice(rounds, spell, level, dice, kind, bonus):
    table = duel(rounds, spell, f"set e1 vulnerable {kind}; distance Mage e1 5", slots=(2, 3, 4))
    count = int(dice[0])
    table.do(f"condition e1 incapacitated; rig attack 3; rig damage {twos(count)}; cast {spell} e1 {level}")
    assert (last(table, "attack"), last(table, "damage", "formula")) == (10, dice)
    assert of(table, "e1", "hp") == 100 - 2 * (2 * count + bonus)


@pytest.mark.parametrize(
    ("line", "ability", "dice", "kind", "when_saved"),
    [
        ("acid-splash e1", "dex", "2D6", "acid", 0),
        ("poison-spray e1", "con", "2D12", "poison", 0),
        ("sacred-flame e1", "dex", "2D8", "radiant", 0),
        ("vicious-mockery e1", "wis", "2D4", "psychic", 0),
        ("burning-hands e1 level 2", "dex", "4D6", "fire", 4),
        ("thunderwave e1 level 2", "con", "3D8", "thunder", 3),
        ("shatter e1 level 3", "con", "4D8", "thunder", 4),
    ],
)
def test_a_save_avoids_or_halves_the_damage(rounds, line, ability, dice, kind, when_saved):
    table = duel(rounds, line.split()[0], f"set e1 vulnerable {kind}; set e1 save {ability} 5")
    count = int(dice[0])
    table.do(f"rig save 10; rig damage {twos(count)}; cast {line}")
    assert of(table, "e1", "hp") == 100 - 2 * when_saved
    next_round(table).do(f"set e1 hp 100; rig save 9; rig damage {twos(count)}; cast {line}")
    assert (last(table, "damage", "formula"), of(table, "e1", "hp")) == (dice, 100 - 4 * count)


@pytest.mark.parametrize(("level", "dice"), [(4, "1D10"), (5, "2D10"), (11, "3D10"), (17, "4D10")])
def test_a_cantrip_grows_with_its_caster(rounds, level, dice):
    table = duel(rounds, "fire-bolt eldritch-blast", f"set Mage level {level}")
    table.do("rig attack 10; cast fire-bolt e1")
    assert last(table, "damage", "formula") == dice
    next_round(table).do("cast eldritch-blast e1")
    assert len(table.rolls("attack")) == 1 + int(dice[0])


def test_each_scorching_ray_is_its_own_attack(rounds):
    table = duel(rounds, "scorching-ray")
    table.do("rig attack 10; rig attack 2; rig attack 10; rig attack 10; " + "rig damage 1 2; " * 3)
    table.do("cast scorching-ray e1 e1 e1 e2 level 3")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (94, 97)


def test_a_higher_magic_missile_has_more_darts(rounds):
    table = duel(rounds, "magic-missile").do("rig damage 2; cast magic-missile e1 e2 level 3")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (91, 94)


def test_sacred_flame_ignores_cover_and_needs_sight(rounds):
    table = duel(rounds, "sacred-flame", "cover Mage e1 three-quarters; cover e1 Mage three-quarters")
    assert last(table.do("rig save 14; cast sacred-flame e1"), "save") == 14
    assert "see" in next_round(table).do("condition Mage blinded").refusal("cast sacred-flame e1")


def test_acid_arrow_burns_again_and_a_miss_deals_half(rounds):
    table = duel(rounds, "acid-arrow").do("rig attack 2; rig damage 2 2 2 3; cast acid-arrow e1")
    assert of(next_round(table), "e1", "hp") == 96
    turn_of(table.do(f"rig attack 10; rig damage {twos(5)}; cast acid-arrow e1 level 3"), "e1")
    assert of(table, "e1", "hp") == 86
    assert of(table.do("rig damage 1 1 1; end"), "e1", "hp") == 83
    assert of(turn_of(turn_of(table, "e1"), "e2"), "e1", "hp") == 83


def test_chill_touch_stops_healing_and_hampers_the_undead(rounds):
    table = duel(rounds, "chill-touch", "set e1 type undead; power e1 Mend heal 5 bonus self")
    turn_of(table.do("rig attack 10; rig damage 5 5; cast chill-touch e1"), "e1")
    table.do("use Mend; distance Mage e1 5; rig attack 20 1; attack Mage")
    assert (of(table, "e1", "hp"), last(table, "attack")) == (90, 5)
    assert of(turn_of(table, "e1").do("use Mend"), "e1", "hp") == 95


def test_ray_of_frost_slows_until_the_casters_next_turn(rounds):
    table = duel(rounds, "ray-of-frost").do("rig attack 10; cast ray-of-frost e1")
    assert turn_of(table, "e1").state["budget"]["feet"] == 20
    assert of(next_round(table), "e1", "speed") == 30


@pytest.mark.parametrize(("armour", "faces"), [("light", "10"), ("medium", "2 10"), ("heavy", "2 10")])
def test_shocking_grasp_favours_metal_and_takes_the_reaction(rounds, armour, faces):
    table = duel(rounds, "shocking-grasp", f"set e1 armour {armour}; distance Mage e1 5")
    table.do(f"rig attack {faces}; cast shocking-grasp e1; move away e1 30")
    assert (table.rolls("attack"), table.pending) == ([17], None)


def test_vicious_mockery_spoils_one_attack_of_a_foe_who_hears(rounds):
    table = duel(rounds, "vicious-mockery", "set e1 attacks 2; condition e2 deafened")
    turn_of(table.do("rig save 1; cast vicious-mockery e1"), "e1")
    assert table.do("rig attack 19 2; attack Pal; rig attack 3; attack Pal").rolls("attack") == [6, 7]
    assert of(next_round(table).do("cast vicious-mockery e2"), "e2", "hp") == 100


def test_guiding_bolt_helps_the_next_attack_only(rounds):
    table = duel(rounds, "guiding-bolt").do("rig attack 10; cast guiding-bolt e1; end")
    assert last(table.do("rig attack 2 12; attack e1"), "attack") == 17
    assert of(table, "e1", "effects") == []


def test_thunderwave_pushes_those_who_fail(rounds):
    table = duel(rounds, "thunderwave", "place e1 2,5; place e2 3,4; place Pal 0,9", on_map=True)
    table.do("rig save 1; rig save 20; cast thunderwave 3,5")
    assert (of(table, "e1", "at"), of(table, "e2", "at")) == ([4, 5], [3, 4])


def test_shatter_is_harder_on_a_construct(rounds):
    table = duel(rounds, "shatter", "set e1 type construct")
    assert table.do("rig save 20 3; rig save 4; cast shatter e1 e2").rolls("save") == [3, 4]


def test_hellish_rebuke_answers_a_wound(rounds):
    table = turn_of(duel(rounds, "hellish-rebuke", "distance Mage e1 5"), "e1")
    table.do("rig attack 15; attack Mage; rig save 20; rig damage 5 5 4; choose hellish-rebuke-2")
    assert (of(table, "e1", "hp"), of(table, "Mage", "slots")["2"]) == (93, 1)


def test_a_spiritual_weapon_strikes_in_melee_from_afar(rounds):
    table = duel(rounds, "spiritual-weapon", "distance Mage e1 5; distance Mage e2 60")
    next_round(table.do("rig attack 3; rig damage 1; cast spiritual-weapon e2"))
    table.do("rig attack 3; rig damage 2; use spiritual-weapon e2")
    assert (of(table, "e2", "hp"), of(table, "Mage", "slots")["2"]) == (89, 1)
    assert table.state["budget"]["action"]


@pytest.mark.parametrize(
    ("line", "blow", "dice"),
    [("shillelagh", "shillelagh-blow", "1D8+4"), ("flame-blade level 4", "flame-blade-blow", "4D6")],
)
def test_a_conjured_weapon_uses_the_casting_ability(rounds, line, blow, dice):
    table = duel(rounds, line.split()[0], "distance Mage e1 5", slots=(4,))
    table.do(f"cast {line}; rig attack 3; use {blow} e1")
    assert (last(table, "attack"), last(table, "damage", "formula")) == (10, dice)


def test_heat_metal_sears_the_same_foe_again(rounds):
    table = duel(rounds, "heat-metal").do("rig damage 3 3; cast heat-metal e1")
    assert last(turn_of(table, "e1").do("rig attack 19 2; attack Pal"), "attack") == 6
    next_round(table).refusal("use heat-metal e2")
    assert of(table.do("rig damage 4 4; use heat-metal e1"), "e1", "hp") == 86
    assert (table.rolls("save"), of(table, "Mage", "slots")["2"]) == ([], 1)


def test_a_heated_weapon_is_dropped_on_a_failed_save(rounds):
    table = duel(rounds, "heat-metal").do("rig save 15; cast heat-metal e1 held")
    assert of(table, "e1", "effects") == ["heat-metal", "seared"]
    next_round(table).do("rig save 14; use heat-metal e1")
    assert of(table, "e1", "effects") == ["heat-metal", "heat-metal-dropped"]


@pytest.mark.parametrize(("line", "dice", "healed"), [("cure-wounds", "2 3", 9), ("healing-word", "1 4", 9)])
def test_healing_adds_the_ability_and_passes_over_the_unliving(rounds, line, dice, healed):
    table = duel(rounds, line, "set Pal hp 10").do(f"rig heal {dice}; cast {line} Pal level 2")
    assert of(table, "Pal", "hp") == 10 + healed
    for kind in ("undead", "construct"):
        assert of(next_round(table).do(f"set Pal type {kind}; cast {line} Pal"), "Pal", "hp") == 10 + healed


def test_prayer_of_healing_takes_ten_minutes(rounds):
    table = rounds().do(
        "learn アリス prayer-of-healing; set アリス slots 2 1; set アリス hp 1; set ボリス hp 1"
    )
    began = table.state["minutes"]
    table.do("rig heal 2 3; cast アリス prayer-of-healing all")
    assert (of(table, "アリス", "hp"), of(table, "ボリス", "hp"), table.state["minutes"] - began) == (
        7,
        7,
        10,
    )


def test_spare_the_dying_stabilises(rounds):
    table = duel(rounds, "spare-the-dying", "damage Pal 50").do("cast spare-the-dying Pal")
    assert of(table, "Pal", "hp", "stable") == (0, True)


def test_ten_goodberries_heal_one_each(rounds):
    table = rounds().do(
        "learn アリス goodberry; set アリス slots 1 1; set ボリス hp 1; cast アリス goodberry"
    )
    table.do("use アリス eat-berry ボリス;" * 10).refusal("use アリス eat-berry ボリス")
    assert (of(table, "ボリス", "hp"), of(table, "アリス", "effects")) == (11, [])


def test_aid_raises_both_kinds_of_hp_while_it_lasts(rounds):
    table = duel(rounds, "aid", "damage Pal 50").do("cast aid Mage Pal level 3")
    assert (of(table, "Mage", "hp", "max_hp"), of(table, "Pal", "hp", "max_hp")) == ((50, 50), (10, 60))
    assert of(table.do("effect Mage off aid"), "Mage", "hp", "max_hp") == (40, 40)


def test_false_life_gives_temporary_hp_until_it_ends(rounds):
    table = duel(rounds, "false-life").do("rig heal 3; cast false-life level 3")
    assert of(table, "Mage", "temp_hp") == 17
    assert of(table.do("effect Mage off false-life"), "Mage", "temp_hp") == 0
