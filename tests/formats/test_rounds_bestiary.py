"""Lists of monsters, from JSON and from spreadsheets."""

import copy
import json
from pathlib import Path

import pytest
from listed_monsters import attack, monster
from tiers import slow_except

from tansaku._formats.files.text_files import Upload
from tansaku._games.rounds.abilities.aiming import Area
from tansaku._games.rounds.abilities.written import WrittenCondition as Condition
from tansaku._games.rounds.content.listed_powers import Hold
from tansaku._games.rounds.content.listed_traits import Casting, ListedSpell, ListedTrait, Proofing
from tansaku._games.rounds.content.stat_blocks import block_faults, creature_of
from tansaku._games.rounds.formats.monsters.bestiary import MAX_MONSTERS, is_monster_list, read_bestiary
from tansaku._wording import Refusal

FAULTS = Path(__file__).parent / "monster_lists"
SHEET = """名前,脅威度,サイズ,HP,AC,武器,命中,ダメージ,射程,特性
河童,０.５,小型,18,13,爪,+4,1d6+2 斬撃,5,皿が乾くと弱る
,,,,,石,+3,1d4,20/60,
大鬼,2,大型,59,11,金棒,+6,2d8+4,10,
"""


def read(document, encoding="utf-8"):
    return read_bestiary(Upload("list.json", json.dumps(document, ensure_ascii=False).encode(encoding)))


def block_of(**changes):
    return read(monster(**changes))[0]["marsh-drake"]


def refusal(document):
    with pytest.raises(Refusal) as raised:
        read(document)
    return raised.value.reason


def test_a_monsters_figures():
    drake = creature_of(block_of())
    assert (drake.ac, drake.hp, drake.size, drake.speed, drake.cr, drake.initiative) == (
        15,
        60,
        2,
        40,
        "1/2",
        2,
    )
    assert (drake.modifier("stealth"), drake.save_modifier("con")) == (6, 4)
    assert (drake.resistances, drake.condition_immunities) == (["cold"], ["paralysed"])
    assert block_of().nonmagical == [Proofing(types=("piercing", "slashing"))]
    assert drake.multiattack == [["Bite", "Claws", "Claws"]]
    bite, claws, _, breath = block_of().powers
    assert [(str(dice), kind) for dice, kind in bite.damages] == [("1D4+2", "piercing"), ("1D4", "acid")]
    assert (bite.reach, str(claws.damage)) == (10, "1")
    assert (breath.save, breath.dc, breath.half_on_save, drake.powers[3].weapon) == ("dex", 12, True, False)
    assert (breath.area, drake.resources["Bog Breath"].recharge) == (Area(shape="cone", size=30), 5)


def test_only_what_was_skipped_is_noted_and_the_warning_counts_it():
    blocks, [warning] = read([monster(), monster("Newt", special_abilities=[], damage_resistances=[])])
    assert [note.partition(":")[0] for note in blocks["marsh-drake"].notes] == ["Reed Cloak"]
    assert blocks["newt"].notes == []
    assert (warning.args["count"], warning.args["names"]) == (1, ["Marsh Drake"])


@pytest.mark.parametrize(
    ("rider", "expected", "noted"),
    [
        (" or be knocked prone.", {"save": "con", "condition": Condition(name="prone")}, False),
        (
            " or be paralyzed for 1 minute. "
            "The target can repeat the saving throw at the end of each of its turns.",
            {"condition": Condition(name="paralysed", seconds=60, save="con", dc=11)},
            False,
        ),
        (", taking 7 (2d6) poison damage on a failed save.", {"dc": 11, "half_on_save": False}, False),
        (" or take 7 (2d6) fire damage.", {"save": "con", "poison": None}, False),
        (" or be pushed up to 10 feet away from the drake.", {"push": 10}, False),
        (" or be blinded and deafened for 1 hour.", {"save": "con", "condition": None}, False),
        (" or turn into a reed. A reed is poisoned.", {"save": None, "condition": None}, True),
    ],
)
def test_a_save_after_a_hit(rider, expected, noted):
    hit = f"3 (1d6) piercing damage, and the target must make a DC 11 Constitution saving throw{rider}"
    block = block_of(actions=[attack("Sting", hit)])
    assert {field: getattr(block.powers[0], field) for field in expected} == expected
    assert any(note.startswith("Sting") and note.endswith(rider) for note in block.notes) == noted


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ("range 80/320 ft.", (0, (80, 320))),
        ("reach 5 ft. or range 20/60 ft.", (5, (20, 60))),
        ("reach 0 ft.", (5, None)),
    ],
)
def test_reach_and_range(span, expected):
    [power] = creature_of(block_of(actions=[attack("Dart", "1 piercing damage.", span=span)])).powers
    assert (power.reach, power.range) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_any_encoding(encoding):
    assert read([monster("沼竜")], encoding) == read([monster("沼竜")])


def test_refusals_name_the_monster_and_the_cause():
    said = refusal([monster(), monster("Newt", hit_points="many")])
    assert (said.args["number"], said.args["name"]) == (2, "Newt") and "hit_points" in said.args["cause"]
    assert refusal([monster(), monster()]).key == "monster_list.name_twice"
    assert refusal([{"hit_points": 1}] * (MAX_MONSTERS + 1)).key == "monster_list.too_many"
    assert refusal({"name": "Newt"}).key == "monster_list.not_one"
    assert not any(map(is_monster_list, (None, 3, [], [3], {"kind": "character"})))


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (",", "cp932"), ("\t", "utf-16")])
def test_a_spreadsheet(separator, encoding):
    blocks, _ = read_bestiary(Upload("敵.csv", SHEET.replace(",", separator).encode(encoding)))
    kappa, ogre = map(creature_of, blocks.values())
    assert (kappa.name, kappa.cr, kappa.hp, kappa.ac, blocks["河童"].notes) == (
        "河童",
        "1/2",
        18,
        13,
        ["皿が乾くと弱る"],
    )
    assert [(power.name, power.reach, power.range) for power in kappa.powers] == [
        ("爪", 5, None),
        ("石", 0, (20, 60)),
    ]
    assert (ogre.size, ogre.is_player, ogre.powers[0].reach) == (2, False, 10)


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [("０.５", "1月2日", "monster_list.not_a_rating"), ("大鬼", "河童", "sheet.name_twice")],
)
def test_a_spreadsheets_mistakes(old, new, key):
    with pytest.raises(Refusal) as raised:
        read_bestiary(Upload("敵.csv", SHEET.replace(old, new).encode()))
    assert raised.value.reason.key == key


def test_a_spreadsheet_may_name_spells_and_traits():
    sheet = 'Name,HP,Spells,Spell DC,Traits\nHag,30,Sleep,14,"Magic Resistance\nHates salt"\n'
    [hag] = read_bestiary(Upload("hags.csv", sheet.encode()))[0].values()
    [sleep] = creature_of(hag).spells
    assert (hag.traits, hag.notes, sleep.id, sleep.dc) == (["magic-resistance"], ["Hates salt"], "sleep", 14)


def fault(name):
    [block] = read_bestiary(FAULTS / f"{name}.json")[0].values()
    return block


def test_a_2024_monster_keeps_its_breath():
    drake = fault("monster-2024")
    rend, breath = drake.powers
    assert (rend.attack, rend.reach, str(rend.damage), rend.damage_type) == (6, 10, "2D6+3", "slashing")
    assert (breath.save, breath.dc, breath.half_on_save) == ("dex", 13, True)
    assert (str(breath.damage), breath.damage_type, breath.area) == (
        "6D6",
        "fire",
        Area(shape="cone", size=30),
    )
    assert drake.notes == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Constitution Saving Throw: DC 14, each creature in a 60-foot-long, 10-foot-wide Line. "
            "Failure: 9 (2d8) Cold damage, and the target has the Prone condition.",
            {
                "area": Area(shape="line", size=60, width=10),
                "damage_type": "cold",
                "condition": Condition(name="prone"),
            },
        ),
        (
            "Wisdom Saving Throw: DC 12, each enemy in a 20-foot Emanation originating from the drake. "
            "Failure: The target has the Frightened condition until the end of its next turn.",
            {
                "area": Area(shape="sphere", size=20, catches="foes"),
                "condition": Condition(name="frightened", rounds=1),
            },
        ),
        (
            "Dexterity Saving Throw: DC 12, each creature in a 10-foot-radius Sphere centered on a point "
            "within 90 feet. Failure: 7 (2d6) Acid damage. Success: Half damage.",
            {"area": Area(shape="sphere", size=10), "range": (90, 90), "half_on_save": True},
        ),
        (
            "Strength Saving Throw: DC 15, one creature the drake can see within 30 feet. "
            "Failure: The target is pushed up to 15 feet straight away from the drake.",
            {"area": None, "range": (30, 30), "push": 15, "dc": 15},
        ),
        (
            "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Bludgeoning damage. If the target is a "
            "Large or smaller creature, it has the Grappled condition (escape DC 12).",
            {"attack": 4, "grapple": Hold(dc=12, largest="large")},
        ),
        (
            "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage. If the target is a "
            "creature, it is subjected to the following effect. Constitution Saving Throw: DC 10. "
            "Failure: The target has the Paralyzed condition until the end of its next turn.",
            {"attack": 4, "save": "con", "condition": Condition(name="paralysed", rounds=1)},
        ),
        (
            "Melee or Ranged Attack Roll: +3, reach 5 ft. or range 20/60 ft. 4 (1d6 + 1) Piercing damage.",
            {"attack": 3, "range": (20, 60), "damage_type": "piercing"},
        ),
    ],
)
def test_the_2024_wording(text, expected):
    block = block_of(actions=[{"name": "Deed", "desc": text}], special_abilities=[])
    assert {field: getattr(block.powers[0], field) for field in expected} == expected
    assert block.notes == []


def test_a_2024_monsters_bonus_actions_reactions_and_traits():
    knife = "Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) Slashing damage"
    burst = (
        "The imp explodes when it dies. Dexterity Saving Throw: DC 10, each creature in a 5-foot Emanation "
        "originating from the imp. Failure: 5 (2d4) Fire damage."
    )
    hold = "It has the Grappled condition (escape DC 9). While Grappled, it has the Restrained condition."
    block = block_of(
        actions=[
            {
                "name": "Knife",
                "desc": f"{knife}, plus 2 (1d4) Slashing damage if the attack roll had Advantage.",
            },
            {"name": "Hook", "desc": f"{knife}. {hold}"},
        ],
        bonus_actions=[
            {"name": "Slip Away", "desc": "The imp takes the Disengage or Hide action."},
            {"name": "Jab", "desc": knife},
        ],
        reactions=[{"name": "Parry", "desc": "Trigger: It is hit. Response: The imp adds 2 to its AC."}],
        special_abilities=[{"name": "Death Burst", "desc": burst}],
    )
    powers = {power.name: power for power in block.powers}
    assert [str(clause) for clause in powers["Knife"].effects[0].when] == ["advantage"]
    assert (powers["Hook"].grapple, powers["Jab"].action) == (Hold(dc=9, conditions=("restrained",)), "bonus")
    assert (powers["Death Burst"].triggers[0].on, powers["Death Burst"].area.size) == ("dies", 5)
    assert (block.quick, block.traits) == (["disengage", "sneak"], [ListedTrait(name="parry", amount=2)])
    assert block.notes == []


def test_figures_that_are_only_fields_are_read_whatever_the_language():
    breath = {
        "name": "ブレス",
        "desc": "炎を吐く。",
        "dc": {"dc_type": {"index": "dex"}, "dc_value": 13, "success_type": "half"},
        "damage": [{"damage_dice": "6d6", "damage_type": {"index": "fire"}}],
    }
    [power] = block_of(actions=[breath]).powers
    assert (power.save, power.dc, power.half_on_save, str(power.damage)) == ("dex", 13, True, "6D6")


def test_a_2024_multiattack_adds_its_options_to_its_actions():
    options = [{"action_name": name, "count": 1} for name in ("Bite", "Tail")]
    multiattack = {
        "name": "Multiattack",
        "actions": [{"action_name": "Claws", "count": 2}],
        "action_options": {"choose": 1, "from": {"options": options}},
    }
    block = block_of(actions=[multiattack, *monster()["actions"][1:]])
    assert block.multiattack == [["Claws", "Claws", "Bite"], ["Claws", "Claws", "Tail"]]


@pytest.mark.parametrize(
    ("text", "routines"),
    [
        ("The drake makes three attacks: one with its bite and two with its claws.", ["Bite Claws Claws"]),
        ("The drake makes two Tail attacks.", ["Tail Tail"]),
        ("The drake makes one Bite attack and one Tail attack.", ["Bite Tail"]),
        (
            "The drake makes two attacks, using Bite or Tail in any combination.",
            ["Bite Bite", "Bite Tail", "Tail Tail"],
        ),
        ("The drake can use its Bog Breath. It then makes two claw attacks.", ["Bog Breath Claws Claws"]),
    ],
)
def test_a_multiattack_that_is_only_prose(text, routines):
    actions = [{"name": "Multiattack", "desc": text}, *monster()["actions"][1:]]
    block = block_of(actions=actions, special_abilities=[])
    assert (list(map(" ".join, block.multiattack)), block.notes) == (routines, [])


@pytest.mark.parametrize("name", ["open5e-v1", "open5e-v2", "open5e-page"])
def test_open5e_is_read(name):
    imp = creature_of(block := fault(name))
    [knife] = block.powers
    assert (imp.ac, imp.hp, imp.cr, block.size, imp.speed, imp.initiative) == (15, 7, "1/4", "small", 30, 2)
    assert (knife.attack, str(knife.damage), knife.damage_type, block.notes) == (4, "1D6+2", "slashing", [])
    if name == "open5e-v1":
        assert (imp.save_modifier("dex"), imp.modifier("stealth")) == (4, 6)


BREATH = monster()["actions"][-1]["desc"]
LASH = attack("Lash", "1 slashing damage.")
WITCHCRAFT = {
    "name": "Spellcasting",
    "desc": "A 5th-level spellcaster, whose spellcasting ability is Wisdom (spell save DC 13).\n\n"
    "* Cantrips (at will): _sacred flame_\n* 1st level (4 slots): bless, shield\n1/day each: fly",
}
PROOF = "cold, fire; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered"
VERSION_1 = {
    "slug": "witch",
    "name": "Witch",
    "type": "Fey",
    "armor_class": 12,
    "hit_points": 30,
    "wisdom_save": 5,
    "perception": 4,
    "senses": "darkvision 60 ft., passive Perception 16",
    "damage_resistances": PROOF,
    "condition_immunities": "charmed, paralyzed",
    "actions": [LASH, {"name": "Breath (Recharge 5–6)", "desc": BREATH}],
    "reactions": "",
    "bonus_actions": None,
    "special_abilities": [WITCHCRAFT, {"name": "Legendary Resistance (2/Day)", "desc": "It shrugs."}],
    "legendary_actions": [
        {"name": "Whip Round (Costs 2 Actions)", "desc": "The witch makes one lash attack."}
    ],
}
VERSION_2 = {
    "key": "witch",
    "name": "Witch",
    "type": {"name": "Fey", "key": "fey"},
    "armor_class": 12,
    "hit_points": 30,
    "ability_scores": {"wisdom": 10},
    "saving_throws": {"wisdom": 5},
    "skill_bonuses": {"perception": 4},
    "darkvision_range": 60.0,
    "passive_perception": 16,
    "resistances_and_immunities": {
        "damage_resistances_display": PROOF,
        "condition_immunities": [{"name": "Charmed"}, {"name": "Paralyzed"}],
    },
    "traits": VERSION_1["special_abilities"],
    "actions": [
        {
            "name": "Whip Round",
            "desc": "The witch makes one lash attack.",
            "action_type": "LEGENDARY_ACTION",
            "legendary_action_cost": 2,
        },
        {
            "name": "Breath",
            "desc": BREATH,
            "order_in_statblock": 2,
            "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5},
        },
        LASH | {"action_type": "ACTION", "order_in_statblock": 1},
    ],
}


def test_both_versions_of_open5e_give_the_whole_monster():
    [witch], [same] = (read(document)[0].values() for document in (VERSION_1, VERSION_2))
    assert witch == same and witch.notes == []
    assert (witch.type, witch.saves, witch.skills, witch.passives) == (
        "fey",
        {"wis": 5},
        {"perception": 4},
        {"perception": 16},
    )
    assert (witch.resistances, witch.nonmagical) == (["cold", "fire"], [Proofing(unless="silvered")])
    assert (witch.senses, witch.condition_immunities) == ({"darkvision": 60}, ["charmed", "paralysed"])
    assert [(one.name, one.recharge, one.repeats, str(one.cost)) for one in witch.powers] == [
        ("Lash", None, None, "None"),
        ("Breath", 5, None, "None"),
        ("Whip Round", None, "Lash", "2"),
    ]
    assert (witch.casting, witch.slots) == (Casting(ability="wis", dc=13, level=5), [4])
    assert witch.spells == ["sacred-flame", "bless", "shield", ListedSpell(name="fly", uses=1)]
    assert witch.traits == [ListedTrait(name="legendary-resistance", amount=2)]


def test_one_page_of_a_longer_list_says_so():
    _, [warning] = read({"count": 300, "next": "page 2", "results": [VERSION_1]})
    assert (warning.key, warning.args["count"], warning.args["total"]) == ("monster_list.more_pages", 1, 300)


def test_fields_that_a_list_has_in_its_own_way_are_passed_over():
    assert block_of(xp="1,100", actions=[LASH | {"dc": 13}]).powers[0].attack == 5


def _places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, held in inner:
        yield (*path, key)
        yield from _places(held, (*path, key))


@pytest.mark.parametrize("wrong", [None, [], {}, "", "x", -1, 10**30, 1.5, True, [None]])
@pytest.mark.parametrize("shape", slow_except(range(3), 0))
def test_a_wrong_value_anywhere_is_refused_or_leaves_a_sound_monster(shape, wrong):
    sound = (monster(), VERSION_1, VERSION_2)[shape]
    for *path, last in _places(sound):
        holder = document = copy.deepcopy(sound)
        for key in path:
            holder = holder[key]
        holder[last] = wrong
        try:
            [block] = read(document)[0].values()
        except Refusal:
            continue
        assert not list(block_faults(block)) and creature_of(block).hp > 0
