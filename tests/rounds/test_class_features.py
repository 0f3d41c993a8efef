"""The features of the barbarian, fighter, monk, paladin, ranger and rogue, in play (R31)."""

import pytest
from playthrough import play_through
from rounds.heroes import TARGET, THEIR_TURN, begin, dice, left, next_round, options
from rounds.looking import creature, scene_of
from rounds.scripts import hit, of
from tiers import slow_except

from tansaku._games.rounds.content.srd.classes import classes, subclasses

OGRE = f"{TARGET} size 2"


def test_rage_adds_to_strength_blows_and_halves_physical_damage(hero):
    table = begin(hero("barbarian", 5, weapon="Greataxe")).do(f"use 激怒; {hit('e1')}")
    assert (of(table, "e1", "hp"), of(table, "Ada", "effects"), left(table, "rage")) == (91, ["rage"], 2)
    table.do("damage Ada 9 slashing; damage Ada 9 fire; check Ada athletics; save Ada str; save Ada con")
    assert (of(table, "Ada", "hp"), dice(table, "check"), dice(table, "save")) == (37, [2], [2, 1])


def test_rage_does_nothing_for_a_bow_or_in_heavy_armour(hero):
    table = begin(hero("barbarian", 1, weapon="Longbow")).do("distance Ada e1 30; use rage")
    assert of(table.do(hit("e1")), "e1", "hp") == 93
    table = begin(hero("barbarian", 1, weapon="Greataxe", armour="Plate")).do(f"use rage; {hit('e1')}")
    assert (of(table, "e1", "hp"), of(table.do("damage Ada 8 slashing"), "Ada", "hp")) == (93, 42)


def test_rage_ends_with_a_turn_that_follows_no_attack_or_wound(hero):
    table = begin(hero("barbarian", 5)).do(f"use rage; {hit('e1')}; end; damage Ada 1 fire")
    assert of(next_round(table).do("end"), "Ada", "effects") == ["rage"]
    assert of(next_round(table).do("end"), "Ada", "effects") == []
    assert of(begin(hero("barbarian", 5)).do("use rage; end"), "Ada", "effects") == []
    assert of(begin(hero("barbarian", 15)).do("use rage; end"), "Ada", "effects") == ["rage"]


def test_rage_breaks_concentration_and_ends_on_falling(hero):
    table = begin(hero("barbarian 1 / cleric 1", 2, spells="Bless, Sacred Flame")).do("cast bless; use rage")
    assert of(table, "Ada", "concentrating") is None
    assert "cannot cast" in next_round(table.do("damage Ada 1")).refusal("cast sacred-flame e1")
    assert of(table.do("damage Ada 50 fire"), "Ada", "effects") == []


@pytest.mark.parametrize("before", [hit("e1"), "damage Ada 1"])
def test_what_came_just_before_a_rage_feeds_it(hero, before):
    assert of(begin(hero("barbarian", 1)).do(f"{before}; use rage; end"), "Ada", "effects") == ["rage"]


@pytest.mark.parametrize(("first", "conditions"), [("use rage", []), ("", ["frightened"])])
def test_mindless_rage(hero, first, conditions):
    table = begin(hero("barbarian", 6, subclass="berserker")).do(
        "power e1 咆哮 dc wis 30 condition frightened"
    )
    table.do(f"{first}; attack e1; {THEIR_TURN}; use 咆哮 Ada")
    assert of(table, "Ada", "conditions") == conditions


def test_reckless_attack_cuts_both_ways_until_the_next_turn(hero):
    table = begin(hero("barbarian", 2)).do(f"use reckless-attack; attack e1; {THEIR_TURN}; attack Ada")
    next_round(table).do("attack e1")
    assert dice(table, "attack") == [2, 2, 1]
    assert "Reckless Attack" in table.refusal("use reckless-attack")


def test_danger_sense_needs_eyes(hero):
    table = hero("barbarian", 2).do("save Ada dex; condition Ada blinded; save Ada dex")
    assert dice(table, "save") == [2, 1]


def test_frenzy_gives_a_bonus_attack_and_then_exhaustion(hero):
    table = begin(hero("barbarian", 3, subclass="berserker"))
    assert "Frenzy" in table.refusal("use frenzy")
    next_round(table.do(f"use rage; use frenzy; {hit('e1')}"))
    table.do("rig attack 15; rig damage 4; use frenzied-attack e1; end")
    assert of(table, "e1", "hp") == 82
    assert of(next_round(table).do("end"), "Ada", "effects", "conditions") == ([], ["exhaustion"])


def test_a_high_barbarian(hero):
    table = hero("barbarian", 14, subclass="berserker", weapon="Greataxe").do(f"{TARGET}; reveal all")
    table.do("distance Ada e1 5; rig initiative 20 1; rig initiative 12; rig initiative 2; round")
    table.do("use rage; rig attack 20; rig damage 1 1 1 1; attack e1")
    assert (of(table, "e1", "hp"), dice(table, "initiative")[0]) == (90, 2)
    table.do(f"{THEIR_TURN}; {hit('Ada')}; rig attack 15; rig damage 4; choose retaliation")
    assert of(table, "e1", "hp") == 80
    table.do("rig save 2; damage Ada 50 fire")
    assert of(table, "Ada", "hp") == 1
    table.do("rig save 2; damage Ada 5 fire")
    assert (of(table, "Ada", "hp"), table.rolls("save", "target")) == (0, [10, 15])


def test_intimidating_presence(hero):
    table = begin(hero("barbarian", 10, subclass="berserker")).do("rig save 14; use intimidating-presence e1")
    assert (of(table, "e1", "conditions"), table.rolls("save", "target")) == (["frightened"], [15])


def test_second_wind_and_action_surge_come_back_on_a_short_rest(hero):
    table = begin(hero("fighter", 5)).do("damage Ada 20; rig heal 6; use 底力")
    table.do("; ".join([hit("e1"), hit("e1"), "use 怒涛のアクション", hit("e1"), hit("e1")]))
    assert (of(table, "Ada", "hp"), of(table, "e1", "hp")) == (41, 72)
    table.refusal("attack e1")
    assert (left(table, "second-wind"), left(table, "action-surge")) == (0, 0)
    table.do(f"{THEIR_TURN}; end; remove e1; rest short")
    assert (left(table, "second-wind"), left(table, "action-surge")) == (1, 1)


@pytest.mark.parametrize(
    ("level", "subclass", "face", "critical"),
    [(3, "champion", 19, True), (3, "champion", 18, False), (3, "", 19, False), (15, "champion", 18, True)],
)
def test_a_champions_critical_hits(hero, level, subclass, face, critical):
    table = begin(hero("fighter", level, subclass=subclass)).do(f"rig attack {face}; attack e1")
    assert dice(table, "damage") == [1 + critical]


def test_great_weapon_fighting_rolls_low_dice_again(hero):
    table = begin(hero("fighter", 1, features="Great Weapon Fighting", weapon="Greatsword"))
    assert of(table.do("rig attack 15; rig damage 2 5; rig damage 1; attack e1"), "e1", "hp") == 91


def test_a_style_is_not_added_to_figures_that_the_sheet_gives(hero):
    cells = {
        "features": "Dueling, Defense",
        "weapon": "Longsword",
        "attack": "+5",
        "damage": "1d8+5 slashing",
    }
    table = begin(hero("fighter", 1, **cells)).do(hit("e1"))
    assert (of(table, "e1", "hp"), of(table, "Ada", "ac")) == (91, 14)


def test_protection_guards_an_adjacent_ally(hero):
    table = begin(hero("fighter", 1, features="Protection")).do(f"{THEIR_TURN}; rig attack 18 2; attack Ben")
    assert of(table.do("choose protection"), "Ben", "hp") == 50


@pytest.mark.parametrize("typed", ["use off-hand", "使う 二刀流"])
def test_the_off_hand_follows_an_attack(hero, typed):
    table = begin(hero("fighter", 1, features="Two-Weapon Fighting", weapon="Scimitar"))
    table.refusal(f"{typed} e1")
    assert of(table.do(f"{hit('e1')}; rig attack 15; rig damage 4; {typed} e1"), "e1", "hp") == 86


def test_indomitable_and_survivor(hero):
    table = hero("fighter", 18, subclass="champion").do("rig save 2; rig save 15; save Ada wis 15")
    table.do("choose indomitable; damage Ada 30")
    assert (table.rolls("save", "success")[-1], left(table, "indomitable")) == (True, 2)
    assert of(begin(table), "Ada", "hp") == 28


def test_martial_arts_follows_an_attack_with_a_fist(hero):
    table = begin(hero("monk", 1, str=8))
    table.refusal("use martial-arts e1")
    table.do(f"{hit('e1')}; rig attack 15; rig damage 4; use 武術 e1")
    assert (of(table, "e1", "hp"), table.rolls("damage", "formula")) == (86, ["1D6+3", "1D4+3"])


def test_ki_buys_a_flurry_a_dodge_or_a_dash(hero):
    table = begin(hero("monk", 3)).do(
        f"{hit('e1')}; rig attack 15; rig attack 15; rig damage 1; rig damage 2"
    )
    assert of(table.do("use flurry-of-blows e1"), "e1", "hp") == 84
    next_round(table).do(f"use patient-defense; {THEIR_TURN}; attack Ada")
    assert dice(table, "attack")[-1] == 2
    next_round(table).do("use step-of-the-wind dash")
    assert (scene_of(table).turn.feet, left(table, "ki")) == (80, 0)


def test_open_hand_adds_one_technique_to_each_hit_of_a_flurry(hero):
    table = begin(hero("monk", 3, subclass="open-hand")).do(hit("e1"))
    assert options(table) == []
    table.do("rig attack 15; rig attack 15 15; rig save 12; rig save 12; use flurry-of-blows e1")
    assert options(table.do("choose open-hand-topple")) == ["open-hand-push", "open-hand-addle"]
    table.do("choose open-hand-addle")
    assert of(table, "e1", "conditions", "effects") == (["prone"], ["open-hand-addle"])
    assert options(table) == []


def test_stunning_strike_lasts_through_the_monks_next_turn(hero):
    table = begin(hero("monk", 5)).do(f"rig save 13; {hit('e1')}; choose stunning-strike")
    assert (table.rolls("save", "target"), left(table, "ki")) == ([14], 4)
    assert of(next_round(table), "e1", "conditions") == ["stunned"]
    assert of(table.do("end"), "e1", "conditions") == []


@pytest.mark.parametrize(("guard", "hp", "then"), [(1, 49, []), (2, 50, ["return-missile"])])
def test_deflect_missiles_returns_only_what_it_has_stopped(hero, guard, hp, then):
    table = begin(hero("monk", 3), "creature 射手 10 100 attack +5 damage 1d8 piercing range 80/320")
    table.do(f"distance Ada e1 20; distance Ben e1 20; {THEIR_TURN}; {hit('Ada', damage=8)}")
    table.do(f"rig guard {guard}; choose deflect-missiles")
    assert (of(table, "Ada", "hp"), options(table)) == (hp, then)
    if then:
        table.do("rig attack 15; rig damage 4; choose return-missile")
        assert (of(table, "e1", "hp"), left(table, "ki")) == (93, 2)


def test_slow_fall_lessens_one_fall(hero):
    table = begin(hero("monk", 4)).do("use slow-fall; damage Ada 23 bludgeoning; damage Ada 5 bludgeoning")
    assert of(table, "Ada", "hp") == 42


def test_a_high_monk(hero):
    table = hero("monk", 18, subclass="open-hand").do(
        "damage Ada 9 poison; damage Ada 40; use wholeness-of-body"
    )
    table.do("condition Ada frightened; use stillness-of-mind; use empty-body; damage Ada 10 fire")
    assert (of(table, "Ada", "hp", "conditions"), left(table, "ki")) == ((45, ["invisible"]), 14)
    begin(table).do("rig attack 15 15; attack e1 素手打撃; choose quivering-palm; choose skip")
    assert of(next_round(table).do("rig save 1; use quivering-palm-release e1"), "e1", "hp") == 0


def test_lay_on_hands_is_a_pool(hero):
    table = hero("paladin", 5).do("damage Ben 20; use Ada 癒しの手 Ben 7")
    assert (of(table, "Ben", "hp"), left(table, "lay-on-hands")) == (37, 18)
    table.do("use Ada lay-on-hands Ben; condition Ben poisoned; use Ada cure-by-touch Ben")
    assert (of(table, "Ben", "hp", "conditions"), left(table, "lay-on-hands")) == ((50, []), 0)


@pytest.mark.parametrize(
    ("monster", "face", "option", "count"),
    [
        (TARGET, 15, "divine-smite", 2),
        (TARGET, 15, "divine-smite-2", 3),
        (TARGET, 20, "divine-smite", 4),
        ("spawn ogre-zombie", 15, "divine-smite", 3),
    ],
)
def test_divine_smite(hero, monster, face, option, count):
    table = begin(hero("paladin", 5), monster).do(f"rig attack {face}; attack e1; choose {option}")
    assert table.rolls("extra", "formula") == [f"{count}D8"]
    assert sum(of(table, "Ada", "slots").values()) == 5


def test_no_smite_is_offered_for_a_miss_a_throw_or_a_sure_kill(hero):
    table = begin(hero("paladin", 5), TARGET, "creature 鼠 10 3").do("rig attack 2; attack e1")
    assert options(table) == []
    assert options(table.do(hit("e2"))) == ["knockout", "kill"]
    table.do("choose kill")
    assert options(next_round(table).do(f"distance Ada e1 30; {hit('e1')}")) == []


def test_the_oath_of_devotion_channels_once_a_rest(hero):
    table = begin(hero("paladin", 3, subclass="devotion"), "spawn zombie").do("use sacred-weapon")
    next_round(table).do("rig attack 2; attack e1; choose skip")
    assert table.rolls("attack") == [10]
    assert "no uses" in next_round(table).refusal("use turn-the-unholy").lower()
    table.do("set Ada uses channel-divinity 1; rig save 2; use turn-the-unholy")
    assert of(table, "e1", "effects") == ["turned"]


def test_a_high_paladin(hero):
    table = begin(hero("paladin", 11)).do("rig save 9; save Ben wis 12; rig save 9; save Ada int 12")
    table.do("distance Ada Ben 15; rig save 9; save Ben wis 12")
    assert table.rolls("save") == [12, 15, 9]
    assert of(table.do(f"rig extra 5; {hit('e1')}; choose skip"), "e1", "hp") == 88


def test_holy_nimbus_burns_foes_as_their_turns_start(hero):
    table = begin(hero("paladin", 20, subclass="devotion")).do(f"use holy-nimbus; {THEIR_TURN}")
    assert (of(table, "e1", "hp"), of(table, "Ben", "hp")) == (90, 50)


def test_a_ranger_declares_its_foe_and_its_terrain(hero):
    table = hero("ranger", 1).do(
        "use Ada favored-enemy; check Ada stealth; check Ada survival; check Ada survival"
    )
    assert dice(table, "check") == [1, 2, 1]
    assert table.do("use Ada natural-explorer; rig check 10; check Ada nature").rolls("check")[-1] == 15


def test_colossus_slayer_needs_a_wound_and_works_once_a_turn(hero):
    table = begin(hero("ranger", 5, subclass="hunter", features="Colossus Slayer"))
    assert of(table.do(f"{hit('e1')}; rig extra 8; {hit('e1')}"), "e1", "hp") == 78
    assert of(next_round(table).do(f"rig extra 1; {hit('e1')}; {hit('e1')}"), "e1", "hp") == 63


@pytest.mark.parametrize(("monster", "offered"), [(OGRE, ["giant-killer"]), (TARGET, [])])
def test_giant_killer_answers_the_large(hero, monster, offered):
    table = begin(hero("ranger", 3, features="Giant Killer"), monster).do(
        f"{THEIR_TURN}; rig attack 2; attack Ada"
    )
    assert options(table) == offered


def test_horde_breaker_and_whirlwind_attack(hero):
    table = begin(hero("ranger", 3, features="Horde Breaker, Whirlwind Attack"), TARGET, TARGET)
    table.do(f"{hit('e1')}; rig attack 15; rig damage 1; use horde-breaker e2")
    table.refusal("use horde-breaker e2")
    next_round(table).do(
        "rig attack 15; rig attack 15; rig damage 2; rig damage 3; use whirlwind-attack e1 e2"
    )
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (88, 90)


def test_a_hunters_defences(hero):
    table = begin(hero("ranger", 7, features="Multiattack Defense, Escape the Horde"), f"{TARGET} attacks 2")
    table.do("rig attack 18 2; move away e1 10")
    if table.pending:
        table.do("choose attack")
    table.do(f"distance Ada e1 5; {THEIR_TURN}; {hit('Ada')}; rig attack 12; attack Ada")
    assert table.rolls("attack") == [7, 20, 13]


@pytest.mark.parametrize(
    ("weapon", "count"), [("レイピア", [3]), ("ナイフ", [3]), ("棍棒", []), ("パンチ", []), ("Longsword", [])]
)
def test_sneak_attack_needs_a_finesse_or_ranged_weapon(hero, weapon, count):
    table = begin(hero("rogue", 5, weapon=weapon, attack="+6", damage="1d4+3")).do(hit("e1"))
    assert dice(table, "sneak_attack") == count


def test_cunning_action_leaves_the_action(hero):
    assert of(begin(hero("rogue", 2)).do(f"dash; rig sneak_attack 1; {hit('e1')}"), "e1", "hp") == 92
    begin(hero("rogue", 1)).do("dash").refusal("attack e1")


def test_uncanny_dodge_halves_a_hit_and_nothing_else(hero):
    table = begin(hero("rogue", 5)).do("damage Ada 10 fire")
    assert options(table) == []
    assert of(table.do(f"{THEIR_TURN}; {hit('Ada', damage=5)}; choose uncanny-dodge"), "Ada", "hp") == 38


@pytest.mark.parametrize(("face", "hp"), [(20, 50), (1, 47)])
def test_evasion(hero, face, hp):
    table = begin(hero("rogue", 7)).do("power e1 炎 dc dex 15 damage 1d6 fire half")
    assert of(table.do(f"{THEIR_TURN}; rig damage 6; rig save {face}; use 炎 Ada"), "Ada", "hp") == hp


@pytest.mark.parametrize(
    ("subclass", "level"),
    slow_except([(key, level) for key in subclasses() for level in (5, 20)], ("open-hand", 5)),
)
def test_every_class_plays_with_all_its_choices(hero, subclass, level):
    own = subclasses()[subclass]
    chosen = [key for key, at in (classes()[own.of].choices | own.choices).items() if at <= level]
    table = hero(own.of, level, subclass=subclass, features=", ".join(chosen), race="Red Dragonborn", hp=300)
    assert {*chosen} <= {trait.id for trait in creature(table, "Ada").traits}

    def meddle(table, rng):
        return rng.choice(("heal all 30", "damage Ada 5 fire", "rest short", "spawn zombie", "reveal all"))

    assert "turn.closed" in play_through(begin(table, "spawn ogre", "spawn scout"), level, 80, meddle)


def test_a_feature_is_used_by_name_while_its_own_status_lasts(casters):
    table = casters("durations=combat").do(
        "creature 的 10 90 initiative -30; reveal all; set p4 initiative 40"
    )
    table.do("round; use 激怒; move toward e1; attack e1; end; end; end; end; end; round; use 激怒")
    assert table.state["creatures"]["ダン"]["uses"]["激怒"] == 1
