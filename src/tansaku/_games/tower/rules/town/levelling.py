"""Gaining a level (T25): by a class's growth in the content, or from a sheet that the player has redone."""

from math import floor

from msgspec.structs import replace

from tansaku._games.tower.abilities.terms import ABILITIES, CHECK_ABILITIES
from tansaku._games.tower.content.schema import Content, Growth
from tansaku._games.tower.rules.campaign import lessons
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.names import same_name
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Phrase, phrase

XP_A_LEVEL = 10  # times the level that is being left
WEIGHT_A_STRENGTH = 3


def cost(level: int) -> int:
    return XP_A_LEVEL * level


def growth_of(content: Content, hero: Hero) -> Growth | None:
    """Return a character's growth, by its main class: of that name, or else of that class's id."""
    if not hero.classes:
        return None
    named = (growth for growth in content.growth.values() if same_name(growth.name, hero.classes[0]))
    ids = (key for key, known in content.classes.items() if known.name == hero.classes[0])
    return next(named, None) or content.growth.get(next(ids, ""))


def with_lessons(content: Content, hero: Hero, growth: Growth) -> Growth:
    """Return the growth of a character who chooses its skills: it has its class's rates, and teaches none."""
    classes = [content.classes[key] for key in lessons.classes_of(content, hero)]
    return replace(growth, rates=growth.rates | classes[0].rates, skills={}) if classes else growth


def can_level_up(content: Content, hero: Hero) -> bool:
    return hero.xp >= cost(hero.level) and growth_of(content, hero) is not None


def level_up(play: TowerPlay, hero: Hero, growth: Growth) -> None:
    """Gain one level, or with `milestones=on` all that the experience pays for (T42).

    T39: with `classes=on`, each level brings a choice of skills in the place of the growth table's.
    """
    rules, level, known = play.state.rules, hero.level, len(hero.skills)
    while level == hero.level or (rules.milestones == "on" and hero.xp >= cost(level)):
        hero.xp, level = hero.xp - cost(level), level + 1
    if chooses := rules.classes == "on" and bool(lessons.classes_of(play.content, hero)):
        growth = with_lessons(play.content, hero, growth)
        hero.lessons_due += level - hero.level
    gains = [
        phrase("status.bonus", stat=Phrase(f"field.{stat}"), by=by)
        for stat, by in grow_to(hero, growth, level).items()
    ]
    play.tell("temple.levelled", name=hero.id, level=hero.level, gains=gains, left=hero.xp)
    for skill_id in hero.skills[known:]:
        skill = play.content.skills[skill_id]
        play.tell("temple.learnt", name=hero.id, skill=skill.name, note=skill.note)
    if chooses and not hero.offers:
        lessons.draw_offers(play, hero)
    if chooses and hero.offers:
        play.tell("lesson.due", name=hero.id, count=hero.lessons_due)


def grow_to(hero: Hero, growth: Growth, level: int) -> dict[str, int]:
    """Move a character to a level, and return the gains.

    A figure rises each time that its rate, times the level, passes a whole number. It also runs back.
    """
    gains: dict[str, int] = {}
    for stat, rate in growth.rates.items():
        if by := floor(rate * level) - floor(rate * hero.level):
            raise_figure(hero, stat, by)
            gains[stat] = by
    for learnt_at, skill_id in growth.skills.items():
        if hero.level < learnt_at <= level and skill_id not in hero.skills:
            hero.skills = [*hero.skills, skill_id]
        elif level < learnt_at <= hero.level and skill_id in hero.skills:
            hero.skills = [one for one in hero.skills if one != skill_id]
    hero.level = level
    return gains


def raise_figure(hero: Hero, stat: str, by: int) -> None:
    if stat in ABILITIES:
        hero.abilities = {**hero.abilities, stat: hero.abilities[stat] + by}
        rising = {stat, *(check for check, basis in CHECK_ABILITIES.items() if basis == stat)}
        hero.checks = {name: dice.plus(bonus=by * (name in rising)) for name, dice in hero.checks.items()}
        hero.capacity += WEIGHT_A_STRENGTH * by * (stat == "str")
    elif stat in ("hit", "attack", "evade"):
        field = "damage" if stat == "attack" else stat
        setattr(hero, field, getattr(hero, field).plus(bonus=by))
    elif stat == "load":
        hero.capacity += by
    else:
        for field in [stat, f"max_{stat}"] if stat in ("hp", "mp", "fate") else [stat]:
            setattr(hero, field, getattr(hero, field) + by)
