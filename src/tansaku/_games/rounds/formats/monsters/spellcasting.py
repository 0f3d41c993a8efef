"""Reads a monster's Spellcasting, from its fields or else from its prose."""

import re
from dataclasses import dataclass, field
from typing import cast

from tansaku._games.rounds.content.listed_traits import Casting, ListedSpell
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import ABILITIES, HIGHEST_SLOT, Ability
from tansaku._games.rounds.formats.monsters.records import (
    Feature,
    Reference,
    Spellcasting,
    SpellEntry,
    Usage,
)

_ABILITY = r"(str|dex|con|int|wis|cha)[a-z]+"
_HEADING = re.compile(
    r"(?:(?P<free>cantrips[^:\n]{0,20}|at will)|(?P<times>[1-9])(?:/day|e/day)(?: each)?"
    r"|(?P<level>[1-9])\w\w[ -]level \((?P<slots>\d) slots?\)): *(?P<names>[^\n]+)",
    re.IGNORECASE,
)


@dataclass
class Magic:
    """Gathers the spells of a monster, which may have them from several sources."""

    casting: Casting = field(default_factory=Casting)
    slots: list[int] = field(default_factory=list)
    spells: list[str | ListedSpell] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)


def is_spellcasting(feature: Feature) -> bool:
    return bool(feature.spellcasting) or "spellcasting" in feature.name.lower()


def read_spellcasting(magic: Magic, feature: Feature, rating: int) -> bool:
    """Gather a feature's spells, and return whether all are the SRD's, and have no proviso."""
    given = feature.spellcasting or _from_prose(feature)
    ability = next((one for one in ABILITIES if given.ability and one == given.ability.index), None)
    casting = Casting(
        ability=ability, dc=given.dc or None, attack=given.modifier or None, level=given.level or rating
    )
    if not magic.spells:
        magic.casting = casting
    if given.slots:
        slots = [given.slots.get(str(level), 0) for level in range(1, HIGHEST_SLOT + 1)]
        magic.slots = slots[: max((level for level, count in enumerate(slots, 1) if count), default=0)]
    whole = bool(given.spells)
    for entry in given.spells:
        spell, usage = spell_named(entry.name), entry.usage or feature.usage
        whole &= spell is not None and not entry.notes
        if spell and spell.key not in magic.ids:
            uses, slotless = usage.times if usage else None, bool(spell.level and (usage or not given.slots))
            listed = ListedSpell(
                name=spell.key,
                at_will=slotless and not uses,
                uses=uses,
                cast_at=entry.level if slotless and entry.level > (spell.level or 0) else None,
                casting=None if casting == magic.casting else casting,
            )
            magic.spells.append(spell.key if listed == ListedSpell(name=spell.key) else listed)
            magic.ids.add(spell.key)
    return whole


def _from_prose(feature: Feature) -> Spellcasting:
    text = re.sub(r"[*_•]", "", feature.desc)

    def first(pattern: str) -> str:
        found = re.search(pattern, text, re.IGNORECASE | re.ASCII)
        return next(filter(None, found.groups()), "").lower() if found else ""

    ability = first(rf"spellcasting ability is {_ABILITY}|{_ABILITY} as (?:the|its) spellcasting ability")
    given = Spellcasting(
        ability=Reference(cast(Ability, ability)) if ability else None,
        dc=int(first(r"spell save DC (\d\d?)") or 0),
        modifier=int(first(r"\+(\d\d?) to hit with spell") or 0),
        level=int(first(r"\b([12]?\d)\w\w-level spellcaster") or 0),
    )
    for line in _HEADING.finditer(text):
        if line["level"]:
            given.slots[line["level"]] = int(line["slots"])
        usage = Usage(times=int(line["times"])) if line["times"] else Usage() if line["free"] else None
        given.spells += [_entry(name, usage) for name in re.split(r",(?![^(]{0,80}\))", line["names"])]
    if name := first(r"can innately cast (?!the following)([a-z' /]{1,40}?)(?:,| \(|\.)"):
        given.spells.append(SpellEntry(name))
    return given


def _entry(written: str, usage: Usage | None) -> SpellEntry:
    name, _, remark = written.strip(" .").partition("(")
    higher = re.fullmatch(r"level ([1-9]) version\)", remark)
    return SpellEntry(name.strip(), int(higher[1]) if higher else 0, usage, "" if higher else remark)
