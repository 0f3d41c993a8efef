"""Testing a `when`, and working out a formula, against the scene as it stands."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from tansaku._games.rounds.abilities.clauses import SCENE_TAGS, WEAPON_TAGS, Term, When
from tansaku._games.rounds.abilities.formulas import FIXED_NAMES, Lookup, Values
from tansaku._games.rounds.abilities.modifiers import How, Subject
from tansaku._games.rounds.abilities.powers import Apply, Damage, Power, Status
from tansaku._games.rounds.content.srd.equipment import weapon_named
from tansaku._games.rounds.content.terms import ABILITIES, CREATURE_TYPES, FEET_A_SQUARE
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.creatures import Creature, conditions_of
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.light import vision
from tansaku._games.rounds.rules.repertoire import Active
from tansaku._games.rounds.rules.secrets import knows
from tansaku._games.rounds.rules.state import Scene

_NO_VALUES = Values()


@dataclass(slots=True)
class Facts:
    """Holds an occasion as one creature has it. With no scene, only its own state can be tested."""

    me: Creature
    other: Creature | None = None
    tags: Collection[str] = ()
    scene: Scene | None = None
    numbers: Mapping[str, int] = field(default_factory=dict)  # of the moment

    def active(self, on: Subject, how: How | None = None) -> list[Active]:
        """Return the creature's modifiers of a subject that hold now."""
        if self.me.is_unmodified or not (modifiers := repertoire.modifiers(self.me, on)):
            return []
        return [
            one
            for one in modifiers
            if how in (None, one.modifier.how) and self.meet(one.modifier.when, one.values, one.status)
        ]

    def causes(self, on: Subject, how: How | None = None) -> list[Status]:
        """Return the statuses that give those of its modifiers that hold now."""
        return [one.status for one in self.active(on, how) if one.status]

    def forbid(self, on: Subject) -> bool:
        return bool(self.active(on, "never"))

    def amount(self, one: Active) -> int:
        by = one.modifier.by
        return by.number(self.lookup(one.values, one.status)) if by else 0

    def meet(self, when: When, values: Values = _NO_VALUES, status: Status | None = None) -> bool:
        return all(
            any(self._holds(term, values, status) != term.negated for term in clause.terms) for clause in when
        )

    def lookup(self, values: Values = _NO_VALUES, status: Status | None = None) -> Lookup:
        def number(name: str) -> float:
            if name in self.numbers:
                return self.numbers[name]
            if name in FIXED_NAMES:
                return int(getattr(values, name))
            return (status.stacks if status else 0) if name == "stacks" else self._number(name)

        return number

    def _number(self, name: str) -> float:
        me, other, scene = self.me, self.other, self.scene
        if name in ABILITIES:
            return me.modifier(name)
        if name in ("hp", "max_hp", "size", "shield"):
            return int(getattr(me, name))
        if name == "moved":
            return scene.turn.moved if scene and scene.turn and scene.actor is me else 0
        if not other:
            return 0
        if name == "feet":
            return space.distance(scene, me, other) if scene else 0
        if name == "other_int":
            return other.abilities.get("int", 10)
        if name == "other_cr":
            return rating(other)
        return int(getattr(other, name.removeprefix("other_"), 0)) if name.startswith("other_") else 0

    def _holds(self, term: Term, values: Values, status: Status | None) -> bool:
        me, other, word = self.me, self.other, term.word
        if term.comparison:
            return bool(term.comparison.number(self.lookup(values, status)))
        match term.scope:
            case "self":
                return self._is(me, word, other, status)
            case "other":
                return other is not None and self._is(other, word, me, status)
            case "mine":
                return other is not None and any(
                    one.id == word and one.source == me.id for one in other.statuses
                )
            case "power":
                return f"power:{word}" in self.tags
        return self._in_scene(word, status) if word in SCENE_TAGS else word in self.tags

    def _is(self, one: Creature, word: str, counterpart: Creature | None, status: Status | None) -> bool:
        match word:
            case "hurt":
                return one.hp < one.max_hp
            case "bloodied":
                return one.hp * 2 <= one.max_hp
            case "down":
                return not one.hp
            case "concentrating":
                return one.concentration is not None
            case "helpless":
                return not one.able
            case "swarm" | "shield":
                return bool(getattr(one, word))
            case "armoured":
                return one.armour != "none"
            case "medium-armour" | "heavy-armour":
                return word == f"{one.armour}-armour"
            case "blindsight" | "truesight":
                feet = space.distance(self.scene, one, counterpart) if self.scene and counterpart else 0
                return any(sense == word and feet <= reach for sense, reach in one.senses.items())
            case _ if word.startswith("feature:"):
                return any(trait.id == word.removeprefix("feature:") for trait in one.traits)
            case _ if word.startswith("immune-"):
                name = word.removeprefix("immune-")
                return name in one.condition_immunities or Facts(one, counterpart, [name]).forbid("afflicted")
            case "unseen":
                return is_invisible(one, counterpart, self.scene)
            case "holding":
                return bool(self.scene and self.scene.captive_of(one))
            case "held":
                return counterpart is not None and one.held_by == counterpart.id
            case "ally" | "enemy":
                return counterpart is not None and (one.is_player == counterpart.is_player) == (
                    word == "ally"
                )
            case "self":
                return one is counterpart
            case "source":
                return status is not None and status.source == one.id
        if word in CREATURE_TYPES:
            return (one.type or "humanoid") == word
        has_status = any(own.id == word or word in own.conditions for own in one.all_statuses)
        return has_status or (one.race is not None and word in (one.race, one.race.rpartition("-")[2]))

    def _in_scene(self, word: str, status: Status | None) -> bool:
        me, other, scene = self.me, self.other, self.scene
        if word == "source-seen":
            source = scene.creatures.get(status.source or "") if scene and status else None
            if not (scene and source):
                return True  # the GM's own has no source
            return source.here and not source.dead and vision.makes_out(scene, me, source)
        if scene and word in ("own-turn", "took-attack"):
            return (
                scene.actor is me
                and scene.turn is not None
                and (word == "own-turn" or scene.turn.took_attack)
            )
        if not (scene and other):
            return False
        match word:
            case "adjacent":
                return is_beside(scene, me, other)
            case "seen":
                return sees(scene, me, other)
            case "unnoticed":
                return me.id not in other.discovered
        # An undiscovered monster flanks nobody: the second die would betray it.
        allies = [ally for ally in scene.allies(me) if ally.is_player or ally.id in other.discovered]
        return any(ally.able and is_beside(scene, ally, other) for ally in allies)


def rating(creature: Creature) -> float:
    """Return a monster's challenge rating as a number, or else its level."""
    try:
        return float(Fraction(creature.cr or creature.level))
    except (ValueError, ZeroDivisionError):  # the GM may have written anything
        return creature.level


def is_beside(scene: Scene, one: Creature, other: Creature) -> bool:
    """Return whether two are within 5 ft, and not on the far side of a thin wall."""
    return space.distance(scene, one, other) <= FEET_A_SQUARE and space.in_sight(scene, one, other)


def is_invisible(creature: Creature, to: Creature | None = None, scene: Scene | None = None) -> bool:
    """Return whether a creature cannot be seen, by one observer or by any ordinary one."""
    ways = {one.modifier.how for one in Facts(creature).active("seen")}
    if ways != {"never"} or not to:
        return ways == {"never"}
    is_sensed = vision.senses(scene, to, creature, "blindsight", "truesight")
    return not (is_sensed or Facts(to, creature, (), scene).active("see_invisible"))


def is_blind_to(scene: Scene, observer: Creature, target: Creature) -> bool:
    """Return whether an observer has no use of its eyes, and no blindsight that reaches a target."""
    return Facts(observer).forbid("see") and not vision.senses(scene, observer, target, "blindsight")


def sees(scene: Scene, observer: Creature, target: Creature) -> bool:
    """Return whether an observer knows where a target is, and has it before its eyes."""
    if observer is target:
        return True
    unseen = is_blind_to(scene, observer, target) or is_invisible(target, observer, scene)
    return knows(observer, target) and not unseen and vision.makes_out(scene, observer, target)


def tags_of(user: Creature, power: Power, feet: int | None = None) -> frozenset[str]:
    """Return all that is so of a power in its user's hands, at a distance if it has one target."""
    tags = set(_own_tags(power))
    if power.attack is not None:
        shot = not power.reach or (feet or 0) > power.reach
        tags |= {"attack", "ranged" if shot else "melee"}
    if power.weapon:
        deft = "finesse" in tags and user.modifier("dex") > user.modifier("str")
        tags.add("by-dex" if deft or not power.reach else "by-str")
        if user.statuses and power.key == _first_like(user, power):  # only a status asks
            tags.add("first-melee" if power.reach else "first-ranged")
        if Facts(user, None, tags).active("magical"):
            tags.add("magic")
    return frozenset(tags)


def _first_like(user: Creature, weapon: Power) -> str | None:
    alike = (one for one in user.powers if one.weapon and bool(one.reach) == bool(weapon.reach))
    return next((one.key for one in alike if "unarmed" not in _own_tags(one)), None)


@lru_cache(maxsize=1024)
def _own_tags(power: Power) -> frozenset[str]:
    tags = {*power.tags, f"power:{power.key}"}
    if power.weapon:
        tags.add("weapon")
        if tags.isdisjoint(WEAPON_TAGS):
            listed = weapon_named(power.name)
            tags.update(listed.tags if listed else ["unlisted"])
    found = {
        "magic": "spell" in tags,
        "cantrip": power.level == 0,
        "touch": "spell" in tags and not (power.range or power.area or power.self_only),
        "area": power.area is not None,
        "hostile": power.hostile,
        "repeat": power.repeat,
        "bonus-action": power.action == "bonus",
        f"level-{power.level}": bool(power.level),
    }
    tags.update(tag for tag, holds in found.items() if holds)
    for effect in power.all_effects:
        if isinstance(effect, Damage) and effect.type:
            tags.add(effect.type)
        elif isinstance(effect, Apply):
            tags.update((*conditions_of(effect.status), *effect.status.tags))
    return frozenset(tags)
