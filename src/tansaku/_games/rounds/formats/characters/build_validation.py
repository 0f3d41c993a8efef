"""Settles what a sheet's character is built from: its classes, race, chosen features and armour.

A name that the SRD lacks stays as it was typed, with a warning.
"""

import re
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from tansaku._formats.characters.columns import Column
from tansaku._formats.characters.lists import split_list
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.terms import meaning, plain_word
from tansaku._games.rounds.abilities.features import Feature
from tansaku._games.rounds.characters.builds import Build, choices_with_race
from tansaku._games.rounds.characters.defaults import default_armour
from tansaku._games.rounds.characters.figures import armour_class
from tansaku._games.rounds.characters.levelling import usual_armour
from tansaku._games.rounds.characters.naming import class_labels
from tansaku._games.rounds.content.srd.classes import class_named, classes, subclass_named, subclasses
from tansaku._games.rounds.content.srd.equipment import armour_named, armours, magic_bonus
from tansaku._games.rounds.content.srd.features import character_features, feature_named
from tansaku._games.rounds.content.srd.races import race_named, races
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.build_notations import ARMOUR_KINDS, MAX_LEVEL
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, WrittenClass
from tansaku._games.rounds.formats.characters.near_names import with_near_name
from tansaku._games.rounds.rules.possessions import ClassLevel, Trait
from tansaku._wording import Phrase, Refusal, phrase, spellings

T = TypeVar("T")

_GEAR_SEPARATOR = re.compile(r"[、,，;/／&＆]|[+＋](?! ?\d)| and |と(?=盾|シールド)")
_JOINTS = " :・-の"  # between a class and its subclass


def if_readable(origin: SheetOrigin, column: Column[T], value: T | None, warnings: list[Phrase]) -> T | None:
    """Return a value that a character can do without. A bad one is left out, with a warning."""
    try:
        return origin.check(column, value)
    except Refusal as refusal:
        warnings.append(phrase("rounds_sheet.passed_over", reason=refusal.reason))
        return None


def settle_classes(
    sheet: CreatureSheet, warnings: list[Phrase]
) -> tuple[int, tuple[ClassLevel, ...], list[str]]:
    """Return the level, the classes, and the features that were named in brackets beside a subclass."""
    origin, level = sheet.origin, sheet.origin.check(columns.LEVEL, sheet.level)
    if level is None or sheet.hp is None:  # the class stands in for them
        written = origin.check(columns.CLASSES, sheet.classes) or []
    else:
        written = if_readable(origin, columns.CLASSES, sheet.classes, warnings) or []
    stated = [one.level for one in written if one.level]
    level = origin.require(
        columns.LEVEL, level or (sum(stated) if len(stated) == len(written) else 0) or None
    )
    if not written:
        return level, (), []
    levels = _shared_out(level, [one.level for one in written])
    settled: dict[str, ClassLevel] = {}
    spare, choices = list(sheet.subclasses), list[str]()
    for one, own_level in zip(written, levels, strict=True):
        key, remarks = _class_and_remarks(one)
        subclass = _take_subclass(key, remarks) or _take_subclass(key, spare)
        choices += filter(feature_named, remarks)
        subclass = subclass or next((remark for remark in remarks if not feature_named(remark)), None)
        if earlier := settled.get(key):
            own_level, subclass = own_level + earlier.level, earlier.subclass or subclass
        settled[key] = ClassLevel(id=key, level=own_level, subclass=subclass)
    found = tuple(
        one if one.subclass or not spare else ClassLevel(id=one.id, level=one.level, subclass=spare.pop(0))
        for one in settled.values()
    )
    guessed = len(written) - len(stated) > 1
    if guessed or any(one.level not in (None, own) for one, own in zip(written, levels, strict=True)):
        cell = origin.at(columns.CLASSES)
        warnings.append(
            phrase("rounds_sheet.levels_shared", cell=cell, level=level, classes=class_labels(found))
        )
    if not sheet.complete:
        warnings += _unknown_classes(sheet, found)
    return sum(levels), found, choices


def _shared_out(level: int, stated: list[int | None]) -> list[int]:
    """Return each class's level, such that they add up to the character's if they can."""
    levels = [own or 1 for own in stated]
    open_places = [place for place, own in enumerate(stated) if own is None] or [0]
    for step in range(min(level, MAX_LEVEL) - sum(levels)):
        levels[open_places[step % len(open_places)]] += 1
    while sum(levels) > level and max(levels) > 1:
        levels[levels.index(max(levels))] -= 1
    return levels


def _class_and_remarks(written: WrittenClass) -> tuple[str, list[str]]:
    """Return a class's id, and what else was said of it: `Life Cleric` and `クレリック 生命` say `Life`."""
    name, remarks = written.name, split_list(written.subclass or "")
    if key := class_named(name):
        return key, remarks
    for cut in range(1, len(name)):
        is_joint = name[cut] in _JOINTS or name[cut - 1] in _JOINTS
        for part, rest in ((name[:cut], name[cut:]), (name[cut:], name[:cut])):
            if (key := class_named(part)) and (is_joint or subclass_named(rest.strip(_JOINTS))):
                return key, [rest.strip(_JOINTS), *remarks]
    if subclass := subclass_named(name):
        return subclasses()[subclass].of, [name, *remarks]
    return name, remarks


def _take_subclass(class_id: str, names: list[str]) -> str | None:
    for name in names:
        if (key := subclass_named(name)) and subclasses()[key].of == class_id:
            names.remove(name)
            return key
    return None


def _unknown_classes(sheet: CreatureSheet, found: tuple[ClassLevel, ...]) -> Iterator[Phrase]:
    for one in found:
        if one.id not in classes():
            name = with_near_name(one.id, (known.name for known in classes().values()))
            yield phrase("rounds_sheet.unknown_class", cell=sheet.origin.at(columns.CLASSES), name=name)
        elif one.subclass and one.subclass not in subclasses():
            name = with_near_name(
                one.subclass, (own.name for own in subclasses().values() if own.of == one.id)
            )
            column = columns.SUBCLASSES if one.subclass in sheet.subclasses else columns.CLASSES
            yield phrase("rounds_sheet.unknown_subclass", cell=sheet.origin.at(column), name=name)


def settle_race(sheet: CreatureSheet, has_class: bool, warnings: list[Phrase]) -> str | None:
    """Return the race. With no class it is only a note, and so is not warned of."""
    race = if_readable(sheet.origin, columns.RACE, sheet.race, warnings if has_class else [])
    key = race_named(race) if race else None
    if race and not key and has_class and not sheet.complete:
        name = with_near_name(race, (known.name for known in races().values()))
        warnings.append(phrase("rounds_sheet.unknown_race", cell=sheet.origin.at(columns.RACE), name=name))
    is_exact = key and plain_word(race or "") in map(
        plain_word, (key, *spellings(races()[key].name), *races()[key].also)
    )
    return key if is_exact else race  # Wood Elf counts as an elf, and keeps its name


def settle_choices(
    sheet: CreatureSheet, more: list[str], warnings: list[Phrase]
) -> tuple[tuple[str, ...], list[Trait]]:
    """Return the ids of the features that a sheet names, and the others as features for the GM to rule."""
    names = [*(if_readable(sheet.origin, columns.CHOICES, sheet.choices, warnings) or ()), *more]
    names += choices_with_race(sheet.race) if sheet.race and sheet.classes and not sheet.complete else ()
    unknown = [name for name in dict.fromkeys(names) if not feature_named(name)]
    if unknown:
        known = [feature.name for feature in character_features().values()]
        listed = [with_near_name(name, known) for name in unknown]
        warnings.append(
            phrase("rounds_sheet.unknown_features", cell=sheet.origin.at(columns.CHOICES), names=listed)
        )
    return tuple(dict.fromkeys(filter(None, map(feature_named, names)))), list(map(noted_feature, unknown))


def noted_feature(name: str) -> Trait:
    """Return a feature of which only the name is known."""
    return Trait(id=name, own=Feature(name=name))


def with_armour(sheet: CreatureSheet, build: Build, warnings: list[Phrase]) -> Build:
    """Return the build with what it wears. With none named, that is its class's, if its AC allows."""
    origin = sheet.origin
    shield = if_readable(origin, columns.SHIELD, sheet.shield, warnings)
    worn, is_known, bonus = None, False, 0
    written = if_readable(origin, columns.ARMOUR, sheet.armour, warnings)
    for name in _GEAR_SEPARATOR.split(written) if written else ():
        kind = meaning(name, ARMOUR_KINDS)
        found = usual_armour(kind) if kind else armour_named(name)
        bonus += magic_bonus(name)
        if found and found.kind == "shield":
            shield = True
        elif found or kind:
            worn, is_known = found, True
        else:
            said = with_near_name(name, (known.name for known in armours().values()))
            warnings.append(phrase("rounds_sheet.unknown_armour", cell=origin.at(columns.ARMOUR), name=said))
    dressed = replace(build, armour=worn, shield=bool(shield), armour_bonus=bonus)
    if is_known or not build.classes or build.classes[0].id not in classes():
        return dressed
    if sheet.ac is not None and sheet.ac <= armour_class(dressed):
        return dressed
    worn, usual_shield = default_armour(build.classes[0].id)
    if sheet.ac is None and (worn or usual_shield):
        origin.default(columns.ARMOUR, None, "", phrase("rounds_formula.class_gear"))
    dressed = replace(dressed, armour=worn)
    needs_shield = usual_shield and (sheet.ac is None or sheet.ac > armour_class(dressed))
    return replace(dressed, shield=needs_shield) if shield is None else dressed
