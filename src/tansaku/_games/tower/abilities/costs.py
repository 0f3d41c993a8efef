"""What a skill costs and how often it may be used, and what ends with each period of play (T30, T32)."""

from collections.abc import Iterable

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import FREE_TIMINGS, Period, Timing, Until
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.happenings import SkillUsed
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Atom, Phrase, phrase

# What else is over when each is. A fight neither starts nor ends a scene (T6).
_WITHIN: dict[Period | Until, tuple[Period | Until, ...]] = {
    "defence": (),
    "process": ("defence",),
    "round": ("defence", "process"),
    "fight": ("defence", "process", "round"),
    "scene": ("defence", "process", "round"),
    "scenario": ("defence", "process", "round", "fight", "scene"),
}
_OVER_WITH = {period: frozenset((period, *within)) for period, within in _WITHIN.items()}


def uses_left(content: Content, fighter: Fighter, key: str, skill: Skill) -> dict[Period, int]:
    """Return how many uses each of a skill's limits leaves (T32)."""
    return {
        limit.per: max(
            limit.times.number(figures.values(content, fighter, skill))
            - fighter.uses.get(limit.per, {}).get(key, 0),
            0,
        )
        for limit in skill.limits
    }


def fewest_left(content: Content, fighter: Fighter, key: str, skill: Skill) -> int | None:
    """Return how many more times a skill can be used now, or None if it has no limit."""
    return min(uses_left(content, fighter, key, skill).values()) if skill.limits else None


def cost_words(skill: Skill) -> list[Atom]:
    paid = {"mp": skill.cost, "fate": skill.fate}
    return [Phrase(f"described.{pool}", {"cost": cost}) for pool, cost in paid.items() if cost]


def unready(tower: Tower, content: Content, fighter: Fighter, key: str, skill: Skill) -> Phrase | None:
    """Return why its cost, its limits or its conditions do not allow a skill now, if they do not."""
    if skill.cost > fighter.mp:
        return phrase("skill.no_mp", skill=skill.name, cost=skill.cost, mp=fighter.mp)
    if skill.fate and isinstance(fighter, Hero) and skill.fate > fighter.fate:
        return phrase("skill.no_fate", skill=skill.name, cost=skill.fate, fate=fighter.fate)
    for per, left in uses_left(content, fighter, key, skill).items() if skill.limits else ():
        if not left:
            return phrase("skill.used_up", skill=skill.name, period=Phrase(f"period.{per}"))
    for ability in skill.abilities_named:  # an enemy need not have any
        if ability not in fighter.abilities and not fighter.is_player:
            return phrase("skill.no_ability", skill=skill.name, ability=Phrase(f"field.{ability}"))
    too_fit = skill.below_half and fighter.hp * 2 > fighter.max_hp
    if too_fit or (skill.every > 1 and tower.fight and tower.fight.round % skill.every):
        return phrase("skill.not_ready", skill=skill.name, note=skill.note)
    return None


def ready_skills(tower: Tower, content: Content, fighter: Fighter, *timings: Timing) -> dict[str, Skill]:
    return {
        key: skill
        for key, skill in figures.skills_of(content, fighter).items()
        if skill.timing in timings and not unready(tower, content, fighter, key, skill)
    }


def spend(tower: Tower, fighter: Fighter, key: str, skill: Skill) -> None:
    """Pay a skill's cost, and count its use. A guild support's use counts for every member (T30)."""
    fighter.mp -= skill.cost
    if isinstance(fighter, Hero):
        fighter.fate -= skill.fate
    for limit in skill.limits:
        if tower.fight or skill.is_brought or limit.per != "round":  # the content's rounds are a fight's
            for user in tower.party.values() if skill.of_guild else [fighter]:
                counts = user.uses.setdefault(limit.per, {})
                counts[key] = counts.get(key, 0) + 1
    if skill.timing in FREE_TIMINGS:
        fighter.uses.setdefault("process", {}).setdefault(key, 1)


def just_used(fighter: Fighter, key: str) -> bool:
    """Return whether a skill that takes no action has been used in this main process."""
    return key in fighter.uses.get("process", ())


def announce(play: TowerPlay, user: Fighter, key: str, skill: Skill) -> None:
    """Pay for a skill and say that it is used. T30: a brought one is logged with its text."""
    spend(play.state, user, key, skill)
    if user.is_player and skill.runs and (skill.is_brought or skill.fate):
        play.notify(SkillUsed(user.id, skill.name))
    if not play.is_watched:
        return
    if not (skill.is_brought or skill.fate):
        if skill.cost:
            play.tell(
                "skill.used_for",
                mark=skill.mark,
                name=user.label,
                skill=skill.name,
                cost=play.state.veiled(user, skill.cost),
                left=play.state.veiled(user, user.mp),
            )
        else:
            play.tell("skill.used", mark=skill.mark, name=user.label, skill=skill.name)
        return
    paid: list[Atom] = []
    if skill.cost:
        paid.append(phrase("skill.paid", pool="MP", cost=skill.cost, left=user.mp))
    if skill.fate and isinstance(user, Hero):
        paid.append(phrase("skill.paid", pool=phrase("field.fate"), cost=skill.fate, left=user.fate))
    for per, left in uses_left(play.content, user, key, skill).items():
        if per in ("scene", "scenario"):
            paid.append(phrase("skill.left", period=Phrase(f"period.{per}"), left=left))
    play.tell(
        "skill.brought" if skill.runs else "skill.declared",
        mark=skill.mark,
        name=user.label,
        skill=skill.name,
        paid=play.state.veiled(user, phrase("skill.in_brackets", parts=paid), "") if paid else "",
        text=play.state.veiled(user, skill.note, ""),
    )


def end_period(fighters: Iterable[Fighter], period: Period | Until) -> None:
    """Bring back the uses that a period counted, and end the statuses that lasted for it."""
    over = _OVER_WITH[period]
    for fighter in fighters:
        if fighter.uses and not over.isdisjoint(fighter.uses):
            fighter.uses = {per: counts for per, counts in fighter.uses.items() if per not in over}
        if fighter.statuses and any(status.until in over for status in fighter.statuses):
            fighter.statuses = [status for status in fighter.statuses if status.until not in over]
        if "round" in over and isinstance(fighter, Hero) and fighter.prepared:
            fighter.prepared = []
