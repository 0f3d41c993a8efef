"""Working a character out from the built-in classes, races, weapons and armour (R27, R31)."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from tansaku._dice import Dice
from tansaku._games.rounds.characters import arms, defaults, experience, figures, magic
from tansaku._games.rounds.characters.builds import Build, choices_in, choices_with_race
from tansaku._games.rounds.characters.features import resources, traits
from tansaku._games.rounds.content.srd.classes import class_named, classes, subclass_named, subclasses
from tansaku._games.rounds.content.srd.equipment import armour_named, armours, magic_bonus, weapon_id, weapons
from tansaku._games.rounds.content.srd.features import character_features, feature_named, gains, is_run
from tansaku._games.rounds.content.srd.files import FOLDER
from tansaku._games.rounds.content.srd.races import race_named, races
from tansaku._games.rounds.content.terms import ABILITIES
from tansaku._games.rounds.rules.possessions import ClassLevel
from tansaku._wording import Text, spellings

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 18, "wis": 12, "cha": 10}


def levels(text):
    """`"cleric 3 life, wizard 2"`."""
    parts = [part.split() for part in text.split(",") if part]
    return tuple(
        ClassLevel(id=key, level=int(level), subclass=next(iter(sub), None)) for key, level, *sub in parts
    )


def build(text, *choices, armour=None, race=None, shield=False, **scores):
    worn = armours()[armour] if armour else None
    return Build(
        classes=levels(text),
        choices=choices,
        armour=worn,
        race=race,
        shield=shield,
        abilities=SCORES | scores,
    )


def ids(made):
    return [trait.id for trait in traits(made)]


def blow(made, name, **given):
    power = arms.weapon_power(made, name, **given)
    return power.attack, str(power.effects[0].amount.fixed)


@pytest.mark.parametrize(
    ("text", "usual", "pact"),
    [
        ("wizard 1", [2], None),
        ("cleric 5", [4, 3, 2], None),
        ("bard 11", [4, 3, 3, 3, 2, 1], None),
        ("sorcerer 20", [4, 3, 3, 3, 3, 2, 2, 1, 1], None),
        ("paladin 1", [], None),
        ("paladin 5", [4, 2], None),
        ("ranger 17", [4, 3, 3, 3, 1], None),
        ("fighter 20", [], None),
        ("warlock 1", [], (1, 1)),
        ("warlock 5", [], (3, 2)),
        ("warlock 17", [], (5, 4)),
        ("cleric 3, wizard 2", [4, 3, 2], None),
        ("ranger 4, wizard 3", [4, 3, 2], None),
        ("paladin 5, fighter 3", [4, 2], None),
        ("paladin 5, sorcerer 1", [4, 2], None),
        ("paladin 3, ranger 3", [3], None),
        ("ranger 5, paladin 1", [4, 2], None),
        ("paladin 5, warlock 3", [4, 2], (2, 2)),
        ("artificer 4, wizard 1", [2], None),
    ],
)
def test_slots_follow_the_tables(text, usual, pact):
    slots = magic.slots(levels(text))
    assert [(one.level, one.left) for one in slots if not one.pact] == list(enumerate(usual, 1))
    assert [(one.level, one.most) for one in slots if one.pact] == ([pact] if pact else [])


def test_a_spell_is_cast_with_the_ability_of_the_class_that_has_it():
    both = build("cleric 3, wizard 2")
    found = [
        magic.casting_ability(both, key) for key in ("bless", "fire-bolt", "detect-magic", "hold-person")
    ]
    assert found == ["wis", "int", "int", "wis"]  # a wizard of level 2 has no spell of level 2
    assert magic.casting_ability(build("warlock 5"), "fireball") == "cha"
    assert magic.casting_ability(build("fighter 5"), "fireball") is None


def test_only_some_classes_cast_rituals():
    def barred(made):
        return magic.known_spell(made, "detect-magic").no_ritual

    assert [barred(build(text)) for text in ("wizard 1", "sorcerer 1", "warlock 3")] == [False, True, True]
    assert not barred(build("warlock 3", "book-of-ancient-secrets"))


def test_subclasses_keep_spells_prepared():
    def given(made):
        return [spell.id for spell in magic.granted_spells(made)]

    assert given(build("cleric 3 life")) == ["bless", "cure-wounds", "lesser-restoration", "spiritual-weapon"]
    assert given(build("cleric 3")) == given(build("druid 3 land")) == given(build("warlock 3 fiend")) == []
    assert given(build("druid 3 land", "circle-of-the-land-coast")) == ["mirror-image", "misty-step"]
    named = magic.spell_list(build("cleric 1 life"), ["cure-wounds", "light"])
    assert [spell.id for spell in named] == ["cure-wounds", "light", "bless"]


def test_a_tiefling_warlock_rebukes_once_for_nothing_and_then_with_slots():
    made = build("warlock 3", race="tiefling")
    found = [(one.id, one.resource, one.cast_at) for one in magic.spell_list(made, ["hellish-rebuke"])]
    free, paid = ("hellish-rebuke", "hellish-rebuke", 2), ("hellish-rebuke", None, None)
    assert found == [free, paid, ("thaumaturgy", None, None)]
    assert list(resources(made)) == ["hellish-rebuke"]


def test_a_warlocks_highest_spells_are_its_arcana():
    assert magic.known_spell(build("warlock 11"), "circle-of-death").resource == "mystic-arcanum-6th"
    assert magic.known_spell(build("warlock 11"), "hold-monster").resource is None


def test_choices_come_only_where_they_are_named():
    assert ids(build("fighter 3")) == ["fighting-style", "second-wind", "action-surge", "martial-archetype"]
    assert {"archery", "improved-critical"} <= {*ids(build("fighter 3 champion", "archery"))}
    assert "improved-critical" not in ids(build("fighter 2 champion")) + ids(build("rogue 3 champion"))
    assert "twinned-spell" not in ids(build("sorcerer 20"))


def test_a_level_up_keeps_the_choices_and_takes_the_new_figures():
    before = traits(build("rogue 2", "archery"))
    after = traits(build("rogue 3", *choices_in(before)))
    assert after == traits(build("rogue 3", "archery"))
    assert [trait.values.count for trait in after if trait.id == "sneak-attack"] == [2]


@pytest.mark.parametrize(
    ("text", "key", "most", "back_on"),
    [
        ("barbarian 5", "rage", 3, "long"),
        ("bard 4", "bardic-inspiration", 1, "long"),
        ("bard 5", "bardic-inspiration", 1, "short"),
        ("paladin 3, cleric 2", "channel-divinity", 1, "short"),
        ("paladin 3, cleric 6", "channel-divinity", 2, "short"),
        ("fighter 2, paladin 3", "lay-on-hands", 15, "long"),
        ("fighter 17", "action-surge", 2, "short"),
        ("fighter 13", "indomitable", 2, "long"),
        ("monk 5", "ki", 5, "short"),
        ("sorcerer 4", "sorcery-points", 4, "long"),
        ("druid 2", "wild-shape", 2, "short"),
        ("druid 20", "wild-shape", 99, "short"),
    ],
)
def test_uses_are_counted(text, key, most, back_on):
    resource = resources(build(text))[key]
    assert (resource.left, resource.most, resource.back_on) == (most, most, back_on)


@pytest.mark.parametrize(
    ("made", "ac"),
    [
        (build("wizard 1"), 12),
        (build("barbarian 1", con=16, shield=True), 17),
        (build("barbarian 1", con=20, armour="hide"), 14),
        (build("monk 1", wis=16), 15),
        (build("monk 1", wis=18, shield=True), 14),
        (build("sorcerer 1 draconic"), 15),
        (build("rogue 1", dex=18, armour="studded-leather"), 16),
        (build("ranger 1", dex=18, armour="half-plate"), 17),
        (build("fighter 1", "defense", dex=8, armour="chain-mail", shield=True), 19),
        (build("fighter 1", "defense"), 12),
    ],
)
def test_armour_class(made, ac):
    assert figures.armour_class(made) == ac


def test_speed_attacks_and_senses():
    cases = [
        build("barbarian 5"),
        build("barbarian 5", armour="plate"),
        build("monk 6", race="halfling"),
        build("monk 6", shield=True),
        build("fighter 1", str=12, armour="chain-mail"),
        build("fighter 1", str=12, armour="chain-mail", race="Mountain Dwarf"),
    ]
    assert [figures.speed(made) for made in cases] == [40, 30, 40, 30, 20, 25]
    texts = ("fighter 4", "fighter 5, paladin 5", "paladin 5, fighter 11", "fighter 20", "paladin 20")
    assert [figures.attacks(build(text)) for text in texts] == [1, 2, 3, 4, 2]
    assert figures.attacks(build("warlock 5", "thirsting-blade")) == 2
    assert [figures.darkvision(build("", race=race)) for race in ("elf", "human", None)] == [60, 0, 0]


def test_hit_points_and_hit_dice():
    assert figures.hit_points(build("wizard 5")) == 32
    assert figures.hit_points(build("wizard 2, fighter 1")) == 8 + 6 + 8
    assert figures.hit_points(build("sorcerer 3 draconic, fighter 1", race="hill-dwarf")) == 28 + 3 + 4
    assert figures.hit_points(build("wizard 3", con=1)) == 3
    dice = figures.hit_dice(levels("wizard 2, fighter 1, paladin 2, mystic 1"))
    assert [(one.sides, one.left) for one in dice] == [(10, 3), (8, 1), (6, 2)]


def test_saves_and_skills():
    assert figures.saves(build("wizard 2, fighter 3")) == {"int": 7, "wis": 4}
    assert figures.saves(build("rogue 15")) == {"dex": 7, "int": 9, "wis": 6}
    assert figures.saves(build("paladin 6", cha=16))["str"] == 6
    assert len(figures.saves(build("monk 14"))) == len(ABILITIES)
    assert figures.skills(build("rogue 1", race="elf"), ["arcana"], ["stealth"]) == {
        "stealth": 6,
        "arcana": 6,
        "perception": 3,
    }
    bard = figures.skills(build("bard 2"), ["stealth"])
    assert (bard["stealth"], bard["arcana"], figures.initiative(build("bard 2"))) == (4, 5, 3)
    athlete = build("fighter 7 champion")
    assert figures.initiative(athlete) == 4
    assert figures.skills(athlete) == {"athletics": 5, "acrobatics": 4, "sleight_of_hand": 4, "stealth": 4}


@pytest.mark.parametrize(
    ("made", "name", "figured"),
    [
        (build("fighter 1"), "ロングソード", (5, "1D8+3")),
        (build("fighter 1"), "ロングソード＋２（両手）", (7, "1D10+5")),
        (build("fighter 1", "dueling"), "Longsword", (5, "1D8+5")),
        (build("fighter 1", "dueling"), "Greatsword", (5, "2D6+3")),
        (build("fighter 1", "dueling"), "Sling", (4, "1D4+2")),
        (build("fighter 1", "great-weapon-fighting"), "Battleaxe", (5, "1D10+3")),
        (build("fighter 1", "archery"), "Longbow", (6, "1D8+2")),
        (build("fighter 1", "archery"), "Javelin", (5, "1D6+3")),
        (build("rogue 5", dex=18), "Rapier", (7, "1D8+4")),
        (build("wizard 1"), "Longsword", (3, "1D8+3")),
        (build("wizard 1", race="high-elf"), "Longsword", (5, "1D8+3")),
        (build("wizard 1, fighter 1"), "Longsword", (5, "1D8+3")),
        (build("wizard 1", str=6), "素手", (0, "0")),
        (build("monk 5", dex=18), "Dagger", (7, "1D6+4")),
        (build("monk 1", dex=18), "クォータースタッフ", (6, "1D6+4")),
        (build("monk 1", dex=18), "パンチ", (6, "1D4+4")),
        (build("monk 1", dex=18, armour="leather"), "パンチ", (5, "4")),
    ],
)
def test_a_weapons_figures(made, name, figured):
    assert blow(made, name) == figured


def test_a_sheets_own_figures_win_and_its_name_gives_the_rest():
    made = build("fighter 1", "archery", "dueling")
    assert blow(made, "Longbow +1", attack=9, damage=Dice(1, 8, 1)) == (9, "1D8+1")
    bow, glaive = arms.weapon_power(made, "Longbow +1"), arms.weapon_power(made, "Silvered glaive")
    assert (bow.reach, bow.range, "magic" in bow.tags) == (0, (150, 600), True)
    assert (glaive.reach, "silvered" in glaive.tags, "magic" in glaive.tags) == (10, True, False)
    assert arms.weapon_power(made, "Frying pan") is None
    assert [magic_bonus(name) for name in ("+1 Dagger", "ダガー＋３", "Dagger +1d6", "Dagger")] == [
        1,
        3,
        0,
        0,
    ]


def test_the_off_hand_takes_two_light_weapons_or_the_style():
    def off_hand(made, *names):
        found = arms.natural_powers(made, [arms.weapon_power(made, name) for name in names])
        return [(power.action, str(power.effects[0].amount.fixed)) for power in found]

    assert off_hand(build("rogue 1"), "Shortsword", "Dagger") == [("bonus", "1D4")]
    assert off_hand(build("fighter 1", "two-weapon-fighting"), "Scimitar") == [("bonus", "1D6+3")]
    assert off_hand(build("rogue 1"), "Rapier", "Dagger", "Hand crossbow") == []
    assert off_hand(build("fighter 1", shield=True), "Shortsword", "Dagger") == []


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("quarterstaff", "クオータースタッフ|クォーター・スタッフ|ｸｫｰﾀｰｽﾀｯﾌ|樫の杖|Staff of Power"),
        ("unarmed-strike", "素手|素手攻撃|パンチ|拳|Fists|Unarmed Strike"),
        ("club", "棍棒|こん棒|クラブ|Club"),
        ("greatclub", "グレートクラブ|Great Club"),
        ("dagger", "ダガー×2|フレイムダガー|パンチング・ダガー|毒の短剣|Daggers|Punch dagger"),
        ("longsword", "ロング・ソード+1|Flame Tongue Longsword|long sword"),
        ("heavy-crossbow", "ヘヴィ・クロスボウ|ヘビークロスボウ|Crossbow, heavy"),
        ("light-crossbow", "クロスボウ|Crossbow"),
        ("shortbow", "弓|短弓|Bow"),
        ("javelin", "ジャベリン|ジャヴェリン|投げ槍"),
        (
            None,
            "Elbow|Spearmint|Magnet|Spike|Balance|Grimace|スパイク|バヨネット|スモールソード|拳銃|レインボウ|爪",
        ),
    ],
)
def test_weapons_go_by_the_names_that_people_write(key, names):
    assert {name: weapon_id(name) for name in names.split("|")} == dict.fromkeys(names.split("|"), key)


def test_all_else_goes_by_the_names_that_people_write():
    assert [class_named(name) for name in ("ＷＩＺＡＲＤ", "ｳｨｻﾞｰﾄﾞ", "侍")] == ["wizard", "wizard", None]
    assert [subclass_named(name) for name in ("Life", "生命の領域", "open hand")] == [
        "life",
        "life",
        "open-hand",
    ]
    names = ("ハーフ・エルフ", "Wood Elf", "ハイエルフ", "Myself")
    assert [race_named(name) for name in names] == ["half-elf", "elf", "high-elf", None]
    names = ("チェインメイル", "Half plate +1", "Studded Leather Armour", "革鎧")
    assert [armour_named(name).ac for name in names] == [16, 15, 12, 11]
    named = {
        "Fighting Style: Archery": "archery",
        "戦闘スタイル：防御": "defense",
        "Channel Divinity (2/rest)": "channel-divinity",
        "Channel Divinity: Turn Undead": "turn-undead",
        "Eldritch Invocation: Devil’s Sight": "devils-sight",
        "Favoured Enemy (undead)": "favored-enemy",
        "祖竜（赤）": "dragon-ancestor-red",
        "Circle of the Land: Forest": "circle-of-the-land-forest",
        "Great Weapon Master": None,
        "Pack Tactics": None,
    }
    assert {name: feature_named(name) for name in named} == named
    assert choices_with_race("ドラゴンボーン（青銅）") == ("draconic-ancestry-bronze",)
    assert choices_with_race("Red Dragonborn") == ("draconic-ancestry-red",)
    assert choices_with_race("Gold Dwarf") == ()


def test_every_entry_is_found_by_each_of_its_names():
    lists = [
        (classes(), class_named),
        (subclasses(), subclass_named),
        (races(), race_named),
        (weapons(), weapon_id),
        (character_features(), feature_named),
    ]
    for entries, named in lists:
        for key, entry in entries.items():
            assert isinstance(entry.name, Text)
            assert {named(name) for name in (key, *spellings(entry.name), *entry.also)} == {key}


def test_no_feature_is_written_twice_and_each_has_its_line():
    files = FOLDER.glob("feature_list/*.toml")
    written = Counter(key for file in files for key in tomllib.loads(file.read_text("utf-8")))
    assert [key for key, count in written.items() if count > 1] == []
    assert all(isinstance(feature.text, Text) for feature in character_features().values())
    columns = {column for kind in classes().values() for column in kind.columns}
    assert {column for key in character_features() for column in gains(key).columns.values()} <= columns


@pytest.mark.parametrize("subclass", subclasses())
def test_every_class_can_pay_for_all_that_it_has_at_level_20(subclass):
    own = subclasses()[subclass]
    kind = classes()[own.of]
    made = build(f"{own.of} 20 {subclass}", *kind.choices, *own.choices)
    spent = {power.resource for trait in traits(made) for power in trait.feature.powers}
    spent |= {spell.resource for spell in magic.granted_spells(made)}
    assert spent - {None} <= set(resources(made))
    assert {*kind.choices, *own.choices} <= {*ids(made)}
    assert all(arms.weapon_power(made, name) for name in defaults.default_weapons(own.of))


def test_a_silent_sheet_has_the_standard_array_and_a_starting_kit():
    assert [*defaults.default_abilities("wizard").values()] == [8, 13, 14, 15, 12, 10]
    assert [*defaults.default_abilities("wizard", "high-elf", 12).values()] == [8, 15, 16, 20, 12, 10]
    assert [*defaults.default_abilities("bard", "half-elf").values()] == [8, 15, 14, 10, 12, 17]
    assert defaults.default_abilities("barbarian", None, 20)["str"] == 24
    assert defaults.default_armour("paladin") == (armours()["chain-mail"], True)
    assert (defaults.default_armour("samurai"), defaults.default_weapons("samurai")) == ((None, False), ())


def test_what_the_lists_lack_brings_nothing_but_its_levels():
    made = build("artificer 5 alchemist", "no-such-feature", race="goliath")
    assert (traits(made), resources(made), made.proficiency) == ((), {}, 3)
    assert (figures.hit_points(made), figures.speed(made), figures.saves(made)) == (38, 30, {})
    assert blow(made, "Halberd") == (6, "1D10+3")


def test_experience():
    assert [experience.level_for(xp) for xp in (0, 299, 300, 6_500, 999_999)] == [1, 1, 2, 5, 20]
    assert [experience.xp_for(level) for level in (1, 4, 20)] == [0, 2_700, 355_000]


def test_the_manual_says_what_is_run():
    page = (Path(__file__).parents[2] / "docs/spells.md").read_text("utf-8")
    every = character_features()
    assert f"Of the {len(every)} features, {sum(map(is_run, every))} are run" in page
    table = page.partition("## Features that are only listed")[2]
    listed = re.findall(r"^\| .+ \| (.+) \|$", table, re.MULTILINE)[1:]
    unrun = [feature.name.en for key, feature in every.items() if not is_run(key)]
    assert sorted({name for row in listed for name in row.split(", ")}) == sorted(unrun)
