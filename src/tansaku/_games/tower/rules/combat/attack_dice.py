"""The dice and the figures of an attack, with all that modifies them (T19, T33 to T36)."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from tansaku._dice import Dice
from tansaku._games.tower.abilities import aiming, figures
from tansaku._games.tower.abilities.profiles import by_profile, by_use
from tansaku._games.tower.abilities.terms import DamageType, Element
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Enemy, Fighter
from tansaku._games.tower.rules.state import Side, Tower

MOB_FACE = 3
DEFENCE_AGAINST: dict[DamageType, str] = {"physical": "pdef", "magic": "mdef", "piercing": ""}


class DamageKind(NamedTuple):
    type: DamageType
    element: Element | None = None


def own_bonus(use: Use, stats: Collection[str], whom: Literal["user", "target"] = "user") -> Dice:
    """Return what a skill adds to a roll that it makes, or to its target's figures against it."""
    count = total = 0
    for effect in use.skill.modifies:
        if (
            effect.whom == whom
            and effect.changes_the_roll(use.skill)
            and any(stat in stats for stat in effect.to)
        ):
            by = use.dice(effect.by)
            count, total = count + by.count, total + by.bonus
    return Dice(count, 6, total) if count or total else figures.NOTHING


def hit_check(use: Use) -> str:
    """Return the check that an attack hits by. T35: a magic attack's is 魔術判定."""
    attack = use.skill.attack
    return use.skill.check or ("magic" if attack and attack.kind == "magic" else "hit")


@by_use
def hit_stats(use: Use) -> tuple[str, ...]:
    """List the names of what modifies an attack's hit check."""
    name, attack = hit_check(use), use.skill.attack
    if name == "hit":
        return (*figures.WEAPON_HIT, "ranged_hit" if aiming.is_ranged(use.user, use.skill) else "melee_hit")
    spell = ("magic_hit",) if attack and attack.kind == "magic" else ()
    return (*figures.check_stats(use.content, name), "hit", *spell)


def hit_dice(use: Use, targets: Sequence[Fighter] = ()) -> Dice:
    """Return the hit check's dice. An enemy with no figure for a spell's check uses its own hit."""
    return _hit_dice(use, ignoring(use, targets))


@by_use
def _hit_dice(use: Use, lost: Dice) -> Dice:
    content, user, name, stats = use.content, use.user, hit_check(use), hit_stats(use)
    if name != "hit" and (user.is_player or name in user.checks):
        dice = figures.check(content, user, name, stats)
    else:
        dice = figures.hit(content, user, stats)
    return as_mob(user, figures.modified(dice, own_bonus(use, stats), lost))


def ignoring(use: Use, targets: Sequence[Fighter]) -> Dice:
    """Return what a major action's check loses for leaving out whoever has provoked its user (T36)."""
    for status in use.user.statuses if targets and use.skill.timing == "major" else ():
        if "ignoring" in status.dice | status.bonus and all(one.id != status.source for one in targets):
            return Dice(status.dice.get("ignoring", 0), 6, status.bonus.get("ignoring", 0))
    return figures.NOTHING


def evade_dice(tower: Tower, content: Content, target: Fighter, against: Use | None = None) -> Dice:
    return evasion(content, target, surprised_side(tower), hindrance(against) if against else figures.NOTHING)


@by_use
def hindrance(use: Use) -> Dice:
    """Return what a skill, and an attacker's feints, add to its target's evasion."""
    own = own_bonus(use, figures.EVASION, "target")
    feint = figures.added(use.content, use.user, ("feint",), totalled=False)
    if not use.skill.attack or feint == figures.NOTHING:
        return own
    return Dice(own.count - feint.count, 6, own.bonus - feint.bonus)


def surprised_side(tower: Tower) -> Side | None:
    """Return who is still surprised, which lasts for round 1 (T19)."""
    return tower.combat.surprised if tower.combat and tower.combat.round == 1 else None


@by_profile
def evasion(content: Content, target: Fighter, surprised: Side | None, more: Dice) -> Dice:
    """Return a target's evasion dice. T19: a surprised side rolls one die fewer on reactions."""
    is_surprised = surprised == ("party" if target.is_player else "enemies")
    return as_mob(target, figures.modified(figures.evade(content, target), more).plus(-is_surprised))


@by_use
def damage_kind(use: Use) -> DamageKind:
    attack = use.skill.attack
    assert attack
    usual = "magic" if attack.kind == "magic" or attack.element else use.user.damage_type
    kind = DamageKind(attack.damage_type or usual, attack.element)
    for status in aiming.changes_to(use.content, use.user, use.skill):
        if status.damage_type and kind.type != "piercing":
            kind = DamageKind(status.damage_type, status.element)
    return kind


@by_use
def damage_stats(use: Use) -> tuple[str, ...]:
    """List the names of what modifies an attack's damage."""
    kinds, element = aiming.kinds_of_damage(use.user, use.skill), damage_kind(use).element
    return (*kinds, f"{element}_damage") if element else kinds


@by_use
def damage_dice(use: Use) -> Dice:
    """Return an attack's damage dice. T35: a spell's are its own formula, with no weapon."""
    attack, user, stats = use.skill.attack, use.user, damage_stats(use)
    assert attack
    if not attack.hurts:
        return Dice()
    own = use.dice(attack.damage) if attack.damage else Dice()
    weapon = attack.kind == "weapon"
    more = figures.added(use.content, user, stats, totalled=weapon)
    dice = [user.damage, own] if weapon else [own.plus()]
    return figures.modified(*dice, more, own_bonus(use, stats))


@by_profile
def defence_of(content: Content, target: Fighter, kind: DamageKind) -> int:
    return figures.defence(content, target, *kind)


@by_profile
def more_taken(content: Content, target: Fighter) -> Dice:
    """Return what a target's statuses and passive skills add to the damage that it takes."""
    return figures.added(content, target, ("taken",), totalled=False)


def defence_against(use: Use, target: Fighter, kind: DamageKind) -> int:
    less = own_bonus(use, (DEFENCE_AGAINST[kind.type],), "target").bonus
    return max(defence_of(use.content, target, kind) + less, 0)


def as_mob(fighter: Fighter, dice: Dice) -> Dice:
    """Return the dice as this fighter rolls them.

    T19: a mob rolls no dice on checks, and counts 3 for each.
    """
    return (
        Dice(0, 6, dice.count * MOB_FACE + dice.bonus) if isinstance(fighter, Enemy) and fighter.mob else dice
    )
