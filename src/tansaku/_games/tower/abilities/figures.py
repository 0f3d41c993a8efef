"""A fighter's figures as they stand now, with gear, passive skills and statuses added."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING

from tansaku._dice import Dice
from tansaku._dice.pool import MAX_DICE
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.terms import ABILITIES

if TYPE_CHECKING:  # effects ask for figures, and fighters hold effects
    from collections.abc import Collection, Iterable, Mapping, Sequence

    from tansaku._games.tower.abilities.formulas import Values
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.statuses import Status
    from tansaku._games.tower.abilities.terms import Ability, Element, Moment, Stat
    from tansaku._games.tower.content.schema import Content
    from tansaku._games.tower.rules.fighters import Fighter, Hero
    from tansaku._games.tower.rules.state import Tower
    from tansaku._wording import Name

# The base game derives these figures from abilities, so a bonus to the ability carries into them.
_DERIVED_FROM: dict[str, tuple[Ability, ...]] = {
    "mdef": ("mnd",),
    "initiative": ("agi", "sen"),
    "move": ("str",),
}
NOTHING = Dice()
_MEAN = attrgetter("mean")
WEAPON_HIT = ("hit", "weapon_hit", "any_check")
WEAPON_DAMAGE = ("attack", "damage", "weapon_damage")
EVASION = ("evade", "reaction", "any_check")


def skill_ids(fighter: Fighter) -> Sequence[str]:
    """List the content's skills that a fighter has, or that its gear gives."""
    ids = fighter.skills
    for item in fighter.worn:
        if item.skill and item.skill not in ids:
            ids = [*ids, item.skill]
    return ids


@by_profile
def skills_of(content: Content, fighter: Fighter) -> Mapping[str, Skill]:
    """Return a fighter's skills: the content's by id, and its own by name.

    A guild's character may have one from a pack that this table lacks. It sleeps here, and is kept.
    """
    known = {key: skill for key in skill_ids(fighter) if (skill := content.skills.get(key))}
    return {**known, **fighter.own}


@by_profile
def answers(content: Content, fighter: Fighter) -> Mapping[Moment, Mapping[str, Skill]]:
    """Return a fighter's skills for each moment at which it has any."""
    found: dict[Moment, dict[str, Skill]] = {}
    for key, skill in skills_of(content, fighter).items():
        for moment in skill.moments:
            found.setdefault(moment, {})[key] = skill
    return found


@by_profile
def own_moments_of(_content: Content, fighter: Fighter) -> frozenset[Moment]:
    return frozenset(moment for skill in fighter.own.values() for moment in skill.moments)


def values(content: Content, fighter: Fighter, skill: Skill) -> Values:
    """Return what SL, CL and each figure stand for in a skill's formulas."""

    def value(name: str) -> int:
        if name in ("sl", "cl"):
            return skill.level if name == "sl" else fighter.level
        more = 0 if name in ("max_hp", "max_mp") else bonus(content, fighter, name)
        return sheet_values(fighter, skill)(name) + more

    return value


def sheet_values(fighter: Fighter, skill: Skill) -> Values:
    """Return the same with no bonuses, for a standing bonus, which must not feed on itself."""

    def value(name: str) -> int:
        if name in ("sl", "cl"):
            return skill.level if name == "sl" else fighter.level
        if name in ABILITIES:
            return fighter.abilities.get(name, 0)
        return fighter.damage.bonus if name == "attack" else int(getattr(fighter, name))

    return value


@by_profile
def standing(content: Content, fighter: Fighter) -> Sequence[tuple[Skill, Status]]:
    """List what a fighter's passive skills give, each as a status with its skill."""
    found = [skill for key in skill_ids(fighter) if (skill := content.skills.get(key)) and skill.standing]
    found += [skill for skill in fighter.own.values() if skill.standing and skill.adds != "none"]
    return [(one, status) for one in found for status in one.standing_statuses(sheet_values(fighter, one))]


def in_effect(content: Content, fighter: Fighter) -> list[Status]:
    """List a fighter's statuses, after those that its passive skills amount to."""
    return [*(status for _, status in standing(content, fighter)), *fighter.statuses]


def added(
    content: Content,
    fighter: Fighter,
    stats: Collection[str],
    abilities: Collection[str] = (),
    *,
    totalled: bool = True,
) -> Dice:
    """Return all that gear, skills and statuses add to a roll or a figure, which `stats` name.

    A bonus to one of `abilities` carries into it. T34: a sheet's passive skills are not added to one of its
    totals, which `totalled` says that this is.
    """
    count = total = 0
    for status in fighter.statuses:
        count += _most(status.dice, stats) if status.dice else 0
        total += _most(status.bonus, stats) + _all(status.bonus, abilities) if status.bonus else 0
    for skill, status in standing(content, fighter):
        if skill.adds == "all" and abilities:
            total += _all(status.bonus, abilities)
        if skill.adds == "all" or not totalled:
            count += _most(status.dice, stats) if status.dice else 0
            total += _most(status.bonus, stats)
    for item in fighter.worn:
        total += _most(item.bonus, stats) + (_all(item.bonus, abilities) if abilities else 0)
    return Dice(count, 6, total) if count or total else NOTHING


def sources(
    content: Content, fighter: Fighter, stats: Collection[str], *, totalled: bool
) -> list[tuple[Name, Dice]]:
    """List by name what each passive skill, status and piece of gear gives to the sum that `added` makes."""
    passive = [status for skill, status in standing(content, fighter) if skill.adds == "all" or not totalled]
    return [
        *(
            (one.name, Dice(_most(one.dice, stats), 6, _most(one.bonus, stats)))
            for one in [*passive, *fighter.statuses]
        ),
        *((item.name, Dice(bonus=_most(item.bonus, stats))) for item in fighter.worn),
    ]


def _most(given: dict[Stat, int], stats: Collection[str]) -> int:
    """Return what one source adds. It counts once, however many of a roll's names it has (T31)."""
    most = 0
    for stat, by in given.items():
        if stat in stats and abs(by) > abs(most):
            most = by
    return most


def _all(given: dict[Stat, int], abilities: Collection[str]) -> int:
    return sum([by for stat, by in given.items() if stat in abilities]) if abilities else 0


def modified(dice: Dice, *more: Dice) -> Dice:
    """Return a roll with these added. They never take its last die."""
    count, total = dice.count, dice.bonus
    for one in more:
        count, total = count + one.count, total + one.bonus
    if count == dice.count >= 0 and total == dice.bonus:
        return dice
    return Dice(min(max(count, min(dice.count, 1), 0), MAX_DICE), dice.sides, total)


def best(rolls: Iterable[Dice]) -> Dice:
    """Return the first of the rolls with the highest mean."""
    return max(rolls, key=_MEAN)


@by_profile
def bonus(content: Content, fighter: Fighter, stat: str) -> int:
    return added(content, fighter, (stat,), _DERIVED_FROM.get(stat, ())).bonus


def ability(content: Content, hero: Fighter, name: Ability) -> int:
    return hero.abilities.get(name, 0) + bonus(content, hero, name)


@by_profile
def fate_limit(content: Content, hero: Hero) -> int:
    return ability(content, hero, "luk") if hero.fate_limit is None else hero.fate_limit


def check_stats(content: Content, name: str) -> tuple[str, ...]:
    """List the names of what modifies an ability's check, or a named one."""
    named = content.named_checks.get(name)  # type: ignore[call-overload]
    return ("any_check", name, f"{named}_check") if named else ("any_check", f"{name}_check")


def check(content: Content, fighter: Fighter, name: str, also: Collection[str] = ()) -> Dice:
    """Return the dice of an ability's check or a named one: 2D plus an ability, or the sheet's own (T37)."""
    basis: Ability = content.named_checks.get(name, name)  # type: ignore[call-overload]
    own = fighter.checks.get(name)
    dice = own or fighter.checks.get(basis) or Dice(2, 6, fighter.abilities.get(basis, 0))
    stats = (*check_stats(content, name), *also)
    return modified(dice, added(content, fighter, stats, (basis,), totalled=own is not None))


def hit(content: Content, fighter: Fighter, also: Collection[str] = ()) -> Dice:
    return modified(fighter.hit, added(content, fighter, (*WEAPON_HIT, *also), ("dex",)))


def evade(content: Content, fighter: Fighter) -> Dice:
    return modified(fighter.evade, added(content, fighter, EVASION, ("agi",)))


def damage(content: Content, fighter: Fighter) -> Dice:
    return modified(fighter.damage, added(content, fighter, WEAPON_DAMAGE))


def defence(content: Content, fighter: Fighter, damage_type: str, element: Element | None = None) -> int:
    """Return the defence against a type of damage. T35: it is doubled against an enemy's own element."""
    if damage_type == "piercing":
        return 0
    if damage_type == "magic":
        own = max(fighter.mdef + bonus(content, fighter, "mdef"), 0)
        return own * 2 if element and element == fighter.element else own
    return max(fighter.pdef + bonus(content, fighter, "pdef"), 0)


@by_profile
def initiative(content: Content, fighter: Fighter) -> int:
    return fighter.initiative + bonus(content, fighter, "initiative")


def move(content: Content, fighter: Fighter) -> int:
    return fighter.move + bonus(content, fighter, "move")


def is_stunned(fighter: Fighter) -> bool:
    return bool(fighter.statuses) and any(status.stunned for status in fighter.statuses)


def load(tower: Tower) -> int:
    return sum([item.weight for item in tower.all_items])


def capacity(tower: Tower, content: Content) -> int:
    return sum([own_capacity(content, hero) for hero in tower.party.values()])


@by_profile
def own_capacity(content: Content, hero: Hero) -> int:
    return hero.capacity + bonus(content, hero, "load")
