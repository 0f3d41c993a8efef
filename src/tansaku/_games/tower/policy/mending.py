"""The built-in player's healing between fights."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tansaku._engine.moves import Move
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.aiming import aims
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands.actions import Action, UseItem, UseSkill
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town.requests import wanted_for_requests


class Want(Struct):
    """Holds a pool of a character's that is not full."""

    hero: Hero
    share: float  # left
    lacking: int


Wants = dict[str, list[Want]]  # by pool


def mend(tower: Tower, content: Content, free: Sequence[Hero], before_boss: bool) -> Move | None:
    """Heal someone.

    Herbs as soon as none would be wasted, spells for real wounds, and bought potions last.
    """
    if not free or not (wants := _wants(tower)):
        return None
    return _heal_by_skill(tower, content, free, wants, before_boss) or _heal_by_item(
        tower, content, free, wants, before_boss
    )


def _wants(tower: Tower) -> Wants:
    wants: Wants = {}
    for hero in tower.party.values():
        for pool, now, most in (
            ("hp", hero.hp, hero.max_hp),
            ("mp", hero.mp, hero.max_mp),
            ("fate", hero.fate, hero.max_fate),
        ):
            if now < most:
                wants.setdefault(pool, []).append(Want(hero, now / max(most, 1), most - now))
    return wants


def _heal_by_skill(
    tower: Tower, content: Content, free: Sequence[Hero], wants: Wants, before_boss: bool
) -> Move | None:
    below = 0.8 if before_boss else 0.65
    for hero in free:
        for key, skill in _healing_skills(content, hero):
            patient = _neediest(Use(tower, content, hero, skill), wants, below)
            if (
                not patient
                or not _is_to_spare(hero, skill)
                or costs.unready(tower, content, hero, key, skill)
            ):
                continue
            if _reaches_others(skill) or patient is hero:
                return aimed_at(patient, UseSkill(hero.id, [], key=key), tower, content)
    return None


@by_profile
def _healing_skills(content: Content, hero: Hero) -> Sequence[tuple[str, Skill]]:
    return [
        (key, skill)
        for key, skill in figures.skills_of(content, hero).items()
        if skill.timing in ("major", "minor") and any(heal.pool == "hp" for heal in skill.heals)
    ]


def _heal_by_item(
    tower: Tower, content: Content, free: Sequence[Hero], wants: Wants, before_boss: bool
) -> Move | None:
    remedies = [
        (owner, item, skill)
        for owner, item in tower.owned_items()
        if (skill := item.use) and skill.heals and skill.heals[0].pool in wants and not skill.hostile
    ]
    tried = None
    for remedy in sorted(remedies, key=lambda remedy: remedy[1].value):
        owner, item, skill = remedy
        users = free if owner is None else [hero for hero in free if hero.id == owner]
        if users and remedy != tried:
            tried = remedy  # like pieces mostly lie together
            below = 1.0 if not item.value and not skill.is_brought else 0.7 if before_boss else 0.45
            if patient := _neediest(Use(tower, content, users[0], skill, by_item=True), wants, below):
                user = patient if patient in users else users[0]
                fits = (_reaches_others(skill) or user is patient) and _is_timely(user, skill)
                if fits and item not in wanted_for_requests(tower):
                    return aimed_at(patient, UseItem(user.id, [], name=item.name), tower, content)
    return None


def _is_to_spare(hero: Hero, skill: Skill) -> bool:
    """Return whether a healing skill can be used between fights, and leave enough for the next one."""
    is_precious = skill.is_brought and (skill.fate or any(one.per == "scenario" for one in skill.limits))
    affordable = hero.mp - skill.cost >= hero.max_mp / 4
    return affordable and not (skill.hostile or is_precious) and _is_timely(hero, skill)


def _is_timely(hero: Hero, skill: Skill) -> bool:
    return skill.timing not in hero.prepared and not skill.answers_only


def _reaches_others(skill: Skill) -> bool:
    return skill.target != "self" and any(heal.whom == "target" for heal in skill.heals)


def aimed_at(target: Hero, wanted: Action, tower: Tower, content: Content) -> Action | None:
    """Return the way to aim an action so that it reaches this character, if there is one."""
    ways = ([one.id for one in way] for way in aims(wanted.use(tower, content)))
    return next((replace(wanted, waves=[way]) for way in ways if target.id in way), None)


def _neediest(use: Use, wants: Wants, below: float) -> Hero | None:
    """Return who has the least left, of those under this share on whom the healing would not be wasted."""
    heal = use.skill.heals[0]
    needy = [want for want in wants.get(heal.pool, ()) if want.share < below]
    if not needy or (amount := dice.mean if (dice := heal.dice(use)) else 1) < 1:
        return None
    only_self = use.skill.is_brought and not _reaches_others(use.skill)
    needy = [one for one in needy if one.lacking >= amount * 0.8 and (one.hero is use.user or not only_self)]
    return min(needy, key=lambda want: want.share).hero if needy else None
