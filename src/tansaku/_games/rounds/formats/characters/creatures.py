"""Builds a creature from its sheet."""

from typing import cast

from msgspec.structs import replace

from tansaku._games.rounds.characters.experience import xp_for
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet
from tansaku._games.rounds.formats.characters.flat_powers import power_of_row
from tansaku._games.rounds.formats.characters.standing_orders import read_orders
from tansaku._games.rounds.rules.creatures import ArmourKind, Creature
from tansaku._games.rounds.rules.possessions import ClassLevel, HitDice

# The fields that a validated sheet and a creature have alike
SAME = (
    *("level", "ac", "temp_hp", "speed", "initiative", "abilities", "skills", "saves", "senses", "race"),
    *("condition_immunities", "type"),
)


def build_creature(sheet: CreatureSheet) -> Creature:
    """Return the player character of a validated sheet."""
    assert sheet.name and sheet.hp and sheet.hit_dice and sheet.attacks
    creature = Creature(
        id=sheet.name,
        is_player=True,
        hp=sheet.hp.now,
        max_hp=sheet.hp.most,
        hit_dice=[
            HitDice(sides=sides, left=(number or 0) - spent, most=number or 0)
            for sides, number, spent in sheet.hit_dice
        ],
        noisy_armour=bool(sheet.noisy_armour),
        armour=cast(ArmourKind, sheet.armour),
        shield=bool(sheet.shield),
        attacks=sheet.attacks,
        quick=list(sheet.manoeuvres.known),
        resistances=list(sheet.resistances.known),
        vulnerabilities=list(sheet.vulnerabilities.known),
        immunities=list(sheet.immunities.known),
        stance=sheet.stance,
        powers=[power_of_row(power, number) for number, power in enumerate(sheet.powers, 1)],
        traits=tuple(sheet.traits),
        spells=tuple(sheet.spells),
        slots=[replace(slots) for slots in sheet.slots or ()],
        resources={key: replace(resource) for key, resource in sheet.resources.items()},
        classes=tuple(
            ClassLevel(id=key, level=level or 1, subclass=sub) for key, level, sub in sheet.classes
        ),
        xp=xp_for(sheet.level or 1) if sheet.xp is None else sheet.xp,
        gold=sheet.gold or 0,
        items=[replace(item) for item in sheet.items],
        **{name: getattr(sheet, name) for name in SAME},
    )
    for skill, passive in sheet.passives.items():
        if passive != 10 + creature.modifier(skill):
            creature.passives[skill] = passive
    if sheet.orders:
        creature.orders, _ = read_orders(sheet.orders, creature)
    return creature
