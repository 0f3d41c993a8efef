"""The features of the classes that live by their spells, and the races' traits, in play (R31)."""

import pytest
from rounds.heroes import TARGET, THEIR_TURN, begin, dice, left, next_round, options
from rounds.looking import creature, scene_of
from rounds.scripts import finish_round, hit, of


def test_bardic_inspiration_is_offered_where_it_could_turn_a_failure(hero):
    table = hero("bard", 5).do(
        "use Ada バードの声援 Ben; rig check 15; check Ben arcana 15; rig check 6; check Ben arcana 15"
    )
    assert options(table) == []
    table.do("rig check 7; check Ben arcana 15; rig bonus 8; choose inspiration")
    assert (table.rolls("check", "success"), of(table, "Ben", "effects")) == ([True, False, True], [])
    assert left(table, "bardic-inspiration") == 2
    table.refusal("use Ada bardic-inspiration Ada")


def test_jack_of_all_trades_counts_once(hero):
    table = hero("bard", 2).do(
        "rig check 10; check Ada arcana; rig check 10; check Ada str; rig save 10; save Ada str"
    )
    assert (table.rolls("check"), table.rolls("save")) == ([14, 14], [13])


def test_song_of_rest_heals_each_once_a_rest(hero):
    table = hero("bard", 2).do("damage all 30; rest short; rig hit_die 1; rig heal 5; spend Ben")
    table.do("rig hit_die 1; rig hit_die 1; rig heal 6; spend Ada 2")
    assert (of(table, "Ben", "hp"), of(table, "Ada", "hp")) == (26, 34)


def test_cutting_words_turns_a_near_hit_or_a_felling_blow(hero):
    table = begin(hero("bard", 3, subclass="lore")).do(f"{THEIR_TURN}; {hit('Ben', attack=10)}")
    assert of(table.do("rig bonus 2; choose cutting-words"), "Ben", "hp") == 50
    next_round(table).do(f"{THEIR_TURN}; {hit('Ben', attack=19)}")
    assert options(table) == []
    next_round(table).do(f"set Ben hp 3; {THEIR_TURN}; {hit('Ben', attack=19)}")
    assert of(table.do("rig guard 2; choose cutting-words-damage"), "Ben", "hp") == 1
    assert left(table, "bardic-inspiration") == 1


def test_a_high_bard(hero):
    table = hero("bard", 14, subclass="lore").do("rig check 5; check Ada arcana 15; rig bonus 10")
    assert table.do("choose peerless-skill").rolls("check") == [20]
    assert of(begin(table).do("use countercharm"), "Ben", "effects") == ["countercharm"]


def test_disciple_of_life_adds_by_the_slot(hero):
    table = hero("cleric", 3, subclass="life").do("damage Ben 40; rig heal 1; cast Ada cure-wounds Ben")
    assert of(table, "Ben", "hp") == 17
    assert of(table.do("rig heal 1 1; cast Ada cure-wounds Ben level 2"), "Ben", "hp") == 26


def test_preserve_life_is_shared_out_up_to_half(hero):
    table = hero("cleric", 3, subclass="life").do(
        "damage Ben 30; damage Ada 45; use Ada preserve-life Ben Ada"
    )
    assert (of(table, "Ben", "hp"), of(table, "Ada", "hp"), left(table, "channel-divinity")) == (25, 15, 0)


@pytest.mark.parametrize(("level", "skeleton"), [(4, 13), (5, 0)])
def test_turn_undead_destroys_the_weak_from_level_5(hero, level, skeleton):
    table = begin(hero("cleric", level), "spawn skeleton", "spawn ogre-zombie", TARGET)
    table.do("rig save 1; rig save 1; use アンデッド退散")
    assert (of(table, "e1", "hp"), of(table, "e2", "effects"), len(table.rolls("save"))) == (
        skeleton,
        ["turned"],
        2,
    )
    assert of(table.do("damage e2 1"), "e2", "effects") == []


def test_divine_strike(hero):
    table = begin(hero("cleric", 8, subclass="life")).do(f"rig extra 6; {hit('e1')}")
    assert of(table, "e1", "hp") == 87


def test_wild_shape_lends_a_body_and_bars_spells(hero):
    table = begin(hero("druid", 2, spells="Healing Word")).do("use 自然の化身 wolf")
    assert (of(table, "Ada", "hp", "ac", "speed"), left(table, "wild-shape")) == ((11, 13, 40), 1)
    table.refusal("cast healing-word Ben")
    assert of(table.do("damage Ada 14"), "Ada", "hp", "ac") == (47, 14)
    assert of(next_round(table).do("use wild-shape wolf; use revert"), "Ada", "hp") == 47


@pytest.mark.parametrize(
    ("level", "beast"), [(4, "black-bear"), (4, "giant-frog"), (8, "brown-bear"), (8, "giant-owl")]
)
def test_wild_shape_gains_beasts_by_level(hero, level, beast):
    hero("druid", level - 1).refusal(f"use Ada wild-shape {beast}")
    [shape] = scene_of(hero("druid", level).do(f"use Ada wild-shape {beast}")).creatures["Ada"].statuses
    assert shape.seconds == level // 2 * 3600


@pytest.mark.parametrize(
    ("made", "subclass", "key"), [("wizard", "", "arcane"), ("druid", "land", "natural")]
)
def test_a_short_rest_recovers_slots_once_a_day_if_any_are_spent(hero, made, subclass, key):
    table = hero(made, 5, subclass=subclass).do("rest short")
    assert options(table) == []
    table.do(f"set Ada slots 1 0; set Ada slots 2 2; rest short; choose {key}-recovery")
    assert (of(table, "Ada", "slots"), left(table, f"{key}-recovery")) == ({"1": 1, "2": 3, "3": 2}, 0)


def test_font_of_magic_trades_points_and_slots(hero):
    table = hero("sorcerer", 5).do("use Ada create-slot 3")
    assert (of(table, "Ada", "slots")["3"], left(table, "sorcery-points")) == (3, 0)
    table.do("use Ada convert-slot level 2")
    assert (of(table, "Ada", "slots")["2"], left(table, "sorcery-points")) == (2, 2)
    hero("sorcerer", 20).refusal("use Ada create-slot 6")


def sorcerer(hero, metamagic, spells, *monsters):
    return begin(hero("sorcerer", 5, features=metamagic, spells=spells), *monsters)


def test_quickened_spell_leaves_the_action_for_a_cantrip(hero):
    table = sorcerer(hero, "Quickened Spell, Subtle Spell", "Magic Missile, Fire Bolt").do(
        "use quickened-spell"
    )
    table.refusal("use subtle-spell")
    table.do("rig damage 1; cast magic-missile e1; rig attack 15; rig damage 1 1; cast fire-bolt e1")
    assert (of(table, "e1", "hp"), of(table, "Ada", "effects"), left(table, "sorcery-points")) == (92, [], 3)


def test_twinned_spell_costs_the_spells_level(hero):
    table = sorcerer(hero, "Twinned Spell", "Haste").do("use twinned-spell")
    table.refusal("cast haste Ada Ben")
    table.do("end")
    next_round(table).do("use twinned-spell 3; cast haste Ada Ben")
    assert (of(table, "Ada", "ac"), of(table, "Ben", "ac"), left(table, "sorcery-points")) == (16, 16, 1)


def test_careful_spell_has_allies_make_the_save(hero):
    table = sorcerer(hero, "Careful Spell", "Burning Hands").do(
        "use careful-spell; rig damage 4 4 4; rig save 1"
    )
    table.do("cast burning-hands e1 Ben")
    assert (of(table, "e1", "hp"), of(table, "Ben", "hp")) == (88, 44)


def test_heightened_spell_hinders_the_first_save(hero):
    table = sorcerer(hero, "Heightened Spell", "Burning Hands", TARGET, TARGET)
    assert dice(table.do("use heightened-spell; cast burning-hands e1 e2"), "save") == [2, 1]


def test_empowered_spell_rolls_the_low_dice_again(hero):
    table = sorcerer(hero, "Empowered Spell", "Burning Hands").do("use empowered-spell; rig save 1")
    assert of(table.do("rig damage 1 2 6; rig damage 5 5; cast burning-hands e1"), "e1", "hp") == 84


def test_distant_and_extended_spell(hero):
    table = sorcerer(hero, "Distant Spell, Extended Spell", "Mage Armor, Poison Spray, Blur")
    table.do("distance Ada Ben 30; use distant-spell; cast mage-armor Ben")
    next_round(table).do("distance Ada e1 25; use distant-spell").refusal("cast poison-spray e1")
    next_round(table.do("distance Ada e1 20; cast poison-spray e1")).do("use extended-spell; cast blur")
    assert creature(table, "Ada").concentration.seconds == 120


@pytest.mark.parametrize(("first", "offered"), [("", ["counterspell"]), ("use subtle-spell", [])])
def test_subtle_spell_cannot_be_countered(hero, first, offered):
    table = sorcerer(hero, "Subtle Spell", "Blur").do("learn e1 counterspell; set e1 slots 3 1")
    assert options(table.do(f"{first}; cast blur")) == offered


def test_elemental_affinity_adds_to_one_roll_of_the_ancestors_type(hero):
    cells = {
        "subclass": "draconic",
        "features": "祖竜（レッド）",
        "spells": "Scorching Ray, Burning Hands, Magic Missile",
    }
    table = begin(hero("sorcerer", 6, **cells)).do("rig attack 15; rig damage 1 1; " * 3)
    assert of(table.do("cast scorching-ray e1"), "e1", "hp") == 91
    assert of(next_round(table).do("rig save 1; rig damage 1 1 1; cast burning-hands e1"), "e1", "hp") == 85
    assert of(next_round(table).do("rig damage 1; cast magic-missile e1"), "e1", "hp") == 79


def test_draconic_presence_frightens_foes_as_their_turns_start(hero):
    table = begin(hero("sorcerer", 18, subclass="draconic")).do(
        f"use draconic-presence; rig save 1; {THEIR_TURN}"
    )
    assert of(table, "e1", "conditions") == ["frightened"]


def test_the_invocations_of_eldritch_blast(hero):
    cells = {"features": "Agonizing Blast, Repelling Blast, Eldritch Spear", "spells": "Eldritch Blast"}
    table = begin(hero("warlock", 5, **cells)).do(
        "distance Ada e1 200; " + "rig attack 15; rig damage 4; " * 2
    )
    table.do("cast eldritch-blast e1; choose repelling-blast; choose skip")
    assert of(table, "e1", "hp") == 86
    assert "210" in next_round(table).refusal("attack e1 dagger")


def test_invocations_bring_spells(hero):
    table = hero("warlock", 2, features="Armor of Shadows, Thief of Five Fates", ac=13, armour="none")
    assert of(table.do("cast Ada mage-armor"), "Ada", "ac", "slots") == (16, {"1": 2})
    assert of(begin(table).do("cast bane e1"), "Ada", "slots") == {"1": 1}
    next_round(table).refusal("cast bane e1")


def test_dark_ones_blessing_and_pact_slots(hero):
    table = begin(hero("warlock", 3, subclass="fiend", spells="Burning Hands"), "creature 鼠 10 1")
    table.do("cast burning-hands e1")
    assert of(table, "Ada", "temp_hp", "slots") == (6, {"2": 1})
    assert of(finish_round(table).do("rest short"), "Ada", "slots") == {"2": 2}


def test_a_high_warlock(hero):
    table = hero("warlock", 14, subclass="fiend").do("use Ada fiendish-resilience cold; damage Ada 10 cold")
    table.do("rig save 1; save Ada str 10; rig bonus 6; choose dark-ones-own-luck")
    assert (of(table, "Ada", "hp"), table.rolls("save")) == (45, [10])
    begin(table).do(f"{hit('e1')}; choose hurl-through-hell")
    assert of(next_round(table).do(f"rig damage{' 2' * 10}; end"), "e1", "hp") == 73


@pytest.mark.parametrize(("subclass", "hp"), [("evocation", 50), ("", 38)])
def test_sculpt_spells_spares_allies(hero, subclass, hp):
    table = begin(hero("wizard", 2, subclass=subclass, spells="Burning Hands"))
    table.do("rig damage 4 4 4; rig save 1; rig save 1; cast burning-hands e1 Ben")
    assert (of(table, "e1", "hp"), of(table, "Ben", "hp")) == (88, hp)


def test_empowered_evocation(hero):
    table = begin(hero("wizard", 10, subclass="evocation", spells="Fire Bolt")).do("distance Ada e1 30")
    assert of(table.do("rig attack 15; rig damage 1 1; cast fire-bolt e1"), "e1", "hp") == 95


def test_a_halfling_rolls_a_1_again(hero):
    table = hero("fighter", 1, race="halfling").do("rig check 1; rig check 12; check Ada arcana 15")
    assert table.rolls("check") == [4, 15]


@pytest.mark.parametrize(
    ("race", "spell", "count"),
    [
        ("halfling", "fear", 2),
        ("elf", "charm-person", 2),
        ("gnome", "hold-person", 2),
        ("dwarf", "poison-spray", 2),
        ("gnome", "poison-spray", 1),
        ("elf", "hold-person", 1),
    ],
)
def test_a_race_saves_with_advantage_against_some_things(hero, race, spell, count):
    table = begin(hero("fighter", 1, race=race)).do(f"learn e1 {spell}; set e1 slots 3 1; {THEIR_TURN}")
    faces = " 19" * count
    assert dice(table.do(f"rig save{faces}; cast {spell} Ada"), "save") == [count]


@pytest.mark.parametrize(("race", "conditions"), [("half-elf", []), ("human", ["prone", "unconscious"])])
def test_no_magic_puts_an_elf_to_sleep(hero, race, conditions):
    table = begin(hero("fighter", 1, race=race, hp=5)).do(f"learn e1 sleep; set e1 slots 1 1; {THEIR_TURN}")
    assert of(table.do("cast sleep Ada"), "Ada", "conditions") == conditions


@pytest.mark.parametrize(
    ("race", "kind"), [("dwarf", "poison"), ("tiefling", "fire"), ("White Dragonborn", "cold")]
)
def test_a_race_resists_one_type(hero, race, kind):
    assert of(hero("fighter", 1, race=race).do(f"damage Ada 9 {kind}; damage Ada 9 acid"), "Ada", "hp") == 37


@pytest.mark.parametrize(("level", "formula", "dc"), [(5, "2D6", 14), (6, "3D6", 14), (16, "5D6", 16)])
def test_a_dragonborns_breath(hero, level, formula, dc):
    table = begin(hero("fighter", level, race="ドラゴンボーン（レッド）")).do("use ブレス攻撃 e1")
    assert (table.rolls("damage", "formula"), table.rolls("save", "target")) == ([formula], [dc])
    assert left(table, "breath-weapon") == 0


def test_a_half_orc_hits_savagely_and_holds_on_once(hero):
    table = begin(hero("fighter", 1, race="half-orc")).do("rig attack 20; attack e1; damage Ada 60")
    assert (table.rolls("damage", "formula"), of(table, "Ada", "hp")) == (["3D8+3"], 1)
    assert of(table.do("damage Ada 1"), "Ada", "hp") == 0


def test_a_tiefling_rebukes_at_level_2_once_a_day(hero):
    table = begin(hero("fighter", 3, race="tiefling")).do(
        f"{THEIR_TURN}; {hit('Ada')}; choose hellish-rebuke"
    )
    assert (table.rolls("damage", "formula")[-1], table.rolls("save", "target")) == ("3D10", [13])
    assert options(next_round(table).do(f"{THEIR_TURN}; {hit('Ada')}")) == []


def test_stonecunning_is_declared(hero):
    table = hero("fighter", 1, race="dwarf").do(
        "use Ada stonecunning" + "; rig check 10; check Ada history" * 2
    )
    assert table.rolls("check") == [17, 13]


def test_a_net_restrains_until_its_catch_breaks_out(hero):
    table = begin(hero("fighter", 1, weapon="Net")).do("rig attack 15 15; attack e1")
    assert of(table, "e1", "hp", "conditions") == (100, ["restrained"])
    assert of(table.do(f"{THEIR_TURN}; rig check 10; use 網から抜け出す"), "e1", "conditions") == []


def test_disciple_of_life_adds_nothing_to_aid(hero):
    table = hero("cleric", 3, subclass="life", spells="Aid").do("damage Ben 40; cast Ada aid Ben")
    assert of(table, "Ben", "hp", "max_hp") == (15, 55)


@pytest.mark.parametrize(("monster", "is_offered"), [("ogre", True), ("ghoul", False)])
def test_cutting_words_is_lost_on_the_uncharmable(hero, monster, is_offered):
    table = hero("bard", 3, subclass="lore").do(f"spawn {monster}; reveal all; distance Ben e1 5")
    table.do("distance Ada e1 20; rig initiative 2; rig initiative 1; rig initiative 20; round")
    table.do(f"rig attack {8 if monster == 'ogre' else 12}; use {'greatclub' if is_offered else 'bite'} Ben")
    assert bool(table.pending and "cutting-words" in str(table.pending)) == is_offered
