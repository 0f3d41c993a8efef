"""From a sheet's row to a skill that runs, or to one that is declared (T30, T33)."""

from typing import Literal

from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.notation.columns import read_columns
from tansaku._games.tower.abilities.skills import Skill, SkillRow


def read_row(row: SkillRow, *, adds: Literal["all", "sheet", "none"] = "all") -> Skill:
    columns = read_columns(row)
    hits = columns.check == "hit"
    return Skill(
        name=row.name, note=row.text, rule="T30", origin="brought", level=columns.level, timing=columns.timing,
        cost=columns.cost, fate=columns.fate, limits=tuple(columns.limits), check=columns.check,
        target="enemy" if hits else "self" if columns.spread == "self" else "anyone", ranged=columns.ranged,
        effects=(Attack(),) if hits else (), adds=adds, row=row, runs=False, unread=(row.text,),
    )
