"""Effects that are sound alone, but that one use of their skill would leave out (T33)."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from tansaku._games.tower.abilities.effects.base import Effect, Lasting
from tansaku._games.tower.abilities.effects.convert import Convert
from tansaku._games.tower.abilities.effects.drain import Drain
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.reroll import Reroll
from tansaku._games.tower.abilities.effects.revive import Revive
from tansaku._games.tower.abilities.effects.substitute import Substitute
from tansaku._games.tower.abilities.effects.taint import Taint
from tansaku._games.tower.abilities.effects.widen import Widen
from tansaku._games.tower.abilities.figures import EVASION, WEAPON_DAMAGE, WEAPON_HIT
from tansaku._games.tower.abilities.terms import (
    CHECK_ABILITIES,
    CHECK_STATS,
    DAMAGE_STATS,
    DEFENCE_STATS,
    Element,
    Stat,
)
from tansaku._wording import Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill

_OF_A_ROLL = ("reaction", "before_check", "after_check", "before_damage", "after_damage")
_BLOWS = (
    (*WEAPON_DAMAGE, "melee_damage"),
    (*WEAPON_DAMAGE, "ranged_damage"),
    ("damage", "magic_damage"),
)
# The names that one roll answers to.
_ROLLS: list[set[str]] = [
    {*WEAPON_HIT, "melee_hit"},
    {*WEAPON_HIT, "ranged_hit"},
    {"any_check", "hit", "magic_hit", "magic", "int_check"},
    {*EVASION},
    *({"any_check", name, f"{ability}_check"} for name, ability in CHECK_ABILITIES.items()),
    *({"any_check", name} for name in CHECK_STATS),
    *({*blow, f"{element}_damage"} for blow in _BLOWS for element in get_args(Element)),
]


def clash(skill: Skill, effect: Effect) -> Phrase | None:
    """Return why using a skill would not carry out this effect of it, if so."""
    if _never_tells(skill, effect):
        return phrase("effect_fault.too_late", effect=effect.title)
    for other in skill.effects:
        if other is effect:
            break
        if _are_apart(skill, other, effect) or _hide_each_other(skill, other, effect):
            return phrase("effect_fault.apart", effect=effect.title, other=other.title)
    return None


def _never_tells(skill: Skill, effect: Effect) -> bool:
    """Return whether what it works on is over by then, or never comes."""
    stats, attack = set(_stats(effect)), skill.attack
    if effect.moments(skill):
        is_of_two_rolls = not any(stats <= kind for kind in (CHECK_STATS, DAMAGE_STATS, DEFENCE_STATS))
        misses = skill.timing == "reaction" and isinstance(effect, Modify) and stats.isdisjoint(EVASION)
        # The user's own check has no other party for the rest to fall on.
        lacks_a_target = skill.hostile and effect.whom == "user" and "reaction" not in skill.own_moments
        return bool(attack) or is_of_two_rolls or misses or (lacks_a_target and bool(stats & CHECK_STATS))
    if isinstance(effect, Revive):
        answers = skill.timing in _OF_A_ROLL or any(one.moments(skill) for one in skill.effects)
        return effect.whom == "user" or skill.target == "self" or answers
    if isinstance(effect, Heal):  # it does nothing for one who stays down
        return skill.timing == "downed" and not skill.effects_of(Revive)
    if isinstance(effect, Drain):
        return bool(attack and not attack.hurts)
    if not isinstance(effect, Lasting):
        return False
    duration = effect.duration(skill)
    if duration == "roll" and attack and effect.whom == "target" and stats <= {"pdef", "mdef"}:
        usual = "magic" if attack.kind == "magic" or attack.element else "physical"
        met = {"physical": "pdef", "magic": "mdef"}.get(attack.damage_type or usual)
        return not attack.hurts or met not in stats
    if duration == "process" and isinstance(effect, Convert | Taint | Widen):
        return bool(attack) or (isinstance(effect, Widen) and skill.timing in _OF_A_ROLL)
    return duration == "round" and skill.timing == "cleanup"


def _stats(effect: Effect) -> tuple[Stat, ...]:
    if isinstance(effect, Reroll | Substitute):
        return effect.of
    return effect.to if isinstance(effect, Modify) else ()


def _rolls_of(stats: set[Stat]) -> set[int]:
    return {place for place, roll in enumerate(_ROLLS) if not roll.isdisjoint(stats)}


def _are_apart(skill: Skill, first: Effect, second: Effect) -> bool:
    """Return whether two effects answer different moments, different rolls or different fighters."""
    if not (first.moments(skill) and second.moments(skill)):
        return False
    at = [set(one.moments(skill)).intersection(skill.own_moments) for one in (first, second)]
    if at[0] != at[1]:
        return True
    is_for_one = skill.target == "self" or skill.covers or first.whom == second.whom
    stats = [set(_stats(one)) for one in (first, second)]
    # Each defence has its own type of damage, so a skill may offer one of each.
    is_any_roll = not all(stats) or (stats[0] | stats[1]) <= DEFENCE_STATS
    return not (is_for_one and (is_any_roll or _rolls_of(stats[0]) == _rolls_of(stats[1])))


def _hide_each_other(skill: Skill, first: Effect, second: Effect) -> bool:
    """Return whether two effects would make one status, which cannot hold both."""
    if not (isinstance(first, Lasting) and isinstance(second, Lasting)):
        return False
    ends = {(one.whom, one.duration(skill), one.rounds) for one in (first, second)}
    if len(ends) > 1 or first.duration(skill) in ("roll", "always"):
        return False
    if isinstance(first, Convert | Taint | Widen) and isinstance(second, Convert | Taint | Widen):
        return first.only != second.only or (type(first) is type(second) and not isinstance(first, Taint))
    if not (isinstance(first, Modify) and isinstance(second, Modify)):
        return False
    # T31: a status counts once in a roll, by the greatest of its figures for that.
    one, other = first.by.sample, second.by.sample
    are_alike = (one.count and other.count) or (one.bonus and other.bonus)
    ours, theirs = set(first.to) - DEFENCE_STATS, set(second.to) - DEFENCE_STATS
    return bool(are_alike and ours != theirs and _rolls_of(ours) & _rolls_of(theirs))
