"""Reads and writes a D&D 5e sheet as rows of a spreadsheet, and lays out the lobby's form."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from tansaku._formats.characters.columns import HP, NAME, Column, read_each
from tansaku._formats.files.pages import RawCell, text_of
from tansaku._formats.spreadsheets.grids import write_cells
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.spreadsheets.sheet_format import SheetFormat
from tansaku._formats.terms import Term
from tansaku._formats.text import whole_number
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.srd.races import race_name
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.build_notations import slots_named
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, PowerSheet, Recognised
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.exact_data import add_data, listed_spells
from tansaku._games.rounds.formats.characters.flat_powers import with_cells_shown
from tansaku._games.rounds.formats.characters.form import SECTIONS, form_offers
from tansaku._games.rounds.formats.characters.labelled_powers import add_power
from tansaku._games.rounds.formats.terms import arianrhod_sheet
from tansaku._games.rounds.rules.possessions import Slots
from tansaku._wording import Voice, fold


def read_rows(rows: Sequence[SheetRow]) -> CreatureSheet:
    """Read a character from its first row, and a power from each set of power columns in each of its rows."""
    first = rows[0]
    sheet = CreatureSheet(
        origin=first,
        name=first.read(NAME),
        level=first.read(columns.LEVEL),
        hp=first.read_gauge(HP, least=1),
        ac=first.read(columns.AC),
        hit_dice=first.read(columns.HIT_DICE),
        speed=first.read(columns.SPEED),
        initiative=first.read(columns.INITIATIVE),
        abilities=read_each(columns.SCORES, first.read),
        skills=read_each(columns.SKILLS, first.read),
        saves=read_each(columns.SAVES, first.read),
        passives=read_each(columns.PASSIVES, first.read),
        noisy_armour=first.read(columns.NOISY_ARMOUR),
        attacks=first.read(columns.ATTACKS),
        sneak_attack=first.read(columns.SNEAK_ATTACK),
        manoeuvres=first.read(columns.MANOEUVRES) or Recognised(),
        resistances=first.read(columns.RESISTANCES) or Recognised(),
        vulnerabilities=first.read(columns.VULNERABILITIES) or Recognised(),
        immunities=first.read(columns.IMMUNITIES) or Recognised(),
        stance=first.read(columns.STANCE),
    )
    slots_cell = "" if _names_a_resource(rows) else first.cell(columns.SLOTS)
    read_build(
        sheet,
        lambda column: first.parse(column, slots_cell if column is columns.SLOTS else first.cell(column)),
    )
    for row, (number, headings) in product(rows, enumerate(columns.POWER_SETS, 1)):
        if number == 1 and not row.cell(POWER.resource) and not (row is first and slots_cell):
            headings = headings | {POWER.resource: columns.SLOTS} if row.cell(columns.SLOTS) else headings
        texts = {column: cell for column, heading in headings.items() if (cell := row.cell(heading))}
        if texts and not _add_slots(sheet, row, headings[POWER.resource], texts):
            add_power(sheet, row.part(headings), texts)
    add_data(sheet, first.read(columns.DATA))
    return sheet


def read_build(sheet: CreatureSheet, read: Callable[[Column[Any]], Any]) -> None:
    """Read into a sheet what its character is built from, casts and carries."""
    sheet.classes, sheet.subclasses = read(columns.CLASSES) or [], read(columns.SUBCLASSES) or []
    sheet.race, sheet.choices = read(columns.RACE), read(columns.CHOICES) or []
    sheet.armour, sheet.shield = read(columns.ARMOUR), read(columns.SHIELD)
    sheet.proficient, sheet.expert = (
        read(one) or Recognised() for one in (columns.PROFICIENT, columns.EXPERT)
    )
    sheet.senses = {} if (feet := read(columns.DARKVISION)) is None else {"darkvision": feet}
    sheet.spell_names, sheet.slots = read(columns.SPELLS) or [], read(columns.SLOTS)
    sheet.casting_ability, sheet.orders = read(columns.CASTING_ABILITY), read(columns.ORDERS) or []
    sheet.spell_dc, sheet.spell_attack = read(columns.SPELL_DC), read(columns.SPELL_ATTACK)
    sheet.xp, sheet.gold, sheet.items = read(columns.XP), read(columns.GOLD), read(columns.ITEMS) or []


def _names_a_resource(rows: Sequence[SheetRow]) -> bool:
    """Tell whether the first row's 呪文スロット is what its power spends, and not the character's slots."""
    text = fold(text_of(rows[0].cell(columns.SLOTS)))
    has_uses = any(row.cell(POWER.uses) and fold(text_of(row.cell(columns.SLOTS))) == text for row in rows)
    is_plain_name = text.isdigit() or columns.SLOTS.notation.read(text) is None
    return (
        not rows[0].cell(POWER.resource)
        and is_plain_name
        and (has_uses or bool(not text.isdigit() and slots_named(text)))
    )


def _add_slots(sheet: CreatureSheet, row: SheetRow, column: Term, texts: dict[Term, RawCell]) -> bool:
    """Take a count under 呪文スロット2 as the slots of that level. Return whether it was all of its set."""
    named = slots_named(row.headings.get(column, ""), plainly=True)
    count = whole_number(text_of(texts.get(POWER.resource, "")))
    if not named or count is None or POWER.uses in texts:
        return False
    slots = Slots(level=named[0], left=count, most=count)
    sheet.slots = [*(sheet.slots or ()), *([slots] if count else ())]
    del texts[POWER.resource]
    return not texts


def write_rows(sheet: CreatureSheet, voice: Voice) -> list[dict[Term, str]]:
    """Write a character, with a row for each power. The first shares its row, unless it has temp HP."""
    own = own_cells(sheet, voice)
    powers = [power_cells(power, voice) for power in sheet.powers]
    if sheet.temp_hp is not None:
        return [own | {POWER.temp_hp: str(sheet.temp_hp)}, *powers]
    return [own | powers[0], *powers[1:]] if powers else [own]


def own_cells(sheet: CreatureSheet, voice: Voice) -> dict[Term, str]:
    """Write all but a character's powers, with the SRD's names in the voice's language."""
    named = replace(
        sheet,
        spell_names=listed_spells(sheet, voice),
        race=voice(race_name(sheet.race)) if sheet.race else None,
        choices=[voice(features()[key].name) if key in features() else key for key in sheet.choices],
    )
    return write_cells(sheet.origin, columns.by_column(named), voice)


def power_cells(power: PowerSheet, voice: Voice) -> dict[Term, str]:
    """Write a power. A second name that it was given stays too, so that it is still warned of."""
    texts = power.origin.texts
    names: dict[Term, str] = {column: texts[column] for column in POWER.names.values() if column in texts}
    return names | write_cells(power.origin, columns.power_by_column(with_cells_shown(power, voice)), voice)


SPREADSHEET = SheetFormat(
    layout=columns.LAYOUT,
    objection=arianrhod_sheet,
    read=read_rows,
    write=write_rows,
    power_names=tuple(POWER.names.values()),
    form_sections=SECTIONS,
    form_offers=form_offers,
    form_roles={
        columns.DATA: "data",
        POWER.exact: "data",
        columns.CLASSES: "class",
        columns.SPELLS: "search",
    },
)
