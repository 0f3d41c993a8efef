import json

import pytest
from formats.foundry_actors import actor, character, deals, dice, effect, feat, item, of_class, spell, weapon
from formats.outside import document, refusal

from tansaku._dice import Dice
from tansaku._games.rounds.formats.foundry.formulas import Rolling, UnreadFormula, by_type, evaluate
from tansaku._games.rounds.rules.d20 import passive
from tansaku._games.rounds.rules.possessions import SNEAK_ATTACK, Resource
from tansaku._wording import Text


def sneak_attack(one):
    return next(Dice(own.values.count, own.values.sides) for own in one.traits if own.id == SNEAK_ATTACK)


def with_effect(name, key, mode, value, **effect):
    change = {"key": key, "mode": mode, "value": value}
    return document(name, effects=[{"name": "Charm", "changes": [change], **effect}])


def test_the_figures_of_a_version_3_actor():
    one, _, warnings = character(document("foundry-3"))
    assert (one.level, one.hp, one.max_hp, one.hit_dice[0].sides) == (
        5,
        30,
        10 + 6 + 3 + 6 + 9 + 5 * (2 + 1),
        10,
    )
    assert (one.ac, one.speed, one.initiative, one.attacks) == (14 + 1 + 2 + 2 + 1, 25, 3, 2)
    assert (passive(one, "perception"), passive(one, "stealth")) == (14, 8)
    assert (one.skills, one.saves) == ({"perception": 4, "persuasion": 5}, {"str": 6, "con": 5})
    assert one.resistances == ["fire"]
    assert [line.rpartition(": ")[2] for line in warnings.splitlines()] == [
        "Stubborn.",
        "Spare Charm.",
    ]


def test_the_powers_of_a_version_3_actor():
    one, powers, _ = character(document("foundry-3"))
    hatchet, bow, breath = (powers[power.key] for power in one.powers)
    assert (hatchet.attack, hatchet.damage, hatchet.reach, hatchet.range) == (6, Dice(1, 6, 3), 5, (20, 60))
    assert (bow.attack, bow.damage, bow.reach, bow.range) == (3, Dice(1, 8, 3), 0, (100, 400))
    assert bow.extra == {"fire": Dice(1, 4)}
    assert (breath.heal, breath.action, breath.self_only) == (Dice(1, 10, 5), "bonus", True)
    assert one.resources["Catch Breath"] == Resource(left=1, most=1, back_on="short")


def test_a_version_5_actor_with_two_classes():
    one, powers, warnings = character(document("foundry-5"))
    assert (one.level, one.max_hp, one.ac, one.speed, passive(one, "stealth")) == (8, 44, 16, 40, 18)
    assert sneak_attack(one) == Dice(2) and "cunning-action" in [trait.id for trait in one.traits]
    needle, spark, knit, stillness, hail = (
        powers[key] for key in ("Needle", "spark", "knit", "stillness", "hail")
    )
    assert (needle.attack, needle.damage, needle.weapon) == (5, Dice(1, 8, 2), True)  # its +1 is not magical
    assert (spark.attack, str(spark.effects[0].amount), spark.level) == (7, "(tier)d10", 0)
    assert (str(knit.effects[0].amount), knit.action, knit.reach) == ("2d4+mod", "bonus", 5)
    held = stillness.failed[0].status
    assert (held.conditions, held.save, stillness.seconds, stillness.dc) == (("paralysed",), "wis", 60, 15)
    assert (hail.save, hail.dc, hail.half_on_save, hail.area.size) == ("dex", 15, True, 20)
    assert [slots.most for slots in one.slots] == [4, 3, 2]
    assert "has not prepared were left out (`learn` adds one): Tomorrow's Spell" in warnings


@pytest.mark.parametrize(
    ("progression", "level", "rules", "slots"),
    [
        ("half", 5, "2014", [(1, 4, False), (2, 2, False)]),
        ("half", 1, "2014", []),
        ("half", 1, "2024", [(1, 2, False)]),
        ("third", 5, "2014", [(1, 3, False)]),
        ("pact", 5, "2014", [(3, 2, True)]),
        ("none", 5, "2014", []),
    ],
)
def test_slots_follow_the_class(progression, level, rules, slots):
    one, _, _ = character(actor(of_class("Hermit", level, progression, "wis", rules)))
    assert [(own.level, own.most, own.pact) for own in one.slots] == slots


def test_what_is_spent_stays_spent_and_the_purse_comes_along():
    wizard, fighter = of_class("Wizard", 3, "full", "int"), of_class("Fighter", 2)
    wizard["system"]["hd"] = {"denomination": "d6", "spent": 2}
    wind = feat("Second Wind", uses={"max": "1", "spent": 1, "recovery": [{"period": "sr"}]})
    stored = {
        "spells": {"spell1": {"value": 1}},
        "currency": {"pp": 1, "gp": 2, "sp": 15},
        "details": {"xp": {"value": 7000}},
    }
    one, _, warnings = character(actor(wizard, fighter, wind, item("Rope", "loot", quantity=2), **stored))
    assert [(own.left, own.most) for own in one.slots] == [(1, 4), (2, 2)]
    assert sorted((own.sides, own.left, own.most) for own in one.hit_dice) == [(6, 1, 3), (8, 2, 2)]
    assert (one.resources["second-wind"].left, one.gold, one.xp) == (0, 13, 7000)
    assert [(own.name, own.count) for own in one.items] == [(Text("ロープ", "Rope"), 2)]
    assert "level 1 slots 1/4, Second Wind 0/1" in warnings


@pytest.mark.parametrize(
    ("name", "japanese"),
    [
        ("Torch", "松明"),
        ("Lantern, Hooded", "覆い付きランタン"),
        ("Thieves’ Tools", "盗賊道具"),
        ("Potion of Healing (Greater)", "ポーション・オヴ・グレーター・ヒーリング"),
        ("Potion of Superior Healing", "ポーション・オヴ・スーペリア・ヒーリング"),
        ("Grandmother's Torch", None),
    ],
)
def test_gear_has_its_japanese_name_and_keeps_its_english_one(name, japanese):
    one, _, _ = character(actor(of_class("Fighter", 1), item(name, "loot")))
    assert [own.name for own in one.items] == [Text(japanese, name) if japanese else name]


def armour(kind, value, **system):
    return item(
        kind,
        "equipment",
        equipped=True,
        type={"value": kind},
        armor={"value": value, **system.pop("armor", {})},
        **system,
    )


@pytest.mark.parametrize(
    ("system", "ac"),
    [
        ({}, 14),
        ({"properties": ["mgc"]}, 16),
        ({"properties": ["mgc"], "attunement": "required"}, 14),
        ({"properties": ["mgc"], "attunement": "required", "attuned": True}, 16),
    ],
)
def test_a_shields_magical_bonus_counts_only_if_its_magic_works(system, ac):
    shield = armour("shield", 2, armor={"magicalBonus": 2}, **system)
    assert character(actor(of_class("Fighter", 1), shield))[0].ac == ac


@pytest.mark.parametrize(
    ("way", "worn", "own", "by_the_rules"),
    [
        ("unarmoredMonk", [], 16, 16),
        ("unarmoredMonk", [armour("shield", 2)], 18, 14),
        ("unarmoredBarb", [armour("shield", 2)], 15, 15),
        ("unarmoredBarb", [armour("heavy", 16)], 13, 16),
        ("mage", [armour("light", 11)], 15, 13),
        ("draconic", [armour("shield", 2)], 17, 17),
    ],
)
def test_an_unarmoured_ac_is_that_of_the_exporting_version(way, worn, own, by_the_rules):
    one, _, warnings = character(actor(of_class("Hermit", 1), *worn, attributes={"ac": {"calc": way}}))
    assert (one.ac, f"the rules give {by_the_rules} " in warnings) == (own, own != by_the_rules)
    later, _, _ = character(actor(of_class("Hermit", 1), *worn, attributes={"ac": {"calcs": [way]}}))
    assert later.ac == by_the_rules


@pytest.mark.parametrize(
    ("stored", "attack", "is_said"), [("", 6, False), ("cha", 4, False), ("int", 6, True)]
)
def test_a_spell_of_no_class_is_cast_with_the_actors_ability(stored, attack, is_said):
    bolt = spell("Spark", 0, deals("attack", dice("1d6", "fire")))
    hermit = actor(of_class("Hermit", 1, "full", "wis"), bolt, attributes={"spellcasting": stored})
    _, powers, warnings = character(hermit)
    assert (powers["spark"].attack, "default of Intelligence" in warnings) == (attack, is_said)


@pytest.mark.parametrize(("least", "is_said"), [(None, False), (20, False), (19, True)])
def test_a_weapons_own_critical_range_is_said(least, is_said):
    keen = weapon("Keen Blade", attack={"critical": {"threshold": least}})
    assert ("critical range" in character(actor(of_class("Fighter", 1), keen))[2]) == is_said


@pytest.mark.parametrize(
    ("written", "both_hands"),
    [({}, Dice(2, 6, 3)), ({"bonus": "2"}, Dice(2, 6, 5)), ({"denomination": 8}, Dice(2, 8, 3))],
)
def test_versatile_damage_takes_what_it_leaves_blank_from_the_usual_dice(written, both_hands):
    damage = {"base": {"number": 2, "denomination": 4, "types": ["slashing"]}, "versatile": written}
    _, powers, _ = character(actor(of_class("Fighter", 1), weapon("Hook", properties=["ver"], damage=damage)))
    assert [power.damage for power in powers.values()][:2] == [Dice(2, 4, 3), both_hands]


def test_an_ac_that_lacks_a_features_share_is_kept_and_said():
    one, _, warnings = character(actor(of_class("Monk", 1)))
    assert one.ac == 12 and "own 12, though its features would give 16" in warnings


@pytest.mark.parametrize(
    "race", [{"senses": {"darkvision": 60}}, {"senses": {"ranges": {"darkvision": 18}, "units": "m"}}]
)
def test_senses_are_the_races_in_feet(race):
    assert character(actor(of_class("Hermit", 1), item("Mole", "race", **race)))[0].senses == {
        "darkvision": 60
    }


@pytest.mark.parametrize(
    ("system", "attack", "ability"),
    [
        ({"type": {"value": "simpleM"}}, {}, 3),
        ({"type": {"value": "simpleR"}}, {}, 2),
        ({"type": {"value": "simpleR"}, "properties": ["fin"]}, {}, 3),
        ({"type": {"value": "simpleM"}, "properties": ["thr"]}, {"type": {"value": "ranged"}}, 3),
        ({"type": {"value": "simpleM"}}, {"ability": "spellcasting"}, 4),
        ({"type": {"value": "simpleM"}}, {"type": {"classification": "spell"}}, 4),
        ({"type": {"value": "simpleM"}}, {"ability": "none"}, 0),
    ],
)
def test_a_weapons_ability(system, attack, ability):
    _, powers, _ = character(
        actor(of_class("Hermit", 1, "full", "wis"), weapon("Thing", attack=attack, **system))
    )
    assert (powers["Thing"].attack, powers["Thing"].damage) == (2 + ability, Dice(1, 8, ability))


def test_a_natural_weapon_takes_the_better_ability():
    claw = weapon("Claw", type={"value": "natural"})
    _, powers, _ = character(actor(of_class("Hermit", 1), claw, abilities={"dex": {"value": 20}}))
    assert powers["Claw"].attack == 7


def test_a_lasting_enchantment_is_applied_whole():
    changes = {
        "system.properties": "mgc",
        "system.magicalBonus": "1",
        "system.damage.parts": '[["2d6", "fire"]]',
        "activities[attack].attack.bonus": "2",
    }
    blade = weapon("Blade") | {"effects": [effect("Flame", changes, type="enchantment", origin="Item.x")]}
    _, powers, warnings = character(actor(of_class("Hermit", 1), blade))
    found = powers["Blade +1"]
    assert (found.attack, found.damage, found.extra) == (8, Dice(1, 8, 4), {"fire": Dice(2, 6)})
    assert "magic" in found.tags and "Blade" not in warnings


@pytest.mark.parametrize("duration", [{"seconds": 60}, {"turns": 1}, {"value": 1, "units": "hours"}])
def test_an_items_timed_effect_is_passing_too(duration):
    trance = feat("Trance of Iron") | {
        "effects": [effect("Iron", {"system.attributes.ac.bonus": "3"}, duration=duration)]
    }
    one, _, warnings = character(actor(of_class("Hermit", 1), trance))
    assert one.ac == 12 and "for the moment was left out: Iron" in warnings


@pytest.mark.parametrize(
    ("mode", "value", "score"), [(2, "+2", 18), (3, "12", 12), (4, "19", 19), (4, "9", 16), (5, "9", 9)]
)
def test_an_effect_changes_a_score_and_what_follows_from_it(mode, value, score):
    one, powers, _ = character(with_effect("foundry-3", "system.abilities.str.value", mode, value))
    assert (one.abilities["str"], powers["Hatchet"].attack) == (score, 3 + (score - 10) // 2)


@pytest.mark.parametrize(
    ("value", "effect", "said"),
    [
        ("2", {"duration": {"rounds": 10}}, "for the moment was left out: Charm"),
        ("1d4", {}, "no fixed number"),
    ],
)
def test_a_bonus_that_is_not_counted_is_named(value, effect, said):
    one, _, warnings = character(with_effect("foundry-5", "system.attributes.ac.bonus", 2, value, **effect))
    assert one.ac == 16 and said in warnings


def test_a_bonus_in_dice_does_not_take_a_fixed_one_with_it():
    one, _, warnings = character(with_effect("foundry-3", "system.attributes.ac.bonus", 2, "1d4"))
    assert one.ac == 20 and "1d4" in warnings


def test_a_level_without_hit_points_is_guessed_and_named():
    hero = document("foundry-3")
    del hero["items"][0]["system"]["advancement"][0]["value"]["5"]
    one, _, warnings = character(hero)
    assert one.max_hp == 46 and "HP for Fighter level 5" in warnings


@pytest.mark.parametrize(
    ("formula", "dice"),
    [
        ("1d8 + @x", "1D8+3"),
        ("(@x)d6 - 1", "3D6-1"),
        ("2*(d4+1)[fire]", "2D4+2"),
        ("max(1, floor(@x / 2))", "1"),
        ("1d6 + @x-1", "1D6+2"),
        ("2(d6) + pow(2, @x)", "2D6+8"),
        ("1d@x", "1D3"),
    ],
)
def test_formulas(formula, dice):
    assert list(map(str, evaluate(formula, {"x": "3"}.get).pools())) == [dice]


@pytest.mark.parametrize(
    ("formula", "rolling"),
    [
        ("2d6min3 + 1", Rolling(least=3)),
        ("2d6r<=2", Rolling(reroll=2)),
        ("2d6r<3", Rolling(reroll=2)),
        ("2d6r1", Rolling(reroll=1)),
        ("2d6x", Rolling(explodes=True)),
        ("2d6x@x=6", Rolling(explodes=True)),
        ("2d6rmin2", Rolling(least=2, reroll=1)),
    ],
)
def test_die_modifiers(formula, rolling):
    amount = evaluate(formula, {"x": "3"}.get)
    assert (amount.dice, amount.rolling) == ({6: 2}, rolling)


def test_a_formula_is_parted_by_damage_type():
    parts = by_type("1d8 + 2 + 1d6[Fire] + 1[lucky]")
    assert {kind: str(evaluate(part, str).pools()[0]) for kind, part in parts.items()} == {
        "": "1D8+3",
        "fire": "1D6",
    }


@pytest.mark.parametrize(
    "formula", ["9**9**9", "1/0", "1d6*1d6", "open(1)", "1d20kh", "(" * 150, "1e999", "max()"]
)
def test_what_is_no_formula(formula):
    with pytest.raises(UnreadFormula):
        evaluate(formula, str)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"type": "npc"}, "no player character"),
        ({"_stats": {"systemId": "pf2e"}}, "its system is pf2e"),
        ({"items": []}, "Hilde has no class"),
        ({"items": [{}] * 2001}, "the limit is 2,000"),
        ({"system": {"abilities": {"wis": {"value": "wise"}}}}, 'system.abilities.wis.value holds "wise"'),
    ],
)
def test_a_refusal_names_its_cause(changes, cause):
    assert cause in refusal("rounds", document("foundry-3", **changes))


def test_a_translated_rogue_keeps_its_sneak_attack_and_an_unknown_item_is_named():
    hero = document("foundry-5")
    hero["items"][1]["system"]["advancement"]["b"]["title"] = "急所攻撃"
    hero["items"].append({"name": "Homebrew Trick", "type": "trick"})
    one, _, warnings = character(hero)
    assert sneak_attack(one) == Dice(2) and "Homebrew Trick" in warnings


def test_whole_numbers_may_have_a_point():
    pointed = json.loads(json.dumps(document("foundry-5")), parse_int=float)
    assert character(pointed) == character(document("foundry-5"))
