"""Writes and reads what a skill has beyond its row: all that was set for it at the table."""

import json
from typing import Any

import msgspec

from tansaku._engine.codec import convert, plain
from tansaku._formats.characters.notations import Complaint, Notation
from tansaku._formats.files.json_files import json_in
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.skills import Skill, SkillRow
from tansaku._wording import Refusal, Value

Edits = dict[str, dict[str, Any]]  # a skill's fields, by the name in its row

LONGEST_CELL = 120_000  # characters, a little under what the CSV reader takes


class EditsNotation(Notation[Edits]):
    """Describes those fields as JSON, which only an export writes."""

    longest = LONGEST_CELL

    def read(self, text: str) -> Edits | None:
        try:
            return msgspec.convert(json_in(text, ""), Edits)
        except (Refusal, msgspec.ValidationError):
            return None

    def write(self, value: Edits) -> Value:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")) if value else ""

    def complaint(self, text: str, value: Edits | None) -> Complaint:
        return Complaint("sheet.bad_edits")


def edits_of(skill: Skill, row: SkillRow) -> dict[str, Any]:
    """Return the fields in which a skill differs from what its row gives."""
    start = _start(row, corrected=skill.corrected)
    fields = Skill.__struct_fields__
    return {
        name: plain(getattr(skill, name)) for name in fields if getattr(skill, name) != getattr(start, name)
    }


def edited(row: SkillRow, edits: dict[str, Any]) -> Skill | None:
    """Return the skill of a row with these fields, or None if they make no skill that could be used."""
    if not edits:
        return read_row(row, adds="sheet")
    try:
        skill = convert(plain(_start(row, corrected=edits.get("corrected") is True)) | edits, Skill)
    except msgspec.ValidationError:
        return None
    return None if skill.faults() else skill


def _start(row: SkillRow, *, corrected: bool) -> Skill:
    """Return what edits are laid over. A correction is written whole, however its text may be read."""
    read = read_row(row, adds="sheet")
    if not corrected:
        return read
    return Skill(
        name=read.name, note=read.note, rule=read.rule, origin=read.origin, level=read.level, row=row
    )
