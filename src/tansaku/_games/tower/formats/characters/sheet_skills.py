"""Gives a character the skills that its sheet lists, and lists a character's own for a sheet (T30)."""

from tansaku._formats.terms import plain_word
from tansaku._games.tower.abilities.descriptions import columns as columns_of
from tansaku._games.tower.abilities.skills import Skill, SkillRow
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet, ListedSkill
from tansaku._games.tower.formats.characters.skill_edits import Edits, edited, edits_of
from tansaku._games.tower.formats.characters.skill_lines import as_written
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._wording import Phrase, Unreadable, Voice, fold, phrase


def own_skills(sheet: HeroSheet, warnings: list[Phrase]) -> dict[str, Skill]:
    """Return the skills that have rows. Of two with one name the later is kept, with a warning."""
    rows: dict[str, SkillRow] = {}
    for row in (skill.row for skill in sheet.skills if skill.row):
        if rows.setdefault(fold(row.name), row) != row:
            warnings.append(phrase("sheet.skill_twice", cell=sheet.origin.at(columns.SKILLS), skill=row.name))
            rows[fold(row.name)] = row
    own = {}
    for row in rows.values():
        if not (skill := edited(row, sheet.edits.get(row.name, {}))):
            raise Unreadable("sheet.bad_edits", cell=sheet.origin.at(columns.EDITS))
        own[learning.key_of(skill.name)] = skill
    return own


def bare_names(sheet: HeroSheet) -> list[ListedSkill]:
    """Return the skills that have only a name, less those that also have a row."""
    with_rows = {plain_word(skill.name) for skill in sheet.skills if skill.row}
    return [skill for skill in sheet.skills if not skill.row and plain_word(skill.name) not in with_rows]


def listed_rows(fighter: Fighter, voice: Voice) -> tuple[list[ListedSkill], Edits]:
    """Return a fighter's own skills as rows, and whatever reading those would not give back."""
    listed, edits = [], {}
    for skill in fighter.own.values():
        row = as_written(columns_of(skill, voice))
        listed.append(ListedSkill(row.name, row=row))
        if changed := edits_of(skill, row):
            edits[row.name] = changed
    return listed, edits
