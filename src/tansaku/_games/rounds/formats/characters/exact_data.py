"""Defines the JSON cells that carry what no other column can say, such as an actor's own features."""

from typing import Generic, TypeVar

import msgspec

from tansaku._engine.codec import decode, encode
from tansaku._formats.characters.notations import Complaint, Notation
from tansaku._formats.terms import plain_word
from tansaku._formats.text import excerpt
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import ConditionName, CreatureType, Sense
from tansaku._games.rounds.formats.characters.build_notations import SpellList, spell_and_level
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet
from tansaku._games.rounds.rules.possessions import KnownSpell, Resource, Slots, Trait
from tansaku._wording import Value, Voice, spellings

T = TypeVar("T")


class JsonNotation(Notation[T], Generic[T]):
    """Describes a value as a save holds it."""

    longest = 120_000

    def __init__(self, kind: type[T]) -> None:
        self._kind = kind

    def read(self, text: str) -> T | None:
        try:
            return decode(text.encode(), self._kind)
        except (msgspec.DecodeError, RecursionError):
            return None

    def write(self, value: T) -> Value:
        # A piece's field keeps no run of spaces.
        return encode(value).decode().replace("  ", " \\u0020").replace("\u3000", "\\u3000")

    def complaint(self, text: str, value: T | None) -> Complaint:
        return Complaint("rounds_sheet.not_data", {"value": excerpt(text)})


class ExactData(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Holds the parts of a character's sheet that have no column."""

    complete: bool = False
    traits: list[Trait] = []
    spells: list[KnownSpell] = []
    resources: dict[str, Resource] = {}
    senses: dict[Sense, int] = {}
    condition_immunities: list[ConditionName] = []
    type: CreatureType | None = None
    spent_slots: list[Slots] = []
    spent_hit_dice: dict[int, int] = {}  # by their sides


def data_of(sheet: CreatureSheet) -> ExactData | None:
    data = ExactData(
        complete=sheet.complete,
        traits=sheet.traits,
        spells=sheet.spells,
        resources=sheet.resources,
        senses={sense: feet for sense, feet in sheet.senses.items() if sense != "darkvision"},
        condition_immunities=sheet.condition_immunities,
        type=sheet.type,
        spent_slots=[slots for slots in sheet.slots or () if slots.left < slots.most],
        spent_hit_dice={dice.sides: dice.spent for dice in sheet.hit_dice or () if dice.spent},
    )
    return None if data == ExactData() else data


def add_data(sheet: CreatureSheet, data: ExactData | None) -> None:
    """Put the data in a sheet whose columns have been read. A spell that they no longer list is gone."""
    if not data:
        return
    sheet.complete, sheet.traits, sheet.resources = data.complete, data.traits, data.resources
    sheet.senses = data.senses | sheet.senses
    sheet.condition_immunities, sheet.type = data.condition_immunities, data.type
    sheet.spells = [
        known
        for known in data.spells
        if not can_be_listed(known) or any(is_named(known, entry) for entry in sheet.spell_names)
    ]
    left = {(slots.level, slots.pact): slots.left for slots in data.spent_slots}
    for slots in sheet.slots or ():
        slots.left = max(min(left.get((slots.level, slots.pact), slots.left), slots.most), 0)
    if sheet.hit_dice:
        sheet.hit_dice = [one._replace(spent=data.spent_hit_dice.get(one.sides, 0)) for one in sheet.hit_dice]


def listed_spells(sheet: CreatureSheet, voice: Voice) -> list[str]:
    """Return the entries of a sheet's list of spells, with those that it has in full."""
    unlisted = [
        voice(known.spell.name)
        for known in sheet.spells
        if can_be_listed(known) and not any(is_named(known, entry) for entry in sheet.spell_names)
    ]
    return list(dict.fromkeys([*sheet.spell_names, *unlisted]))


def is_named(known: KnownSpell, entry: str) -> bool:
    """Tell whether an entry of a list of spells means this one."""
    name, _ = spell_and_level(entry)
    own = {plain_word(spell_and_level(spelling)[0]) for spelling in spellings(known.spell.name)}
    return plain_word(name) in own or bool((listed := spell_named(name)) and listed.id == known.id)


def can_be_listed(known: KnownSpell) -> bool:
    """Tell whether its name would be read as one entry of a list, as one with a comma would not."""
    return not known.own or all(
        [is_named(known, entry) for entry in SpellList().read(name)] == [True]
        for name in spellings(known.own.name)
    )
