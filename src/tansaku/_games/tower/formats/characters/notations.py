"""Defines the notations of an Arianrhod sheet: rolls, ranges, and lists of skills and items."""

import re

from tansaku._dice import Dice
from tansaku._formats.characters.lists import LONGEST_ENTRY, MAX_ENTRIES, ListNotation, split_list
from tansaku._formats.characters.notations import MAX_FIGURE, Complaint, Notation, OneOf, is_rollable
from tansaku._formats.text import bare, whole_number, written_dice
from tansaku._games.tower.formats.characters.character_sheet import ListedItem, ListedSkill
from tansaku._wording import Value

TWO_DICE = Dice(2)
METRES = ("m", "メートル")

_LEVEL = re.compile(
    r"[\s:：(（]*(?:[sｓ][lｌ]|[lｌ][vｖ][.．]?|level|レベル)?\s*(\d+)(?:[/／]\d+)?[)）]?$", re.I
)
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
    """Describes skills by name, each of which may end in its level."""

    def read(self, text: str) -> list[ListedSkill]:
        return list(map(_skill, split_list(text)))

    def names(self, value: list[ListedSkill]) -> list[str]:
        return [skill.written or f"{skill.name} {skill.level or ''}".rstrip() for skill in value]


class ItemList(ListNotation[list[ListedItem]]):
    """Describes items by name, with `名前×3` for several."""

    def read(self, text: str) -> list[ListedItem]:
        return list(map(_item, split_list(text)))

    def write(self, value: list[ListedItem]) -> Value:
        return [name if copies == 1 else f"{name}×{copies}" for name, copies in value]

    def names(self, value: list[ListedItem]) -> list[str]:
        return [name for name, copies in value for _ in range(min(copies, MAX_ENTRIES + 1))]


def _skill(entry: str) -> ListedSkill:
    # Searching an entry that is too long to be allowed would take quadratic time.
    found = _LEVEL.search(entry) if len(entry) <= LONGEST_ENTRY else None
    if not found or not found.start():
        return ListedSkill(entry)
    return ListedSkill(entry[: found.start()], whole_number(found[1]), entry)


def _item(entry: str) -> ListedItem:
    for form in _COPIES if len(entry) <= LONGEST_ENTRY else ():
        if found := form.fullmatch(entry):
            count = whole_number(found["count"])
            return ListedItem(found["name"].strip(), MAX_ENTRIES + 1 if count is None else count)
    return ListedItem(entry)
