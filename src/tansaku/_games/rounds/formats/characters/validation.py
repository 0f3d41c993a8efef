"""Checks a D&D 5e sheet's limits, and fills in what it lacks, from its classes where it has any."""

import re
from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from tansaku._dice import Dice
from tansaku._formats.characters.columns import HP, NAME, Column
from tansaku._formats.characters.notations import Gauge, WholeNumber
from tansaku._formats.characters.sheets import checked_name
from tansaku._games.rounds.characters import defaults, features, figures, magic
from tansaku._games.rounds.characters.builds import Build
from tansaku._games.rounds.content.srd.classes import classes
from tansaku._games.rounds.content.terms import SKILLS, Ability
from tansaku._games.rounds.formats.characters import build_validation, columns
from tansaku._games.rounds.formats.characters.build_validation import if_readable
from tansaku._games.rounds.formats.characters.character_sheet import (
    CreatureSheet,
    HitDice,
    Recognised,
    WrittenClass,
)
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.creatures import build_creature
from tansaku._games.rounds.formats.characters.power_validation import settle_rows, unless_zero
from tansaku._games.rounds.formats.characters.spell_validation import settle_spells
from tansaku._games.rounds.formats.characters.standing_orders import read_orders
from tansaku._games.rounds.rules.possessions import Slots, Trait, sneak_attack
from tansaku._wording import Atom, Phrase, Unreadable, fold, phrase

T = TypeVar("T")

DEFAULT_SCORE = 10
DEFAULT_SPEED = 30
DEFAULT_HIT_DIE = 8

_MONSTER_LETTERS = re.compile("[a-z]{1,2}")
_OWN_TEMP_HP = Column(POWER.temp_hp, WholeNumber())
_BY_CLASS = phrase("rounds_formula.by_class")


def validate(sheet: CreatureSheet, warnings: list[Phrase]) -> CreatureSheet:
    """Return the sheet with all that can be worked out filled in, or refuse its first bad value.

    What the rules cannot run is warned of. The defaults are noted in its origin.
    """
    origin = sheet.origin
    if _MONSTER_LETTERS.fullmatch(fold(name := checked_name(origin, sheet.name))):
        raise Unreadable("rounds_sheet.lettered_name", cell=origin.at(NAME), value=name)
    level, levels, beside_class = build_validation.settle_classes(sheet, warnings)
    has_class = any(one.id in classes() for one in levels)
    if origin.check(HP.plain, sheet.hp) is None and not levels:
        origin.require(origin.gauge_column(HP), None)
    for column, value in columns.by_column(sheet).items():
        if column not in columns.OF_A_BUILD:
            origin.check(column, value)
    origin.check(columns.DATA, None)
    origin.part({_OWN_TEMP_HP: POWER.temp_hp}).check(_OWN_TEMP_HP, sheet.temp_hp)
    race = build_validation.settle_race(sheet, has_class, warnings)
    choices, noted = build_validation.settle_choices(sheet, beside_class, warnings)
    build = Build(classes=levels, race=race if has_class else None, choices=choices)
    build = structs.replace(build, abilities=_abilities(sheet, build, has_class))
    build = build_validation.with_armour(sheet, build, warnings)
    sheet = replace(
        _with_readable_cells(sheet, warnings),
        level=level,
        classes=[WrittenClass(one.id, one.level, one.subclass) for one in levels],
        race=race,
        abilities=build.abilities,
        armour=build.armour.kind if build.armour else "none",
        shield=build.shield,
    )
    sheet = _with_figures(sheet, build, has_class, warnings)
    sheet.traits, sheet.slots = _traits(sheet, build, noted), _slots(sheet, build)
    if not sheet.complete:
        sheet.resources = features.resources(build) | sheet.resources
    spell_rows = settle_rows(sheet, build, warnings)
    sheet.resources = features.resources_of(tuple(sheet.traits), level, build.abilities) | sheet.resources
    sheet.spells = settle_spells(sheet, build, spell_rows, warnings)
    if sheet.orders and (unread := read_orders(sheet.orders, build_creature(sheet))[1]):
        warnings.append(phrase("rounds_sheet.not_orders", cell=origin.at(columns.ORDERS), entries=unread))
    return sheet


def _abilities(sheet: CreatureSheet, build: Build, has_class: bool) -> dict[Ability, int]:
    usual: dict[Ability, int] = {}
    if has_class:
        first = next(one.id for one in build.classes if one.id in classes())
        usual = defaults.default_abilities(first, build.race, build.level)
    return {
        ability: sheet.origin.default(
            column,
            sheet.abilities.get(ability),
            usual.get(ability, DEFAULT_SCORE),
            phrase("rounds_formula.usual_score") if usual else None,
        )
        for ability, column in columns.SCORES.items()
    }


def _with_readable_cells(sheet: CreatureSheet, warnings: list[Phrase]) -> CreatureSheet:
    """Return a copy without those bad values and unknown entries that a character can do without."""

    def readable(column: Column[T], value: T | None) -> T | None:
        return if_readable(sheet.origin, column, value, warnings)

    def known(column: Column[Recognised[T]], listed: Recognised[T]) -> Recognised[T]:
        if listed.unknown:
            cell = sheet.origin.at(column)
            warnings.append(phrase("rounds_sheet.left_out", cell=cell, entries=listed.unknown))
        return Recognised(tuple(dict.fromkeys(listed.known)))

    senses = dict(sheet.senses)
    if readable(columns.DARKVISION, senses.get("darkvision")) is None:
        senses.pop("darkvision", None)
    return replace(
        sheet,
        manoeuvres=known(columns.MANOEUVRES, sheet.manoeuvres),
        resistances=known(columns.RESISTANCES, sheet.resistances),
        vulnerabilities=known(columns.VULNERABILITIES, sheet.vulnerabilities),
        immunities=known(columns.IMMUNITIES, sheet.immunities),
        proficient=known(columns.PROFICIENT, sheet.proficient),
        expert=known(columns.EXPERT, sheet.expert),
        senses=senses,
        spell_names=readable(columns.SPELLS, sheet.spell_names) or [],
        slots=readable(columns.SLOTS, sheet.slots),
        casting_ability=readable(columns.CASTING_ABILITY, sheet.casting_ability),
        spell_dc=readable(columns.SPELL_DC, sheet.spell_dc),
        spell_attack=readable(columns.SPELL_ATTACK, sheet.spell_attack),
        orders=readable(columns.ORDERS, sheet.orders) or [],
        xp=readable(columns.XP, sheet.xp),
        gold=readable(columns.GOLD, sheet.gold),
        items=readable(columns.ITEMS, sheet.items) or [],
    )


def _with_figures(
    sheet: CreatureSheet, build: Build, has_class: bool, warnings: list[Phrase]
) -> CreatureSheet:
    origin, default = sheet.origin, sheet.origin.default

    def by_class(otherwise: Atom | None) -> Atom | None:
        return _BY_CLASS if has_class else otherwise

    is_worked_out = has_class and not sheet.complete
    is_worn = origin.texts.get(columns.ARMOUR) or sheet.ac is None  # and not only guessed from the AC
    senses = dict(sheet.senses)
    senses.setdefault("darkvision", figures.darkvision(build) if is_worked_out else 0)
    formula = phrase("rounds_formula.by_armour" if has_class or build.armour else "rounds_formula.ac")
    return replace(
        sheet,
        hp=sheet.hp or default(origin.gauge_column(HP), None, Gauge(figures.hit_points(build)), _BY_CLASS),
        ac=default(columns.AC, sheet.ac, figures.armour_class(build), formula),
        hit_dice=_hit_dice(sheet, build, has_class),
        speed=default(
            columns.SPEED, sheet.speed, figures.speed(build) if has_class else DEFAULT_SPEED, by_class(None)
        ),
        initiative=default(
            columns.INITIATIVE,
            sheet.initiative,
            figures.initiative(build),
            phrase("rounds_formula.initiative"),
        ),
        saves=(figures.saves(build) if is_worked_out else {}) | sheet.saves,
        skills=_skills(sheet, build, is_worked_out) | sheet.skills,
        senses={sense: feet for sense, feet in senses.items() if feet},
        temp_hp=sheet.temp_hp or 0,
        noisy_armour=bool(is_worn and figures.noisy(build))
        if sheet.noisy_armour is None
        else sheet.noisy_armour,
        attacks=sheet.attacks or (figures.attacks(build) if is_worked_out else 1),
    )


def _skills(sheet: CreatureSheet, build: Build, is_worked_out: bool) -> dict[str, int]:
    proficient, expert = sheet.proficient.known, sheet.expert.known
    if is_worked_out:
        return figures.skills(build, proficient, expert)
    bonus = 2 + ((sheet.level or 1) - 1) // 4
    return {
        skill: build.modifier(SKILLS[skill]) + bonus * (2 if skill in expert else 1)
        for skill in (*proficient, *expert)
    }


def _hit_dice(sheet: CreatureSheet, build: Build, has_class: bool) -> list[HitDice]:
    """Return one die a level. If the sheet's do not add up to that, the commonest makes up the difference."""
    origin, column, level = sheet.origin, columns.HIT_DICE, sheet.level or 1
    if not sheet.hit_dice and has_class:
        usual = [HitDice(pool.sides, pool.most) for pool in figures.hit_dice(build.classes)]
        return origin.default(column, None, usual, _BY_CLASS)
    if not sheet.hit_dice:
        return [HitDice(origin.default(column, None, DEFAULT_HIT_DIE, f"D{DEFAULT_HIT_DIE}"), level)]
    if sheet.hit_dice == [HitDice(level)] and not (
        has_class and figures.hit_dice(build.classes)[0].sides == level
    ):
        # A bare number that is the level would be how many there are.
        raise Unreadable(
            "rounds_sheet.not_hit_dice", cell=origin.at(column), value=origin.quoted(column, sheet.hit_dice)
        )
    counts: dict[int, int] = {}
    for dice in sheet.hit_dice:
        counts[dice.sides] = counts.get(dice.sides, 0) + (dice.number or 1)
    by_class = {pool.sides: pool.most for pool in figures.hit_dice(build.classes)}
    if sum(counts.values()) != level and by_class.keys() == counts.keys():
        counts = by_class
    while (lacking := level - sum(counts.values())) != 0:
        counts[max(counts, key=counts.__getitem__)] += 1 if lacking > 0 else -1
    spent = {dice.sides: dice.spent for dice in sheet.hit_dice}
    return [
        HitDice(sides, count, max(min(spent[sides], count), 0)) for sides, count in counts.items() if count
    ]


def _traits(sheet: CreatureSheet, build: Build, noted: list[Trait]) -> list[Trait]:
    """Return its features. The sheet's own take the place of its classes'."""
    brought = [trait for trait in features.traits(build) if not sheet.complete or trait.id in build.choices]
    own = list(sheet.traits)
    if dice := unless_zero(sheet.sneak_attack):
        given = sneak_attack(dice if dice.count else Dice().plus(count=dice.bonus))  # `2` is 2d6
        had = next((one for one in (*own, *brought) if one.id == given.id), given)
        own.append(structs.replace(had, values=structs.replace(given.values, level=had.values.level)))
    return list({trait.id: trait for trait in (*brought, *noted, *own)}.values())


def _slots(sheet: CreatureSheet, build: Build) -> list[Slots]:
    """Return its slots. A warlock's are a pact's even where the sheet does not say so."""
    usual = magic.slots(build.classes)
    if sheet.slots is None:
        return usual
    if len(usual) == len(sheet.slots) == 1 and usual[0].pact and not sheet.slots[0].pact:
        [own] = sheet.slots
        is_only_a_count = sheet.origin.texts.get(columns.SLOTS, "").strip().isdigit()
        return [
            Slots(
                level=usual[0].level if is_only_a_count else own.level,
                left=own.left,
                most=own.most,
                pact=True,
            )
        ]
    return sheet.slots
