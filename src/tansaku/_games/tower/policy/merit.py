"""What a lesson or a piece of gear is worth to the built-in player: the HP that it saves in fights."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.profiles import by_profile, profile_of
from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.content.memory import by_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.appraisal import Appraisal
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.odds.repertoires import is_scarce
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.combat.bestiary import level_meant_for, make_enemy, make_master
from tansaku._games.tower.rules.fighters import Enemy, Hero
from tansaku._games.tower.rules.state import Combat, Tower, TowerSwitches

_CROWD = 3
_ROUNDS = (4, 2)  # against the boss, and against the crowd
_DEALT = 0.4  # the HP that a point of damage saves, by ending the fight sooner
_SHARE = 1 / 3  # of the enemies' blows that fall on one character
_RELIEF = 0.35
_PREPARED = 0.4  # of what a status would gain, since it is not always there in time
_POINTS = {"max_hp": 0.35, "max_mp": 0.3, "initiative": 0.6, "luk": 2.0, "sen": 3.0, "drop_roll": 2.5}


@by_content
def _opponents(content: Content, stratum: int) -> Sequence[Sequence[Enemy]]:
    written, level = content.stratum(stratum), level_meant_for(content, stratum)
    extra = content.extra_levels.get(stratum, 0)
    crowd = [make_enemy(content.enemies[key], level + extra + 2, key) for key in written.enemies[:_CROWD]]
    return [make_master(content, written.boss, stratum, extra)], crowd


def _fights(content: Content, heroes: Sequence[Hero], stratum: int) -> list[Tower]:
    """Return these characters, fresh, before the stratum's boss and before a crowd."""
    party = {hero.id: replace(hero, hp=hero.max_hp, mp=hero.max_mp, uses={}, statuses=[]) for hero in heroes}
    fights = []
    for enemies in _opponents(content, stratum):
        combat = Combat(kind="boss" if len(enemies) == 1 else "event", stage="fighting", round=1)
        for enemy in enemies:
            combat.add(replace(enemy))
        combat.engagements = dict.fromkeys([*party, *combat.enemies], 1)
        fights.append(Tower(rules=TowerSwitches(), party=party, combat=combat, area=1))
    return fights


@by_profile
def _strength(content: Content, hero: Hero, stratum: int) -> float:
    """Return what a character brings by itself: its blows, its toughness, its healing and its figures."""
    total = hero.max_hp * _POINTS["max_hp"] + hero.max_mp * _POINTS["max_mp"]
    total += sum(
        worth * figures.bonus(content, hero, stat) for stat, worth in _POINTS.items() if stat[:3] != "max"
    )
    for tower, rounds in zip(_fights(content, [hero], stratum), _ROUNDS, strict=True):
        forecast = Forecast(tower, content)
        [alone] = forecast.party
        taken = sum(map(forecast.threat, forecast.enemies))
        total += (
            rounds * (_DEALT * forecast.threat(alone) - _SHARE * taken) + _RELIEF * forecast.relief(alone) / 2
        )
    return total


def _gain(content: Content, hero: Hero, changed: Hero, stratum: int) -> float:
    return _strength(content, changed, stratum) - _strength(content, hero, stratum)


def gear_gain(content: Content, hero: Hero, item: Item, stratum: int) -> float:
    """Return how much better a piece of gear is than what the character has in that place."""
    assert item.slot
    wearing = partial(replace, hero, gear={**hero.gear, item.slot: item})
    key = ("gear", item.name, *item.bonus.items(), item.skill, stratum)
    return profile_of(content, hero).recall(key, lambda: _gain(content, hero, wearing(), stratum))


def skill_gain(tower: Tower, content: Content, hero: Hero, skill: Skill) -> float:
    """Return what a skill, or its next SL, adds: to its owner, and by its statuses to the whole party."""
    taught = replace(hero, raised=dict(hero.raised), uses={})
    learning.learn(taught, skill)
    gain = _gain(content, hero, taught, tower.stratum)
    if skill.standing or not (is_scarce(skill) or len(skill.effects) > 2 or skill.target == "allies"):
        return gain
    old = hero.own.get(learning.key_of(skill.name))
    for fight in _fights(content, list(tower.party.values()), tower.stratum):
        appraisal, user = Appraisal(fight, content), fight.party[hero.id]
        gain += _one_use(appraisal, user, skill) - (_one_use(appraisal, user, old) if old else 0)
    return gain


def _one_use(appraisal: Appraisal, user: Hero, skill: Skill) -> float:
    """Return what one use gains that its owner's own strength leaves out."""
    use = appraisal.use(user, skill)
    if skill.heals:
        return _RELIEF * sum(heal.relief(use) for heal in skill.heals) * (skill.target == "allies")
    if not skill.attack:
        return _PREPARED * appraisal.at_its_best(user, skill)
    riders = [one for one in skill.effects if one.whom == "target" and one is not skill.attack]
    burst = max(appraisal.a_round(user, skill) - appraisal.threat(user), 0) if is_scarce(skill) else 0
    return _DEALT * burst + _PREPARED * sum(one.worth(use, appraisal, appraisal.enemies[0]) for one in riders)
