"""Lists of monsters, from JSON and from spreadsheets."""

import json

import pytest
from listed_monsters import attack, monster

from tansaku._formats.files.text_files import Upload
from tansaku._games.rounds.content.stat_blocks import block_faults, creature_of
from tansaku._games.rounds.formats.monsters.bestiary import MAX_MONSTERS, is_monster_list, read_bestiary
from tansaku._games.rounds.rules.creatures import Condition
from tansaku._wording import Refusal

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
    assert (drake.resistances, drake.condition_immunities) == (
        ["piercing", "slashing", "cold"],
        ["paralysed"],
    )
    assert drake.multiattack == [["Bite", "Claws", "Claws"]]
    bite, claws, _, breath = drake.powers
    assert [(str(dice), kind) for dice, kind in bite.damages] == [("1D4+2", "piercing"), ("1D4", "acid")]
    assert (bite.reach, str(claws.damage)) == (10, "1")
    assert (breath.save, breath.dc, breath.half_on_save, breath.weapon) == ("dex", 12, True, False)
    assert (breath.range, breath.targets, drake.resources["Bog Breath"].recharge) == ((30, 30), 3, 5)


def test_only_what_was_skipped_is_noted_and_the_warning_counts_it():
    blocks, [warning] = read([monster(), monster("Newt", special_abilities=[], damage_resistances=[])])
    assert [note.partition(":")[0] for note in blocks["marsh-drake"].notes] == ["Reed Cloak", "Resistances"]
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
        (" or take 7 (2d6) fire damage.", {"save": None, "poison": None}, True),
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


def _places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, held in inner:
        yield (*path, key)
        yield from _places(held, (*path, key))


@pytest.mark.parametrize("wrong", [None, [], {}, "", "x", -1, 10**30, 1.5, True, [None]])
def test_a_wrong_value_anywhere_is_refused_or_leaves_a_sound_monster(wrong):
    for *path, last in _places(monster()):
        holder = document = monster()
        for key in path:
            holder = holder[key]
        holder[last] = wrong
        try:
            [block] = read(document)[0].values()
        except Refusal:
            continue
        assert not list(block_faults(block)) and creature_of(block).hp > 0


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
