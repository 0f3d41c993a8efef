"""Describes a spreadsheet's table of skills, in which a row is a skill and a column names its owner."""

from tansaku._formats.spreadsheets.annexes import Annex
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.text import whole_number
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet, ListedSkill
from tansaku._games.tower.formats.characters.notations import SkillList
from tansaku._games.tower.formats.characters.skill_lines import (
    FIELDS,
    HEADINGS,
    LAYOUT,
    OWNER,
    listed,
    row_of,
)
from tansaku._wording import Unreadable

_LIST = SkillList()


def skill_in(row: SheetRow) -> SkillRow:
    cells = {name: row.text(heading) or "" for heading, name in FIELDS.items()}
    numbers = {name: whole_number(cells[name]) for name in ("level", "cost")}  # Excel may write 2.0
    return row_of(cells | {name: str(number) for name, number in numbers.items() if number is not None})


def _line(row: SheetRow) -> str:
    skill = skill_in(row)
    entry = listed(skill)
    if entry.row and not skill.name:
        raise Unreadable("sheet.blank", cell=row.at(HEADINGS["name"]))
    if not _LIST.allows([entry]):
        complaint = _LIST.complaint(skill.name, [entry])
        raise Unreadable(complaint.key, cell=row.at(HEADINGS["name"]), **complaint.args)
    return _LIST.text([entry]) if skill.name else ""


def _merged(cell: str, lines: str) -> str:
    return _LIST.text(_with(_LIST.read(cell), lines))


def _add(sheet: HeroSheet, lines: str) -> None:
    sheet.skills = _with(sheet.skills, lines)


def _with(skills: list[ListedSkill], lines: str) -> list[ListedSkill]:
    added = _LIST.read(lines)
    names = {skill.name for skill in added if skill.row}
    return [*(skill for skill in skills if skill.name not in names), *added]


SKILL_TABLE = Annex(layout=LAYOUT, owner=OWNER, column=columns.SKILLS, line=_line, merged=_merged, add=_add)
