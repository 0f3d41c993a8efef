"""Defines the notations of an Arianrhod sheet: rolls, ranges, and lists of skills and items."""

import re
from itertools import groupby

from msgspec.structs import astuple

from tansaku._dice import Dice
from tansaku._formats.characters.lists import LONGEST_ENTRY, MAX_ENTRIES, ListNotation, split_list
from tansaku._formats.characters.notations import MAX_FIGURE, Complaint, Notation, OneOf, is_rollable
from tansaku._formats.text import bare, excerpt, whole_number, written_dice
from tansaku._games.tower.abilities.notation.rows import LONGEST_ROW
from tansaku._games.tower.formats.characters.character_sheet import ListedItem, ListedSkill
from tansaku._games.tower.formats.characters.skill_edits import LONGEST_CELL
from tansaku._games.tower.formats.characters.skill_lines import SkillLines, line_of
from tansaku._wording import Value

TWO_DICE = Dice(2)
METRES = ("m", "メートル")

_LEVEL = re.compile(
    r"[\s:：(（]*(?:[sｓ][lｌ]|[lｌ][vｖ][.．]?|level|レベル)?\s*(\d+)(?:[/／]\d+)?[)）]?$", re.I
)
_PROSE = re.compile(r"^[^《≪]*[。+＋\[［【]")  # more of a row's text, and no list of names
_WEIGHT = re.compile(r"\s?[@＠][\[［](\d{1,4})[\]］]$")
_COPIES = (
    re.compile(r"(?P<name>.+?)\s*[(（]?(?:[×✕✖*＊]|(?<![a-z])[xｘ])\s*(?P<count>\d+)[個本つ]?[)）]?", re.I),
    re.compile(r"(?P<name>.*?\D)\s*(?P<count>\d+)[個本つ]"),
    re.compile(r"(?P<count>\d+)\s*(?:[×*]|x\s)\s*(?P<name>\D.*)", re.I),
)


class RollNotation(Notation[Dice]):
    """Describes `3D+5` or `5+3D`. A plain number is a bonus to 2D."""

    def read(self, text: str) -> Dice | None:
        bonus = whole_number(text)
        return written_dice(bare(text)) if bonus is None else TWO_DICE.plus(bonus=bonus)

    def allows(self, value: Dice) -> bool:
        return is_rollable(value)

    def complaint(self, text: str, value: Dice | None) -> Complaint:
        return Complaint("sheet.not_dice", {"most": MAX_FIGURE})


class CheckNotation(RollNotation):
    """Describes the roll of a check, whose dice have six sides."""

    def allows(self, value: Dice) -> bool:
        return is_rollable(value) and value.sides == 6

    def complaint(self, text: str, value: Dice | None) -> Complaint:
        return Complaint("sheet.not_d6") if value and is_rollable(value) else super().complaint(text, value)


class RangeNotation(OneOf[bool]):
    """Describes whether an attack is ranged, by a word or a distance."""

    def read(self, text: str) -> bool | None:
        metres = whole_number(text, METRES)
        return metres > 0 if metres is not None and metres >= 0 else super().read(text)


class SkillList(ListNotation[list[ListedSkill]]):
    """Describes skills: names, each of which may end in its level, and whole rows on lines of their own."""

    longest = LONGEST_CELL
    has_lines = True

    @staticmethod
    def names_in(text: str) -> list[ListedSkill]:
        return list(map(_skill, split_list(text)))

    def read(self, text: str) -> list[ListedSkill]:
        lines = SkillLines()
        for line in text.split("\n"):
            if len(lines.skills) > MAX_ENTRIES:  # enough to be refused
                break
            if not line.strip():
                lines.close()
            elif not (lines.take(line) or (_PROSE.search(line) and lines.go_on(line))):
                lines.name(self.names_in(line))
        return lines.skills

    def text(self, value: list[ListedSkill]) -> str:
        """Write each row on a line, and each run of names on another."""
        lines = []
        for has_rows, run in groupby(value, lambda skill: bool(skill.row)):
            skills = list(run)
            lines += (
                [line_of(one.row) for one in skills if one.row]
                if has_rows
                else ["、".join(self.names(skills))]
            )
        return "\n".join(lines)

    def write(self, value: list[ListedSkill]) -> Value:
        return self.text(value) if any(skill.row for skill in value) else self.names(value)

    def allows(self, value: list[ListedSkill]) -> bool:
        return super().allows(value) and not any(map(_is_too_long, value))

    def complaint(self, text: str, value: list[ListedSkill] | None) -> Complaint:
        if too_long := next(filter(_is_too_long, value or ()), None):
            return Complaint("sheet.long_skill", {"value": excerpt(too_long.name), "most": LONGEST_ROW})
        return super().complaint(text, value)

    def names(self, value: list[ListedSkill]) -> list[str]:
        return [skill.written or f"{skill.name} {skill.level or ''}".rstrip() for skill in value]


class ItemList(ListNotation[list[ListedItem]]):
    """Describes items by name, with `名前×3` for several and `@[3]` for what they weigh together."""

    def read(self, text: str) -> list[ListedItem]:
        return list(map(_item, split_list(text)))

    def write(self, value: list[ListedItem]) -> Value:
        return [
            name + (f"×{copies}" if copies != 1 else "") + ("" if weight is None else f" @[{weight}]")
            for name, copies, weight in value
        ]

    def names(self, value: list[ListedItem]) -> list[str]:
        return [name for name, copies, _ in value for _ in range(min(copies, MAX_ENTRIES + 1))]


def _is_too_long(skill: ListedSkill) -> bool:
    return bool(skill.row and sum(map(len, astuple(skill.row))) > LONGEST_ROW)


def _skill(entry: str) -> ListedSkill:
    # Searching an entry that is too long to be allowed would take quadratic time.
    found = _LEVEL.search(entry) if len(entry) <= LONGEST_ENTRY else None
    if not found or not found.start():
        return ListedSkill(entry)
    return ListedSkill(entry[: found.start()], whole_number(found[1]), entry)


def _item(entry: str) -> ListedItem:
    if (weight := _WEIGHT.search(entry)) and weight.start():
        return _counted(entry[: weight.start()])._replace(weight=int(weight[1]))
    return _counted(entry)


def _counted(entry: str) -> ListedItem:
    for form in _COPIES if len(entry) <= LONGEST_ENTRY else ():
        if found := form.fullmatch(entry):
            count = whole_number(found["count"])
            return ListedItem(found["name"].strip(), MAX_ENTRIES + 1 if count is None else count)
    return ListedItem(entry)
