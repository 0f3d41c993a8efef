"""Gathers a figure that a sheet splits into current and maximum columns into one field of a form."""

from collections.abc import Iterable
from dataclasses import replace

from tansaku._formats.characters.columns import GaugeColumns, SheetLayout
from tansaku._formats.spreadsheets.grids import PartyGrid
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import Term
from tansaku._wording import Refusal, Voice


def with_whole_gauges(
    grid: PartyGrid, layout: SheetLayout, gauges: Iterable[GaugeColumns], voice: Voice
) -> PartyGrid:
    """Return the grid with each gauge in its plain column alone, as `60` or `45/60`."""
    for gauge in gauges:
        grid = _with_whole_gauge(grid, layout, gauge, voice)
    return grid


def _with_whole_gauge(grid: PartyGrid, layout: SheetLayout, gauge: GaugeColumns, voice: Voice) -> PartyGrid:
    columns = list(map(layout.column, grid.headings))
    if gauge.most not in columns and gauge.now not in columns:
        return grid
    places: dict[Term, int] = {
        part: columns.index(part) for part in (gauge.now, gauge.plain, gauge.most) if part in columns
    }
    first = min(places.values())

    def merged(cells: list[str], whole: str) -> list[str]:
        rest = [cell for index, cell in enumerate(cells) if index not in places.values()]
        return [*rest[:first], whole, *rest[first:]]

    def whole_row(row: list[str]) -> list[str]:
        return merged(row, _written(gauge, {part: row[index] for part, index in places.items()}))

    return replace(
        grid,
        headings=merged(grid.headings, voice(gauge.plain.label)),
        characters=[list(map(whole_row, rows)) for rows in grid.characters],
    )


def _written(gauge: GaugeColumns, cells: dict[Term, str]) -> str:
    try:
        value = SheetRow("", cells=cells).read_gauge(gauge)
    except Refusal:  # all that was written stays, to be mended in the form
        return "/".join(filter(None, cells.values()))
    if value is None:
        return cells.get(gauge.plain, "")
    return str(value.most) if value.now == value.most else f"{value.now}/{value.most}"
