"""Finds the skills that are written out in a piece: in its fields, its memo or its chat palette."""

import re

from tansaku._formats.characters.columns import NOTES
from tansaku._formats.characters.lists import MAX_ENTRIES
from tansaku._formats.pieces.piece import PieceField
from tansaku._formats.pieces.piece_reader import PieceReader
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import ListedSkill
from tansaku._games.tower.formats.characters.notations import SkillList
from tansaku._games.tower.formats.characters.skill_lines import SkillLines
from tansaku._wording import fold, phrase

_TITLE = re.compile(r"《([^《》]{1,40})》")
# A palette also has lines that only announce a skill.
_HAS_COLUMNS = re.compile(r"タイミング|(?:[/／|｜][^/／|｜]{0,40}+){4}")
_BRACKETED = re.compile(r"(SL|タイミング|判定|対象|射程|コスト|制限|効果)\[")
_SOURCE = re.compile(r"取得元\[[^\]]{0,40}\]$")


def skills_in(reader: PieceReader) -> list[ListedSkill]:
    """Return those in the skills' field, and every row elsewhere. With no such field, guess at the rest."""
    listed = reader.words(columns.SKILLS) or []
    palette = reader.piece.palette
    written = [line for line in palette if _HAS_COLUMNS.search(line)]
    found = [skill for field in reader.piece.fields for skill in _in_field(reader, field)]
    found += [*_rows(reader.piece.memo.split("\n")), *(skill for line in written for skill in _rows([line]))]
    rows = {fold(skill.name): skill for skill in listed if skill.row}
    more = [skill for skill in found if rows.setdefault(fold(skill.name), skill) is skill]
    announced = "\n".join(line for line in palette if line not in written or not _rows([line]))
    titles = [one for one in dict.fromkeys(_TITLE.findall(announced)) if fold(one) not in rows][:MAX_ENTRIES]
    if titles and reader.lacks(columns.SKILLS, None):
        listed = [skill for title in titles for skill in SkillList.names_in(title)]
        reader.guessed(columns.SKILLS, "".join(f"《{one}》" for one in titles), phrase("piece.the_palette"))
    return listed + more


def _in_field(reader: PieceReader, field: PieceField) -> list[ListedSkill]:
    """Read a note of rows, or a field that is labelled with one skill's name."""
    if reader.layout.column(field.label) not in (None, NOTES):
        return []
    text = field.value
    if _BRACKETED.match(text):  # as tools write 保管所's: SL[1]タイミング[…]
        text = _BRACKETED.sub(r"[\1:", _SOURCE.sub("", text))
    lines = text.split("\n")
    rows = _rows(lines)
    if not rows and _HAS_COLUMNS.search(text):
        title = field.label if field.label.startswith("《") else f"《{field.label}》"
        rows = _rows([title + lines[0], *lines[1:]])
    if rows:
        reader.take(field)
    return rows


def _rows(lines: list[str]) -> list[ListedSkill]:
    found = SkillLines()
    for line in lines:
        if len(found.skills) > MAX_ENTRIES:  # enough to be refused
            break
        if found.take(line):
            continue
        if _TITLE.match(line.strip()):
            found.name(SkillList.names_in(line))
        elif not found.go_on(line):
            found.close()
    return [skill for skill in found.skills if skill.row]
