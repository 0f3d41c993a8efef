"""Finds the rows that no roll can land on, and tells whether a pack has changed any other."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tansaku._engine.charts import RolledRows, row_for
from tansaku._engine.packs import Fault
from tansaku._wording import phrase


def unrolled_rows(table: RolledRows) -> Iterator[Fault]:
    """Yield a warning for each row that none of its table's totals reads."""
    last = len(table.rows) - 1
    for index, row in enumerate(table.rows):
        low, high = row.span
        # As in `row_for`, a row takes the totals in a gap below it, and the last takes all above.
        above = table.rows[index - 1].span[1] if index else None
        if not any(
            totals and (above is None or totals[-1] > above) and (index == last or totals[0] <= high)
            for totals in table.totals
        ):
            on = str(low) if low == high else f"{low}–{high}"
            cause = phrase("unrolled.row", name=table.name, on=on, reason=table.reason)
            yield Fault((*table.keys, index, "on"), cause)


def rolls_alike(before: Any, after: Any, table: RolledRows) -> bool:
    """Return whether two versions of a chart differ only where no roll lands. `table` is the later's."""
    if replace(before, rows=()) != replace(after, rows=()):
        return False
    return all(
        replace(row_for(before.rows, total), on=0) == replace(row_for(after.rows, total), on=0)
        for totals in table.totals
        for total in totals
    )
