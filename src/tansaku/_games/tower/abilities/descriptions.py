"""What a skill will do, in plain words for its owner, and its columns in a sheet's words (T33, T34)."""

from tansaku._games.tower.abilities.costs import cost_words
from tansaku._games.tower.abilities.effects.base import Show
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.formulas import ONE, Formula, Values, unsigned
from tansaku._games.tower.abilities.notation.columns import read_columns
from tansaku._games.tower.abilities.skills import Skill, SkillRow
from tansaku._games.tower.abilities.statuses import spread_words
from tansaku._games.tower.abilities.terms import (
    DAMAGE_STATS,
    NAMED_CHECKS,
    PASSIVE_TIMINGS,
    TARGETS,
    Moment,
    Stat,
)
from tansaku._wording import Atom, Phrase, Voice, phrase

_WEAPON_ONLY = {"attack", "weapon_damage", "melee_damage", "ranged_damage"}
# T34: no sheet has a total for these.
_UNTOTALLED = (DAMAGE_STATS - _WEAPON_ONLY) | {"healing", "taken"}


def describe(skill: Skill, values: Values | None = None, *, with_price: bool = True) -> list[Atom]:
    """Say what will be run, a line each. With its owner's figures, each formula says what it comes to."""
    show = _shown(skill, values)
    lines = [effect.describe(skill, show) for effect in skill.effects] if skill.runs else _declared(skill)
    if skill.timing not in PASSIVE_TIMINGS:
        lines += [*_aim(skill, show), *(_price(skill, show) if with_price else ()), *_moments(skill)]
    if skill.row and (conditions := read_columns(skill.row).conditions):
        lines.append(phrase("described.conditions", conditions=conditions))
    if skill.standing and skill.is_brought:
        lines += _totals(skill)
    return lines


def in_short(skill: Skill) -> list[Atom]:
    """List a skill's timing, spread, cost and limits, in short."""
    limits = [
        phrase("lesson.limit", per=Phrase(f"period.{one.per}"), times=str(one.times)) for one in skill.limits
    ]
    spread = TARGETS[skill.target][1]
    wide = [Phrase(f"spread.{spread}")] if spread in ("engagement", "all") else []
    if skill.hostile and not skill.attack:
        wide.append(phrase("lesson.at_enemies"))
    return [Phrase(f"timing.{skill.timing}"), *wide, *cost_words(skill), *limits]


def worked_out(skill: Skill, values: Values) -> list[Atom]:
    """Say in figures what a brought skill does, where its text has a formula or it was corrected by hand."""
    has_formula = any(formula.names for effect in skill.effects for formula in effect.formulas())
    if not (skill.row and skill.runs and (has_formula or skill.corrected)):
        return []

    def show(formula: Formula) -> str:
        return unsigned(formula.dice(values))

    return [effect.describe(skill, show) for effect in skill.effects]


def columns(skill: Skill, voice: Voice) -> SkillRow:
    """Return a skill's row: the one that it was brought with, or else its data in a sheet's words."""
    if skill.row:
        return skill.row
    return SkillRow(**{key: voice(word) for key, word in column_words(skill).items()})


def column_words(skill: Skill) -> dict[str, Atom]:
    """Return a skill's data in a sheet's words, by the name of each column."""
    is_passive = skill.timing in PASSIVE_TIMINGS
    return {
        "name": skill.name,
        "level": str(skill.level),
        "timing": Phrase(f"timing.{skill.timing}"),
        "check": "" if is_passive else _check(skill) or phrase("described.no_check"),
        "target": _spread(skill, str),
        "range": _range(skill),
        "cost": _joined(cost_words(skill)),
        "limit": _joined(_limits(skill, str)),
        "text": skill.note,
    }


def _shown(skill: Skill, values: Values | None) -> Show:
    def show(formula: Formula) -> str:
        if not formula.names or (not values and formula.names != {"sl"}):
            return formula.text
        comes_to = unsigned(formula.dice(values or (lambda _: skill.level)))
        return f"{formula.text}（＝{comes_to}）"

    return show


def _joined(parts: list[Atom]) -> Atom:
    return phrase("described.list", parts=parts) if parts else ""


def _declared(skill: Skill) -> list[Atom]:
    kind = "passive" if skill.timing in PASSIVE_TIMINGS else "attack" if skill.attack else "other"
    lines: list[Atom] = [Phrase(f"described.declared_{kind}")]
    if skill.unread:
        words: list[Atom] = [phrase("described.quoted", words=words) for words in skill.unread]
        lines.append(phrase("described.unread", words=words))
    return lines


def _aim(skill: Skill, show: Show) -> list[Atom]:
    lines: list[Atom] = []
    if skill.target != "self":
        reach = _range(skill)
        lines.append(
            phrase(
                "described.target",
                side=Phrase(f"described.side_{skill.side}"),
                spread=_spread(skill, show),
                reach=phrase("described.reach", reach=reach) if reach else "",
            )
        )
    if skill.not_self:
        lines.append(phrase("described.not_self"))
    if check := _check(skill):
        kind = "opposed" if skill.attack else "unopposed" if skill.runs else "check"
        lines.append(Phrase(f"described.{kind}", {"check": check}))
    return lines


def _price(skill: Skill, show: Show) -> list[Atom]:
    lines: list[Atom] = []
    if costs := cost_words(skill):
        lines.append(phrase("described.cost", costs=costs))
    if limits := _limits(skill, show):
        lines.append(phrase("described.limits", limits=limits))
    return lines


def _moments(skill: Skill) -> list[Atom]:
    moments: list[Moment] = [*skill.own_moments, *skill.asked_at]
    names = [Phrase(f"moment_name.{one}") for one in dict.fromkeys(moments) if one in skill.moments]
    kind = "unasked" if skill.automatic else "asked"
    return [Phrase(f"described.{kind}", {"moments": names})] if names else []


def _check(skill: Skill) -> Atom:
    attack = skill.attack
    name = skill.check or (attack and ("magic" if attack.kind == "magic" else "hit"))
    if not name:
        return ""
    if name == "hit":
        return phrase("described.hit_check")
    return Phrase(f"field.{name}" if name in NAMED_CHECKS else f"field.{name}_check")


def _spread(skill: Skill, show: Show) -> Atom:
    return spread_words(
        TARGETS[skill.target][1], 1 if skill.most_targets == ONE else show(skill.most_targets)
    )


def _range(skill: Skill) -> Atom:
    if skill.target == "self" or (skill.ranged is None and not skill.hostile):
        return ""
    return Phrase(
        f"described.range_{'weapon' if skill.ranged is None else 'far' if skill.ranged else 'near'}"
    )


def _limits(skill: Skill, show: Show) -> list[Atom]:
    limits: list[Atom] = [
        phrase("described.limit", period=Phrase(f"period.{limit.per}"), times=show(limit.times))
        for limit in skill.limits
    ]
    if skill.below_half:
        limits.append(phrase("described.below_half"))
    if skill.every > 1:
        limits.append(phrase("described.every", rounds=skill.every))
    return limits


def _totals(skill: Skill) -> list[Atom]:
    """Say whether a passive skill is added, or is taken to be in the sheet's totals already (T34)."""
    stats: list[Stat] = [stat for one in skill.standing if isinstance(one, Modify) for stat in one.to]
    if skill.adds != "sheet" or not stats:
        return [Phrase(f"described.adds_{skill.adds}")] if stats or skill.adds == "none" else []
    groups: dict[str, list[Atom]] = {}
    for stat in dict.fromkeys(stats):
        if stat == "damage":
            group = "spells_only"
        elif stat in NAMED_CHECKS or stat.endswith("_check") or stat == "magic_hit":
            group = "unless_totalled"
        else:
            group = "untotalled" if stat in _UNTOTALLED else "totalled"
        groups.setdefault(group, []).append(Phrase(f"field.{stat}"))
    return [Phrase(f"described.{group}", {"stats": names}) for group, names in groups.items()]
