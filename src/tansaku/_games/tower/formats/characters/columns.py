"""Defines the columns of an Arianrhod sheet, each with its notation and limits.

Their headings are in `wording/columns.toml`.
"""

from typing import Any, get_args

from tansaku._dice import Dice
from tansaku._formats.characters.columns import (
    ADDRESS,
    HP,
    LEVEL_TERM,
    LEVEL_UNITS,
    NAME,
    Column,
    GaugeColumns,
    SheetLayout,
)
from tansaku._formats.characters.lists import NameList
from tansaku._formats.characters.notations import MAX_FIGURE, GaugeNotation, OneOf, WholeNumber
from tansaku._formats.pieces.palettes import PaletteNotation
from tansaku._formats.terms import CompoundTerm, Term
from tansaku._games.tower.abilities.terms import ABILITIES, NAMED_CHECKS, Ability, DamageType
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.notations import (
    METRES,
    CheckNotation,
    ItemList,
    RangeNotation,
    RollNotation,
    SkillList,
)
from tansaku._games.tower.formats.characters.skill_edits import EditsNotation
from tansaku._games.tower.formats.terms import term
from tansaku._wording import phrase

MAX_LEVEL = 999
MAX_MONEY = 9_999_999
MAX_XP = 9_999_999

_SIGNED = WholeNumber(least=-MAX_FIGURE)
_DAMAGE_TYPES: dict[Term, DamageType] = {term(f"sheet_word.{kind}"): kind for kind in get_args(DamageType)}


def _gauge(name: str) -> GaugeColumns:
    plain, most, now = (term(f"sheet_column.{part}{name}") for part in ("", "max_", "current_"))
    return GaugeColumns(Column(plain, GaugeNotation()), most, now)


def _check_of(ability: Term) -> Term:
    label = phrase("check_column.of_ability", ability=ability.label)
    return CompoundTerm(label, (ability, term("check_column.word")))


LEVEL = Column(LEVEL_TERM, WholeNumber(1, MAX_LEVEL, LEVEL_UNITS))
MAIN_CLASS = Column(term("sheet_column.main_class"), NameList())
SUPPORT_CLASS = Column(term("sheet_column.support_class"), NameList())
MP = _gauge("mp")
FATE = _gauge("fate")
FATE_LIMIT = Column(term("sheet_column.fate_limit"), WholeNumber())
ABILITY: dict[Ability, Column[int]] = {
    ability: Column(term(f"sheet_column.{ability}"), WholeNumber()) for ability in ABILITIES
}
ACCURACY = Column(term("sheet_column.accuracy"), CheckNotation())
ATTACK = Column(term("sheet_column.weapon_attack"), RollNotation())
DAMAGE_TYPE = Column(term("sheet_column.damage_type"), OneOf(_DAMAGE_TYPES))
RANGE = Column(
    term("sheet_column.range"),
    RangeNotation({term("sheet_word.melee"): False, term("sheet_word.ranged"): True}),
)
EVASION = Column(term("sheet_column.evasion"), CheckNotation())
PDEF = Column(term("sheet_column.pdef"), _SIGNED)
MDEF = Column(term("sheet_column.mdef"), _SIGNED)
INITIATIVE = Column(term("sheet_column.initiative"), _SIGNED)
MOVE = Column(term("sheet_column.move"), WholeNumber(units=METRES))
CAPACITY = Column(term("sheet_column.capacity"), WholeNumber())
MONEY = Column(term("sheet_column.money"), WholeNumber(most=MAX_MONEY, units=("g", "gold", "ゴールド")))
ITEMS = Column(term("sheet_column.items"), ItemList())
GEAR = Column(term("sheet_column.worn"), NameList())
XP = Column(term("sheet_column.unspent_xp"), WholeNumber(most=MAX_XP))
SKILLS = Column(term("sheet_column.skills"), SkillList())
EDITS = Column(term("sheet_column.skill_edits"), EditsNotation())
PALETTE = Column(term("sheet_column.chat_palette"), PaletteNotation())
CHECKS: dict[str, Column[Dice]] = {
    **{name: Column(_check_of(column), CheckNotation()) for name, column in ABILITY.items()},
    **{name: Column(term(f"check_column.{name}_check"), CheckNotation()) for name in NAMED_CHECKS},
}


def by_column(sheet: HeroSheet) -> dict[Column[Any], Any]:
    """Return each value of a sheet under its column, in the order in which they are checked and written."""
    return {
        NAME: sheet.name,
        LEVEL: sheet.level,
        HP.plain: sheet.hp,
        MP.plain: sheet.mp,
        FATE.plain: sheet.fate,
        **{column: sheet.abilities.get(ability) for ability, column in ABILITY.items()},
        ACCURACY: sheet.hit,
        ATTACK: sheet.damage,
        EVASION: sheet.evade,
        PDEF: sheet.pdef,
        MDEF: sheet.mdef,
        INITIATIVE: sheet.initiative,
        MOVE: sheet.move,
        CAPACITY: sheet.capacity,
        FATE_LIMIT: sheet.fate_limit,
        MONEY: sheet.money,
        XP: sheet.xp,
        MAIN_CLASS: sheet.main_classes,
        SUPPORT_CLASS: sheet.support_classes,
        DAMAGE_TYPE: sheet.damage_type,
        RANGE: sheet.ranged,
        ITEMS: sheet.items,
        SKILLS: sheet.skills,
        GEAR: sheet.gear,
        ADDRESS: sheet.address,
        **{column: sheet.checks.get(name) for name, column in CHECKS.items()},
        EDITS: sheet.edits,
        PALETTE: sheet.palette,
    }


CHECKS_AND_EDITS: tuple[Term, ...] = (*CHECKS.values(), EDITS)
LAYOUT = SheetLayout(
    required=((NAME,), (LEVEL,), (HP.plain, HP.most)),
    optional=(
        *(MAIN_CLASS, SUPPORT_CLASS, HP.now, *MP, *FATE, FATE_LIMIT, *ABILITY.values()),
        *(ACCURACY, ATTACK, DAMAGE_TYPE, RANGE, EVASION, PDEF, MDEF, INITIATIVE, MOVE),
        *(CAPACITY, MONEY, ITEMS, SKILLS, GEAR, XP, ADDRESS, PALETTE),
        *CHECKS_AND_EDITS,
    ),
)
