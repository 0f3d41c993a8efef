"""A creature's figures as they are now, and what its modifiers make of a d20 roll (R26)."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.modifiers import Subject
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.content.terms import Manoeuvre
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts
from tansaku._wording import Atom, phrase


def modified(facts: Facts, on: Subject, base: int) -> int:
    """Return a figure after its modifiers: the best base, sums, doubling and halving, then limits."""
    if not (found := facts.active(on)):
        return base

    def amounts(how: str) -> list[int]:
        return [facts.amount(one) for one in found if one.modifier.how == how]

    value = max([base, *amounts("base")]) + sum(amounts("add")) - sum(amounts("subtract"))
    value = value * (2 if amounts("double") else 1) // (2 if amounts("half") else 1)
    return max(min([max([value, *amounts("at_least")]), *amounts("at_most")]), 0)


def armour_class(creature: Creature) -> int:
    return modified(Facts(creature), "ac", creature.ac)


def pace(creature: Creature) -> int:
    """Return the speed that it has whenever it is free to move."""
    return modified(Facts(creature), "speed", creature.speed)


def speed(creature: Creature) -> int:
    return pace(creature) if can(creature, "move") else 0


def attacks(creature: Creature) -> int:
    """Return how many attacks its Attack action makes."""
    return modified(Facts(creature), "attacks", creature.attacks)


def quick_actions(creature: Creature) -> int:
    """Return how many actions of the limited kind it has in a turn, beside its own."""
    return modified(Facts(creature), "action", 0) if can(creature, "action") else 0


def can(creature: Creature, subject: Subject) -> bool:
    """Return whether nothing keeps it from moving, seeing, reacting or the like."""
    return creature.is_unmodified or not Facts(creature).forbid(subject)


def can_react(creature: Creature) -> bool:
    return creature.able and not creature.reacted and can(creature, "react")


def is_dodging(creature: Creature) -> bool:
    return creature.dodging and creature.able and can(creature, "move")


def is_quick_at(creature: Creature, manoeuvre: Manoeuvre) -> bool:
    """Return whether it can do that as a bonus action."""
    return manoeuvre in creature.quick or bool(Facts(creature).active(manoeuvre, "quick"))


def has_bonus_action(creature: Creature) -> bool:
    """Return whether it has a bonus action, which only an ability grants (R6)."""
    quick = any(is_quick_at(creature, manoeuvre) for manoeuvre in ("dash", "disengage", "sneak"))
    return quick or any(power.action == "bonus" for power in repertoire.powers(creature))


class BonusDice(NamedTuple):
    dice: Dice
    sign: int
    name: Atom


@dataclass
class Reckoning:
    """Gathers all that bears on one d20 roll, beside the roller's own bonus."""

    bonus: int = 0
    dice: list[BonusDice] = field(default_factory=list)
    advantages: list[Atom] = field(default_factory=list)  # the reasons; an empty one is the GM's word
    disadvantages: list[Atom] = field(default_factory=list)
    notes: list[Atom] = field(default_factory=list)  # on `bonus`
    fails: bool = False
    succeeds: bool = False
    reroll: int = 0  # a d20 that shows this or less
    critical_from: int = 20
    any_hit_critical: bool = False
    spent: list[tuple[Creature, Status]] = field(default_factory=list)

    @property
    def advantage(self) -> int:
        """Return 1, 0 or −1: any advantage and any disadvantage cancel (R20)."""
        return bool(self.advantages) - bool(self.disadvantages)

    def lean(self, advantage: int, why: Atom = "") -> None:
        if advantage:
            (self.advantages if advantage > 0 else self.disadvantages).append(why)

    def take(self, facts: Facts, on: Subject, title: Callable[[Atom], Atom] = lambda name: name) -> None:
        """Add a creature's modifiers of one subject. `title` words whose they are."""
        for one in facts.active(on):
            modifier, name = one.modifier, title(one.name)
            match modifier.how:
                case "add" | "subtract":
                    assert modifier.by
                    dice = modifier.by.dice(facts.lookup(one.values, one.status))
                    sign = 1 if modifier.how == "add" else -1
                    if dice.count:
                        self.dice.append(BonusDice(dice, sign, name))
                    elif dice.bonus:
                        self.bonus += sign * dice.bonus
                        self.notes.append(phrase("d20.bonus", why=name, bonus=sign * dice.bonus))
                case "advantage" | "disadvantage":
                    self.lean(1 if modifier.how == "advantage" else -1, name)
                case "fail":
                    self.fails = True
                case "succeed":
                    self.succeeds = True
                case "reroll":
                    self.reroll = max(self.reroll, facts.amount(one))
                case "critical" if modifier.by:
                    self.critical_from = min(self.critical_from, facts.amount(one))
                case "critical":
                    self.any_hit_critical = True
            if modifier.once and one.status:
                self.spent.append((facts.me, one.status))
