"""Builds a hero from its sheet, and a sheet from a hero."""

import re
from collections.abc import Mapping, Sequence
from copy import copy

from tansaku._formats.characters.lists import ids_by_spelling
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.terms import plain_word
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.terms import Slot
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet, ListedItem, ListedSkill
from tansaku._games.tower.formats.characters.sheet_skills import bare_names, listed_rows, own_skills
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.fighters import Belongings, Fighter, Hero
from tansaku._wording import Phrase, Voice, phrase

# The fields that a validated sheet and a hero have alike
_SAME = (
    *("level", "fate_limit", "abilities", "hit", "damage", "damage_type", "ranged", "evade"),
    *("pdef", "mdef", "initiative", "move", "capacity", "checks", "palette"),
)
_GAUGES = ("hp", "mp", "fate")
_LIST_MARKS = re.compile(r"[、､;；,，/／《》≪≫()（）]")


def build_hero(sheet: HeroSheet, content: Content, warnings: list[Phrase]) -> tuple[Hero, Belongings]:
    """Return the hero of a validated sheet, and what it brings. Warn of skills and gear that are unknown."""
    figures = {name: getattr(sheet, name) for name in ("xp", *_SAME)}
    for name in _GAUGES:
        gauge: Gauge = getattr(sheet, name)
        figures |= {name: gauge.now, f"max_{name}": gauge.most}
    item_ids = ids_by_spelling(content.items)
    hero = Hero(
        id=sheet.name or "",
        address=sheet.address,
        classes=[*sheet.main_classes, *sheet.support_classes],
        skills=_skills(sheet, content, warnings),
        own=own_skills(sheet, warnings),
        gear=_gear(sheet, content, item_ids, warnings),
        **figures,
    )
    # The sheet's maxima hold what its skills add, so only the record of how much that is stays.
    hero.raised = _settled(hero).raised
    items = [item for listed in sheet.items for item in _items(listed, content, item_ids)]
    return hero, Belongings(sheet.money or 0, items)


def sheet_of(hero: Hero, content: Content, voice: Voice) -> HeroSheet:
    """Return a hero's sheet, with names in the voice's language. The purse and the packs are the party's."""
    hero = learning.as_on_its_sheet(hero)
    rows, edits = listed_rows(hero, voice)
    figures = {name: getattr(hero, name) for name in _SAME}
    figures |= {name: Gauge(getattr(hero, f"max_{name}"), getattr(hero, name)) for name in _GAUGES}
    classes = list(map(voice, hero.classes))
    return HeroSheet(
        name=hero.id,
        main_classes=classes[:1],
        support_classes=classes[1:],
        xp=hero.xp or None,
        skills=[*map(ListedSkill, skill_names(content, hero, voice)), *rows],
        edits=edits,
        gear=gear_names(hero, voice),
        **figures,
    )


def find_skills(listed: Sequence[ListedSkill], ids: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Return the ids of the skills that are known, and the names of the others."""
    found = {skill: ids.get(plain_word(skill.written)) or ids.get(plain_word(skill.name)) for skill in listed}
    unknown = [skill.name for skill, key in found.items() if not key]
    return list(dict.fromkeys(filter(None, found.values()))), unknown


def skill_names(content: Content, fighter: Fighter, voice: Voice) -> list[str]:
    """Return the names of a fighter's skills, or the id of one whose name would not be read back as it."""
    ids = ids_by_spelling(content.skills)
    names = {
        key: _LIST_MARKS.sub(" ", voice(content.skills[key].name)) if key in content.skills else key
        for key in fighter.skills
    }
    ids |= dict.fromkeys(map(plain_word, fighter.own), "")
    return [name if ids.get(plain_word(name)) == key else key for key, name in names.items()]


def gear_names(hero: Hero, voice: Voice) -> list[str]:
    """Return the names of what is equipped, without any mark that would split a list."""
    return [_LIST_MARKS.sub(" ", voice(item.name)) for item in hero.gear.values()]


def _settled(hero: Hero) -> Hero:
    settled = copy(hero)
    learning.settle(settled)
    return settled


def _items(listed: ListedItem, content: Content, ids: Mapping[str, str]) -> list[Item]:
    """Return each copy of an item. Those that the content lacks share the weight that the sheet gives."""
    name, copies, weight = listed
    if key := ids.get(plain_word(name)):
        return [content.items[key]] * copies
    total = copies if weight is None else weight
    return [Item(name=name, value=0, weight=(total + place) // copies) for place in range(copies)]


def _skills(sheet: HeroSheet, content: Content, warnings: list[Phrase]) -> list[str]:
    known, unknown = find_skills(bare_names(sheet), ids_by_spelling(content.skills))
    origin, name = sheet.origin, sheet.name or ""
    if unknown and origin.who:
        warnings.append(phrase("imported.unknown_skills", file=origin.place, name=name, skills=unknown))
    elif unknown:
        warnings.append(
            phrase("sheet.unknown_skills", file=origin.place, row=origin.number, name=name, skills=unknown)
        )
    return known


def _gear(
    sheet: HeroSheet, content: Content, ids: Mapping[str, str], warnings: list[Phrase]
) -> dict[Slot, Item]:
    gear: dict[Slot, Item] = {}
    for name in sheet.gear:
        item = content.items.get(ids.get(plain_word(name), ""))
        if item and item.slot and item.slot not in gear:
            gear[item.slot] = item
        else:
            warnings.append(phrase("piece.gear", cell=sheet.origin.at(columns.GEAR), name=name))
    return gear
