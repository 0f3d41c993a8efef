"""Reads characters from text that was typed or pasted: `項目: 値` lines, and a line for each skill."""

import re

from tansaku._formats.characters.columns import HP, NAME, NOTES
from tansaku._formats.characters.lists import MAX_ENTRIES
from tansaku._formats.characters.sheets import MAX_PARTY, ImportedSheets
from tansaku._formats.files.pages import MAX_CELL_LENGTH, MAX_ROWS
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import Term
from tansaku._formats.text import abridged, excerpt
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.labelled_lines import entries_in
from tansaku._games.tower.formats.characters.notations import SkillList
from tansaku._games.tower.formats.characters.skill_lines import SkillLines
from tansaku._games.tower.formats.characters.spreadsheet import read_row
from tansaku._games.tower.formats.terms import fifth_edition_signs
from tansaku._wording import Atom, Phrase, Unreadable, phrase

MOST_LINES = 5 * MAX_ROWS

_LISTS = (columns.SKILLS, columns.ITEMS, columns.GEAR)
_DECORATION = re.compile(r"\s*+(?:```\w*|[-=ー―─━_*＊#~〜・\s]*|[■□◆◇▼#＜<【].{0,30})")
_LABEL = re.compile(r"([^:：\s]{1,20})\s{0,9}[:：]")
_TOP = 200  # lines, within which a text shows what it is


def lines_of(text: str, file: str) -> list[str]:
    """Return a text's lines, and refuse too many or too long a one."""
    lines = text.split("\n", MOST_LINES)
    if len(lines) > MOST_LINES or any(len(line) > MAX_CELL_LENGTH for line in lines):
        raise Unreadable("text_sheet.too_long", file=file, lines=MOST_LINES, length=MAX_CELL_LENGTH)
    return lines


def labelled(line: str) -> list[tuple[Term, str]]:
    """Return the sheet's columns that a line gives, with their values."""
    return entries_in(line, columns.LAYOUT.column, _LISTS.__contains__)


def is_plain_text(text: str) -> bool:
    """Tell whether a text labels a name and a figure, or opens with a skill's row."""
    lines = [line[:MAX_CELL_LENGTH] for line in text.split("\n", _TOP)[:_TOP] if line.strip()]
    entries = [entry for line in lines for entry in labelled(line)]
    # In a spreadsheet's header, what follows a heading is another heading.
    given = {column for column, value in entries if value and not columns.LAYOUT.is_heading(value)}
    if fifth_edition_signs([label for line in lines for label in _LABEL.findall(line)]):
        return False
    has_name = any(
        _LABEL.search(line) or "】" in line or line.count("\t") == 1 for line in lines if _names(line)
    )
    if has_name and NAME in given and not given.isdisjoint((HP.plain, HP.most, columns.LEVEL)):
        return True
    return bool(lines) and lines[0].lstrip().startswith("《") and _are_rows(lines[0])


def read_plain_text(text: str, file: str) -> ImportedSheets[HeroSheet]:
    """Read each character. A name starts the next one."""
    characters = [Character(file)]
    for line in lines_of(text, file):
        if _names(line) and NAME in characters[-1].cells:
            if len(characters) > MAX_PARTY:  # enough to be refused
                break
            characters.append(Character(file))
        characters[-1].take(line)
    warnings = [warning for one in characters for warning in one.warnings()]
    return ImportedSheets(phrase("text_sheet.format"), [one.sheet() for one in characters], warnings)


class Character:
    """Gathers one character's lines."""

    def __init__(self, file: str) -> None:
        self.cells: dict[Term, str] = {}
        self.skills = SkillLines(takes_prose=True)
        self._file = file
        self._list: Term | None = None  # which the lines below go on with
        self._unread: list[Atom] = []

    def take(self, line: str) -> None:
        if len(self.skills.skills) > MAX_ENTRIES:  # enough to be refused
            return
        entries = labelled(line)
        if not line.strip():
            self.skills.close()
            self._list = self._list if self._list and not self._has_entries() else None
        elif not any(column in _LISTS for column, _ in entries[:1]) and self.skills.take(line):
            pass
        elif (heading := columns.LAYOUT.column(line.strip())) in _LISTS:
            self._set(heading, "", line)
        elif entries:
            for column, value in entries:
                self._set(column, value, line)
        elif _DECORATION.fullmatch(line):
            self.skills.close()
            self._list = None
        else:
            self._take_unlabelled(line)

    def sheet(self) -> HeroSheet:
        row = SheetRow(self._file, self._who, cells=self.cells)
        sheet = read_row([row])
        sheet.skills = self.skills.skills
        return sheet

    def warnings(self) -> list[Phrase]:
        lines = abridged(self._unread)
        return [phrase("text_sheet.unread", file=self._file, name=self._who, lines=lines)] if lines else []

    @property
    def _who(self) -> str:
        return excerpt(self.cells.get(NAME, "")) or "?"

    def _has_entries(self) -> bool:
        return bool(
            self.skills.skills if self._list is columns.SKILLS else self.cells.get(self._list or NOTES)
        )

    def _set(self, column: Term, value: str, line: str) -> None:
        self.skills.close()
        self._list = column if column in _LISTS else None
        if column is columns.SKILLS:
            if not self.skills.take(value):
                self.skills.name(SkillList.names_in(value))
        elif self._list:
            self.cells[column] = f"{self.cells.get(column, '')}\n{value}".strip()
        elif column is not NOTES and value and self.cells.setdefault(column, value) != value:
            self._unread.append(excerpt(line))

    def _take_unlabelled(self, line: str) -> None:
        entry = line.strip(" \t\u3000・*＊-")
        if entry.startswith(("《", "≪")):
            self.skills.name(SkillList.names_in(entry))
        elif self.skills.go_on(line):
            pass
        elif self._list and not _LABEL.match(entry):
            self._set(self._list, entry, line)
        else:
            self._unread.append(excerpt(line))


def _names(line: str) -> bool:
    return any(column is NAME for column, _ in labelled(line))


def _are_rows(line: str) -> bool:
    lines = SkillLines()
    return lines.take(line) and bool(lines.skills)
