"""Checks an Arianrhod sheet's limits, and fills in what it lacks by the base game's formulas."""

from dataclasses import replace

from tansaku._formats.characters.columns import HP
from tansaku._formats.characters.notations import Gauge
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.notations import TWO_DICE
from tansaku._wording import phrase

DEFAULT_ABILITY = 3
DEFAULT_FATE = 5


def validate(sheet: HeroSheet) -> HeroSheet:
    """Return the sheet with every figure but the Fate limit filled in, or refuse its first bad value.

    The defaults that a user should know of are noted in its origin.
    """
    origin, default = sheet.origin, sheet.origin.default
    origin.require(columns.LEVEL, origin.check(columns.LEVEL, sheet.level))
    origin.require(origin.gauge_column(HP), origin.check(HP.plain, sheet.hp))
    for column, value in columns.by_column(sheet).items():
        origin.check(column, value)
    mp = default(origin.gauge_column(columns.MP), sheet.mp, Gauge(0), 0)
    fate = default(origin.gauge_column(columns.FATE), sheet.fate, Gauge(DEFAULT_FATE), DEFAULT_FATE)
    abilities = {
        ability: default(column, sheet.abilities.get(ability), DEFAULT_ABILITY)
        for ability, column in columns.ABILITY.items()
    }
    strength, dex, agi, sen, mnd = (abilities[name] for name in ("str", "dex", "agi", "sen", "mnd"))
    damage_type = default(columns.DAMAGE_TYPE, sheet.damage_type, "physical", phrase("sheet_word.physical"))
    return replace(
        sheet,
        mp=mp,
        fate=fate,
        abilities=abilities,
        hit=default(columns.ACCURACY, sheet.hit, TWO_DICE.plus(bonus=dex), phrase("sheet_formula.accuracy")),
        damage=default(columns.ATTACK, sheet.damage, TWO_DICE),
        damage_type=damage_type,
        ranged=damage_type == "magic" if sheet.ranged is None else sheet.ranged,
        evade=default(
            columns.EVASION, sheet.evade, TWO_DICE.plus(bonus=agi), phrase("sheet_formula.evasion")
        ),
        pdef=default(columns.PDEF, sheet.pdef, 0),
        mdef=default(columns.MDEF, sheet.mdef, mnd, phrase("sheet_formula.mdef")),
        initiative=default(
            columns.INITIATIVE, sheet.initiative, agi + sen, phrase("sheet_formula.initiative")
        ),
        move=default(columns.MOVE, sheet.move, strength + 5, phrase("sheet_formula.move")),
        capacity=strength * 3 if sheet.capacity is None else sheet.capacity,
        xp=sheet.xp or 0,
        money=sheet.money or 0,
    )
