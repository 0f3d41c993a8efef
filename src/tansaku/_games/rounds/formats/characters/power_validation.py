"""Checks the rows of a D&D 5e sheet's weapons, spells and features, and fills in what they lack."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from tansaku._dice import Dice
from tansaku._formats.characters.columns import Column
from tansaku._formats.terms import plain_word
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.characters import arms, defaults, features
from tansaku._games.rounds.characters.builds import Build
from tansaku._games.rounds.content.srd.classes import classes
from tansaku._games.rounds.content.srd.equipment import weapon_named
from tansaku._games.rounds.content.srd.features import feature_named
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import FEET_A_SQUARE
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.build_notations import spell_and_level
from tansaku._games.rounds.formats.characters.character_sheet import (
    CreatureSheet,
    DamageRoll,
    Distances,
    PowerSheet,
)
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.flat_powers import (
    distances_of,
    power_of_row,
    reach_and_range,
    stand_in_name,
)
from tansaku._games.rounds.formats.characters.listed_rows import has_effect, spell_of_row
from tansaku._games.rounds.formats.characters.row_costs import settle_costs
from tansaku._wording import Phrase, Unreadable, fold, phrase

# These count only once a power is known to be run, and to need them.
_CHECKED_LATER = (POWER.damage_type, POWER.range, POWER.uses, POWER.resource)
_BY_NAME = phrase("rounds_formula.by_weapon")
_BETWEEN_WEAPONS = re.compile(r"(?:[、､,，;；/／&＆\n]| and )(?![^(（]*[)）])")


def settle_rows(sheet: CreatureSheet, build: Build, warnings: list[Phrase]) -> list[tuple[PowerSheet, Spell]]:
    """Leave a sheet the rows that are powers of their own, and return those that stand for the SRD's spells.

    A row that stands for a feature joins its traits, and the rows' uses join its resources.
    """
    has_class = any(one.id in classes() for one in build.classes)
    listed = {spell.key for entry in sheet.spell_names if (spell := spell_named(spell_and_level(entry)[0]))}
    kept: list[PowerSheet] = []
    spell_rows: list[tuple[PowerSheet, Spell]] = []
    rows = (row for row in sheet.powers if _is_a_power(row, warnings))
    for written in (one for row in rows for one in _parted(row, has_class, warnings)):
        named = spell_named(spell_and_level(written.name or "")[0])
        casts_it = not sheet.complete and (has_class or bool(named and named.key in listed))
        if spell := spell_of_row(written, casts_it=casts_it):
            spell_rows.append((replace(written), spell))
            _pass_over_problems(written, warnings)
        elif not _take_as_feature(written, sheet, build, has_class) and (
            power := _own_power(written, len(kept) + 1, sheet, build if has_class else None, warnings)
        ):
            if power.name and any(fold(power.name) == fold(other.name or "") for other in kept):
                cell = power.origin.at(POWER.names[written.listed_as])
                raise Unreadable("rounds_sheet.power_twice", cell=cell, value=power.name)
            kept.append(power)
    settle_costs(sheet, kept, [row for row, _ in spell_rows])
    sheet.powers = [
        *kept,
        *(_unlisted_weapons(sheet, kept, build) if has_class and not sheet.complete else ()),
    ]
    return spell_rows


def unless_zero(amount: Dice | None) -> Dice | None:
    """Return the amount, or None for a fixed 0."""
    return None if amount == Dice() else amount


def _is_a_power(power: PowerSheet, warnings: list[Phrase]) -> bool:
    """Tell whether it has a name, an attack or damage. If not, warn that its values are left out."""
    origin, values = power.origin, columns.power_by_column(power)
    given: list[Column[Any]] = [
        column for column in POWER if column in origin.texts or values.get(column) is not None
    ]
    if any(column in (*POWER.names.values(), POWER.attack, POWER.damage, POWER.exact) for column in given):
        return True
    for column in given[:1]:
        value = origin.quoted(column, values[column])
        warnings.append(phrase("rounds_sheet.unnamed_power", cell=origin.at(column), value=value))
    return False


def _parted(row: PowerSheet, has_class: bool, warnings: list[Phrase]) -> Iterator[PowerSheet]:
    """Yield a row for each weapon that a cell lists, if their names are enough, and otherwise warn of it."""
    names = list(dict.fromkeys(filter(None, map(str.strip, _BETWEEN_WEAPONS.split(row.name or "")))))
    known = [name for name in names if weapon_named(name)]
    if row.exact or row.listed_as == "spell" or len(known) < 2:
        yield row
    elif has_class and known == names and set(row.origin.texts) <= {*POWER.names.values(), POWER.kind}:
        yield from (replace(row, name=name) for name in names)
    else:
        cell = row.origin.at(POWER.names[row.listed_as])
        warnings.append(phrase("rounds_sheet.several_weapons", cell=cell, value=row.name or ""))
        yield row


def _pass_over_problems(row: PowerSheet, warnings: list[Phrase]) -> None:
    """Warn of a spell's cells that could not be read, for which the SRD's figures stand."""
    for column, value in columns.power_by_column(row).items():
        if column not in row.origin.problems:
            row.origin.check(column, value)
    taken: tuple[Column[Any], ...] = (POWER.attack, POWER.damage, POWER.heal, POWER.save, POWER.uses)
    for column in taken:
        if column in row.origin.problems:
            cell, value = row.origin.at(column), row.origin.quoted(column, None)
            warnings.append(phrase("rounds_sheet.listed_figure", cell=cell, value=value))


def _take_as_feature(row: PowerSheet, sheet: CreatureSheet, build: Build, has_class: bool) -> bool:
    """Give the sheet the SRD's feature that a row only names, and return whether it was one.

    A row with figures of its own is played in place of the feature of that name.
    """
    key = feature_named(row.name) if row.name and not row.exact and row.kind != "weapon" else None
    if not key or not (has_class or row.action == "reaction"):
        return False
    brought = features.traits(structs.replace(build, choices=(*build.choices, key)))
    if not (trait := next((one for one in (*sheet.traits, *brought) if one.id == key), None)):
        return True  # it has a better one in that place
    feature = trait.feature
    is_chosen = len(feature.powers) == 1 and not (feature.powers[0].triggers or feature.modifiers)
    if has_effect(row) and row.action != "reaction" and is_chosen and not sheet.complete:
        sheet.traits = [one for one in sheet.traits if one.id != key]
        sheet.resources.pop(key, None)
        return False
    if row.attack is not None or (has_effect(row) and not feature.powers and not feature.modifiers):
        return False
    if trait not in sheet.traits:
        sheet.traits.append(trait)
    if (uses := row.origin.check(POWER.uses, row.uses)) and (resource := sheet.resources.get(key)):
        resource.left = resource.most = uses.most
        resource.back_on = uses.back_on or resource.back_on
    return True


def _own_power(
    written: PowerSheet, number: int, sheet: CreatureSheet, build: Build | None, warnings: list[Phrase]
) -> PowerSheet | None:
    """Return a row that is played by its own cells, with its kind settled. Warn of one with no effect."""
    origin, name_column = written.origin, POWER.names[written.listed_as]
    origin.check(POWER.exact, written.exact)
    if written.exact:
        for column, value in columns.power_by_column(written).items():
            if column in origin.texts:
                origin.check(column, value)
        return replace(written)
    power = _with_kind(written, number)
    is_kept = power.kind == "weapon" or has_effect(power) or power.action == "reaction"
    for column in POWER.names.values():
        if column in origin.texts and not (is_kept and column is name_column):
            cell, name = origin.at(column), origin.quoted(column, None)
            warnings.append(phrase("rounds_sheet.no_effect", cell=cell, value=name))
    if not is_kept:
        return None
    if power.kind == "weapon":
        if build and (listed := _listed_weapon(power, build)):
            return listed
        _take_range_and_type(power)
    _aim(power)
    if power.kind == "weapon":
        _complete_weapon(power, sheet)
    if power.damage:
        given = origin.check(POWER.damage_type, power.damage_type) or power.damage.type
        power.damage_type = origin.default(
            POWER.damage_type, given, "bludgeoning", phrase("damage_type.bludgeoning")
        )
    levels = {plain_word(name): level for name, level in map(spell_and_level, sheet.spell_names)}
    if sheet.slots and not (power.uses or power.resource):
        power.level = levels.get(plain_word(power.name or "")) or None
    return power


def _with_kind(written: PowerSheet, number: int) -> PowerSheet:
    """Return a checked copy, whose kind is `weapon` only if the rules are to run it as one."""
    origin = written.origin
    for column, value in columns.power_by_column(written).items():
        if column not in _CHECKED_LATER:
            origin.check(column, value)
    if written.condition and written.condition.save_ends and not written.save:
        cell, value = origin.at(POWER.condition), origin.quoted(POWER.condition, written.condition)
        raise Unreadable("rounds_sheet.no_save_to_repeat", cell=cell, value=value)
    power = replace(written, heal=unless_zero(written.heal), temp_hp=unless_zero(written.temp_hp))
    if power.damage and not unless_zero(power.damage.dice):
        power.damage_type = power.damage_type or power.damage.type
        power.damage = None
    if power.name is None:
        power.listed_as = "weapon"
        origin.default(POWER.weapon, None, "", stand_in_name(number))
    if _is_weapon(power):
        power.kind = "weapon"
    elif power.kind != "feature":
        power.kind = "spell"
    return power


def _is_weapon(power: PowerSheet) -> bool:
    if power.heal or power.temp_hp or (power.attack is None and (power.save or power.condition)):
        return False
    if power.kind is not None:
        return power.kind == "weapon"
    if power.save or power.listed_as == "spell" or (power.action == "reaction" and power.attack is None):
        return False
    if power.listed_as == "power":  # that heading does not say which it is
        if power.name and weapon_named(power.name) and (power.attack is not None or not power.damage):
            return True
        return power.attack is not None and power.origin.default(
            POWER.kind, None, True, phrase("rounds_word.weapon")
        )
    return True


def _listed_weapon(row: PowerSheet, build: Build) -> PowerSheet | None:
    """Return the row of a weapon that the SRD lists, with what its wielder's build makes of it."""
    if not row.name or row.save or row.condition:
        return None
    dice = row.damage.dice if row.damage else None
    if not (exact := arms.weapon_power(build, row.name, attack=row.attack, damage=dice)):
        return None
    row.origin.check(POWER.range, row.range)
    row.origin.check(POWER.damage_type, row.damage_type)
    for column, value in ((POWER.attack, row.attack), (POWER.damage, row.damage)):
        row.origin.default(column, value, None, _BY_NAME)
    return replace(row, exact=exact)


def _take_range_and_type(row: PowerSheet) -> None:
    """Give a weapon that is known by its name the range and the damage type that its row lacks."""
    if not (listed := weapon_named(row.name) if row.name else None):
        return
    origin = row.origin
    row.range = origin.default(
        POWER.range, origin.check(POWER.range, row.range), distances_of(listed.reach, listed.range), _BY_NAME
    )
    if not (row.damage.type if row.damage else row.condition):  # a net does no damage
        row.damage_type = origin.default(POWER.damage_type, row.damage_type, listed.damage_type, _BY_NAME)


def _aim(power: PowerSheet) -> None:
    # A spell such as Burning Hands has the range "self" too, but is not cast on its caster.
    is_hostile = power.kind == "weapon" or power.attack is not None or power.save or power.damage
    if power.targets == "self" or (power.range and power.range.is_self and not is_hostile):
        power.targets, power.range = "self", None
        return
    given = power.origin.check(POWER.range, power.range)
    power.range = power.origin.default(POWER.range, given, Distances((FEET_A_SQUARE,)), FEET_A_SQUARE)


def _complete_weapon(power: PowerSheet, sheet: CreatureSheet) -> None:
    reach, _ = reach_and_range(power.range)
    bonus, default = (sheet.abilities["str" if reach else "dex"] - 10) // 2, power.origin.default
    attack, damage = 2 + ((sheet.level or 1) - 1) // 4 + bonus, DamageRoll(Dice(1, 6, bonus))
    power.attack = default(POWER.attack, power.attack, attack, phrase("rounds_formula.attack"))
    if not power.condition:  # a net does no damage
        power.damage = default(POWER.damage, power.damage, damage, phrase("rounds_formula.damage"))


def _unlisted_weapons(sheet: CreatureSheet, rows: Sequence[PowerSheet], build: Build) -> list[PowerSheet]:
    """Return its class's usual weapons if its rows have none, and those that are part of its body."""
    usual = []
    if not any(row.exact.weapon if row.exact else row.kind == "weapon" for row in rows):
        first = next(one.id for one in build.classes if one.id in classes())
        usual = [
            power for name in defaults.default_weapons(first) if (power := arms.weapon_power(build, name))
        ]
        sheet.origin.default(POWER.weapon, None, "", phrase("rounds_formula.class_gear"))
    carried = [power_of_row(row, number) for number, row in enumerate(rows, 1)]
    natural = arms.natural_powers(build, [*carried, *usual])
    return [PowerSheet(exact=power) for power in (*usual, *natural)]
