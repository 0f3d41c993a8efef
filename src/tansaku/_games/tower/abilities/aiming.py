"""Whom a skill can reach, and how many at once (T19, T33)."""

from collections.abc import Sequence
from typing import NamedTuple

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import TARGETS, Spread
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Refusal

_NARROWEST_FIRST: tuple[Spread, ...] = ("self", "one", "engagement", "all")


class Breadth(NamedTuple):
    spread: Spread
    most: int = 1  # where the spread is `one`: that many, wherever they stand

    @property
    def takes_several(self) -> bool:
        return self.spread in ("engagement", "all") or self.most > 1


def is_ranged(user: Fighter, skill: Skill) -> bool:
    return user.ranged if skill.ranged is None else skill.ranged


def kinds_of_damage(user: Fighter, skill: Skill) -> tuple[str, ...]:
    """List the names of what adds to a skill's damage, its element apart."""
    if not skill.attack:
        return ()
    if skill.attack.kind == "weapon":
        return (*figures.WEAPON_DAMAGE, "ranged_damage" if is_ranged(user, skill) else "melee_damage")
    return ("damage", "magic_damage") if skill.attack.kind == "magic" else ("damage",)


@by_profile
def changes_to(content: Content, user: Fighter, skill: Skill) -> Sequence[Status]:
    """List the statuses and passive skills that bear on this skill of the user's."""
    statuses = [
        status
        for source, status in figures.standing(content, user)
        # One that is itself a wide attack widens none of the content's other skills, but those of its rule.
        if not source.attack or skill.is_brought or skill.rule == source.rule
    ]
    statuses += user.statuses
    kinds = kinds_of_damage(user, skill) if statuses else ()
    if skill.check == "magic":
        kinds = (*kinds, "magic")
    return [status for status in statuses if status.only is None or status.only in kinds]


@by_profile
def breadth(content: Content, user: Fighter, skill: Skill) -> Breadth:
    """Return on how many a skill can be used. What widens a target widens a major action's that has one."""
    spread = TARGETS[skill.target][1]
    widest = Breadth(spread, max(skill.most_targets.number(figures.values(content, user, skill)), 1))
    if spread == "self" or skill.timing != "major":
        return widest
    wider = [Breadth(one.spread, one.most_targets) for one in changes_to(content, user, skill) if one.spread]
    return max([widest, *wider], key=lambda one: (_NARROWEST_FIRST.index(one.spread), one.most))


def candidates(tower: Tower, user: Fighter, skill: Skill) -> list[Fighter]:
    """Return those whom the skill could be aimed at now. In a fight, only a revival reaches the fallen."""
    if skill.target == "self":
        return [user]
    allies = _allies_in_reach(tower, user, skill) if skill.side != "enemy" else []
    return allies if skill.side == "ally" else allies + _opponents_in_reach(tower, user, skill)


def _allies_in_reach(tower: Tower, user: Fighter, skill: Skill) -> list[Fighter]:
    if not tower.fight:
        return [ally for ally in tower.party.values() if not (skill.not_self and ally is user)]
    allies = [ally for ally in tower.allies(user) if not (skill.not_self and ally is user)]
    if skill.reaches_the_fallen:
        side = tower.party if user.is_player else tower.fight.enemies
        allies += [ally for ally in side.values() if not ally.hp]
    return [ally for ally in allies if skill.ranged is not False or tower.engaged(user, ally)]


def _opponents_in_reach(tower: Tower, user: Fighter, skill: Skill) -> list[Fighter]:
    opponents = tower.opponents(user)
    may_move = (fight := tower.fight) and "move" not in fight.spent
    if is_ranged(user, skill) or may_move or (skill.side == "any" and skill.ranged is None):
        return opponents
    return [opponent for opponent in opponents if tower.engaged(user, opponent)]


def default_targets(use: Use) -> list[Fighter]:
    """Return whom a skill takes when nobody is named; nobody, where that is a real choice."""
    ways = aims(use)
    if len(ways) == 1:
        return ways[0]
    if not (use.skill.runs or use.user.is_player) and use.skill.target == "everyone":
        return [use.user]  # an enemy's declared skill, whose row names no target
    is_wide = breadth(use.content, use.user, use.skill).spread == "engagement"
    return max(ways, key=len) if ways and is_wide and use.skill.side != "any" else []


def aims(use: Use) -> list[list[Fighter]]:
    """Return the usual ways to aim a skill: at each target, at each whole engagement, or at all.

    Each way keeps to one side. A skill for several takes each in turn with those who come after.
    """
    tower, user, skill = use.tower, use.user, use.skill
    able = candidates(tower, user, skill)
    spread, most = breadth(use.content, user, skill)
    if spread in ("self", "one") and most == 1:
        return [[target] for target in able]
    together = spread == "engagement" or (spread == "one" and skill.hostile and not is_ranged(user, skill))
    groups: dict[str, list[Fighter]] = {}
    for one in able:
        group = [
            other
            for other in able
            if other.is_player == one.is_player and (not together or tower.engaged(one, other))
        ]
        if spread == "one" and len(group) > most:
            start = next(place for place, other in enumerate(group) if other is one)
            group = (group[start:] + group[:start])[:most]
        groups[group[0].id] = group
    return list(groups.values())


def would_matter(use: Use, targets: Sequence[Fighter]) -> bool:
    """Return whether a skill would change anything. Nobody can tell that of one that is only declared."""
    effects = use.skill.acting
    for effect in effects:
        for one in effect.recipients(use, targets):
            if effect.fits(use, one) and effect.matters(use, one):
                return True
    return not effects or not use.skill.runs


def as_waves(use: Use, named: Sequence[Sequence[Fighter]]) -> list[list[Fighter]]:
    """Return the targets of each attack, or refuse those that the skill cannot take.

    A skill for one target takes those named together one after another.
    """
    tower, user, skill = use.tower, use.user, use.skill
    if skill.hostile and not tower.fight:
        raise Refusal("fight.none")
    able = candidates(tower, user, skill)
    ids = [one.id for one in able]
    if beyond := next((target for wave in named for target in wave if target.id not in ids), None):
        raise Refusal("skill.out_of_reach", name=beyond.label, known=ids or ["-"])
    if not able:
        raise Refusal("skill.nobody_in_reach")
    if not named and not (named := [obvious] if (obvious := default_targets(use)) else []):
        raise Refusal("skill.aim_it", skill=skill.name, known=[one.label for one in able])
    wide = breadth(use.content, user, skill)
    if wide.takes_several:
        waves = [list({target.id: target for target in wave}.values()) for wave in named]
    else:
        waves = [[target] for wave in named for target in wave]
    _require_few_enough(use, wide, waves)
    _require_together(use, wide, waves)
    return waves


def _require_few_enough(use: Use, wide: Breadth, waves: list[list[Fighter]]) -> None:
    """Refuse more targets or more attacks than a skill has."""
    skill = use.skill
    if wide.spread == "one" and any(len(wave) > wide.most for wave in waves):
        raise Refusal("skill.most_targets", skill=skill.name, most=wide.most)
    attacks = skill.attack.count(use) if skill.attack else 1
    if len(waves) <= attacks:
        return
    if attacks > 1:
        raise Refusal("skill.most_attacks", skill=skill.name, most=attacks)
    if wide.takes_several:
        raise Refusal("skill.too_many_targets", skill=skill.name)
    raise Refusal("skill.plain_is_single") if skill.is_plain else Refusal("skill.is_single", skill=skill.name)


def _require_together(use: Use, wide: Breadth, waves: list[list[Fighter]]) -> None:
    """Refuse targets in several engagements, for a melee attack or a skill for one engagement."""
    skill = use.skill
    if len(waves) == 1 == len(waves[0]):
        return
    melee = skill.attack and not is_ranged(use.user, skill)
    if wide.spread == "all" or not (
        melee or (wide.spread == "engagement" and (skill.attack or skill.is_brought))
    ):
        return
    together = [target for wave in waves for target in wave] if melee else waves[0]
    if not all(use.tower.engaged(together[0], target) for target in together):
        raise Refusal("skill.one_engagement")
