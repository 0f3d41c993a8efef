"""A 5e party at another level, by its classes or else by what most share. Scores, gear and spells stay."""

from copy import deepcopy
from typing import TypeVar

from msgspec.structs import replace

from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.abilities.written import power_of, written_of
from tansaku._games.rounds.characters import features, figures, magic
from tansaku._games.rounds.characters.builds import Build, choices_in
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.srd.classes import HIGHEST_LEVEL
from tansaku._games.rounds.content.terms import CANTRIP_LEVELS, SKILLS
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import SNEAK_ATTACK, ClassLevel, HitDice
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Refusal

_EXTRA_ATTACK_LEVEL, _WARRIORS_HIT_DIE = 5, 10

K = TypeVar("K", bound=str)


def at_level(scene: Scene, _content: Content, level: int) -> Scene:
    """Return a copy, with every character moved from its own level to this one, and unhurt."""
    if not 1 <= level <= HIGHEST_LEVEL:
        raise Refusal("wanderer.no_such_level", level=level, most=HIGHEST_LEVEL)
    scene = deepcopy(scene)
    for hero in scene.party:
        scene.creatures[hero.id] = _moved(hero, level)
    return scene


def _moved(old: Creature, level: int) -> Creature:
    hit_die = max(old.hit_dice, key=lambda pool: pool.most).sides
    new = replace(old, level=level, hit_dice=[HitDice(sides=hit_die, left=level, most=level)])
    hp_a_level = max(hit_die // 2 + 1 + old.modifier("con"), 1)
    new.hp = new.max_hp = max(old.max_hp + (level - old.level) * hp_a_level, level)
    new.skills, new.saves = _retrained(old, new, old.skills), _retrained(old, new, old.saves)
    new.passives = {
        skill: value + new.modifier(skill) - old.modifier(skill) for skill, value in old.passives.items()
    }
    new.powers = [_rescaled(old, new, power) for power in old.powers]
    if old.classes:
        _retrain_classes(old, new)
        return new
    dice = (level + 1) // 2 - (old.level + 1) // 2
    new.traits = tuple(
        replace(trait, values=replace(trait.values, count=max(trait.values.count + dice, 1)))
        if trait.id == SNEAK_ATTACK
        else trait
        for trait in old.traits
    )
    if level < _EXTRA_ATTACK_LEVEL <= old.level:
        new.attacks = 1
    elif old.level < _EXTRA_ATTACK_LEVEL <= level and hit_die >= _WARRIORS_HIT_DIE:
        new.attacks = max(old.attacks, 2)
    return new


def _retrain_classes(old: Creature, new: Creature) -> None:
    """Give it the features, slots and attacks of its new level. Its last class gains or loses first."""
    taken, due = list[ClassLevel](), new.level
    for place, one in enumerate(old.classes, 1):
        level = due if place == len(old.classes) else min(one.level, due)
        taken, due = [*taken, replace(one, level=level)] if level else taken, due - level
    then = Build(classes=old.classes, race=old.race, abilities=old.abilities)
    brought = {trait.id for trait in features.traits(then)}
    choices = tuple(key for key in choices_in(old.traits) if key not in brought)
    now = replace(then, classes=tuple(taken), choices=choices)
    new.classes, new.slots = now.classes, magic.slots(now.classes)
    new.traits = (*features.traits(now), *(trait for trait in old.traits if trait.own))
    former = features.resources(replace(then, choices=choices))
    new.resources = {
        key: one for key, one in old.resources.items() if key not in former
    } | features.resources(now)
    new.attacks = max(old.attacks + figures.attacks(now) - figures.attacks(then), 1)


def _retrained(old: Creature, new: Creature, totals: dict[K, int]) -> dict[K, int]:
    """Return the totals with the new proficiency bonus in place of the old.

    A total above its ability's modifier holds the bonus once, or twice with expertise.
    """

    def times(of: str, total: int) -> int:
        return min(max(total - old.modifier(SKILLS.get(of, of)), 0) // old.proficiency, 2)

    gain = new.proficiency - old.proficiency
    return {of: total + gain * times(of, total) for of, total in totals.items()}


def _rescaled(old: Creature, new: Creature, listed: Power) -> Power:
    gain = new.proficiency - old.proficiency
    power = written_of(replace(listed, attack=None if listed.attack is None else listed.attack + gain))
    if power.save:
        power = replace(power, dc=power.dc + gain)
    if power.condition and power.condition.save:
        power = replace(power, condition=replace(power.condition, dc=power.condition.dc + gain))
    if power.damage and power.damage.count and not (power.weapon or power.resource):
        dice = sum((new.level >= step) - (old.level >= step) for step in CANTRIP_LEVELS)
        power = replace(power, damage=power.damage.plus(max(dice, 1 - power.damage.count)))
    return power_of(power)
