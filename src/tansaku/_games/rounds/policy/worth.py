"""What a power is worth on one creature, in HP lost or saved. The figures are rules of thumb, not odds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import assert_never

from tansaku._games.rounds.abilities.formulas import Lookup
from tansaku._games.rounds.abilities.modifiers import How, Modifier, Subject
from tansaku._games.rounds.abilities.powers import (
    Adjust,
    AnyEffect,
    Apply,
    Cancel,
    Chance,
    Damage,
    Dispel,
    End,
    Grant,
    Grapple,
    Heal,
    Lessen,
    Life,
    Pool,
    Power,
    Push,
    Restore,
    Save,
    Status,
    Strike,
    Teleport,
    Transform,
    walk,
)
from tansaku._games.rounds.content.terms import CONDITIONS
from tansaku._games.rounds.rules import chances, costs, figures
from tansaku._games.rounds.rules.combat import attacks, defences, health
from tansaku._games.rounds.rules.creatures import Creature, conditions_of, modifiers_of
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.state import Scene

_HITS = 0.65  # of attacks, and so too of saves that fail
_LONGEST_FIGHT = 3  # rounds that are counted on
_A_CONDITION = 10  # on a foe with more HP than that

# The share of its own blows that a modifier gains its owner in a round, and of those that fall on it that it
# spares. One that has an amount counts so much for each point.
_OF_ITS_BLOWS: dict[tuple[Subject, How], float] = {
    ("act", "never"): -1,
    ("attack", "never"): -0.8,
    ("flee", "always"): -0.6,
    ("move", "never"): -0.2,
    ("harm", "never"): -0.15,
    ("attack", "advantage"): 0.35,
    ("attack", "disadvantage"): -0.35,
    ("attack", "add"): 0.08,
    ("attack", "subtract"): -0.08,
    ("damage", "half"): -0.5,
    ("action", "add"): 0.5,
    ("attacks", "at_most"): -0.3,
    ("speed", "half"): -0.1,
}
_OF_BLOWS_ON_IT: dict[tuple[Subject, How], float] = {
    ("attacked", "advantage"): -0.35,
    ("attacked", "disadvantage"): 0.35,
    ("attacked", "critical"): -0.4,
    ("ac", "add"): 0.08,
    ("ac", "subtract"): -0.08,
    ("save", "add"): 0.02,
    ("save", "subtract"): -0.02,
    ("taken", "half"): 0.5,
}
_SOMETIMES = 0.6  # how often a modifier with a `when` is taken to hold


def weapon_offence(creature: Creature) -> float:
    """Return the damage that a creature's first weapon deals in a round, roughly."""
    weapon = attacks.plain_attacks(creature)[0]
    lookup = Facts(creature).lookup(weapon.values)
    blow = sum(one.amount.dice(lookup).mean for one in weapon.effects if isinstance(one, Damage))
    return _HITS * blow * max([figures.attacks(creature), *map(len, creature.multiattack)])


def offence(creature: Creature) -> float:
    """Return the damage that a creature deals in a round. A caster is taken to match its slots."""
    return max(weapon_offence(creature), 4 * max(costs.slots_left(creature), default=0), 2)


@dataclass
class Appraisal:
    """Weighs powers for one creature, by the foes that it knows of."""

    scene: Scene
    me: Creature
    foes: list[Creature]
    _worths: dict[tuple[Power, str], float] = field(default_factory=dict, init=False)

    @cached_property
    def _friends(self) -> list[Creature]:
        return [one for one in (self.me, *self.scene.allies(self.me)) if one.able]

    @cached_property
    def _blows_on_a_friend(self) -> float:
        return sum(map(offence, self.foes)) / max(len(self._friends), 2)

    @cached_property
    def _blows_on_a_foe(self) -> float:
        return sum(map(offence, self._friends)) / max(len(self.foes), 1)

    @cached_property
    def rounds_left(self) -> float:
        """Return how many more rounds the fight is counted on to last."""
        if not self.foes:
            return 0
        return min(
            sum(foe.hp for foe in self.foes) / (self._blows_on_a_foe * len(self.foes) or 1), _LONGEST_FIGHT
        )

    def cost(self, power: Power) -> float:
        """Return what it is worth to keep a power's slot or use. A monster has no later fight to think of."""
        slot = power.values.slot if costs.takes_slot(power) else 0
        return 3 * bool(power.resource) + slot * (3 if self.me.is_player else 1)

    def on(self, power: Power, target: Creature, effects: Iterable[AnyEffect] | None = None) -> float:
        """Return what a power, or some of its effects, does for this creature's side by way of one target."""
        if effects is None:  # which is asked again for each place where an area could be laid
            if (power, target.id) not in self._worths:
                listed = [*power.effects, *(power.options[0].effects if power.options else ())]
                self._worths[power, target.id] = self.on(power, target, listed)
            return self._worths[power, target.id]
        facts = Facts(self.me, target, tags_of(self.me, power), self.scene)
        chance = 1.0 if power.attack is None else chances.of_hitting(self.scene, self.me, target, power)
        return chance * self._of(power, effects, facts, rolled=power.attack is not None)

    def _of(self, power: Power, effects: Iterable[AnyEffect], facts: Facts, *, rolled: bool) -> float:
        """Weigh effects that all fall on one target. `rolled`: an attack or a save has been counted."""
        target, lookup = facts.other, facts.lookup(power.values)
        assert target
        damage, rest = 0.0, 0.0
        for effect in effects:
            if not facts.meet(effect.when, power.values):
                continue
            if isinstance(effect, Damage) and effect.whom == "target":
                mean = 0 if effect.roll == "poison" else round(effect.amount.dice(lookup).mean)
                damage += defences.after_resistance(target, mean, effect.type, facts.tags)
            elif isinstance(effect, Save):
                rest += self._of_a_save(power, effect, facts, rolled=rolled)
            else:
                rest += self._of_another(power, effect, facts)
        return self._against(target) * min(damage, target.hp) + rest

    def _against(self, target: Creature) -> float:
        """Return what a creature's loss is worth. A friend's counts for more than a foe's."""
        return -1.5 if target.is_player == self.me.is_player else 1

    def _of_a_save(self, power: Power, save: Save, facts: Facts, *, rolled: bool) -> float:
        assert facts.other
        if rolled:  # what rides on a hit is counted with it
            return self._of(power, save.fail, facts, rolled=True) * (_HITS if power.id else 1)
        chance = chances.of_failing(self.scene, self.me, facts.other, power, save)
        if any(isinstance(effect, Damage) and effect.half for effect in save.fail):
            chance += (1 - chance) / 2
        return chance * self._of(power, save.fail, facts, rolled=True)

    def _of_another(self, power: Power, effect: AnyEffect, facts: Facts) -> float:
        me, lookup = self.me, facts.lookup(power.values)
        target = me if effect.whom == "user" else facts.other
        assert target
        match effect:
            case Apply(status=status):
                return self.of_status(power, status, target)
            case Heal():
                room = target.max_hp - target.hp if not effect.temporary else 0 if target.temp_hp else 99
                room = min(room, max(effect.upto.number(lookup), 0)) if effect.upto else room
                return min(effect.amount.dice(lookup).mean, room) * 0.3 * (self._against(target) < 0)
            case Grapple():
                return 0 if target.held_by else 2 + self._of(power, effect.effects, facts, rolled=True)
            case Strike():
                used = attacks.striking_with(self.scene, me, effect, target)
                return self.on(costs.prepared(me, used), target) if used else 0
            case Life():
                return self._against(target) * target.hp * (effect.to == "dead")
            case Chance():
                each = [self._of(power, branch.effects, facts, rolled=False) for branch in effect.branches]
                return sum(each) / len(each)
            case Transform():
                spent = not any(costs.slots_left(me).values()) and not me.own_body
                return 5 * self.rounds_left if target is me and spent else 0
            case Damage() | Save() | Pool() | Push() | End() | Dispel() | Teleport() | Grant() | Restore():
                return 0  # `tactics` knows when those that it uses are wanted
            case Adjust() | Lessen() | Cancel():
                return 0  # and `answers` these
            case _:
                assert_never(effect)

    def of_status(self, power: Power, status: Status, target: Creature) -> float:
        """Return what it does for this creature's side that a target should have a status."""
        key, is_foe = status.id or power.key, target.is_player != self.me.is_player
        had = set(target.condition_names)
        if any(own.id == key for own in target.statuses) or (key in had) or status.quiet:
            return 0
        if status.id in CONDITIONS and not power.id:
            return _A_CONDITION * (target.hp > _A_CONDITION) * (1 if is_foe else -1)
        if not health.can_suffer(self.scene, target, status) or (
            status.conditions and had >= {*conditions_of(status)}
        ):
            return 0
        lookup = Facts(target).lookup(power.values, status)
        blows = offence(target), self._blows_on_a_foe if is_foe else self._blows_on_a_friend
        a_round = sum(
            _of_a_modifier(modifier, lookup, target, *blows) for modifier, _ in modifiers_of(status)
        )
        for granted in (one for one in status.powers if one.triggers):
            mean = sum(
                one.amount.dice(lookup).mean for one in walk(granted.effects) if isinstance(one, Damage)
            )
            a_round += _HITS * mean * (-1 if granted.triggers[0].at == "self" else 1)
        gain = a_round * self._rounds_of(status)
        return min(-gain, 1.5 * target.hp) if is_foe else gain * (1 if gain > 0 else 1.5)

    def _rounds_of(self, status: Status) -> float:
        if status.until or any(modifier.once for modifier in status.modifiers):
            return 0.3 if status.modifiers and all(one.once for one in status.modifiers) else 1
        short = status.save or any(trigger.on != "turn_end" for trigger in status.ends_on)
        return min(
            max(self.rounds_left, 0.5), status.rounds or _LONGEST_FIGHT, 1.8 if short else _LONGEST_FIGHT
        )

    def of_area(self, power: Power, caught: list[Creature]) -> float:
        """Return what an area is worth with those creatures in it."""
        total = 0.0
        for pool in (effect for effect in power.effects if isinstance(effect, Pool)):
            left = pool.amount.dice(Facts(self.me).lookup(power.values)).mean
            for one in sorted(caught, key=lambda one: one.hp):
                if one.conscious and one.hp <= left and Facts(self.me, one, (), self.scene).meet(pool.when):
                    left, total = left - one.hp, total + self.on(power, one, pool.effects)
        for one in caught:
            total += self.on(power, one)
            if zone := power.zone:
                total += self.on(power, one, zone.effects) * min(max(self.rounds_left, 1), 1.5)
                total += self.of_status(power, zone.inside, one) / 2 if zone.inside else 0
        return total


def _of_a_modifier(modifier: Modifier, lookup: Lookup, owner: Creature, dealt: float, taken: float) -> float:
    """Return what a modifier gains its owner in a round."""
    key = modifier.on, modifier.how
    points = modifier.by.dice(lookup).mean if modifier.by and modifier.how in ("add", "subtract") else 1
    if key in (("damage", "add"), ("damage", "subtract")):
        return _HITS * points * figures.attacks(owner) * (1 if modifier.how == "add" else -1)
    if key in (("ac", "base"), ("ac", "at_least")) and modifier.by:
        key, points = ("ac", "add"), max(modifier.by.number(lookup) - figures.armour_class(owner), 0)
    gain = points * (_OF_ITS_BLOWS.get(key, 0) * dealt + _OF_BLOWS_ON_IT.get(key, 0) * taken)
    return gain * (_SOMETIMES if modifier.when else 1)
