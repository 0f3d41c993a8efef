"""A fighter's figures as they stand now, with gear, passive skills and statuses added."""

from tansaku._dice import Dice
from tansaku._games.tower.abilities.skills import Ability, Item, Skill, Stat, Status, Timing
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import Tower

# The base game derives these figures from abilities, so a bonus to the ability carries into them.
_DERIVED_FROM: dict[Stat, tuple[Ability, ...]] = {
    "hit": ("dex",),
    "evade": ("agi",),
    "mdef": ("mnd",),
    "initiative": ("agi", "sen"),
    "move": ("str",),
}


def skill_ids(fighter: Fighter) -> list[str]:
    ids = fighter.skills
    if isinstance(fighter, Hero):
        for item in fighter.gear.values():
            if item.skill and item.skill not in ids:
                ids = [*ids, item.skill]
    return ids


def skills_of(content: Content, fighter: Fighter) -> dict[str, Skill]:
    """Return a fighter's skills by id.

    A guild's character may have one from a pack that this table lacks. It sleeps here, and is kept.
    """
    return {key: skill for key in skill_ids(fighter) if (skill := content.skills.get(key))}


def is_ready(tower: Tower, fighter: Fighter, skill_id: str, skill: Skill) -> bool:
    """Return whether its cost, its uses a scene and its conditions allow the skill now."""
    return (
        skill.cost <= fighter.mp
        and (skill.uses is None or fighter.used.get(skill_id, 0) < skill.uses)
        and not (tower.fight and (fighter.id, skill_id) in tower.fight.used)
        and (not skill.below_half or fighter.hp * 2 <= fighter.max_hp)
        and (tower.fight.round if tower.fight else 0) % skill.every == 0
    )


def ready_skills(tower: Tower, content: Content, fighter: Fighter, *timings: Timing) -> dict[str, Skill]:
    return {
        skill_id: skill
        for skill_id, skill in skills_of(content, fighter).items()
        if skill.timing in timings and is_ready(tower, fighter, skill_id, skill)
    }


def spend(fighter: Fighter, skill_id: str, skill: Skill) -> None:
    fighter.mp -= skill.cost
    if skill.uses is not None:
        fighter.used[skill_id] = fighter.used.get(skill_id, 0) + 1


def bonus(content: Content, fighter: Fighter, stat: Stat) -> int:
    """Return all that gear, skills and statuses add to a figure.

    The loops are plain for speed in simulations.
    """
    sources: list[Status | Skill | Item] = [*fighter.statuses]
    for skill_id in skill_ids(fighter):
        if skill := content.skills.get(skill_id):
            sources.append(skill)
    if isinstance(fighter, Hero):
        sources += fighter.gear.values()
    total = 0
    for source in sources:
        if given := source.bonus:
            total += given.get(stat, 0)
            for ability in _DERIVED_FROM.get(stat, ()):
                total += given.get(ability, 0)
    return total


def ability(content: Content, hero: Hero, name: Ability) -> int:
    return hero.abilities[name] + bonus(content, hero, name)


def fate_limit(content: Content, hero: Hero) -> int:
    return ability(content, hero, "luk") if hero.fate_limit is None else hero.fate_limit


def hit(content: Content, fighter: Fighter) -> Dice:
    return fighter.hit.plus(bonus=bonus(content, fighter, "hit"))


def evade(content: Content, fighter: Fighter) -> Dice:
    return fighter.evade.plus(bonus=bonus(content, fighter, "evade"))


def damage(content: Content, fighter: Fighter) -> Dice:
    return fighter.damage.plus(bonus=bonus(content, fighter, "attack"))


def defence(content: Content, fighter: Fighter, damage_type: str) -> int:
    if damage_type == "piercing":
        return 0
    if damage_type == "magic":
        return max(fighter.mdef + bonus(content, fighter, "mdef"), 0)
    return max(fighter.pdef + bonus(content, fighter, "pdef"), 0)


def initiative(content: Content, fighter: Fighter) -> int:
    return fighter.initiative + bonus(content, fighter, "initiative")


def move(content: Content, fighter: Fighter) -> int:
    return fighter.move + bonus(content, fighter, "move")


def is_stunned(fighter: Fighter) -> bool:
    return any(status.stunned for status in fighter.statuses)


def load(tower: Tower) -> int:
    return sum(item.weight for item in tower.all_items)


def capacity(tower: Tower, content: Content) -> int:
    return sum(hero.capacity + bonus(content, hero, "load") for hero in tower.party.values())
