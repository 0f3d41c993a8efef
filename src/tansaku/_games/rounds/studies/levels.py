"""A 5e party at another level, by what most classes share. Scores, gear, spells and uses stay as written."""

from copy import deepcopy
from typing import TypeVar

from msgspec.structs import replace

from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.terms import SKILLS
from tansaku._games.rounds.rules.creatures import Creature, Power
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Refusal

HIGHEST_LEVEL = 20
_EXTRA_ATTACK_LEVEL, _WARRIORS_HIT_DIE = 5, 10
_CANTRIP_LEVELS = (1, 5, 11, 17)  # each adds a die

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
    new = replace(old, level=level, hit_dice=level)
    hp_a_level = max(old.hit_die // 2 + 1 + old.modifier("con"), 1)
    new.hp = new.max_hp = max(old.max_hp + (level - old.level) * hp_a_level, level)
    new.skills, new.saves = _retrained(old, new, old.skills), _retrained(old, new, old.saves)
    new.passives = {
        skill: value + new.modifier(skill) - old.modifier(skill) for skill, value in old.passives.items()
    }
    new.powers = [_rescaled(old, new, power) for power in old.powers]
    if old.sneak_attack:
        dice = (level + 1) // 2 - (old.level + 1) // 2
        new.sneak_attack = old.sneak_attack.plus(max(dice, 1 - old.sneak_attack.count))
    if level < _EXTRA_ATTACK_LEVEL <= old.level:
        new.attacks = 1
    elif old.level < _EXTRA_ATTACK_LEVEL <= level and old.hit_die >= _WARRIORS_HIT_DIE:
        new.attacks = max(old.attacks, 2)
    return new


def _retrained(old: Creature, new: Creature, totals: dict[K, int]) -> dict[K, int]:
    """Return the totals with the new proficiency bonus in place of the old.

    A total above its ability's modifier holds the bonus once, or twice with expertise.
    """

    def times(of: str, total: int) -> int:
        return min(max(total - old.modifier(SKILLS.get(of, of)), 0) // old.proficiency, 2)

    gain = new.proficiency - old.proficiency
    return {of: total + gain * times(of, total) for of, total in totals.items()}


def _rescaled(old: Creature, new: Creature, power: Power) -> Power:
    gain = new.proficiency - old.proficiency
    power = replace(power, attack=None if power.attack is None else power.attack + gain)
    if power.save:
        power.dc += gain
    if power.condition and power.condition.save:
        power.condition = replace(power.condition, dc=power.condition.dc + gain)
    if power.damage and power.damage.count and not (power.weapon or power.resource):
        dice = sum((new.level >= step) - (old.level >= step) for step in _CANTRIP_LEVELS)
        power.damage = power.damage.plus(max(dice, 1 - power.damage.count))
    return power
