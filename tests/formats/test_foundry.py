import json

import pytest
from formats.outside import document, read, refusal

from tansaku._dice import Dice
from tansaku._games.rounds.formats.foundry.formulas import UnreadFormula, evaluate
from tansaku._games.rounds.rules.creatures import Resource
from tansaku._games.rounds.rules.d20 import passive


def character(actor):
    (one,), warnings = read("rounds", actor)
    return one, {power.name: power for power in one.powers}, warnings


def with_effect(name, key, mode, value, **effect):
    change = {"key": key, "mode": mode, "value": value}
    return document(name, effects=[{"name": "Charm", "changes": [change], **effect}])


def test_the_figures_of_a_version_3_actor():
    one, _, warnings = character(document("foundry-3"))
    assert (one.level, one.hp, one.max_hp, one.hit_die) == (5, 30, 10 + 6 + 3 + 6 + 9 + 5 * (2 + 1), 10)
    assert (one.ac, one.speed, one.initiative, one.attacks) == (14 + 1 + 2 + 2 + 1, 25, 3, 2)
    assert (passive(one, "perception"), passive(one, "stealth")) == (14, 8)
    assert (one.skills, one.saves) == ({"perception": 4, "persuasion": 5}, {"str": 6, "con": 5})
    assert one.resistances == ["fire"]
    assert [line.rpartition(": ")[2] for line in warnings.splitlines()] == [
        "Great Bow.",
        "Stubborn.",
        "Spare Charm.",
    ]


def test_the_powers_of_a_version_3_actor():
    one, powers, _ = character(document("foundry-3"))
    hatchet, bow, breath = powers.values()
    assert (hatchet.attack, hatchet.damage, hatchet.reach, hatchet.range) == (6, Dice(1, 6, 3), 5, (20, 60))
    assert (bow.attack, bow.damage, bow.reach, bow.range) == (3, Dice(1, 8, 3), 0, (100, 400))
    assert (breath.heal, breath.action, breath.self_only) == (Dice(1, 10, 5), "bonus", True)
    assert one.resources == {"Catch Breath": Resource(left=1, most=1, back_on="short")}


def test_a_version_5_actor_with_two_classes():
    one, powers, warnings = character(document("foundry-5"))
    assert (one.level, one.max_hp, one.ac, one.speed, passive(one, "stealth")) == (8, 44, 16, 40, 18)
    assert (one.sneak_attack, one.quick) == (Dice(2), ["dash", "disengage", "sneak"])
    needle, spark, knit, stillness, hail = powers.values()
    assert (needle.attack, needle.damage, needle.weapon) == (6, Dice(1, 8, 3), True)
    assert (spark.attack, spark.damage, spark.weapon, spark.resource) == (7, Dice(2, 10), False, None)
    assert (knit.heal, knit.action, knit.reach) == (Dice(2, 4, 4), "bonus", 5)
    held = stillness.condition
    assert (held.name, held.seconds, held.save, held.dc) == ("paralysed", 60, "wis", 15)
    assert (hail.save, hail.dc, hail.half_on_save, hail.targets) == ("dex", 15, True, 4)
    assert [one.resources[spell.resource].most for spell in (knit, stillness, hail)] == [4, 3, 2]
    assert "Hail = 4" in warnings and "not prepared were left out: Tomorrow's Spell" in warnings


@pytest.mark.parametrize(
    ("progression", "slots"),
    [("half", [(4, "long"), (2, "long")]), ("third", [(3, "long")]), ("pact", [(2, "short")]), ("none", [])],
)
def test_slots_follow_the_class(progression, slots):
    actor = document("foundry-5")
    actor["items"][0]["system"]["spellcasting"]["progression"] = progression
    assert [(one.most, one.back_on) for one in character(actor)[0].resources.values()] == slots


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
    actor = document("foundry-3")
    del actor["items"][0]["system"]["advancement"][0]["value"]["5"]
    one, _, warnings = character(actor)
    assert one.max_hp == 46 and "HP for Fighter level 5" in warnings


@pytest.mark.parametrize(
    ("formula", "dice"),
    [
        ("1d8 + @x", "1D8+3"),
        ("(@x)d6 - 1", "3D6-1"),
        ("2*(d4+1)[fire]", "2D4+2"),
        ("max(1, floor(@x / 2))", "1"),
        ("1d6 + @x-1", "1D6+2"),
    ],
)
def test_formulas(formula, dice):
    assert list(map(str, evaluate(formula, {"x": "3"}.get).pools())) == [dice]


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
    actor = document("foundry-5")
    actor["items"][1]["system"]["advancement"]["b"]["title"] = "急所攻撃"
    actor["items"].append({"name": "Homebrew Trick", "type": "trick"})
    one, _, warnings = character(actor)
    assert one.sneak_attack == Dice(2) and "Homebrew Trick" in warnings


def test_whole_numbers_may_have_a_point():
    pointed = json.loads(json.dumps(document("foundry-5")), parse_int=float)
    assert character(pointed) == character(document("foundry-5"))
