"""Choosing skills: those that a character's classes teach, and the three that a level offers (T39)."""

from msgspec.structs import replace

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.content.campaign import FIRST_LEVEL, CharacterClass
from tansaku._games.tower.content.memory import by_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.corrections import with_row
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.names import same_name
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Name


@by_content
def lesson_skill(content: Content, key: str, level: int) -> Skill:
    return content.lessons[key].skill(key, level, "T39")


def classes_of(content: Content, hero: Hero) -> list[str]:
    """Return the ids of those of a character's classes that the content knows."""
    return [key for name in hero.classes for key, known in content.classes.items() if _goes_by(known, name)]


def _goes_by(known: CharacterClass, name: Name) -> bool:
    return any(same_name(name, one) for one in (known.name, *known.also))


def _known(content: Content, hero: Hero, key: str) -> Skill | None:
    """Return a character's skill of a lesson: learnt here, or on a sheet that was written out from here."""
    lesson = content.lessons[key]
    for skill in (skill for skill in hero.own.values() if not skill.of_guild):
        is_copy = (
            skill.row and lesson.row.endswith(f"/{skill.row.text}") and same_name(skill.name, lesson.name)
        )
        if skill.lesson == key or is_copy:
            return skill
    return None


def level_in(content: Content, hero: Hero, key: str) -> int:
    """Return a character's SL in a lesson, or 0."""
    return known.level if (known := _known(content, hero, key)) else 0


def next_skill(content: Content, hero: Hero, key: str) -> Skill:
    """Return a lesson's next SL. A known one keeps what its owner has corrected or silenced."""
    known = _known(content, hero, key)
    if known and known.row:
        return with_row(known, replace(known.row, level=str(known.level + 1)))
    return lesson_skill(content, key, 1)


def learnable(content: Content, hero: Hero) -> list[str]:
    """List the lessons that a character could learn or raise. None takes the place of a skill of its own."""
    classes, skills = classes_of(content, hero), figures.skills_of(content, hero)
    return [
        key
        for key, lesson in content.lessons.items()
        if lesson.of in classes
        and lesson.level <= hero.level
        and level_in(content, hero, key) < lesson.most
        and (_known(content, hero, key) or not learning.named(skills, lesson.name))
    ]


def on_offer(content: Content, hero: Hero) -> list[str]:
    """List what a character may choose now: a level's three, or for its first skills any."""
    if not hero.lessons_due:
        return []
    able = learnable(content, hero)
    return [key for key in hero.offers if key in able] or able


def draw_offers(play: TowerPlay, hero: Hero) -> None:
    """Draw the three that a level offers (T39), with a new skill and a known one while there are such."""
    able, hero.offers = learnable(play.content, hero), []
    for is_known in (False, True, None):
        left = [key for key in able if key not in hero.offers]
        if among := [key for key in left if bool(level_in(play.content, hero, key)) is is_known] or left:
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
    if hero.lessons_due and (hero.offers or hero.lessons_due <= hero.level - FIRST_LEVEL):
        draw_offers(play, hero)
    else:
        hero.offers = []
