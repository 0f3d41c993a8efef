"""Reads an enemy's drops as the rulebook writes them: `6～8：牙（10G）、9～：毛皮（30G）×2`."""

import re

from tansaku._engine.charts import range_faults
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import CompoundTerm, Term
from tansaku._formats.text import MAX_NAME_LENGTH, excerpt, means_nothing, one_line
from tansaku._games.tower.content.schema import Drop
from tansaku._games.tower.formats.terms import term
from tansaku._wording import Unreadable, half_width

_DROP = term("enemy_column.drops")
DROPS = (_DROP, *(CompoundTerm(_DROP.label, (_DROP, str(number))) for number in range(1, 7)))

_SPAN = r"(\d{1,2}) ?(?:(?:[-~〜ー] ?(\d{1,2})?)|(?:\+|以上))? ?:"
_BEFORE_A_SPAN = re.compile(rf"(?<![^\n、,;/ )])(?<![-~〜ー] )(?=(?:{re.sub(r'[(](?![?])', '(?:', _SPAN)}))")
_ENTRY = re.compile(rf"{_SPAN} ?(.+?) ?(?:\(?(\d[\d,]{{0,8}}) ?g\)?)? ?(?:[*x] ?(\d{{1,2}}))?", re.IGNORECASE)


def read_drops(row: SheetRow) -> tuple[Drop, ...]:
    drops: list[Drop] = []
    for column in DROPS:
        for part in _BEFORE_A_SPAN.split(half_width(row.text(column) or "")):
            if not means_nothing(entry := one_line(part).strip("、,;/ ")):
                drops.append(_drop(row, column, entry))
    drops.sort(key=lambda drop: drop.span)
    if faults := drops and range_faults(drops, drops[0].span[0], drops[-1].span[1]):
        column = next(column for column in DROPS if row.text(column))
        raise Unreadable("enemy_list.drop_rows", cell=row.at(column), cause=faults[0].cause)
    return tuple(drops)


def _drop(row: SheetRow, column: Term, entry: str) -> Drop:
    """Read one drop. Several of a thing are one bundle, with their weight and worth together."""
    found = _ENTRY.fullmatch(entry) if len(entry) < 2 * MAX_NAME_LENGTH else None
    if not found or ":" in found[3]:
        raise Unreadable("enemy_list.not_drops", cell=row.at(column), value=excerpt(entry))
    low, high, name, gold, copies = found.groups()
    count = max(int(copies or 1), 1)
    return Drop(
        on=(int(low), int(high)) if high else int(low),
        name=f"{name}×{count}" if count > 1 else name,
        value=int(gold.replace(",", "")) * count if gold else None,
        weight=count,
    )
