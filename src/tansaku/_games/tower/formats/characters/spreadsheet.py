"""Reads and writes an Arianrhod sheet as a row of a spreadsheet, and lays out the lobby's form."""

from collections.abc import Sequence

from tansaku._formats.characters.columns import ADDRESS, HP, NAME, read_each
from tansaku._formats.spreadsheets.grids import write_cells
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.spreadsheets.sheet_format import SheetFormat
from tansaku._formats.terms import Term
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.skill_table import SKILL_TABLE
from tansaku._games.tower.formats.terms import fifth_edition_sheet
from tansaku._wording import Name, Voice


def read_row(rows: Sequence[SheetRow]) -> HeroSheet:
    """Read a character from its one row."""
    [row] = rows
    return HeroSheet(
        origin=row,
        name=row.read(NAME),
        level=row.read(columns.LEVEL),
        main_classes=row.read(columns.MAIN_CLASS) or [],
        support_classes=row.read(columns.SUPPORT_CLASS) or [],
        hp=row.read_gauge(HP, least=1),
        mp=row.read_gauge(columns.MP),
        fate=row.read_gauge(columns.FATE),
        fate_limit=row.read(columns.FATE_LIMIT),
        abilities=read_each(columns.ABILITY, row.read),
        hit=row.read(columns.ACCURACY),
        damage=row.read(columns.ATTACK),
        damage_type=row.read(columns.DAMAGE_TYPE),
        ranged=row.read(columns.RANGE),
        evade=row.read(columns.EVASION),
        pdef=row.read(columns.PDEF),
        mdef=row.read(columns.MDEF),
        initiative=row.read(columns.INITIATIVE),
        move=row.read(columns.MOVE),
        capacity=row.read(columns.CAPACITY),
        xp=row.read(columns.XP),
        money=row.read_large(columns.MONEY),
        skills=row.read(columns.SKILLS) or [],
        items=row.read(columns.ITEMS) or [],
        gear=row.read(columns.GEAR) or [],
        address=row.read(ADDRESS) or "",
        checks=read_each(columns.CHECKS, row.read),
        edits=row.read(columns.EDITS) or {},
        palette=row.read(columns.PALETTE) or [],
    )


def write_row(sheet: HeroSheet, voice: Voice) -> list[dict[Term, str]]:
    """Write a character as its one row."""
    return [write_cells(sheet.origin, columns.by_column(sheet), voice)]


def _form_choices(content: Content) -> dict[Term, list[Name]]:
    return {
        columns.SKILLS: [skill.name for skill in content.skills.values()],
        columns.ITEMS: [item.name for item in content.items.values()],
        columns.GEAR: [item.name for item in content.items.values() if item.slot],
    }


SPREADSHEET = SheetFormat(
    layout=columns.LAYOUT,
    objection=fifth_edition_sheet,
    read=read_row,
    write=write_row,
    form_sections={
        "basics": (
            *(NAME, columns.LEVEL, columns.MAIN_CLASS, columns.SUPPORT_CLASS),
            *(HP.plain, columns.MP.plain, columns.FATE.plain, columns.FATE_LIMIT, ADDRESS),
        ),
        "abilities": tuple(columns.ABILITY.values()),
        "combat": (
            *(columns.ACCURACY, columns.ATTACK, columns.DAMAGE_TYPE, columns.RANGE, columns.EVASION),
            *(columns.PDEF, columns.MDEF, columns.INITIATIVE, columns.MOVE),
        ),
        "checks": tuple(columns.CHECKS.values()),
        "belongings": (
            *(columns.SKILLS, columns.ITEMS, columns.GEAR),
            *(columns.MONEY, columns.CAPACITY, columns.XP, columns.PALETTE),
        ),
    },
    gauges=(HP, columns.MP, columns.FATE),
    form_choices=_form_choices,
    annex=SKILL_TABLE,
)
