"""Skills as packs may also write them, with a flag for each thing that one can do, and their conversion."""

import re
from decimal import Decimal
from typing import Any, Literal, cast, get_args

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.events import Origin
from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.effects.cover import Cover
from tansaku._games.tower.abilities.effects.cure import Cure
from tansaku._games.tower.abilities.effects.drain import Drain
from tansaku._games.tower.abilities.effects.grant import Grant
from tansaku._games.tower.abilities.effects.harm import Harm
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.intrusion import Intrusion
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.sap import Sap
from tansaku._games.tower.abilities.effects.summon import Summon
from tansaku._games.tower.abilities.effects.widen import Widen
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.skills import Limit, Skill
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import ABILITIES, DamageType, Data, Moment, Stat, Target, Timing
from tansaku._wording import Name

FlagTiming = Literal["setup", "minor", "major", "check", "cover", "guard", "follow", "passive"]
FlagTarget = Literal["enemy", "engagement", "enemies", "ally", "allies", "self"]

_SHARED = (
    "name",
    "also",
    "note",
    "rule",
    "origin",
    "timing",
    "cost",
    "target",
    "ranged",
    "automatic",
    "below_half",
    "every",
)
_NEVER_FOR_ONESELF: dict[str, tuple[Moment, ...]] = {"cover": ("cover",), "follow": ("follow",)}
_BY_LEVEL = re.compile(r"CL(?:×([\d.]+))?$")
_TIMINGS: dict[str, Timing] = {
    "check": "before_check",
    **dict.fromkeys(("cover", "guard", "follow"), "after_damage"),
}


class FlagSkill(Data, frozen=True, kw_only=True):
    name: Name
    note: Name = ""
    rule: str = "T19"
    origin: Origin = "supplement"
    timing: FlagTiming = "major"
    cost: int = 0
    uses: int | None = None  # a scene
    once_a_round: bool = False
    target: FlagTarget = "enemy"
    attacks: int = 0
    ranged: bool | None = None
    damage_type: DamageType | None = None
    hit: int = 0
    damage: Dice | None = None  # added to the user's own; for `follow`, all that it deals
    damage_percent: int = 100
    roll: Literal["follow", "fang"] = "follow"
    drain: bool = False
    sap: int = 0
    heal: Dice | None = None
    restore_mp: Dice | None = None
    reduce: Dice | None = None
    per_level: float = 0  # added to its damage, healing or reduction for each of the user's levels
    status: Status | None = None
    cure: bool = False
    checks: tuple[str, ...] = ()  # roll ids or abilities
    check_bonus: Dice | None = None
    bonus: dict[Stat, int] = {}
    intrusion: int = 0
    summon: str | None = None
    automatic: bool = False
    below_half: bool = False
    every: int = 1
    # What a skill underneath has that no flag expresses, and that laying flags over it leaves alone
    also: tuple[str, ...] = ()
    widens: tuple[Widen, ...] = ()


def from_flags(flags: FlagSkill) -> Skill:
    """Return the skill that plays as these flags do. A flag that its timing ignores is left out."""
    limits = [Limit(per="scene", times=_formula(flags.uses))] if flags.uses is not None else []
    if flags.once_a_round:
        limits.append(Limit(per="round"))
    standing = [
        Modify(whom="user", to=(stat,), by=_formula(by), lasts="always") for stat, by in flags.bonus.items()
    ]
    target = _target(flags)
    return Skill(
        name=flags.name,
        also=flags.also,
        note=flags.note,
        rule=flags.rule,
        origin=flags.origin,
        timing=_TIMINGS.get(flags.timing) or cast(Timing, flags.timing),
        cost=flags.cost,
        limits=tuple(limits),
        below_half=flags.below_half,
        every=flags.every,
        automatic=flags.automatic and flags.timing != "check",
        silenced=_NEVER_FOR_ONESELF.get(flags.timing, ()) if flags.target == "self" else (),
        target=target,
        ranged=flags.ranged if target in ("enemy", "engagement", "enemies") else None,
        effects=(*_effects(flags), *standing, *flags.widens),
    )


def from_item_flags(flags: FlagSkill) -> Skill:
    """Return an item's use. It answers no moment, so any such timing plays as `setup`: by a command alone."""
    return from_flags(flags if flags.timing in ("minor", "major") else replace(flags, timing="setup"))


def to_flags(skill: Skill) -> FlagSkill | None:
    """Return the flags that give this very skill, if any do."""
    fields: dict[str, Any] = {name: getattr(skill, name) for name in _SHARED}
    for limit in skill.limits:
        fields |= {"uses": limit.times.sample.bonus} if limit.per == "scene" else {"once_a_round": True}
    for effect in skill.effects:
        fields |= _flags_of(effect, fields)
    if skill.silenced:
        fields["target"] = "self"
    flags = FlagSkill(**fields)
    is_valid = flags.timing in get_args(FlagTiming) and flags.target in get_args(FlagTarget)
    return flags if is_valid and from_flags(flags) == skill else None


def _flags_of(effect: Effect, so_far: dict[str, Any]) -> dict[str, Any]:
    """Return the flags nearest to an effect. Whether they give it exactly is for the caller to try."""
    match effect:
        case Attack(times=times, damage=damage, damage_type=kind, percent=percent):
            more = {"attacks": times.sample.bonus, "damage_type": kind, "damage_percent": percent}
            return more | _unscaled("damage", damage)
        case Modify(lasts="always", to=(stat,), by=by):
            return {"bonus": so_far.get("bonus", {}) | {stat: by.sample.bonus}}
        case Modify(whom="user", by=by):
            return {"hit": by.sample.bonus}
        case Modify(to=stats, by=by):
            checks = tuple(stat.removesuffix("_check") for stat in stats)
            return {"timing": "check", "checks": checks, "check_bonus": by.sample}
        case Widen(lasts="always"):
            return {"widens": (effect,)}
        case Cover():
            return {"timing": "cover"}
        case Lessen(by=by):
            return {"timing": "guard"} | _unscaled("reduce", by)
        case Harm(damage=damage, damage_type=kind, roll=roll):
            return {"timing": "follow", "damage_type": kind, "roll": roll} | _unscaled("damage", damage)
        case Heal(pool=pool, amount=amount):
            return _unscaled("heal" if pool == "hp" else "restore_mp", amount)
        case Drain() | Cure():
            return {"drain" if isinstance(effect, Drain) else "cure": True}
        case Sap(amount=amount):
            return {"sap": amount.sample.bonus}
        case Grant(status=status):
            return {"status": status}
        case Summon(enemy=enemy):
            return {"summon": enemy}
        case Intrusion(by=by):
            return {"intrusion": by.sample.bonus}
    return {}


def _unscaled(flag: str, formula: Formula | None) -> dict[str, Any]:
    if formula is None:
        return {}
    by_level = _BY_LEVEL.search(formula.text)
    dice = None if by_level and not by_level.start() else formula.dice(lambda _: 0)
    return {flag: dice, "per_level": float(by_level[1] or 1) if by_level else 0}


def _target(flags: FlagSkill) -> Target:
    match flags.timing:
        case "check":
            return "self"
        case "cover":
            return "ally"
        case "guard":
            return "self" if flags.target == "self" else "ally"
        case "follow":
            return "enemy"
    return flags.target


def _effects(flags: FlagSkill) -> list[Effect]:
    drain: list[Effect] = [Drain()] if flags.drain else []
    match flags.timing:
        case "passive":
            return []
        case "check":
            stats = tuple(
                cast(Stat, f"{one}_check" if one in (*ABILITIES, "intrusion") else one)
                for one in flags.checks
            )
            return [Modify(to=stats, by=_formula(flags.check_bonus or 0))]
        case "cover":
            return [Cover()]
        case "guard":
            return [Lessen(by=_scaled(flags, flags.reduce))]
        case "follow":
            damage = _scaled(flags, flags.damage)
            return [Harm(damage=damage, damage_type=flags.damage_type or "piercing", roll=flags.roll), *drain]
    effects = [*_attacking(flags), *drain] if flags.attacks else _helping(flags)
    if flags.attacks and flags.sap:
        effects.append(Sap(amount=_formula(flags.sap)))
    if flags.status:
        effects.append(Grant(status=flags.status))
    if flags.summon:
        effects.append(Summon(enemy=flags.summon))
    if flags.intrusion:
        effects.append(Intrusion(by=_formula(flags.intrusion)))
    return effects


def _attacking(flags: FlagSkill) -> list[Effect]:
    attack = Attack(
        times=_formula(flags.attacks),
        damage=_scaled(flags, flags.damage) if flags.damage or flags.per_level else None,
        damage_type=flags.damage_type,
        percent=flags.damage_percent,
    )
    return [attack, Modify(whom="user", to=("hit",), by=_formula(flags.hit))] if flags.hit else [attack]


def _helping(flags: FlagSkill) -> list[Effect]:
    effects: list[Effect] = []
    if flags.heal:
        effects.append(Heal(amount=_scaled(flags, flags.heal)))
    if flags.restore_mp:
        effects.append(Heal(pool="mp", amount=_scaled(flags, flags.restore_mp)))
    return [*effects, Cure()] if flags.cure else effects


def _formula(value: int | str | Dice) -> Formula:
    """Return a formula as the built-in skills write theirs, with no sides on six-sided dice."""
    return Formula.parse(re.sub(r"D6\b", "D", str(value)))


def _scaled(flags: FlagSkill, dice: Dice | None) -> Formula:
    by_level = (
        "CL" if flags.per_level == 1 else f"CL*{round(Decimal(str(flags.per_level)), 20).normalize():f}"
    )
    terms = [str(dice)] if dice else []
    if flags.per_level:
        terms.append(by_level)
    return _formula("+".join(terms) or 0)
