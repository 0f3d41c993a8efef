"""Correcting a skill by hand: its columns, its effects, its aim and its moments (T31, T33, T34)."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from tansaku._engine.words import LONGEST_NAME
from tansaku._games.tower.abilities.effects import AnyEffect
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.skills import Skill, SkillRow
from tansaku._games.tower.abilities.terms import TARGETS, Moment, Target
from tansaku._wording import Phrase, Refusal

MOST_EFFECTS = 12
LONGEST_TEXT = 1_500
LONGEST_COLUMN = 200

_OF_THE_TEXT = ("effects", "runs", "unread")


class Changes(Struct, kw_only=True, omit_defaults=True):
    """Holds what one line changes of a skill. What is None stays as it is."""

    reset: bool = False
    columns: dict[str, str] = {}
    run: Literal["read", "declare"] | None = None
    effects: list[AnyEffect] | None = None
    aim: Target | None = None
    count: Formula | None = None
    adds: Literal["all", "sheet", "none"] | None = None
    moments: list[Moment] | None = None
    unasked: bool | None = None


def require_short(row: SkillRow, before: SkillRow | None = None) -> None:
    """Refuse a column that is too long, unless it was so before."""
    for column, text in asdict(row).items():
        most = {"name": LONGEST_NAME, "text": LONGEST_TEXT}.get(column, LONGEST_COLUMN)
        if len(text) > most and not (before and text == getattr(before, column)):
            raise Refusal("learning.too_long", column=Phrase(f"row_column.{column}"), most=most)
    if not row.name:
        raise Refusal("learning.no_name")


def written_by_hand(skill: Skill) -> bool:
    """Return whether a skill runs other effects than its text gives."""
    if not (skill.row and skill.runs):
        return False
    read = read_row(skill.row)
    return not read.runs or read.effects != skill.effects


def corrected(skill: Skill, changes: Changes) -> Skill:
    """Return one's own skill with these changes. It may have faults."""
    before = skill = _reset(skill) if changes.reset else skill
    assert skill.row
    if (row := replace(skill.row, **changes.columns)) != skill.row:
        require_short(row, skill.row)
        skill = with_row(skill, row)
    if changes.effects is not None:
        if len(changes.effects) > MOST_EFFECTS:
            raise Refusal("editing.too_many_effects", most=MOST_EFFECTS)
        skill = _with_effects(skill, changes.effects)
    elif changes.run == "read":
        skill = _taking(skill, read_row(row), (*_OF_THE_TEXT, "target", "most_targets", "check"))
    if changes.run == "declare" or changes.effects == []:
        by_columns = read_row(replace(row, text=""))
        skill = replace(
            _taking(skill, by_columns, ("effects", "check")), runs=False, unread=read_row(row).unread
        )
    skill = replace(
        skill, target=changes.aim or skill.target, most_targets=changes.count or skill.most_targets
    )
    if skill != before:
        as_read = _taking(
            _reset(skill), skill, ("asked_at", "silenced", "automatic", "corrected", "sheet_row")
        )
        skill = replace(skill, corrected=skill != as_read)
    if changes.moments is not None:
        skill = offered_at(skill, changes.moments)
    unasked = skill.automatic if changes.unasked is None else changes.unasked
    return replace(skill, adds=changes.adds or skill.adds, automatic=unasked)


def offered_at(skill: Skill, moments: list[Moment]) -> Skill:
    """Return a skill that is offered at just these moments (T31)."""
    return replace(
        skill,
        asked_at=tuple(moment for moment in dict.fromkeys(moments) if moment not in skill.own_moments),
        silenced=tuple(moment for moment in skill.own_moments if moment not in moments),
    )


def _with_effects(skill: Skill, effects: list[AnyEffect]) -> Skill:
    """Return a skill that runs these. Its check and target may have been read while it was only declared."""
    skill = replace(skill, effects=tuple(effects), runs=True, unread=())
    if skill.attack and skill.side == "any":
        against = ("enemy", TARGETS[skill.target][1])
        return replace(skill, target=next(target for target, aim in TARGETS.items() if aim == against))
    # The check column of a skill that answers a roll names that roll.
    answers = any(one.changes_the_roll(skill) and one.moments(skill) for one in effects)
    return replace(skill, check=None) if not skill.attack and (answers or skill.check == "hit") else skill


def _reset(skill: Skill) -> Skill:
    """Return what the sheet's row gives, or for one learnt at the table its own row."""
    row = skill.sheet_row or skill.row
    assert row
    return _taking(read_row(row), skill, ("adds", "learnt", "replaces", "of_guild"))


def with_row(skill: Skill, row: SkillRow) -> Skill:
    """Take whatever the new row reads differently from the old one, and keep the other corrections."""
    assert skill.row
    old, new = read_row(skill.row), read_row(row)
    fields = [name for name, value in asdict(new).items() if value != getattr(old, name)]
    if set(fields) & set(_OF_THE_TEXT):
        fields = [name for name in fields if name not in _OF_THE_TEXT]
        declared_by_hand = old.runs and not skill.runs and row.text == skill.row.text
        keeps = written_by_hand(skill) and (not new.runs or row.text == skill.row.text)
        fields += [] if keeps or declared_by_hand else _OF_THE_TEXT
    on_the_sheet = None if skill.learnt else skill.sheet_row or skill.row
    return replace(_taking(skill, new, tuple(fields)), row=row, sheet_row=on_the_sheet)


def _taking(skill: Skill, other: Skill, fields: tuple[str, ...]) -> Skill:
    return replace(skill, **{name: getattr(other, name) for name in fields})
