"""From a sheet's row to a skill that runs, or to one that is declared (T30, T33)."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.notation.columns import LONGEST_TEXT, Columns, read_columns
from tansaku._games.tower.abilities.notation.spelling import plain, spell
from tansaku._games.tower.abilities.skills import Skill, SkillRow
from tansaku._games.tower.abilities.terms import PASSIVE_TIMINGS, TARGETS, Moment, Side, Target


def read_row(row: SkillRow, *, adds: Literal["all", "sheet", "none"] = "all") -> Skill:
    """Return the skill of a row. Unless all of the row is understood, it is declared."""
    skill, unread = _understood(row)
    if unread or not skill.effects or not row.timing.strip():
        skill = _declared(row, unread)
    return skill if skill.adds == "none" else replace(skill, adds=adds)


def partial_effects(row: SkillRow) -> tuple[Effect, ...]:
    """Return the effects of the sentences that were understood, for their owner to finish by hand."""
    return _understood(row)[0].effects


def _as_columns_say(row: SkillRow, columns: Columns, target: Target, effects: tuple[Effect, ...]) -> Skill:
    return Skill(
        name=row.name,
        note=row.text,
        rule="T30",
        origin="brought",
        level=columns.level,
        timing=columns.timing,
        cost=columns.cost,
        fate=columns.fate,
        limits=tuple(columns.limits),
        below_half=columns.below_half,
        check=columns.check,
        target=target,
        most_targets=columns.most,
        not_self=columns.not_self,
        ranged=columns.ranged,
        adds="none" if columns.is_counted else "all",
        effects=effects,
        row=row,
    )


def _target(side: Side | None, columns: Columns) -> Target:
    if side is None:
        return "self"
    spread = columns.spread if columns.spread not in (None, "self") else "one"
    return next(target for target, aim in TARGETS.items() if aim == (side, spread))


def _declared(row: SkillRow, unread: tuple[str, ...]) -> Skill:
    """Return a skill with no effects. T33: its columns still say whether it is a weapon attack."""
    columns = read_columns(row)
    attacks = columns.is_weapon_attack
    is_own = columns.spread == "self" or columns.timing in PASSIVE_TIMINGS
    is_own |= not plain(row.target[:LONGEST_TEXT]) and columns.ranged is None and not columns.check
    side: Side | None = "enemy" if attacks else None if is_own else columns.side or "any"
    skill = _as_columns_say(row, columns, _target(side, columns), (Attack(),) if attacks else ())
    return replace(skill, runs=False, unread=unread)


@lru_cache(maxsize=1024)
def _understood(row: SkillRow) -> tuple[Skill, tuple[str, ...]]:
    """Return a skill with the effects that were understood, and the words that were not."""
    columns = read_columns(row)
    unread: list[str] = []
    if len(row.text) > LONGEST_TEXT:
        return _as_columns_say(row, columns, "self", ()), (row.text[LONGEST_TEXT:][:LONGEST_TEXT],)
    if not plain(row.text):
        effects = (Attack(),) if columns.check == "hit" and columns.is_weapon_attack else ()
        skill = _as_columns_say(row, columns, _target("enemy", columns), effects)
    else:
        skill, columns, unread = _with_its_text(row, columns)
    unread += [*columns.unread, *[row.cost] * columns.cost_in_text]
    if skill.limits and skill.standing:  # what always holds cannot be counted
        unread.append(row.limit if read_columns(row).limits else row.text)
    return skill, tuple(dict.fromkeys(filter(None, map(str.strip, unread))))


def _with_its_text(row: SkillRow, columns: Columns) -> tuple[Skill, Columns, list[str]]:
    from tansaku._games.tower.abilities.notation import sentences, sides  # lark is slow to import

    text = spell(row.text)
    draft = sentences.read_text(text.text, columns)
    settled, columns = sides.settle(draft), draft.columns
    effects = tuple(effect for effect, _ in settled.effects)
    skill = _as_columns_say(row, columns, _target(settled.side, columns), effects)
    if not skill.attack:
        # The check column of a skill that answers a roll names that roll, and no check of its own.
        answers = skill.check == "hit" or any(
            effect.changes_the_roll(skill) and effect.moments(skill) for effect in effects
        )
        skill = replace(
            skill,
            check=None if answers else skill.check or ("magic" if _is_cast(columns) else None),
            ranged=True if skill.hostile and skill.ranged is None and not columns.by_weapon else skill.ranged,
        )
    skill = _offered_at(skill, draft.moment(skill))
    spans = draft.unread + [span for effect, span in settled.effects if skill.fault_of(effect)]
    unread = [text.as_typed(*span) if span[0] < span[1] else row.text for span in sorted(spans)]
    return skill, columns, unread or [row.text] * (not effects)


def _is_cast(columns: Columns) -> bool:
    return columns.is_spell and columns.timing == "major" and not columns.needs_no_check


def _offered_at(skill: Skill, moment: Moment | None) -> Skill:
    """Return a skill that is offered at the moment which its text names, and not at its timing's others."""
    if not moment or skill.own_moments == (moment,):
        return skill
    return replace(
        skill,
        asked_at=() if moment in skill.own_moments else (moment,),
        silenced=tuple(one for one in skill.own_moments if one != moment),
    )
