"""Checks the weapons, spells and features of a D&D 5e sheet, and fills in what they lack."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tansaku._dice import Dice
from tansaku._formats.characters.columns import Column
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Ability
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import DamageRoll, Distances, PowerSheet, Uses
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.power_notations import LONGEST_REACH
from tansaku._wording import Phrase, Text, Unreadable, fold, phrase

# These count only once a power is known to be run, and to need them.
_CHECKED_LATER = (POWER.damage_type, POWER.range, POWER.uses, POWER.resource)


def validate_powers(
    powers: Sequence[PowerSheet], level: int, modifiers: Mapping[Ability, int], warnings: list[Phrase]
) -> list[PowerSheet]:
    """Return the powers that the rules can run, each with its kind settled. Warn of the others."""
    kept: list[PowerSheet] = []
    names: set[str] = set()
    for written in powers:
        origin, name_column = written.origin, POWER.names[written.listed_as]
        if not _is_a_power(written, warnings):
            continue
        power = _with_kind(written, len(kept) + 1)
        has_effect = power.kind == "weapon" or any((power.damage, power.heal, power.temp_hp, power.condition))
        for column in POWER.names.values():
            if column in origin.texts and not (has_effect and column is name_column):
                cell, name = origin.at(column), origin.quoted(column, None)
                warnings.append(phrase("rounds_sheet.no_effect", cell=cell, value=name))
        if not has_effect:
            continue
        _aim(power)
        if power.kind == "weapon":
            _complete_weapon(power, level, modifiers)
        if power.damage:
            given = origin.check(POWER.damage_type, power.damage_type) or power.damage.type
            usual = phrase("damage_type.bludgeoning")
            power.damage_type = origin.default(POWER.damage_type, given, "bludgeoning", usual)
        if power.name:
            if fold(power.name) in names:
                raise Unreadable("rounds_sheet.power_twice", cell=origin.at(name_column), value=power.name)
            names.add(fold(power.name))
        kept.append(power)
    _share_resources(kept)
    return kept


def unless_zero(amount: Dice | None) -> Dice | None:
    """Return the amount, or None for a fixed 0."""
    return None if amount == Dice() else amount


def stand_in_name(number: int) -> Text:
    """Return the name of a character's nth power, for one that its sheet does not name."""
    return Text(f"武器{number}", f"weapon{number}")


def _is_a_power(power: PowerSheet, warnings: list[Phrase]) -> bool:
    """Tell whether it has a name, an attack or damage. If not, warn that its values are left out."""
    origin, values = power.origin, columns.power_by_column(power)
    given: list[Column[Any]] = [
        column for column in POWER if column in origin.texts or values.get(column) is not None
    ]
    if any(column in (*POWER.names.values(), POWER.attack, POWER.damage) for column in given):
        return True
    for column in given[:1]:
        value = origin.quoted(column, values[column])
        warnings.append(phrase("rounds_sheet.unnamed_power", cell=origin.at(column), value=value))
    return False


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
    if power.save or power.listed_as == "spell":
        return False
    if power.listed_as == "power":  # that heading does not say which it is
        return power.attack is not None and power.origin.default(
            POWER.kind, None, True, phrase("rounds_word.weapon")
        )
    return True


def _aim(power: PowerSheet) -> None:
    # A spell such as Burning Hands has the range "self" too, but is not cast on its caster.
    is_hostile = power.kind == "weapon" or power.attack is not None or power.save or power.damage
    if power.targets == "self" or (power.range and power.range.is_self and not is_hostile):
        power.targets, power.range = "self", None
        return
    given = power.origin.check(POWER.range, power.range)
    power.range = power.origin.default(POWER.range, given, Distances((FEET_A_SQUARE,)), FEET_A_SQUARE)


def reach_and_range(distances: Distances | None) -> tuple[int, tuple[int, int] | None]:
    """Return the reach, which is 0 if there is none, and the normal and long ranges."""
    feet = distances.feet if distances else (FEET_A_SQUARE,)
    if len(feet) == 3:
        return feet[0], (feet[1], feet[2])
    return (feet[0], None) if len(feet) == 1 and feet[0] <= LONGEST_REACH else (0, (feet[0], feet[-1]))


def _complete_weapon(power: PowerSheet, level: int, modifiers: Mapping[Ability, int]) -> None:
    reach, _ = reach_and_range(power.range)
    bonus, default = modifiers["str" if reach else "dex"], power.origin.default
    attack, damage = 2 + (level - 1) // 4 + bonus, DamageRoll(Dice(1, 6, bonus))
    power.attack = default(POWER.attack, power.attack, attack, phrase("rounds_formula.attack"))
    if not power.condition:  # a net does no damage
        power.damage = default(POWER.damage, power.damage, damage, phrase("rounds_formula.damage"))


def _share_resources(powers: Sequence[PowerSheet]) -> None:
    """Name the resource of each power that has uses. Any one of those that share a resource may give them."""
    names: dict[str, str] = {}
    limits: dict[str, Uses] = {}
    for number, power in enumerate(powers, 1):
        origin = power.origin
        origin.check(POWER.resource, power.resource)
        if uses := origin.check(POWER.uses, power.uses):
            rest = origin.default(POWER.uses, uses.back_on, "long", phrase("rounds_formula.uses"))
            power.uses = uses = Uses(uses.most, rest)
        if power.resource or uses:
            name = power.resource or power.name or stand_in_name(number).ja
            power.resource = name = names.setdefault(fold(name), name)
            if uses and limits.setdefault(name, uses) != uses:
                cell, value = origin.at(POWER.uses), origin.quoted(POWER.uses, uses)
                raise Unreadable("rounds_sheet.uses_differ", cell=cell, value=value, resource=name)
    for power in powers:
        if power.resource and power.resource not in limits:
            raise Unreadable(
                "rounds_sheet.no_uses", cell=power.origin.at(POWER.resource), value=power.resource
            )
