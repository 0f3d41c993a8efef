"""Reads the free text in which ゆとシート lists what is carried: `名前×3 @[1*3]`, in lines or a table."""

import re

from tansaku._formats.characters.lists import MAX_ENTRIES, split_list
from tansaku._formats.text import MAX_NAME_LENGTH, abridged, excerpt, means_nothing, summed
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import ListedItem
from tansaku._games.tower.formats.characters.sites import SiteReader
from tansaku._wording import Atom

_WEIGHT = re.compile(r"[@＠][\[［]([^\]］]{0,40})[\]］]")
_LAYOUT = re.compile(r"\s*(?:\*|[-=]{3}|\[[>-]|\|.*\|[ch]\s*$)")  # headings, rules, folds, a table's top
_PROSE = re.compile(r"。|[:：]\s*\d")
_MOST_LINES = 500


def items_in(text: str, site: SiteReader) -> list[ListedItem]:
    """Return the items, with the weights that the site counts. Warn of each line that names none."""
    items: list[ListedItem] = []
    unread: list[Atom] = []
    room, lines = MAX_ENTRIES, text.splitlines()
    for line in lines[:_MOST_LINES]:
        if means_nothing(line) or (_LAYOUT.match(line) and not _WEIGHT.search(line)):
            continue
        found = _in_line(line)
        copies = sum(item.copies for item in found)
        if found and copies <= room and columns.ITEMS.notation.allows(found):
            items, room = items + found, room - copies
        else:
            unread.append(excerpt(line))
    if unread := unread + ["…"] * (len(lines) > _MOST_LINES):
        site.warn("site.unread_items", lines=abridged(unread))
    return items


def _in_line(line: str) -> list[ListedItem]:
    *weighed, rest = _WEIGHT.split(line)
    if not weighed and (len(_first_cell(rest)) > MAX_NAME_LENGTH or _PROSE.search(_first_cell(rest))):
        return []
    items = []
    for names, weight in zip(weighed[::2], weighed[1::2], strict=True) if weighed else [(rest, "0")]:
        found = columns.ITEMS.notation.read("\n".join(split_list(_first_cell(names)))) or []
        total = summed(weight.replace("×", "*"))
        items += [item._replace(weight=0) for item in found[:-1]]
        items += [item._replace(weight=max(total.bonus, 0) if total else None) for item in found[-1:]]
    return [item._replace(weight=None) if item.weight == item.copies else item for item in items]


def _first_cell(text: str) -> str:
    return next(filter(None, (cell.strip(" \t\u3000・└├") for cell in text.split("|"))), "")
