"""Reads a chart's rows in a pack: the totals that each is on, which it takes from the rows under it."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Any

from msgspec import inspect

from tansaku._engine.packs import Bounds
from tansaku._formats.packs.values import read_value, wrong_kind
from tansaku._wording import fold

_WRITTEN_SPAN = re.compile(r"(\d+)[-~〜ー](\d+)")


def read_span(given: object, bounds: Bounds) -> int | list[int]:
    """Read `3`, `[3, 5]` or `"3-5"`."""
    found = _WRITTEN_SPAN.fullmatch(fold(given)) if isinstance(given, str) else None
    ends = list(found.groups()) if found else given if isinstance(given, list) else [given]
    if not 1 <= len(ends) <= 2 or any(isinstance(end, list | dict) for end in ends):
        raise wrong_kind("span", given)
    numbers = [read_value(end, inspect.IntType(), "", (0, bounds[1])) for end in ends]
    return numbers if len(numbers) == 2 else numbers[0]


def rows_over(rows: list[Any], under: list[Any], copy: Callable[[Any], Any]) -> list[Any]:
    """Return new rows and those underneath, in order.

    A row underneath keeps the totals that no new one takes, in two parts if need be.
    """
    if not all(isinstance(row, dict) and isinstance(row.get("on"), int | list) for row in rows + under):
        return rows + under  # its mistake has been noted
    taken: set[int] = set()
    reached = 0
    for totals in sorted(map(_totals, rows if under else ()), key=lambda totals: totals.start):
        taken.update(range(max(totals.start, reached), totals.stop))
        reached = max(reached, totals.stop)
    kept = []
    for row in under:
        for is_taken, run in groupby(_totals(row), taken.__contains__):
            if not is_taken:
                low, *more = run
                kept.append(copy(row))
                kept[-1]["on"] = [low, more[-1]] if more else low
    return sorted(rows + kept, key=lambda row: _totals(row).start)


def _totals(row: dict[str, Any]) -> range:
    low, high = row["on"] if isinstance(row["on"], list) else [row["on"]] * 2
    return range(low, high + 1)
