"""Turns the cells of a power's row into the power, and back."""

from dataclasses import fields
from dataclasses import replace as with_cells

from msgspec.structs import replace

from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.abilities.written import WrittenCondition, WrittenPower, power_of, written_of
from tansaku._games.rounds.characters.arms import with_weapon_tags
from tansaku._games.rounds.content.terms import FEET_A_SQUARE
from tansaku._games.rounds.formats.characters.character_sheet import (
    SECONDS,
    DamageRoll,
    Distances,
    PowerSheet,
    RequiredSave,
    TimedCondition,
    TimeUnit,
)
from tansaku._games.rounds.formats.characters.power_notations import LONGEST_REACH
from tansaku._wording import Name, Text, Voice, spellings

MAGIC = "magic"  # the tag of a row that is a spell by its own figures: no slot, but no mundane blow either

_FIGURES = [
    field.name
    for field in fields(PowerSheet)
    if field.name not in ("origin", "name", "listed_as", "kind", "uses", "resource", "exact", "level")
]


def stand_in_name(number: int) -> Text:
    """Return the name of a character's nth power, for one that its sheet does not name."""
    return Text(f"武器{number}", f"weapon{number}")


def reach_and_range(distances: Distances | None) -> tuple[int, tuple[int, int] | None]:
    """Return the reach, which is 0 if there is none, and the normal and long ranges."""
    feet = distances.feet if distances else (FEET_A_SQUARE,)
    if len(feet) == 3:
        return feet[0], (feet[1], feet[2])
    return (feet[0], None) if len(feet) == 1 and feet[0] <= LONGEST_REACH else (0, (feet[0], feet[-1]))


def distances_of(reach: int, ranges: tuple[int, int] | None) -> Distances | None:
    """Return a reach and ranges as a cell. One number is a reach, unless it is too long for that."""
    feet = (*([reach] if reach else ()), *(ranges or ()))
    if not feet:
        return None
    return Distances(feet[:1] if len(set(feet)) == 1 and feet[0] > LONGEST_REACH else feet)


def power_of_row(row: PowerSheet, number: int) -> Power:
    """Return the power of a validated row. Cells that differ from its exact power take their place in it."""
    name: Name = row.name or stand_in_name(number)
    if not (exact := row.exact):
        tags = (MAGIC,) if row.kind == "spell" else ()
        blank = WrittenPower(name=name, weapon=row.kind == "weapon", tags=tags)
        return replace(with_weapon_tags(_with_figures(blank, row)), resource=row.resource, level=row.level)
    shown = row_of(exact)
    if row.damage:
        row = with_cells(
            row, damage=DamageRoll(row.damage.dice), damage_type=row.damage_type or row.damage.type
        )
    changed = {
        field: value
        for field in _FIGURES
        if (value := getattr(row, field)) not in (None, getattr(shown, field))
    }
    power = _with_figures(written_of(exact), with_cells(shown, **changed), set(changed)) if changed else exact
    if row.name and row.name not in spellings(exact.name):
        power = replace(power, name=name)
    return replace(power, resource=row.resource or exact.resource, level=row.level or exact.level)


def _with_figures(power: WrittenPower, row: PowerSheet, only: set[str] | None = None) -> Power:
    def given(field: str) -> bool:
        return getattr(row, field) is not None and (only is None or field in only)

    for field in filter(given, ("action", "attack", "heal", "temp_hp")):
        power = replace(power, **{field: getattr(row, field)})
    if given("range"):
        reach, ranges = reach_and_range(row.range)
        power = replace(power, reach=reach, range=ranges)
    if given("targets"):
        targets = row.targets if isinstance(row.targets, int) else 1
        power = replace(power, self_only=row.targets == "self", targets=targets)
    if row.damage:
        power = replace(power, damage=row.damage.dice, damage_type=row.damage_type or power.damage_type)
    if row.save and given("save"):
        power = replace(power, save=row.save.ability, dc=row.save.dc, half_on_save=row.save.half)
    if row.condition and given("condition"):
        power = replace(power, condition=_condition(row.condition, row.save))
    return power_of(power)


def row_of(power: Power) -> PowerSheet:
    """Return as much of a power as cells can say, but for its name and its uses."""
    flat = written_of(power)
    is_spell = MAGIC in power.tags or power.is_spell
    return PowerSheet(
        kind="weapon" if flat.weapon else "spell" if is_spell else "feature",
        action="bonus" if flat.action == "bonus" else "reaction" if flat.action == "reaction" else None,
        attack=flat.attack,
        damage=DamageRoll(flat.damage) if flat.damage else None,
        damage_type=flat.damage_type if flat.damage else None,
        range=None if flat.self_only else distances_of(flat.reach, flat.range),
        heal=flat.heal,
        temp_hp=flat.temp_hp,
        save=RequiredSave(flat.save, flat.dc, flat.half_on_save) if flat.save else None,
        condition=_timed(flat.condition, flat) if flat.condition else None,
        targets="self" if flat.self_only else flat.targets if flat.targets > 1 else None,
    )


def with_cells_shown(row: PowerSheet, voice: Voice) -> PowerSheet:
    """Return a row with the name and figures of its exact power in the cells that are blank, to be edited."""
    if not row.exact:
        return row
    shown = row_of(row.exact)
    blank = {field: getattr(shown, field) for field in ("kind", *_FIGURES) if getattr(row, field) is None}
    return with_cells(row, name=row.name or voice(row.exact.name), **blank)


def _condition(timed: TimedCondition, save: RequiredSave | None) -> WrittenCondition:
    condition = WrittenCondition(name=timed.name)
    match timed.duration:
        case (rounds, "round"):
            condition = replace(condition, rounds=rounds)
        case (length, unit):
            condition = replace(condition, seconds=length * SECONDS[unit])
    return replace(condition, save=save.ability, dc=save.dc) if timed.save_ends and save else condition


def _timed(condition: WrittenCondition, power: WrittenPower) -> TimedCondition:
    duration: tuple[int, TimeUnit] | None = None
    if condition.rounds:
        duration = condition.rounds, "round"
    elif seconds := condition.seconds:
        duration = next((seconds // size, unit) for unit, size in SECONDS.items() if seconds % size == 0)
    return TimedCondition(condition.name, duration, bool(condition.save and power.save))
