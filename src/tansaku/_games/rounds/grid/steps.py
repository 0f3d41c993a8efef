"""Where a body of one size can stand on a map, and the steps that it can take from there (R21)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.doors import doorways
from tansaku._games.rounds.grid.maps import MAPS_KEPT, OPAQUE, WALL, Map, Segment
from tansaku._games.rounds.grid.walls import CENTRE, SIDE, Flags, free_walls, origins, squares_of

# Straight steps come first, so that they win ties.
_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


class Steps:
    """Lists by y * width + x of the body's top left square. `offsets` lead to the places one step away."""

    def __init__(self, map: Map, size: int) -> None:
        unwalled = _unwalled_steps(map.walls, map.width, map.height)
        room = _throughout(~squares_of(map, [WALL]), size, size) & _undivided(unwalled, size)
        clear = _throughout(~squares_of(map, OPAQUE), size, size)
        ways = np.zeros(room.shape, dtype=np.uint8)
        for bit, (dx, dy) in enumerate(_DIRECTIONS):
            allowed = room & _shifted(room, dx, dy) & _throughout(unwalled[dx, dy], size, size)
            if dx and dy:
                allowed &= clear & _shifted(clear, dx, dy) & _shifted(clear, dx, 0) & _shifted(clear, 0, dy)
            ways |= allowed.astype(np.uint8) << bit
        for (x, y), (to_x, to_y) in doorways(map).squeezes if size == 1 else ():
            if map.terrain((x, y)) and map.terrain((to_x, to_y)) and room[y, x] and room[to_y, to_x]:
                ways[y, x] |= 1 << _DIRECTIONS.index((to_x - x, to_y - y))
        offsets = _offsets_by_ways(map.width)
        self.room: list[bool] = room.ravel().tolist()
        self.offsets: list[tuple[int, ...]] = [offsets[way] for way in ways.ravel().tolist()]
        self.squares = _squares(map.width, map.height)


@lru_cache(maxsize=2 * MAPS_KEPT)
def steps_of(map: Map, size: int) -> Steps:
    return Steps(map, size)


def meets_free_wall(map: Map, squares: Sequence[Square], step: Square) -> bool:
    """Return whether this step takes any of the squares into a free wall, on the map or off it."""
    centres = np.array(squares, dtype=float) * SIDE + CENTRE
    return bool(free_walls(map.walls).meets(centres, centres + np.array(step) * SIDE).any())


@lru_cache(maxsize=8)
def _squares(width: int, height: int) -> list[Square]:
    return [(x, y) for y in range(height) for x in range(width)]


@lru_cache(maxsize=8)
def _offsets_by_ways(width: int) -> list[tuple[int, ...]]:
    return [
        tuple(dy * width + dx for bit, (dx, dy) in enumerate(_DIRECTIONS) if ways >> bit & 1)
        for ways in range(1 << len(_DIRECTIONS))
    ]


@lru_cache(maxsize=8)
def _unwalled_steps(walls: tuple[Segment, ...], width: int, height: int) -> dict[Square, Flags]:
    """Return, by direction, the squares whose line to the next centre meets no free wall.

    Doors do not change it.
    """
    barrier, centres = free_walls(walls), origins(width, height) + CENTRE
    steps = {(0, 0): ~barrier.meets(centres, centres + 1e-6)}
    for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
        steps[dx, dy] = ~barrier.meets(centres, centres + np.array([dx, dy]) * SIDE)
        steps[-dx, -dy] = _shifted(steps[dx, dy], -dx, -dy)
    return steps


def _undivided(unwalled: dict[Square, Flags], size: int) -> Flags:
    """Return the places where no free wall runs through a body."""
    if size == 1:
        return unwalled[0, 0]
    return (
        _throughout(unwalled[1, 0], size - 1, size)
        & _throughout(unwalled[0, 1], size, size - 1)
        & _throughout(unwalled[1, 1], size - 1, size - 1)
    )


def _throughout(flags: Flags, width: int, height: int) -> Flags:
    """Return the top left squares of the blocks in which every flag is set."""
    rows = flags.copy()
    for dx in range(1, width):
        rows &= _shifted(flags, dx, 0)
    blocks = rows.copy()
    for dy in range(1, height):
        blocks &= _shifted(rows, 0, dy)
    return blocks


def _shifted(flags: Flags, dx: int, dy: int) -> Flags:
    """Return, at each square, the flag of the one dx, dy away; unset off the map."""
    height, width = flags.shape
    edge = max(abs(dx), abs(dy))
    padded = np.zeros((height + 2 * edge, width + 2 * edge), dtype=bool)
    padded[edge : edge + height, edge : edge + width] = flags
    return padded[edge + dy : edge + dy + height, edge + dx : edge + dx + width]
