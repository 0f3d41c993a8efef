"""Checks a D&D 5e sheet's limits, and fills in what it lacks."""

import re
from dataclasses import replace
from typing import TypeVar

from tansaku._dice import Dice
from tansaku._formats.characters.columns import HP, NAME, Column
from tansaku._formats.characters.notations import WholeNumber
from tansaku._formats.characters.sheets import checked_name
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, HitDice, Recognised
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.power_validation import unless_zero, validate_powers
from tansaku._wording import Phrase, Unreadable, fold, phrase

T = TypeVar("T")

DEFAULT_SCORE = 10
DEFAULT_SPEED = 30
DEFAULT_HIT_DIE = 8

_MONSTER_LETTERS = re.compile("[a-z]{1,2}")
_OWN_TEMP_HP = Column(POWER.temp_hp, WholeNumber())


def validate(sheet: CreatureSheet, warnings: list[Phrase]) -> CreatureSheet:
    """Return the sheet with its defaults filled in, or refuse its first bad value.

    What the rules cannot run is left out, with a warning. The defaults are noted in its origin.
    """
    origin, default = sheet.origin, sheet.origin.default
    if _MONSTER_LETTERS.fullmatch(fold(name := checked_name(origin, sheet.name))):
        raise Unreadable("rounds_sheet.lettered_name", cell=origin.at(NAME), value=name)
    level = origin.require(columns.LEVEL, origin.check(columns.LEVEL, sheet.level))
    origin.require(origin.gauge_column(HP), origin.check(HP.plain, sheet.hp))
    for column, value in columns.by_column(sheet).items():
        origin.check(column, value)
    origin.part({_OWN_TEMP_HP: POWER.temp_hp}).check(_OWN_TEMP_HP, sheet.temp_hp)
    abilities = {
        ability: default(column, sheet.abilities.get(ability), DEFAULT_SCORE)
        for ability, column in columns.SCORES.items()
    }
    modifiers = {ability: (score - 10) // 2 for ability, score in abilities.items()}

    def known(column: Column[Recognised[T]], listed: Recognised[T]) -> Recognised[T]:
        if listed.unknown:
            warnings.append(phrase("rounds_sheet.left_out", cell=origin.at(column), entries=listed.unknown))
        return Recognised(tuple(dict.fromkeys(listed.known)))

    dexterity, sneak = modifiers["dex"], unless_zero(sheet.sneak_attack)
    return replace(
        sheet,
        abilities=abilities,
        manoeuvres=known(columns.MANOEUVRES, sheet.manoeuvres),
        ac=default(columns.AC, sheet.ac, 10 + dexterity, phrase("rounds_formula.ac")),
        hit_dice=[HitDice(_hit_die(sheet, warnings), level)],
        speed=default(columns.SPEED, sheet.speed, DEFAULT_SPEED),
        initiative=default(
            columns.INITIATIVE, sheet.initiative, dexterity, phrase("rounds_formula.initiative")
        ),
        temp_hp=sheet.temp_hp or 0,
        noisy_armour=bool(sheet.noisy_armour),
        attacks=sheet.attacks or 1,
        sneak_attack=Dice().plus(count=sneak.bonus) if sneak and not sneak.count else sneak,  # `2` is 2d6
        resistances=known(columns.RESISTANCES, sheet.resistances),
        vulnerabilities=known(columns.VULNERABILITIES, sheet.vulnerabilities),
        immunities=known(columns.IMMUNITIES, sheet.immunities),
        powers=validate_powers(sheet.powers, level, modifiers, warnings),
    )


def _hit_die(sheet: CreatureSheet, warnings: list[Phrase]) -> int:
    """Return the sides of the commonest hit die, since a character has only one kind."""
    origin, column, pools = sheet.origin, columns.HIT_DICE, sheet.hit_dice
    if not pools:
        return origin.default(column, None, DEFAULT_HIT_DIE, f"D{DEFAULT_HIT_DIE}")
    cell, written = origin.at(column), origin.quoted(column, pools)
    if pools == [HitDice(sheet.level or 0)]:  # a bare number that is the level would be how many there are
        raise Unreadable("rounds_sheet.not_hit_dice", cell=cell, value=written)
    sides = max(pools, key=lambda dice: dice.number or 0).sides
    if any(dice.sides != sides for dice in pools):
        warnings.append(phrase("rounds_sheet.mixed_hit_dice", cell=cell, value=written, sides=sides))
    return sides
