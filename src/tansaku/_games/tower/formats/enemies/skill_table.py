"""Describes an enemy list's second table, in which a row is a skill and a column names its enemy."""

from collections.abc import Sequence
from dataclasses import replace

from tansaku._engine.codec import decode, encode
from tansaku._formats.spreadsheets.annexes import AnnexLine
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import plain_word
from tansaku._formats.text import excerpt
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._games.tower.formats.characters import skill_table
from tansaku._games.tower.formats.characters.skill_lines import FIELDS, HEADINGS, LAYOUT
from tansaku._games.tower.formats.terms import term
from tansaku._wording import Unreadable

ENEMY = term("enemy_column.name")


def _line(row: SheetRow) -> str:
    """Return a row as text that loses none of its columns, for `rows_by_enemy` to take up."""
    skill = skill_table.skill_in(row)
    if not skill.name and (skill.timing or skill.text):
        raise Unreadable("sheet.blank", cell=row.at(HEADINGS["name"]))
    return encode(skill).decode() if skill.name else ""


SKILL_TABLE = replace(
    skill_table.SKILL_TABLE, layout=replace(LAYOUT, optional=(*FIELDS, ENEMY)), owner=ENEMY, line=_line
)


def rows_by_enemy(lines: Sequence[AnnexLine], ids: dict[str, str]) -> dict[str, list[SkillRow]]:
    """Return the rows under their enemies' ids, which `ids` gives by spelling. A worksheet may name one."""
    rows: dict[str, list[SkillRow]] = {}
    for line in lines:
        if not (key := ids.get(plain_word(line.owner or line.title))):
            fault = "enemy_list.unknown_owner" if line.owner else "enemy_list.no_owner"
            raise Unreadable(fault, file=line.place, row=line.number, name=excerpt(line.owner))
        rows.setdefault(key, []).append(decode(line.text.encode(), SkillRow))
    return rows
