"""What a creature's modifiers add to a power's rolls, for rolling them and for showing them (R26)."""

from typing import Literal, NamedTuple

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.powers import Damage, Heal, Power
from tansaku._games.rounds.content.terms import DamageType
from tansaku._games.rounds.rules.facts import Facts
from tansaku._wording import Atom

Bonus = tuple[Atom, int]  # what gives it, and how much


class Addition(NamedTuple):
    dice: Dice
    sign: int
    type: DamageType | None
    name: Atom


def added(facts: Facts, on: Literal["attack", "damage"]) -> list[Addition]:
    return [
        Addition(by.dice(facts.lookup(one.values, one.status)), 1 if how == "add" else -1, kind, one.name)
        for one in facts.active(on)
        for how, by, kind in [(one.modifier.how, one.modifier.by, one.modifier.type)]
        if by and how in ("add", "subtract")
    ]


def to_attack(facts: Facts) -> list[Bonus]:
    return [(one.name, one.sign * one.dice.bonus) for one in added(facts, "attack") if not one.dice.count]


def to_damage(effect: Damage, facts: Facts) -> list[Bonus]:
    flat = [one for one in added(facts, "damage") if not one.dice.count and one.type in (None, effect.type)]
    return [(one.name, one.sign * one.dice.bonus) for one in flat]


def to_healing(power: Power, effect: Heal, facts: Facts) -> list[Bonus]:
    facts.numbers = {**facts.numbers, "slot": power.values.slot}
    return [] if effect.temporary else [(one.name, facts.amount(one)) for one in facts.active("healing")]


def total(bonuses: list[Bonus]) -> int:
    return sum(bonus for _, bonus in bonuses)
