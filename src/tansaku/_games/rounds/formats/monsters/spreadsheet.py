"""Reads a GM's spreadsheet of 5e monsters: the party sheet's columns, with CR and size in place of level."""

from dataclasses import replace
from typing import Literal

from msgspec import structs

from tansaku._formats.characters.columns import HP, NAME, SheetLayout
from tansaku._formats.characters.notations import OneOf
from tansaku._formats.characters.sheets import checked_name, name_twice
from tansaku._formats.files.text_files import Source
from tansaku._formats.spreadsheets.groups import group_rows
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.spreadsheets.tables import read_table
from tansaku._formats.text import bare, excerpt, one_line
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.rounds.content.listed_powers import SIZES, ListedPower
from tansaku._games.rounds.content.listed_traits import Casting, ListedSpell
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.stat_blocks import MOST_POWERS, StatBlock
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.creatures import build_creature
from tansaku._games.rounds.formats.characters.sheet_writing import sneak_attack_of
from tansaku._games.rounds.formats.characters.spreadsheet import read_rows
from tansaku._games.rounds.formats.characters.validation import validate
from tansaku._games.rounds.formats.monsters.lists import without_prompts
from tansaku._games.rounds.formats.monsters.traits import plain_trait
from tansaku._games.rounds.formats.terms import arianrhod_sheet, term, terms_of
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import KnownSpell
from tansaku._wording import Phrase, Unreadable, fold

CR = term("monster_column.cr")
SIZE = term("monster_column.size")
TRAITS = term("monster_column.traits")

_OF_MONSTERS_TOO = (
    *(columns.DARKVISION, columns.SPELLS, columns.CASTING_ABILITY, columns.SPELL_DC, columns.SPELL_ATTACK),
    columns.XP,
)
_PLAYERS_ONLY = (
    *(HP.now, columns.HIT_DICE, columns.NOISY_ARMOUR, columns.STANCE, columns.DATA),
    *(one for one in columns.OF_A_BUILD if one not in _OF_MONSTERS_TOO),
)
_LAYOUT = SheetLayout(
    required=((NAME,), (HP.plain, HP.most)),
    optional=(*(one for one in columns.LAYOUT.optional if one not in _PLAYERS_ONLY), CR, SIZE, TRAITS),
    continuing=columns.LAYOUT.continuing,
)
_SIZES = OneOf(terms_of("creature_size", SIZES))
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_RATINGS = {*_FRACTIONS.values(), *map(str, range(31))}
_SHARED_FIELDS = (
    *("ac", "speed", "abilities", "initiative", "skills", "saves", "passives", "attacks", "senses"),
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
    lines = [one_line(line) for line in (row.text(TRAITS) or "").splitlines() if line.strip()]
    traits = {line: key for line in lines if (key := plain_trait(line))}
    slots = {one.level: one.most for one in monster.slots}
    block = StatBlock(
        name=monster.id,
        cr=_rating(row),
        hp=monster.max_hp,
        size=row.read_checked(SIZE, _SIZES) or "medium",
        powers=[_listed(power, monster) for power in monster.powers],
        xp=monster.xp or None,
        sneak_attack=sneak_attack_of(monster),
        traits=list(dict.fromkeys(traits.values())),
        spells=[_listed_spell(known, monster) for known in monster.spells if not known.own],
        slots=[slots.get(level, 0) for level in range(1, max(slots, default=0) + 1)],
        notes=[line for line in lines if line not in traits or features()[traits[line]].by_hand],
        **{field: getattr(monster, field) for field in _SHARED_FIELDS},
    )
    return without_prompts(block)


def _listed_spell(known: KnownSpell, owner: Creature) -> ListedSpell:
    uses = owner.resources.get(known.resource or "")
    casting = Casting(ability=known.ability, dc=known.dc, attack=known.attack)
    return ListedSpell(
        name=known.id, at_will=known.slotless, uses=uses.most if uses else None, casting=casting
    )


def _rating(row: SheetRow) -> str | None:
    if (text := row.text(CR)) is None:
        return None
    rating = bare(text).replace("⁄", "/").replace(",", ".").removeprefix("cr").removesuffix(".0").strip()
    if (rating := _FRACTIONS.get(rating, rating)) not in _RATINGS:
        raise Unreadable("monster_list.not_a_rating", cell=row.at(CR), value=excerpt(text))
    return rating


def _listed(power: Power, owner: Creature) -> ListedPower:
    listed = ListedPower(**structs.asdict(written_of(power)))
    if resource := owner.resources.get(power.resource or ""):
        back_on: Literal["short", "long"] = "short" if resource.back_on == "short" else "long"
        return structs.replace(listed, uses=resource.most, back_on=back_on)
    return listed
