"""Tells which of a sheet's checks say more than 2D plus an ability does (T37)."""

from tansaku._dice import Dice
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.terms import ABILITIES, CHECK_ABILITIES, Ability
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet

# The ability that each check rests on, the abilities' own first
BASES: dict[str, Ability] = dict([*zip(ABILITIES, ABILITIES, strict=True), *CHECK_ABILITIES.items()])


def telling_checks(sheet: HeroSheet) -> dict[str, Dice]:
    """Return the checks that differ from the usual, and those whose total holds a passive skill (T34)."""
    if not sheet.checks:
        return {}
    skills = [read_row(skill.row, adds="sheet") for skill in sheet.skills if skill.row]
    raised = {
        stat for skill in skills for one in skill.standing if isinstance(one, Modify) for stat in one.to
    }
    telling: dict[str, Dice] = {}
    for name, basis in BASES.items():
        usual = telling.get(basis) or (basis in sheet.abilities and Dice(2, 6, sheet.abilities[basis]))
        dice = sheet.checks.get(name)
        if dice and (dice != usual or raised & {"any_check", f"{basis}_check", name}):
            telling[name] = dice
    return telling
