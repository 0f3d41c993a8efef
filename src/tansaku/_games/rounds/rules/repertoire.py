"""All that a creature can use and all that modifies it, from wherever it comes, with its own numbers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tansaku._games.rounds.abilities.aiming import Moment
from tansaku._games.rounds.abilities.clauses import Clause
from tansaku._games.rounds.abilities.formulas import Values
from tansaku._games.rounds.abilities.modifiers import Modifier, Subject
from tansaku._games.rounds.abilities.powers import Power, Status
from tansaku._games.rounds.abilities.written import shared_fields
from tansaku._games.rounds.content.srd.conditions import conditions
from tansaku._games.rounds.content.terms import CONDITIONS, FIGHT_ROUND_SECONDS, MENTAL_ABILITIES, Ability
from tansaku._games.rounds.rules.creatures import Creature, conditions_of, modifiers_of
from tansaku._games.rounds.rules.possessions import KnownSpell, Trait
from tansaku._wording import Atom, Phrase

_ON_A_REPEAT = Clause.parse("repeat")  # of a spell's `own` effects, only those that say so come again


class Active(NamedTuple):
    """Holds a modifier, with what it comes from."""

    modifier: Modifier
    name: Atom
    values: Values
    status: Status | None = None
    condition: str | None = None


class _Learnt(NamedTuple):
    powers: tuple[Power, ...]
    by_moment: dict[Moment, list[Power]]
    modifiers: dict[Subject, list[Active]]


def name_of(status: Status) -> Atom:
    return Phrase(f"condition.{status.id}") if status.id in CONDITIONS else status.name or status.id


def powers(creature: Creature) -> list[Power]:
    """Return its weapons, then what its spells and statuses let it do now, then its features and spells."""
    granted = [power for status in creature.statuses for power in status.powers]
    return [*creature.powers, *_repeats(creature), *granted, *_learnt(creature).powers]


def listed(creature: Creature) -> list[Power]:
    """Return the powers that it can choose to use, which leaves out those that wait for a trigger."""
    return [power for power in powers(creature) if not power.triggers]


def triggered(creature: Creature, moment: Moment) -> Iterator[tuple[Power, Status | None]]:
    """Yield the powers that may answer a moment, each with the status that gives it, if any."""
    for power in creature.powers:
        if power.triggers and _answers(power, moment):
            yield power, None
    for status in creature.statuses:
        yield from ((power, status) for power in status.powers if _answers(power, moment))
    if creature.traits or creature.spells:
        yield from ((power, None) for power in _learnt(creature).by_moment.get(moment, ()))


def status_giving(creature: Creature, power: Power) -> Status | None:
    return next((one for one in creature.statuses if any(own.key == power.key for own in one.powers)), None)


def modifiers(creature: Creature, on: Subject) -> list[Active]:
    """Return the modifiers of a subject, whether or not their `when` holds.

    R26: the same status from two sources counts once, and the later stands.
    """
    # Most questions find nothing, so each source is first asked only whether it has any.
    has_traits = creature.traits and on in _subjects_of(creature.traits)
    found = _learnt(creature).modifiers[on] if has_traits else []
    statuses = creature.all_statuses
    if statuses and (bearing := [status for status in statuses if _bears_on(status, on)]):
        latest = {status.id: status for status in statuses}
        found = found + [
            Active(modifier, Phrase(f"condition.{by}") if by else name_of(status), status.values, status, by)
            for status in bearing
            for modifier, by in modifiers_of(status)
            if modifier.on == on and (by or latest[status.id] is status)
        ]
    return found


@lru_cache(maxsize=512)
def _subjects_of(traits: tuple[Trait, ...]) -> frozenset[Subject]:
    return frozenset(modifier.on for trait in traits for modifier in trait.feature.modifiers)


def _bears_on(status: Status, subject: Subject) -> bool:
    if subject in _subjects_of_conditions(conditions_of(status)):
        return True
    return bool(status.modifiers) and any(modifier.on == subject for modifier in status.modifiers)


@lru_cache(maxsize=256)
def _subjects_of_conditions(names: tuple[str, ...]) -> frozenset[Subject]:
    return frozenset(modifier.on for name in names for modifier in conditions()[name].modifiers)


def _answers(power: Power, moment: Moment) -> bool:
    return any(trigger.on == moment for trigger in power.triggers)


def _repeats(creature: Creature) -> Iterator[Power]:
    """Yield the spells that it can use again, or has readied. Both are paid for already (R27, R30)."""
    for ongoing in creature.ongoing:
        power = ongoing.power
        if ongoing.readied:
            yield replace(power, action="reaction", slotless=True, resource=None)
        elif power.again:
            rounds = ((power.seconds or 0) - (ongoing.seconds or 0)) // FIGHT_ROUND_SECONDS
            power = replace(power, values=replace(power.values, count=rounds))
            own = tuple(effect for effect in power.own if _ON_A_REPEAT in effect.when)
            yield replace(
                power, action=power.again, slotless=True, resource=None, repeat=True, own=own, minutes=0
            )


def _learnt(creature: Creature) -> _Learnt:
    return _bind(creature.traits, creature.spells, creature.level, tuple(creature.abilities.items()))


@lru_cache(maxsize=512)
def _bind(
    traits: tuple[Trait, ...],
    spells: tuple[KnownSpell, ...],
    level: int,
    scores: tuple[tuple[Ability, int], ...],
) -> _Learnt:
    owner = Creature(id="", ac=0, hp=0, max_hp=0, level=level, abilities=dict(scores))
    bound: list[Power] = []
    found: dict[Subject, list[Active]] = {}
    for trait in traits:
        feature, values = trait.feature, values_of(owner, trait)
        bound += [_with_numbers(power, values, None, trait.dc) for power in feature.powers]
        for modifier in feature.modifiers:
            found.setdefault(modifier.on, []).append(Active(modifier, feature.name, values))
    bound += [_spell(owner, known) for known in spells]
    by_moment: dict[Moment, list[Power]] = {}
    for power in bound:
        for moment in dict.fromkeys(trigger.on for trigger in power.triggers):
            by_moment.setdefault(moment, []).append(power)
    return _Learnt(tuple(bound), by_moment, found)


def values_of(owner: Creature, trait: Trait) -> Values:
    """Return the numbers that a feature's formulas have for its owner."""
    mod = owner.modifier(trait.ability) if trait.ability else 0
    return replace(trait.values, mod=mod, prof=owner.proficiency, level=trait.values.level or owner.level)


def _spell(caster: Creature, known: KnownSpell) -> Power:
    spell = known.spell
    ability, level = known.ability or max(MENTAL_ABILITIES, key=caster.modifier), spell.level or 0
    slot = max(known.cast_at or 0, level)
    values = Values(
        mod=caster.modifier(ability),
        prof=caster.proficiency,
        level=known.caster_level or caster.level,
        slot=slot,
        up=slot - level,
    )
    return replace(
        _with_numbers(spell, values, known.attack, known.dc),
        id=known.id,
        slotless=known.slotless or (known.resource is not None and not known.with_slot),
        resource=known.resource,
        ritual=spell.ritual and not known.no_ritual,
    )


def _with_numbers(power: Power, values: Values, attack: int | None, dc: int | None) -> Power:
    """Return a listed power as one user has it. R27: the DC is 8 + proficiency + the casting ability."""
    usual = values.prof + values.mod
    bonus = None if power.attack is None else power.attack + (usual if attack is None else attack)
    return Power(**shared_fields(power, values=values, attack=bonus, dc=8 + usual if dc is None else dc))
