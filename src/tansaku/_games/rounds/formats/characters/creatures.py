"""Builds a creature from its sheet, and a sheet from a creature."""

from msgspec.structs import replace

from tansaku._formats.characters.notations import Gauge
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.abilities.written import WrittenCondition, WrittenPower, power_of, written_of
from tansaku._games.rounds.formats.characters.character_sheet import (
    SECONDS,
    CreatureSheet,
    DamageRoll,
    Distances,
    HitDice,
    PowerSheet,
    Recognised,
    RequiredSave,
    TimedCondition,
    TimeUnit,
    Uses,
)
from tansaku._games.rounds.formats.characters.power_notations import LONGEST_REACH
from tansaku._games.rounds.formats.characters.power_validation import reach_and_range, stand_in_name
from tansaku._games.rounds.rules import possessions
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import Resource
from tansaku._wording import Voice

# The fields that a validated sheet and a creature have alike
_SAME = ("level", "ac", "temp_hp", "speed", "initiative", "abilities", "skills", "saves")


def build_creature(sheet: CreatureSheet) -> Creature:
    """Return the player character of a validated sheet."""
    assert sheet.name and sheet.level and sheet.hp and sheet.hit_dice and sheet.attacks
    creature = Creature(
        id=sheet.name,
        is_player=True,
        hp=sheet.hp.now,
        max_hp=sheet.hp.most,
        hit_dice=[possessions.HitDice(sides=sheet.hit_dice[0].sides, left=sheet.level, most=sheet.level)],
        traits=(possessions.sneak_attack(sheet.sneak_attack),) if sheet.sneak_attack else (),
        noisy_armour=bool(sheet.noisy_armour),
        attacks=sheet.attacks,
        quick=list(sheet.manoeuvres.known),
        resistances=list(sheet.resistances.known),
        vulnerabilities=list(sheet.vulnerabilities.known),
        immunities=list(sheet.immunities.known),
        stance=sheet.stance,
        powers=[_power(power, number) for number, power in enumerate(sheet.powers, 1)],
        resources={
            power.resource: Resource(left=uses.most, most=uses.most, back_on=uses.back_on or "long")
            for power in sheet.powers
            if power.resource and (uses := power.uses)
        },
        **{name: getattr(sheet, name) for name in _SAME},
    )
    for skill, passive in sheet.passives.items():
        if passive != 10 + creature.modifier(skill):
            creature.passives[skill] = passive
    return creature


def sheet_of(creature: Creature, voice: Voice) -> CreatureSheet:
    """Return a character's sheet, with names in the voice's language. Its uses and Hit Dice are full."""
    return CreatureSheet(
        name=creature.id,
        hp=Gauge(creature.max_hp, creature.hp),
        hit_dice=[HitDice(creature.hit_dice[0].sides, creature.level)],
        passives=creature.passives,
        noisy_armour=creature.noisy_armour or None,
        attacks=creature.attacks if creature.attacks > 1 else None,
        manoeuvres=Recognised(tuple(creature.quick)),
        resistances=Recognised(tuple(creature.resistances)),
        vulnerabilities=Recognised(tuple(creature.vulnerabilities)),
        immunities=Recognised(tuple(creature.immunities)),
        stance=voice(creature.stance) if creature.stance else None,
        powers=power_sheets_of(creature, voice),
        **{name: getattr(creature, name) for name in _SAME},
    )


def power_sheets_of(creature: Creature, voice: Voice) -> list[PowerSheet]:
    """Return the powers of a character or a monster as a sheet lists them."""
    return [
        PowerSheet(
            name=None if power.name == stand_in_name(number) else voice(power.name),
            # The rules only ask whether it is a weapon; one that is used on oneself is seldom a spell.
            kind="weapon" if power.weapon else "feature" if power.self_only else "spell",
            action="bonus" if power.action == "bonus" else None,
            attack=power.attack,
            damage=DamageRoll(power.damage) if power.damage else None,
            damage_type=power.damage_type if power.damage else None,
            range=None if power.self_only else _distances(power),
            heal=power.heal,
            temp_hp=power.temp_hp,
            save=RequiredSave(power.save, power.dc, power.half_on_save) if power.save else None,
            condition=_timed(power.condition) if power.condition else None,
            targets="self" if power.self_only else power.targets if power.targets > 1 else None,
            uses=_uses(creature.resources.get(power.resource or "")),
            resource=power.resource,
        )
        for number, power in enumerate(map(written_of, creature.powers), 1)
    ]


def _power(sheet: PowerSheet, number: int) -> Power:
    reach, ranges = reach_and_range(sheet.range)
    power = WrittenPower(
        name=sheet.name or stand_in_name(number),
        action=sheet.action or "action",
        weapon=sheet.kind == "weapon",
        attack=sheet.attack,
        heal=sheet.heal,
        temp_hp=sheet.temp_hp,
        self_only=sheet.targets == "self",
        targets=sheet.targets if isinstance(sheet.targets, int) else 1,
        resource=sheet.resource,
        reach=reach,
        range=ranges,
        condition=_condition(sheet.condition, sheet.save) if sheet.condition else None,
    )
    if sheet.damage and sheet.damage_type:
        power = replace(power, damage=sheet.damage.dice, damage_type=sheet.damage_type)
    if sheet.save:
        power = replace(power, save=sheet.save.ability, dc=sheet.save.dc, half_on_save=sheet.save.half)
    return power_of(power)


def _condition(timed: TimedCondition, save: RequiredSave | None) -> WrittenCondition:
    condition = WrittenCondition(name=timed.name)
    match timed.duration:
        case (rounds, "round"):
            condition = replace(condition, rounds=rounds)
        case (length, unit):
            condition = replace(condition, seconds=length * SECONDS[unit])
    return replace(condition, save=save.ability, dc=save.dc) if timed.save_ends and save else condition


def _timed(condition: WrittenCondition) -> TimedCondition:
    duration: tuple[int, TimeUnit] | None = None
    if condition.rounds:
        duration = condition.rounds, "round"
    elif seconds := condition.seconds:
        duration = next((seconds // size, unit) for unit, size in SECONDS.items() if seconds % size == 0)
    return TimedCondition(condition.name, duration, bool(condition.save))


def _distances(power: Power) -> Distances:
    """Return the reach and the ranges. One number is a reach, unless it is too long for that."""
    feet = tuple(power.range or ())
    if power.reach:
        feet = (power.reach, *feet)
    return Distances(feet[:1] if len(set(feet)) == 1 and feet[0] > LONGEST_REACH else feet)


def _uses(resource: Resource | None) -> Uses | None:
    return Uses(resource.most, "short" if resource.back_on == "short" else "long") if resource else None
