"""Reads and writes a D&D 5e sheet as rows of a spreadsheet, and lays out the lobby's form."""

from collections.abc import Sequence
from itertools import product

from tansaku._formats.characters.columns import HP, NAME, read_each
from tansaku._formats.spreadsheets.grids import write_cells
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.spreadsheets.sheet_format import SheetFormat
from tansaku._formats.terms import Term
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, PowerSheet, Recognised
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.labelled_powers import add_power
from tansaku._games.rounds.formats.terms import arianrhod_sheet
from tansaku._wording import Voice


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
    for row, headings in product(rows, columns.POWER_SETS):
        if texts := {column: cell for column, heading in headings.items() if (cell := row.cell(heading))}:
            add_power(sheet, row.part(headings), texts)
    return sheet


def write_rows(sheet: CreatureSheet, voice: Voice) -> list[dict[Term, str]]:
    """Write a character, with a row for each power. The first shares its row, unless it has temp HP."""
    own = write_cells(sheet.origin, columns.by_column(sheet), voice)
    powers = [_power_cells(power, voice) for power in sheet.powers]
    if sheet.temp_hp is not None:
        return [own | {POWER.temp_hp: str(sheet.temp_hp)}, *powers]
    return [own | powers[0], *powers[1:]] if powers else [own]


def _power_cells(power: PowerSheet, voice: Voice) -> dict[Term, str]:
    """Write a power. A second name that it was given stays too, so that it is still warned of."""
    texts = power.origin.texts
    names: dict[Term, str] = {column: texts[column] for column in POWER.names.values() if column in texts}
    return names | write_cells(power.origin, columns.power_by_column(power), voice)


SPREADSHEET = SheetFormat(
    layout=columns.LAYOUT,
    objection=arianrhod_sheet,
    read=read_rows,
    write=write_rows,
    power_names=tuple(POWER.names.values()),
    form_sections={
        "basics": (
            *(NAME, columns.LEVEL, HP.plain, columns.AC),
            *(columns.HIT_DICE, columns.SPEED, columns.INITIATIVE),
        ),
        "abilities": tuple(columns.SCORES.values()),
        "powers": tuple(column for column in POWER if column not in (POWER.weapon, POWER.spell)),
        "skills": (*columns.SKILLS.values(), *columns.PASSIVES.values()),
        "saves": tuple(columns.SAVES.values()),
        "traits": (
            *(columns.STANCE, columns.NOISY_ARMOUR, columns.ATTACKS, columns.SNEAK_ATTACK),
            *(columns.MANOEUVRES, columns.RESISTANCES, columns.VULNERABILITIES, columns.IMMUNITIES),
        ),
    },
)
