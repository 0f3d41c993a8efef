"""Reads a GM's spreadsheet of 5e monsters: the party sheet's columns, with CR and size in place of level."""

from dataclasses import replace

from tansaku._formats.characters.columns import HP, NAME, SheetLayout
from tansaku._formats.characters.notations import OneOf
from tansaku._formats.characters.sheets import checked_name, name_twice
from tansaku._formats.files.text_files import Source
from tansaku._formats.spreadsheets.groups import group_rows
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.spreadsheets.tables import read_table
from tansaku._formats.text import bare, excerpt, one_line
from tansaku._games.rounds.content.stat_blocks import MOST_POWERS, SIZES, ListedPower, StatBlock
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.creatures import build_creature
from tansaku._games.rounds.formats.characters.spreadsheet import read_rows
from tansaku._games.rounds.formats.characters.validation import validate
from tansaku._games.rounds.formats.terms import arianrhod_sheet, term, terms_of
from tansaku._games.rounds.rules.creatures import Creature, Power
from tansaku._wording import Phrase, Unreadable, fold

CR = term("monster_column.cr")
SIZE = term("monster_column.size")
TRAITS = term("monster_column.traits")

_PLAYERS_ONLY = (HP.now, columns.HIT_DICE, columns.NOISY_ARMOUR, columns.STANCE)
_LAYOUT = SheetLayout(
    required=((NAME,), (HP.plain, HP.most)),
    optional=(*(one for one in columns.LAYOUT.optional if one not in _PLAYERS_ONLY), CR, SIZE, TRAITS),
    continuing=columns.LAYOUT.continuing,
)
_SIZES = OneOf(terms_of("creature_size", SIZES))
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_RATINGS = {*_FRACTIONS.values(), *map(str, range(31))}
_SHARED_FIELDS = (
    *("ac", "speed", "abilities", "initiative", "skills", "saves", "passives", "attacks", "sneak_attack"),
    *("quick", "resistances", "vulnerabilities", "immunities"),
)


def read_monster_sheet(source: Source) -> tuple[dict[str, StatBlock], list[Phrase]]:
    table = read_table(source, _LAYOUT, arianrhod_sheet)
    blocks: dict[str, StatBlock] = {}
    seen: dict[str, SheetRow] = {}
    for rows in group_rows(table.rows, _LAYOUT):
        row, name = rows[0], checked_name(rows[0], rows[0].read(NAME))
        if (earlier := seen.setdefault(fold(name), row)) is not row:
            raise name_twice(row, name, earlier)
        blocks[name] = _block(rows, table.warnings)
    return blocks, table.all_warnings()


def _block(rows: list[SheetRow], warnings: list[Phrase]) -> StatBlock:
    row = rows[0]
    monster = build_creature(validate(replace(read_rows(rows), level=1), warnings))
    row.defaults.pop(columns.HIT_DICE, None)
    if len(monster.powers) > MOST_POWERS:
        raise Unreadable("monster_list.too_many_powers", cell=row.at(NAME), most=MOST_POWERS)
    return StatBlock(
        name=monster.id,
        cr=_rating(row),
        hp=monster.max_hp,
        size=row.read_checked(SIZE, _SIZES) or "medium",
        powers=[_listed(power, monster) for power in monster.powers],
        notes=[one_line(line) for line in (row.text(TRAITS) or "").splitlines() if line.strip()],
        **{field: getattr(monster, field) for field in _SHARED_FIELDS},
    )


def _rating(row: SheetRow) -> str | None:
    if (text := row.text(CR)) is None:
        return None
    rating = bare(text).replace("⁄", "/").replace(",", ".").removeprefix("cr").removesuffix(".0").strip()
    if (rating := _FRACTIONS.get(rating, rating)) not in _RATINGS:
        raise Unreadable("monster_list.not_a_rating", cell=row.at(CR), value=excerpt(text))
    return rating


def _listed(power: Power, owner: Creature) -> ListedPower:
    listed = ListedPower(**{field: getattr(power, field) for field in Power.__struct_fields__})
    if resource := owner.resources.get(power.resource or ""):
        listed.uses, listed.back_on = resource.most, resource.back_on
    return listed
