"""The figures that a user gives with a skill, which become effects for that one use (T33)."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from msgspec.structs import replace

from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.effects.harm import Harm
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.revive import Revive
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import PASSIVE_TIMINGS, DamageType, Moment, Target
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._wording import Refusal

Figure = Literal[
    "hit", "damage", "heal", "restore", "revive", "lessen", "check", "evade", "pdef", "mdef", "initiative"
]
FIGURES: tuple[Figure, ...] = get_args(Figure)
BY_COMMAND: tuple[Figure, ...] = tuple(figure for figure in FIGURES if figure != "lessen")

_AT: dict[Moment, tuple[Figure, ...]] = {
    **dict.fromkeys(("reaction", "before_check", "after_check"), ("check",)),
    **dict.fromkeys(("before_damage", "after_damage"), ("damage",)),
    **dict.fromkeys(("struck", "guard"), ("lessen",)),
}
_AGAINST: dict[Target, Target] = {"anyone": "enemy", "any_engagement": "engagement", "everyone": "enemies"}


def figures_at(moment: Moment) -> tuple[Figure, ...]:
    return _AT.get(moment, BY_COMMAND)


def with_figures(
    skill: Skill,
    user: Fighter,
    targets: Sequence[Fighter],
    given: Mapping[Figure, Formula],
    damage_type: DamageType | None = None,
    moment: Moment | None = None,
) -> Skill:
    """Return a skill as it is used this once. A declared spell cast on opponents is a magic attack."""
    if skill.runs and not (given or damage_type or skill.timing in PASSIVE_TIMINGS):
        return skill
    at_opponents = bool(targets) and all(target.is_player != user.is_player for target in targets)
    given = dict(given)
    if skill.timing in PASSIVE_TIMINGS:
        skill = replace(skill, timing="free")
    if not skill.runs and skill.check == "magic" and at_opponents and not skill.attack:
        spell = Attack(kind="magic", damage=given.pop("damage", None))
        skill = replace(skill, target=_AGAINST.get(skill.target, skill.target), effects=(spell,))
    if damage_type and skill.attack:
        typed = replace(skill.attack, damage_type=damage_type)
        skill = replace(skill, effects=tuple(typed if one is skill.attack else one for one in skill.effects))
    if not given:
        return skill
    more = [_effect(skill, name, by, at_opponents, damage_type, moment) for name, by in given.items()]
    skill = replace(skill, effects=(*skill.effects, *more))
    if fault := next(filter(None, (effect.fault(skill) for effect in more)), None):
        raise Refusal(fault.key, **fault.args)
    return skill


def _effect(
    skill: Skill,
    name: Figure,
    by: Formula,
    at_opponents: bool,
    damage_type: DamageType | None,
    moment: Moment | None,
) -> Effect:
    lasts: Literal["roll"] | None = "roll" if moment in _AT else None
    takes_away = by.sample.mean < 0
    match name:
        case "hit" | "damage" | "check" if skill.attack:
            return Modify(whom="user", to=("any_check" if name == "check" else name,), by=by, lasts="roll")
        case "damage" if at_opponents and not takes_away and not lasts:
            return Harm(damage=by, damage_type=damage_type or "piercing")
        case "heal" | "restore":
            return Heal(
                whom="user" if at_opponents else "target", pool="hp" if name == "heal" else "mp", amount=by
            )
        case "revive":
            return Revive(hp=by)
        case "lessen":
            return Lessen(by=by.negated() if takes_away else by)
        case "check" if skill.check and not lasts:
            return Modify(whom="user", to=("any_check",), by=by, lasts="roll")
        case "check":
            return Modify(to=("any_check",), by=by, lasts=lasts)
        case _:
            return Modify(to=(name,), by=by, lasts=lasts)
