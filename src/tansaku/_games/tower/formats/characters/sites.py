"""Reads what ゆとシート and キャラクター保管所 have in common: hands, money, and lists."""

import html
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from tansaku._dice import Dice
from tansaku._formats.characters.columns import Column
from tansaku._formats.characters.lists import MAX_ENTRIES
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.files.pages import MAX_CELL_LENGTH
from tansaku._formats.text import excerpt, means_nothing, one_line
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import ListedSkill
from tansaku._games.tower.formats.characters.skill_lines import listed, row_of
from tansaku._wording import Phrase, Value, phrase

T = TypeVar("T")

_RUBY = re.compile(r"[|｜]([^|｜《]+)《[^|｜《》]*》")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"&#\d{8}")  # html.unescape raises on one of thousands of digits


class Hand(NamedTuple):
    """Holds the figures of what one hand wields."""

    weapon: str
    accuracy: int | None
    attack: int | None
    range: str
    armed: bool


def plain_text(node: JsonNode) -> str:
    """Return a field's text as the site shows it, on one line."""
    return one_line(unescaped(node.text))


def unescaped(text: str) -> str:
    """Return a text without HTML's escapes and line breaks, and without the readings of `|漢字《かんじ》`."""
    return _RUBY.sub(r"\1", _BREAK.sub("\n", html.unescape(_LONG_NUMBER.sub("", text))))


def roll_of(dice: JsonNode, bonus: int | None) -> Dice | None:
    """Return a roll from its number of dice and its bonus, if the site gives the bonus."""
    return None if bonus is None else Dice(dice.whole or 2, 6, bonus)


class SiteReader:
    """Reads the fields of one character that are free text, and gathers the warnings."""

    def __init__(self, file: str, name: str) -> None:
        self.origin, self._file, self._name = SheetOrigin.of_character(file, name), file, excerpt(name)
        self.warnings: list[Phrase] = []

    def warn(self, key: str, **args: Value) -> None:
        """Add a warning that names the file and the character."""
        self.warnings.append(phrase(key, file=self._file, name=self._name, **args))

    def figure(self, column: Column[T], node: JsonNode) -> T | None:
        """Read a figure, which the sites keep as it was typed."""
        return self.origin.parse(column, node.text)

    def listed(self, column: Column[list[T]], names: Iterable[JsonNode]) -> list[T]:
        """Read fields that each name one or more things."""
        texts = list(filter(None, map(plain_text, names)))
        if len(whole := "、".join(texts)) > MAX_CELL_LENGTH:
            self.origin.note_unreadable(column, whole)
            return []
        return [entry for text in texts for entry in column.notation.read(text) or ()]

    def skills(self, rows: Iterable[Mapping[str, JsonNode]]) -> list[ListedSkill]:
        """Read skills from the fields of each one's columns. A name alone may list several."""
        skills: list[ListedSkill] = []
        for row in rows:
            if len(skills) > MAX_ENTRIES:  # enough to be refused
                break
            skill = listed(row_of({column: plain_text(node) for column, node in row.items()}))
            if skill.name:
                skills += [skill] if skill.row else self.listed(columns.SKILLS, [row["name"]])
        return skills

    def if_readable(self, column: Column[T], text: str) -> T | None:
        """Read a remark-like field, such as money, which may be a debt. Leave it out if it will not do."""
        value = column.notation.read(text)
        if value is not None and column.notation.allows(value):
            return value
        if not means_nothing(text):
            self.warn("site.unread", column=column.label, value=excerpt(text))
        return None

    def better_hand(self, right: Hand, left: Hand) -> Hand:
        """Return the hand with the stronger weapon, since a character here has one attack."""
        hand = max(right, left, key=lambda one: (one.armed, one.attack is not None, one.attack or 0))
        if right.armed and left.armed:
            weapon = excerpt(hand.weapon) or phrase("site.right" if hand is right else "site.left")
            self.warn("site.one_weapon", weapon=weapon)
        return hand
