"""A map as plain text."""

from collections.abc import Collection, Mapping

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.doors import Step, doorways
from tansaku._games.rounds.grid.maps import CENTRE, CLOSED_DOOR, OPEN_DOOR, SIDE, WALL, Map


def draw(
    map: Map,
    tokens: Mapping[Square, str],
    known: Collection[Square] | None = None,
    window: tuple[int, int, int, int] | None = None,
    shading: Mapping[Square, str] | None = None,
) -> list[str]:
    """Draw a map as text.

    Two columns a square, under an X ruler that reads downwards. `window` is x, y, width, height.

    A square that is not `known` is blank, whatever stands on it. Free walls and doors take a column
    between squares, and a line between the rows that they part. `shading` marks a square's second
    column, unless a token fills that.
    """
    from rich.cells import set_cell_size

    left, top, width, height = window or (0, 0, map.width, map.height)
    xs = range(max(left, 0), min(left + width, map.width))
    ys = range(max(top, 0), min(top + height, map.height))
    if not xs or not ys:
        return []
    shown = None if known is None else frozenset(known)

    def cell(x: int, y: int) -> str:
        if shown is not None and (x, y) not in shown:
            return "  "
        shade = shading.get((x, y), " ") if shading else " "
        if (x, y) in tokens:
            return set_cell_size(tokens[x, y] + shade, 2)
        return WALL * 2 if map.rows[y][x] == WALL else map.rows[y][x] + shade

    digits, margin, free = len(str(xs[-1])), len(str(ys[-1])), bool(map.walls or map.doors)
    labels = [f"{x:>{digits}}" for x in xs]
    lines = [
        " " * (margin + 1 + free) + (" " * (1 + free)).join(place) for place in zip(*labels, strict=True)
    ]
    if not free:
        lines += [f"{y:>{margin}} " + "".join(cell(x, y) for x in xs) for y in ys]
        return [line.rstrip() for line in lines]
    marks = _marks_between(map, xs, ys, shown)
    for y in range(ys.start - 1, ys.stop):
        if y in ys:
            sides = [marks.get(((x, y), (x + 1, y)), " ") for x in (xs.start - 1, *xs)]
            row = "".join(cell(x, y) + side for x, side in zip(xs, sides[1:], strict=True))
            lines.append(f"{y:>{margin}} {sides[0]}{row}")
        if (below := " ".join(marks.get(((x, y), (x, y + 1)), " ") * 2 for x in xs)).strip():
            lines.append(" " * (margin + 2) + below)
    return [line.rstrip() for line in lines]


def _marks_between(map: Map, xs: range, ys: range, known: frozenset[Square] | None) -> dict[Step, str]:
    import numpy as np

    from tansaku._games.rounds.grid.walls import free_walls

    steps = [((x, y), (x + 1, y)) for x in (xs.start - 1, *xs) for y in ys]
    steps += [((x, y), (x, y + 1)) for x in xs for y in (ys.start - 1, *ys)]
    starts, ends = (np.array(steps, dtype=float) * SIDE + CENTRE).transpose(1, 0, 2)
    doors_on, marks = doorways(map).doors_on, {}
    for step, walled in zip(steps, free_walls(map.walls).meets(starts, ends), strict=True):
        if known is not None and known.isdisjoint(step):
            continue
        if doors := doors_on.get(step):
            marks[step] = OPEN_DOOR if set(doors) <= set(map.opened) else CLOSED_DOOR
        elif walled:
            marks[step] = "|" if step[0][1] == step[1][1] else "-"
    return marks
