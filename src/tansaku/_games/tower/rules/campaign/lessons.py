"""Choosing skills: those that a character's classes teach, and the three that a level offers (T39)."""

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.content.campaign import CharacterClass
from tansaku._games.tower.content.memory import by_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._games.tower.rules.town.requests import same_name
from tansaku._wording import Name

OFFERS = 3


@by_content
def lesson_skill(content: Content, key: str, level: int) -> Skill:
    return content.lessons[key].skill(key, level, "T39")


def classes_of(content: Content, hero: Hero) -> list[str]:
    """Return the ids of those of a character's classes that the content knows."""
    return [key for name in hero.classes for key, known in content.classes.items() if _goes_by(known, name)]


def _goes_by(known: CharacterClass, name: Name) -> bool:
    return any(same_name(name, one) for one in (known.name, *known.also))


def level_in(hero: Hero, key: str) -> int:
    """Return a character's SL in a lesson, or 0."""
    return next((one.level for one in hero.own.values() if one.lesson == key and not one.of_guild), 0)


def next_skill(content: Content, hero: Hero, key: str) -> Skill:
    return lesson_skill(content, key, level_in(hero, key) + 1)


def learnable(content: Content, hero: Hero) -> list[str]:
    """List the lessons that a character could learn or raise. None takes the place of a skill of its own."""
    classes, skills = classes_of(content, hero), figures.skills_of(content, hero)
    others = {key: skill for key, skill in skills.items() if not skill.lesson}
    return [
        key
        for key, lesson in content.lessons.items()
        if lesson.of in classes
        and lesson.level <= hero.level
        and level_in(hero, key) < lesson.most
        and not learning.named(others, lesson.name)
    ]


def on_offer(content: Content, hero: Hero) -> list[str]:
    """List what a character may choose now: a level's three, or for a new character any."""
    if not hero.lessons_due:
        return []
    able = learnable(content, hero)
    return [key for key in hero.offers if key in able] or able


def draw_offers(play: TowerPlay, hero: Hero) -> None:
    """Draw what a level offers (T39). One is a new skill and one a known one, while there are such."""
    able, hero.offers = learnable(play.content, hero), []
    for is_known in (False, True, None)[:OFFERS]:
        left = [key for key in able if key not in hero.offers]
        if among := [key for key in left if bool(level_in(hero, key)) is is_known] or left:
            hero.offers = [*hero.offers, among[play.lot("offer", len(among))]]


def grant(content: Content, hero: Hero, key: str) -> Skill:
    """Give a character a lesson's next SL."""
    learning.learn(hero, skill := next_skill(content, hero, key))
    return skill


def train(play: TowerPlay, hero: Hero, key: str) -> None:
    """Spend one of a character's choices on a lesson."""
    skill = grant(play.content, hero, key)
    hero.lessons_due -= 1
    play.tell("lesson.learnt", name=hero.id, skill=skill.name, level=skill.level, note=skill.note)
    if hero.offers and hero.lessons_due:
        draw_offers(play, hero)
    else:
        hero.offers = []
