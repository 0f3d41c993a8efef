"""Gives a character a level: what that brings is added to its own figures, whatever those are (R31)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import Damage, Power, Save
from tansaku._games.rounds.characters import arms, features, figures, magic
from tansaku._games.rounds.characters.builds import Build, choices_in
from tansaku._games.rounds.content.srd.classes import classes, subclasses
from tansaku._games.rounds.content.srd.equipment import Armour, armours
from tansaku._games.rounds.content.terms import ABILITIES, MENTAL_ABILITIES, SKILLS, Ability
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import ClassLevel, HitDice, KnownSpell, Resource, Slots, Trait
from tansaku._wording import Name, fold, spellings

K = TypeVar("K", bound=str)


def usual_armour(kind: str) -> Armour | None:
    """Return the armour that stands for its kind, which is one that some class starts in."""
    return next(
        (
            worn
            for one in classes().values()
            if (worn := armours().get(one.armour or "")) and worn.kind == kind
        ),
        None,
    )


def choosable_features() -> list[str]:
    """Return the features that come only where a sheet names them."""
    offered = [*(one.choices for one in classes().values()), *(one.choices for one in subclasses().values())]
    return list(dict.fromkeys(key for choices in offered for key in choices))


def build_of(hero: Creature) -> Build:
    """Return what a character is made of, as far as it shows."""
    has_class = any(one.id in classes() for one in hero.classes)
    plain = Build(
        classes=hero.classes,
        race=hero.race if has_class else None,
        abilities=hero.abilities,
        armour=usual_armour(hero.armour),
        shield=hero.shield,
    )
    unasked = {trait.id for trait in features.traits(plain)}
    return replace(plain, choices=tuple(key for key in choices_in(hero.traits) if key not in unasked))


def levelled(
    hero: Creature,
    taken: ClassLevel | None,
    choices: Sequence[str] = (),
    raises: Mapping[Ability, int] = {},
    hp_roll: int | None = None,
) -> Creature:
    """Return a rested character one level higher. `taken` is its class at the new level, if it has any."""
    before = build_of(hero)
    if not taken:  # only the level counts, as it does for a class that the SRD lacks
        before = replace(before, classes=(ClassLevel(id="", level=hero.level),))
    latest = taken or ClassLevel(id="", level=hero.level + 1)
    after = replace(
        before,
        classes=tuple(({one.id: one for one in before.classes} | {latest.id: latest}).values()),
        choices=(*before.choices, *choices),
        abilities=hero.abilities | {one: hero.abilities.get(one, 10) + by for one, by in raises.items()},
    )
    sides = hit_die_of(hero, latest.id)
    counted = figures.hit_dice([latest])[0].sides // 2 + 1
    gain = figures.hit_points(after) - figures.hit_points(before) + (hp_roll or sides // 2 + 1) - counted
    grown = replace(
        hero,
        level=hero.level + 1,
        classes=after.classes if taken else (),
        abilities=after.abilities,
        max_hp=hero.max_hp + max(gain, 1),
        hit_dice=_with_die(hero.hit_dice, sides),
        ac=hero.ac + figures.armour_class(after) - figures.armour_class(before),
        speed=hero.speed + figures.speed(after) - figures.speed(before),
        initiative=hero.initiative + figures.initiative(after) - figures.initiative(before),
        attacks=max(hero.attacks, figures.attacks(after)),
        skills=_raised(hero, before, after, hero.skills, figures.skills(before), figures.skills(after)),
        saves=_raised(hero, before, after, hero.saves, figures.saves(before), figures.saves(after)),
        traits=tuple(_traits(hero, before, after, latest)),
        spells=_spells(hero, before, after),
        slots=_slots(hero.slots, magic.slots(before.classes), magic.slots(after.classes)),
        powers=_powers(hero, before, after),
    )
    grown.resources = _resources(hero, grown)
    grown.passives = {
        key: was + grown.modifier(key) - hero.modifier(key) for key, was in hero.passives.items()
    }
    return grown


def hit_die_of(hero: Creature, class_id: str) -> int:
    return classes()[class_id].hit_die if class_id in classes() else hero.hit_dice[0].sides


def _with_die(pools: Sequence[HitDice], sides: int) -> list[HitDice]:
    counts = {pool.sides: pool.most for pool in pools}
    counts[sides] = counts.get(sides, 0) + 1
    return [HitDice(sides=size, left=count, most=count) for size, count in counts.items()]


def _raised(
    hero: Creature,
    before: Build,
    after: Build,
    own: Mapping[K, int],
    was: Mapping[K, int],
    now: Mapping[K, int],
) -> dict[K, int]:
    """Return skills or saves. One well above its ability is taken to hold proficiency, once or twice."""
    found = {}
    for key in (*own, *now):
        ability = SKILLS.get(key) or next(one for one in ABILITIES if one == key)
        plain, raised = before.modifier(ability), after.modifier(ability)
        if key not in own and key in was:
            continue  # its sheet has gone without
        total = own.get(key, plain)
        times = min(max(total - plain, 0) // before.proficiency, 2 if key in SKILLS else 1)
        by_proficiency = raised - plain + times * (after.proficiency - before.proficiency)
        by_features = now.get(key, raised) - was.get(key, plain)
        found[key] = total + (by_proficiency if times and key in SKILLS else max(by_proficiency, by_features))
    return found


def _gain(before: Build, after: Build, ability: Ability | None) -> int:
    """Return by how much an attack bonus or a DC rises."""
    by_score = after.modifier(ability) - before.modifier(ability) if ability else 0
    return after.proficiency - before.proficiency + by_score


def _casting_gain(before: Build, after: Build, ability: Ability | None = None) -> int:
    return _gain(before, after, ability or max(MENTAL_ABILITIES, key=before.modifier))


def _is_among(name: Name, names: Sequence[Name]) -> bool:
    return any(
        fold(one) == fold(other) for one in spellings(name) for had in names for other in spellings(had)
    )


def _traits(hero: Creature, before: Build, after: Build, latest: ClassLevel) -> Iterator[Trait]:
    was, now = ({trait.id: trait for trait in features.traits(build)} for build in (before, after))
    for trait in hero.traits:
        old, new, values = was.get(trait.id), now.get(trait.id), trait.values
        if old and not new and not trait.own:
            continue  # a better one takes its place
        if old and new:
            steps = {
                field: getattr(values, field) + getattr(new.values, field) - getattr(old.values, field)
                for field in ("count", "sides", "bonus", *(["level"] if values.level else []))
            }
            values = replace(values, **steps)
        elif values.level and values.level == latest.level - 1:
            values = replace(values, level=latest.level)
        yield replace(trait, values=values, dc=trait.dc and trait.dc + _gain(before, after, trait.ability))
    had = [
        *(trait.feature.name for trait in hero.traits if trait.own),
        *(power.name for power in hero.powers),
    ]
    owned = {trait.id for trait in hero.traits}
    for key, trait in now.items():
        is_new = key not in was or key in after.choices[len(before.choices) :]
        if is_new and key not in owned and not _is_among(trait.feature.name, had):
            yield trait


def _resources(hero: Creature, grown: Creature) -> dict[str, Resource]:
    was, now = (features.resources_of(one.traits, one.level, one.abilities) for one in (hero, grown))
    found = dict(hero.resources)
    for key, new in now.items():
        if (own := found.get(key)) and (old := was.get(key)):
            most = max(own.most + new.most - old.most, 0)
            back_on = own.back_on if new.back_on == old.back_on else new.back_on
            found[key] = replace(own, left=most, most=most, back_on=back_on)
        else:
            found.setdefault(key, new)
    return found


def _spells(hero: Creature, before: Build, after: Build) -> tuple[KnownSpell, ...]:
    def raised(known: KnownSpell) -> KnownSpell:
        gain = _casting_gain(before, after, known.ability)
        return replace(
            known,
            attack=None if known.attack is None else known.attack + gain,
            dc=known.dc and known.dc + gain,
            caster_level=known.caster_level and known.caster_level + 1,
        )

    had = {*magic.granted_spells(before), *hero.spells}
    ids = {known.id for known in hero.spells}
    new = [
        known
        for known in magic.granted_spells(after)
        if known not in had and (known.slotless or known.resource or known.id not in ids)
    ]
    return (*map(raised, hero.spells), *new)


def _slots(own: Sequence[Slots], was: Sequence[Slots], now: Sequence[Slots]) -> list[Slots]:
    """Return its slots with the table's step. Pact slots are one pool, whose level rises."""

    def counts(pools: Sequence[Slots]) -> dict[int, int]:
        return {0 if pool.pact else pool.level: pool.most for pool in pools}

    pact_level = max((pool.level for pool in (*own, *now) if pool.pact), default=0)
    mine, old, new = counts(own), counts(was), counts(now)
    return [
        Slots(level=key or pact_level, left=most, most=most, pact=not key)
        for key in sorted(mine | new, key=lambda key: (not key, key))
        if (most := mine.get(key, 0) + new.get(key, 0) - old.get(key, 0)) > 0
    ]


def carried_powers(hero: Creature) -> list[Power]:
    """Return its powers, without the attacks that it has by its class and its other weapons."""
    natural = arms.natural_powers(build_of(hero))
    return [power for power in hero.powers if power.id != arms.OFF_HAND and power not in natural]


def _powers(hero: Creature, before: Build, after: Build) -> list[Power]:
    carried = carried_powers(hero)
    raised = [_power(power, before, after) for power in carried]
    if not hero.classes or (carried == hero.powers and arms.natural_powers(before, carried)):
        return raised  # its sheet has gone without them
    return [*raised, *arms.natural_powers(after, raised)]


def _power(power: Power, before: Build, after: Build) -> Power:
    if not power.weapon:
        gain = _casting_gain(before, after)
        has_save = any(isinstance(effect, Save) for effect in power.all_effects)
        attack = None if power.attack is None else power.attack + gain
        return replace(power, attack=attack, dc=power.dc + gain * has_save)
    old, new = (arms.weapon_power(build, power.name) for build in (before, after))
    ability: Ability = "str" if power.reach else "dex"
    gain, own = _gain(before, after, ability), _first_damage(power)
    dice = own and own.plus(bonus=after.modifier(ability) - before.modifier(ability))
    if old and new:
        gain, was, now = (new.attack or 0) - (old.attack or 0), _first_damage(old), _first_damage(new)
        if own and was and now:
            handful = now if (own.count, own.sides) == (was.count, was.sides) else own
            dice = Dice(handful.count, handful.sides, own.bonus + now.bonus - was.bonus)
    effects = power.effects
    if dice and dice != own and isinstance(first := effects[0], Damage):
        effects = (replace(first, amount=Formula.of(dice)), *effects[1:])
    return replace(power, attack=None if power.attack is None else power.attack + gain, effects=effects)


def _first_damage(power: Power) -> Dice | None:
    first = next(iter(power.effects), None)
    return first.amount.fixed if isinstance(first, Damage) else None
