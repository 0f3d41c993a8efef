"""Reads a power from a set of labelled texts, as a spreadsheet's row and a piece both give them."""

from collections.abc import Mapping
from typing import TypeVar

from tansaku._formats.characters.columns import Column
from tansaku._formats.characters.notations import MAX_FIGURE
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.files.pages import RawCell, text_of
from tansaku._formats.terms import Term
from tansaku._formats.text import means_nothing, whole_number
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, PowerSheet
from tansaku._games.rounds.formats.characters.columns import POWER, SPELLS

T = TypeVar("T")


def add_power(sheet: CreatureSheet, origin: SheetOrigin, texts: Mapping[Term, RawCell]) -> PowerSheet | None:
    """Add the power that these texts describe to the sheet, and return it. If all are blank there is none."""
    given = {
        column: cell
        for column, cell in texts.items()
        if origin.cell_problem(column, cell) or not means_nothing(text_of(cell))
    }

    def read(column: Column[T]) -> T | None:
        return origin.parse(column, given.get(column))

    if listed := _spells_listed(given):
        sheet.spell_names += listed
        del given[POWER.spell]
    headings = [heading for heading, column in POWER.names.items() if column in given]
    # Most character sheets have this heading for what the character has now, beside its first weapon.
    own_temp_hp = whole_number(text_of(given.get(POWER.temp_hp, "")))
    is_no_effect = not headings or POWER.attack in given or POWER.damage in given
    if own_temp_hp is not None and 0 <= own_temp_hp <= MAX_FIGURE and is_no_effect:
        sheet.temp_hp = own_temp_hp
        del given[POWER.temp_hp]
    if not given:
        return None
    names = [read(POWER.names[heading]) for heading in headings]  # the validator warns of any but the first
    power = PowerSheet(
        origin=origin,
        name=names[0] if names else None,
        listed_as=headings[0] if headings else "weapon",
        kind=read(POWER.kind),
        action=read(POWER.action),
        attack=read(POWER.attack),
        damage=read(POWER.damage),
        damage_type=read(POWER.damage_type),
        range=read(POWER.range),
        heal=read(POWER.heal),
        temp_hp=read(POWER.temp_hp),
        save=read(POWER.save),
        condition=read(POWER.condition),
        targets=read(POWER.targets),
        uses=read(POWER.uses),
        resource=read(POWER.resource),
        exact=read(POWER.exact),
    )
    sheet.powers.append(power)
    return power


def _spells_listed(given: Mapping[Term, RawCell]) -> list[str] | None:
    """Return the spells of a cell under 呪文 that is a list, or that stands beside another power's name."""
    names = SPELLS.notation.read(text_of(given.get(POWER.spell, ""))) or []
    is_beside = POWER.weapon in given or POWER.power in given
    is_list = len(names) > 1 and len(given) == 1
    return names if (is_beside or is_list) and any(map(spell_named, names)) else None
