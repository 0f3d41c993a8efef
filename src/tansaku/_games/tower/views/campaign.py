"""What a seat is shown of the solo campaign (T39 to T43). A way whose sign is unread stays a secret."""

from typing import Any, TypedDict

from tansaku._engine.display import Block, Cell, Toned, with_chance
from tansaku._games.tower.abilities.descriptions import in_short
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.statuses import bonus_summary
from tansaku._games.tower.content.campaign import FIRST_LEVEL
from tansaku._games.tower.content.memory import by_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.odds.table import passing_down
from tansaku._games.tower.rules.campaign import forks, hunting, lessons, recruits, services, story, wares
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Fork, Tower
from tansaku._wording import Atom, Voice, phrase

Json = dict[str, Any]
_MOST_ROUNDS_SHOWN = 20


class WayView(TypedDict):
    path: str
    name: str | None  # None until its sign is read
    sign: str
    detail: str
    intrusion: int
    passing: float | None  # the chance of the intrusion check that this rise brings, if odds are shown


def ways(tower: Tower, content: Content, voice: Voice) -> list[WayView]:
    """Return the two ways on, while nothing stands before the party."""
    return [_way(tower, content, fork, voice) for fork in _open(tower)]


def _open(tower: Tower) -> list[Fork]:
    return [] if tower.combat else forks.open_forks(tower)


def _way(tower: Tower, content: Content, fork: Fork, voice: Voice) -> WayView:
    way = forks.known_way(tower, content, fork)
    hero, sense = forks.keenest(tower, content)
    return {
        "path": voice(forks.path_name(tower, fork)),
        "name": voice(way.name) if way else None,
        "sign": voice(fork.sign) if way else "",
        "detail": voice(
            way.detail if way else phrase("fork.too_faint", name=hero.id, sense=sense, needed=fork.sense)
        ),
        "intrusion": forks.rise_shown(tower, content, fork),
        "passing": passing_down(tower, content, fork) if tower.rules.odds == "on" else None,
    }


def panel_lines(tower: Tower, content: Content) -> list[Block]:
    """Return the terminal's lines for the two ways on."""
    lines: list[Block] = []
    for number, fork in enumerate(_open(tower), 1):
        way, label = forks.known_way(tower, content, fork), forks.label(tower, content, fork)
        detail: Atom = way.detail if way else phrase("fork.needs", needed=fork.sense)
        if tower.rules.odds == "on" and (chance := passing_down(tower, content, fork)) is not None:
            detail = phrase(
                "fork.with_check", detail=detail, check=with_chance(phrase("fork.passing"), chance)
            )
        lines.append(
            Toned(phrase("fork.line", number=number, label=label, detail=detail), "plain" if way else "quiet")
        )
    return lines


def request(tower: Tower, content: Content, voice: Voice) -> Json | None:
    """Return the story's request that is under way, as a card."""
    for _, episode in story.chain(tower, content)[:1]:
        return {
            "name": voice(episode.name),
            "text": " ".join(voice(passage.text) for passage in story.remembered(tower, episode.brief)),
            "goal": voice(story.goal_words(episode)),
            "gold": episode.gold,
            "xp": episode.xp,
        }
    return None


def quarry(tower: Tower, content: Content, voice: Voice) -> Json | None:
    """Return what the party knows of the F.O.E., and its bait."""
    if not hunting.habits(tower, content) or tower.stratum in tower.annals.campaign.hunted:
        return None
    return {
        "known": [
            voice(phrase("hunt.habit", name=habit.name, effect=bonus_summary(habit.bonus)))
            for habit in hunting.known_habits(tower, content)
        ],
        "most": len(hunting.habits(tower, content)),
        "baits": len(hunting.baits(tower, content)),
        "outlook": _hunt_outlook(tower, content),
    }


def _hunt_outlook(tower: Tower, content: Content) -> Json | None:
    if tower.in_town or tower.combat or tower.rules.odds == "off" or hunting.why_no_hunt(tower, content):
        return None
    if tower.hides(foe := hunting.make_foe(tower, content, lured=True)):
        return None
    forecast = Forecast(tower, content, [foe])
    rounds = {"to_win": forecast.rounds_to_win(), "to_lose": forecast.rounds_to_lose()}
    return {key: min(max(round(value), 1), _MOST_ROUNDS_SHOWN) for key, value in rounds.items()}


def skill_row(skill: Skill, first: Cell) -> list[Cell]:
    """Return a lesson or a support as a row of a list."""
    return [first, skill.name, f"SL{skill.level}", Toned(in_short(skill), "quiet"), skill.note]


def _skill(skill: Skill, voice: Voice) -> Json:
    return {
        "id": skill.lesson,
        "name": voice(skill.name),
        "level": skill.level,
        "terms": voice(in_short(skill)),
        "note": voice(skill.note),
    }


def schooling(content: Content, hero: Hero, voice: Voice) -> Json:
    offered = lessons.on_offer(content, hero)
    return {
        "lessons_due": hero.lessons_due if offered else 0,
        "offers": [_skill(lessons.next_skill(content, hero, key), voice) for key in offered],
        "voice": hero.voice,
    }


@by_content
def _classes(content: Content, voice: Voice) -> list[Json]:
    return [
        {
            "id": key,
            "name": voice(known.name),
            "note": voice(known.note),
            "is_main": bool(known.figures),
            "staple": known.staple and _skill(lessons.lesson_skill(content, known.staple, 1), voice),
            "skills": [
                _skill(lessons.lesson_skill(content, one, 1), voice)
                for one, lesson in content.lessons.items()
                if lesson.of == key and lesson.level <= FIRST_LEVEL
            ],
        }
        for key, known in content.classes.items()
    ]


def _lift(tower: Tower, voice: Voice) -> Json | None:
    if not (floors := services.lift_floors(tower)):
        return None
    floor, fare = floors[-1], services.fare(tower, floors[-1])
    return {"floor": floor, "fare": fare, "label": voice(phrase("action.lift", floor=floor, cost=fare))}


def town(tower: Tower, content: Content, voice: Voice) -> Json:
    rules = tower.rules
    return {
        "classes": _classes(content, voice) if rules.classes == "on" else [],
        "lift": _lift(tower, voice),
        "first_skills": recruits.FIRST_SKILLS,
        "voices": [[key, voice(one.name)] for key, one in content.voices.items() if rules.story == "on"],
        "supports": [
            {**_skill(services.next_support(tower, content, key), voice), "price": price}
            for key, price in services.supports_on_sale(tower, content).items()
        ],
        "recipes": [
            {
                "name": voice(ware.name),
                "needs": voice(wares.needs(tower, content, ware)),
                "effect": voice(bonus_summary(ware.bonus)),
            }
            for ware in wares.unmade(tower, content)
        ],
    }
