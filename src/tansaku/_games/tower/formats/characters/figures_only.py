"""Reduces a sheet to its figures and the names of its skills, for the switch `own_skills=off`."""

from dataclasses import replace

from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet, ListedSkill
from tansaku._games.tower.formats.characters.own_checks import telling_checks
from tansaku._wording import Phrase, phrase


def figures_only(sheet: HeroSheet, warnings: list[Phrase]) -> HeroSheet:
    """Return the sheet without rows and checks, and without the experience and items of a site."""
    origin, name = sheet.origin, sheet.name or ""
    unread = columns.CHECKS_AND_EDITS
    origin.problems = {column: fault for column, fault in origin.problems.items() if column not in unread}
    sheet = replace(sheet, skills=[one if not one.row else ListedSkill(one.name) for one in sheet.skills])
    if checks := [columns.CHECKS[check].label for check in telling_checks(sheet)]:
        warnings.append(phrase("site.checks", file=origin.place, name=name, checks=checks))
    if "items" in sheet.extras and sheet.items:
        warnings.append(phrase("site.items_are_text", file=origin.place, name=name))
        sheet.items = []
    return replace(sheet, checks={}, edits={}, xp=None if "xp" in sheet.extras else sheet.xp)
