"""A creature's figures and powers, in words."""

from tansaku._dice import Dice
from tansaku._games.rounds.content.terms import FEET_A_SQUARE
from tansaku._games.rounds.rules.creatures import Creature, Power
from tansaku._games.rounds.rules.d20 import name_of
from tansaku._wording import Atom, Phrase, phrase


def dice_text(dice: Dice) -> str:
    """Write dice as 5e writes it: 2d6+3."""
    return str(dice).lower()


def rider_text(power: Power) -> str | None:
    """Return what a failed save brings (R18)."""
    if power.poison:
        return dice_text(power.poison)
    return "paralysis" if power.condition and power.condition.name == "paralysed" else None


def figures(creature: Creature) -> list[Atom]:
    """Return a creature's figures as one line, in the order of the wandering tables."""
    parts: list[Atom] = [f"CR{creature.cr}"] if creature.cr else []
    parts += [f"AC{creature.ac}", f"HP{creature.hp}"]
    parts += effects(creature.powers[0]) if creature.powers else []
    if creature.swarm:
        parts.append(phrase("describe.swarm", side=creature.size * FEET_A_SQUARE))
    if creature.at:
        parts.append(phrase("describe.at", x=creature.at[0], y=creature.at[1]))
    return parts


def effects(power: Power) -> list[Atom]:
    parts: list[Atom] = []
    if power.attack is not None:
        parts.append(phrase("describe.attack", bonus=power.attack))
    for dice, kind in power.damages:
        parts.append(phrase("describe.damage", dice=dice_text(dice), type=Phrase(f"damage_type.{kind}")))
    if power.save:
        parts.append(phrase("describe.save", ability=name_of(power.save), dc=power.dc))
        if power.half_on_save:
            parts.append(phrase("describe.half"))
    if power.poison:
        parts.append(phrase("describe.poison", dice=dice_text(power.poison)))
    if power.condition:
        parts.append(Phrase(f"condition.{power.condition.name}"))
    if power.heal:
        parts.append(phrase("describe.heal", dice=dice_text(power.heal)))
    if power.temp_hp:
        parts.append(phrase("describe.temp_hp", dice=dice_text(power.temp_hp)))
    if power.targets > 1:
        parts.append(phrase("describe.targets", count=power.targets))
    return parts


def reach(power: Power) -> Atom:
    if power.self_only:
        return phrase("describe.self")
    distances = [feet for feet in (power.reach, *dict.fromkeys(power.range or ())) if feet]
    return f"{'/'.join(map(str, distances))}ft"
