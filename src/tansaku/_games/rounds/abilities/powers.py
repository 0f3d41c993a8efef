"""Powers, their effects and the statuses that those leave. They share a module since each holds the others.

`rules/using` carries an effect out, `rules/describing.py` puts it in words and `policy` weighs it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from tansaku._games.rounds.abilities.aiming import Area, Trigger
from tansaku._games.rounds.abilities.clauses import When
from tansaku._games.rounds.abilities.formulas import Formula, Values
from tansaku._games.rounds.abilities.modifiers import Data, Modifier
from tansaku._games.rounds.content.terms import (
    ABILITIES,
    SKILLS,
    Ability,
    ConditionName,
    DamageType,
    Manoeuvre,
)
from tansaku._wording import Name, spellings

Action = Literal["action", "bonus", "reaction", "free", "legendary"]
# The start or the end of the next turn of whoever put a status on or of its owner, or the end of this turn.
Until = Literal["source_start", "source_end", "target_start", "target_end", "turn_end"]


class Effect(Data, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    """Describes one thing that a power does. In its `when`, `self` is the user, and `other` the target."""

    when: When = ()
    whom: Literal["target", "user"] = "target"


class Damage(Effect, frozen=True, kw_only=True):
    """Deals damage. With no attack roll, one roll serves every target (R29)."""

    amount: Formula
    type: DamageType | None = None  # None for that of the blow that it adds to, or for none
    half: bool = False  # a made save, or a miss, halves it
    roll: Literal["damage", "poison", "extra", "sneak_attack"] = "damage"  # poison is rolled for each target
    drains: bool = False  # the target's maximum HP falls by as much, until a long rest
    least: int = 0  # the least that a die counts for
    reroll: int = 0  # a die that shows this or less is rolled again, once
    explodes: bool = False
    spares: bool = False  # it leaves the target at least 1 HP


class Heal(Effect, frozen=True, kw_only=True):
    amount: Formula
    temporary: bool = False
    upto: Formula | None = None  # the amount is shared out in the targets' order, at most this to each


class Save(Effect, frozen=True, kw_only=True):
    """Calls for a save, or with `skills` for a check with the best of them."""

    ability: Ability
    skills: tuple[str, ...] = ()  # skills or abilities
    dc: Formula | None = None  # if not the power's. With dice, the user rolls it, as in a contest
    advantage: When | None = None  # when the target has it
    disadvantage: When | None = None
    fail: Effects = ()
    success: Effects = ()

    def __post_init__(self) -> None:
        if unknown := set(self.skills) - {*SKILLS, *ABILITIES}:
            raise ValueError(f"{min(unknown)} is no skill or ability")


class Apply(Effect, frozen=True, kw_only=True):
    status: Status
    amount: Formula | None = None  # rolled now: the `amount` of the status, and of the effects after it


class End(Effect, frozen=True, kw_only=True):
    """Ends statuses by id, condition or tag, or `concentration`. With none named, the one that gave this."""

    what: tuple[str, ...] = ()
    one: bool = False  # only the first that is found, or one level of it


class Dispel(Effect, frozen=True, kw_only=True):
    """Ends spells of the slot's level or less, and each higher one on a check against 10 + its level."""


class Push(Effect, frozen=True, kw_only=True):
    feet: int  # away from the user; toward it if negative


class Teleport(Effect, frozen=True, kw_only=True):
    """Takes the user to the square aimed at."""

    feet: int
    unseen: bool = False  # it need not see the square


class Pool(Effect, frozen=True, kw_only=True):
    """Spends a roll on the targets' HP, from the weakest up. `when` says whom it can touch."""

    amount: Formula
    effects: Effects


class Grapple(Effect, frozen=True, kw_only=True):
    """Seizes the target. Its `effects` follow, and the statuses that they leave end with the hold."""

    dc: int | None = None  # to escape; with none, a contest
    effects: Effects = ()


class Grant(Effect, frozen=True, kw_only=True):
    """Gives the user's turn another action, or takes these actions for it at no further cost."""

    action: bool = False
    takes: tuple[Manoeuvre | Literal["dodge", "search"], ...] = ()
    feet: Formula | None = None  # more movement


class Strike(Effect, frozen=True, kw_only=True):
    """Uses the first of the user's powers whose tags fit, at no further cost."""

    using: When
    plain: bool = False  # with no ability modifier on its damage, as for the off hand


class Restore(Effect, frozen=True, kw_only=True):
    """Gives back uses of a resource, or else slots whose levels add up to `amount`, the highest first."""

    amount: Formula
    resource: str | None = None
    highest: int = 5
    creates: bool = False  # it makes one slot of that level, even beyond the user's own


class Life(Effect, frozen=True, kw_only=True):
    """Makes the dying stable, kills, or brings the dead back with 1 HP."""

    to: Literal["stable", "dead", "alive"]


class Transform(Effect, frozen=True, kw_only=True):
    """Gives the target the body of a beast that the user picks, for as long as `status` lasts."""

    highest_cr: Formula
    swims: When = ()  # when a beast that swims may be picked
    flies: When = ()
    mind: bool = False  # the beast's mental scores come too, and the target's features go
    status: Status


class Branch(Data, frozen=True, kw_only=True):
    upto: int
    again: int = 0  # how many more rolls it calls for, among the other branches
    name: Name | None = None
    effects: Effects = ()


class Chance(Effect, frozen=True, kw_only=True):
    """Rolls, and follows the first branch whose `upto` is not exceeded."""

    dice: Formula
    branches: tuple[Branch, ...]


class Adjust(Effect, frozen=True, kw_only=True):
    """Changes the d20 roll of the moment that is being answered. `ac` raises what an attack must reach."""

    how: Literal["add", "subtract", "ac", "succeed", "reroll", "advantage", "disadvantage"]
    by: Formula | None = None


class Lessen(Effect, frozen=True, kw_only=True):
    """Lessens the damage that is about to be taken, by an amount or else by half."""

    amount: Formula | None = None


class Cancel(Effect, frozen=True, kw_only=True):
    """Stops the attack or the spell that is being answered. At `falls`, it leaves the creature 1 HP."""

    decoy: Formula | None = None  # the AC of a double that is attacked instead. A hit takes one stack
    by_level: bool = False  # a spell above the slot's level needs a check against 10 + its level


AnyEffect = (
    Damage
    | Heal
    | Save
    | Apply
    | End
    | Dispel
    | Push
    | Teleport
    | Pool
    | Grapple
    | Grant
    | Strike
    | Restore
    | Life
    | Transform
    | Chance
    | Adjust
    | Lessen
    | Cancel
)
Effects = tuple[AnyEffect, ...]


class Status(Data, frozen=True, kw_only=True):
    """Describes what lasts on a creature, with its source, its modifiers and its end (R26).

    One whose id is a condition's is simply that condition. Any other that a power leaves takes the power's
    name if it has none, the power's duration if it has no end, and is tied to the power's concentration.
    """

    id: str = ""
    name: Name | None = None
    conditions: tuple[ConditionName, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    powers: tuple[Power, ...] = ()  # that its owner has meanwhile, triggered ones too
    tags: tuple[str, ...] = ()
    stacks: int = 1
    quiet: bool = False  # it is bookkeeping, which no log or sheet shows
    loose: bool = False  # it takes neither the duration nor the concentration

    seconds: int | None = None  # R3
    rounds: int | None = None  # with `until`, how many such turns
    until: Until | None = None
    rest: Literal["short", "long"] | None = None  # that ends it
    wanes: bool = False  # that rest takes off only one of its stacks
    borrows_tie: bool = False  # it ends with the concentration that holds the status whose power left it
    save: Ability | None = None  # a new save at the end of each of its owner's turns
    dc: int | None = None  # if not the power's
    saves: int = 1  # made, that end it. If more than one, as many failed stop the saves and bring `worsens`
    worsens: tuple[ConditionName, ...] = ()
    ends_on: tuple[Trigger, ...] = ()

    # Play sets the rest, but one that a zone leaves may say `tie = "zone"`, to end when its owner is out.
    source: str | None = None
    cause: str | None = None  # the key of the source's power
    tie: Literal["concentration", "zone", "hold"] | None = None
    values: Values = Values()
    tally: tuple[int, int] = (0, 0)  # of its saves, the made and the failed
    begun: bool = False  # the turn at whose end it stops is under way
    shaping: bool = False  # its owner goes back to its own body when it ends


class Zone(Data, frozen=True, kw_only=True):
    """Describes what an area does while it lasts (R29). On the user's own square, it moves with the user."""

    difficult: bool = False
    thick: bool = False  # where it is difficult, each foot costs four
    headwind: bool = False  # on a map, it is difficult for one who goes toward its user
    bars: When | None = None  # on a map, those who cannot walk into it
    murky: bool = False  # on a map, nobody sees across it
    dark: bool = False  # it is magical darkness (R22)
    light: int = 0  # the feet of bright light round its middle, with dim light as far again
    glow: int = 0  # the feet of dim light
    stops: When | None = None  # the powers that cannot be aimed across it
    inside: Status | None = None  # that those in it have
    on: tuple[Literal["enter", "turn_start", "turn_end", "step"], ...] = ()  # `enter` is once a turn
    effects: Effects = ()


class Option(Data, frozen=True, kw_only=True):
    """Describes one of the ways in which a power can be used. Its effects follow the power's own."""

    id: str
    name: Name
    effects: Effects = ()
    zone: Zone | None = None  # in place of the power's


class Higher(Data, frozen=True, kw_only=True):
    """Describes how a spell lasts or spreads, from a level of slot up."""

    slot: int
    seconds: int | None = None  # 0: until it is ended
    concentration: bool | None = None
    size: int | None = None  # of its area


class Power(Data, frozen=True, kw_only=True, cache_hash=True):
    """Describes a weapon, a spell or a feature: a timing, a cost, a way of aiming and its effects."""

    name: Name = ""  # one that a status gives may leave it to that
    id: str | None = None
    tags: tuple[str, ...] = ()
    text: Name | None = None  # what it does, in a line
    by_hand: Name | None = None  # the part of that which is the GM's to rule
    narrated: bool = False  # its effects only keep track of it

    action: Action = "action"
    minutes: int = 0  # that it takes, if more than a turn's action
    ritual: bool = False
    when: When = ()  # it can be used
    triggers: tuple[Trigger, ...] = ()  # with any, it is offered at those moments and not listed
    automatic: bool = False  # its trigger asks nobody
    once_a_turn: bool = False

    level: int | None = None  # of the least slot that pays for it; 0 for a cantrip
    slotless: bool = False  # it is cast at `values.slot` with no slot
    resource: str | None = None  # the key of what each use spends; several powers may share one
    cost: Formula | None = None  # if not 1. With `amount` in it, the user picks that

    weapon: bool = False  # it can capture and knock out, and is one of the Attack action's attacks
    attack: int | None = None
    dc: int = 10
    reach: int = 5  # 0: it cannot be used in melee
    range: tuple[int, int] | None = None  # normal and long; a thrown weapon has a reach too
    self_only: bool = False
    aims_at: Literal["foe", "friend", "anyone", "dead"] | None = None  # if not as its effects suggest
    targets: int = 1
    more_targets: Formula | None = None
    darts: bool = False  # all of its targets are used, and one creature may be several of them
    area: Area | None = None

    seconds: int | None = None  # that it lasts
    more_seconds: Formula | None = None
    concentration: bool = False
    zone: Zone | None = None
    again: Action | None = None  # what it takes to use it again while it lasts
    spreads: bool = False  # used again, it keeps its earlier targets too
    higher: tuple[Higher, ...] = ()  # the lowest first

    own: Effects = ()  # on the user, once, before the rest
    effects: Effects = ()  # on each target; with an attack roll, on each that is hit
    options: tuple[Option, ...] = ()  # the first is the default

    values: Values = Values()
    repeat: bool = False  # it is a spell that lasts, being used again

    @property
    def key(self) -> str:
        return self.id or spellings(self.name)[0]

    @property
    def is_spell(self) -> bool:
        """Return whether using it is casting a spell."""
        return "spell" in self.tags and not self.repeat

    @property
    def hostile(self) -> bool:
        if self.aims_at:
            return self.aims_at == "foe"
        return self.attack is not None or any(map(_harms, self.all_effects))

    @property
    def farthest(self) -> int:
        return max(self.reach, self.range[1] if self.range else 0)

    @property
    def all_effects(self) -> Iterator[AnyEffect]:
        """Yield what it may do to a target, in any option or zone, with what is nested in that."""
        yield from walk(self.effects)
        for part in (*self.options, *([self.zone] if self.zone else ())):
            yield from walk(part.effects)


def walk(effects: Iterable[AnyEffect]) -> Iterator[AnyEffect]:
    """Yield each effect, and after it those nested in it. The powers of a status are not its effects."""
    for effect in effects:
        yield effect
        if isinstance(effect, Save):
            yield from walk((*effect.fail, *effect.success))
        elif isinstance(effect, Pool | Grapple):
            yield from walk(effect.effects)
        elif isinstance(effect, Chance):
            yield from walk(inner for branch in effect.branches for inner in branch.effects)


def _harms(effect: AnyEffect) -> bool:
    if isinstance(effect, Damage):
        return effect.whom == "target" and effect.roll != "poison"
    return isinstance(effect, Save | Pool | Grapple | Strike | Push)
