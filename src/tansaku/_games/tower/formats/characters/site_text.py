"""Splits the text that ゆとシート and キャラクター保管所 write into characters and their `■…■` sections."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tansaku._formats.characters.columns import NAME
from tansaku._formats.characters.sheets import MAX_PARTY, ImportedSheets
from tansaku._formats.terms import Term
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet, ListedSkill
from tansaku._games.tower.formats.characters.plain_text import labelled, lines_of
from tansaku._games.tower.formats.characters.sites import SiteReader, unescaped
from tansaku._games.tower.formats.characters.skill_lines import SkillLines
from tansaku._wording import Phrase, half_width, phrase

_TITLE = re.compile(r"\s*■([^■]{1,20})■")
_OPENING = re.compile(r"\s*(?:タイトル|キャラクター名)\s{0,9}:")
_TOP = 100_000  # characters, within which a text shows what it is


class Sections(NamedTuple):
    """Holds one character's lines under their titles. Those above the first have none."""

    written: dict[str, list[str]]

    def lines(self, title: str) -> list[str]:
        """Return a section's lines in half width."""
        return [half_width(line).strip() for line in self.written.get(title, ()) if line.strip()]

    def entries(self, *titles: str) -> dict[Term, str]:
        """Return the first value of each label in these sections."""
        found = [
            entry for title in titles for line in self.written.get(title, ()) for entry in labelled(line)
        ]
        return dict(reversed(found))

    def skills(self) -> list[ListedSkill]:
        lines = SkillLines()
        for line in self.written.get("スキル", ()):
            if not (lines.take(unescaped(line)) or "《》" in line or lines.go_on(unescaped(line))):
                lines.close()
        return [skill for skill in lines.skills if skill.name]


def has_words(text: str, *words: str) -> bool:
    """Tell whether a text is of Arianrhod and has these titles and labels, in either width."""
    return "■" in text and all(map(half_width(text[:_TOP]).__contains__, (*words, "フェイト")))


def read_site_text(
    site_name: Phrase, read: Callable[[Sections, SiteReader], HeroSheet], text: str, file: str
) -> ImportedSheets[HeroSheet]:
    """Read each character of the text."""
    sheets, warnings = [], []
    for sections in _characters(lines_of(text, file))[: MAX_PARTY + 1]:
        name = unescaped(sections.entries("").get(NAME, ""))
        site = SiteReader(file, name)
        sheets.append(read(sections, site))
        sheets[-1].name = site.origin.parse(NAME, name)
        warnings += site.warnings
    return ImportedSheets(phrase("text_sheet.of_site", site=site_name), sheets, warnings)


def _characters(lines: list[str]) -> list[Sections]:
    characters, title = [Sections({})], ""
    for line in lines:
        if _OPENING.match(half_width(line)) and title:
            characters.append(Sections({}))
            title = ""
        if found := _TITLE.match(line):
            title = half_width(found[1])
        else:
            characters[-1].written.setdefault(title, []).append(line)
    return [one for one in characters if "能力値" in one.written] or characters
