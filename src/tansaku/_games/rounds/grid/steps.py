"""Where a body of one size can stand on a map, and the steps that it can take from there (R21)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.doors import doorways
from tansaku._games.rounds.grid.maps import DIFFICULT, MAPS_KEPT, OPAQUE, WALL, Map, Segment
from tansaku._games.rounds.grid.walls import CENTRE, SIDE, Flags, free_walls, origins, squares_of

# Straight steps come first, so that they win ties.
_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))

_Ways = NDArray[np.uint8]  # for each place, a bit for each of the directions in which it can be left


class Steps:
    """Lists by y * width + x of the body's top left square. `offsets` lead to the places one step away.

    `tight` are the places where it is squeezed into the next size down. `plain` is the feet that it costs to
    step on each place, and `rough` the same for one whom the map's difficult terrain hinders (R33).
    """

    def __init__(self, map: Map, size: int, squeezing: bool) -> None:
        room, ways = _room_and_ways(map, size)
        tight, easy = np.zeros_like(room), ~squares_of(map, [DIFFICULT])
        is_rough = ~_throughout(easy, size, size)
        if squeezing:
            tight, ways = _with_squeezing(room, ways, *_room_and_ways(map, size - 1))
            is_rough = np.where(tight, ~_throughout(easy, size - 1, size - 1), is_rough)
        offsets = _offsets_by_ways(map.width)
        self.size, self.width, self.height = size, map.width, map.height
        self.room: list[bool] = room.ravel().tolist()
        self.tight: frozenset[int] = frozenset(np.flatnonzero(tight).tolist())
        self.plain = ((1 + tight) * FEET_A_SQUARE).astype(np.uint8).tobytes()
        self.rough = ((1 + tight + is_rough) * FEET_A_SQUARE).astype(np.uint8).tobytes()
        self.offsets: list[tuple[int, ...]] = [offsets[way] for way in ways.ravel().tolist()]
        self.squares = _squares(map.width, map.height)

    def over(self, squares: Iterable[Square]) -> set[int]:
        """Return the places at which the body would be on any of the squares."""
        span, width, height = range(self.size), self.width, self.height
        return {
            place
            for x, y in squares
            for down in span
            for across in span
            if 0 <= x - across < width and 0 <= y - down < height
            if (place := (y - down) * width + x - across) not in self.tight or span[-1] not in (across, down)
        }


def steps_of(map: Map, size: int, squeezing: bool = False) -> Steps:
    return _steps_of(map, size, squeezing and size > 1)


_steps_of = lru_cache(maxsize=2 * MAPS_KEPT)(Steps)


def _room_and_ways(map: Map, size: int) -> tuple[Flags, _Ways]:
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
    return room, ways


def _with_squeezing(room: Flags, ways: _Ways, small_room: Flags, small_ways: _Ways) -> tuple[Flags, _Ways]:
    """Return the places that a body must squeeze into, and its ways with those added.

    They are the ends of the smaller body's steps that no place of the whole body holds. So a passage and its
    mouths are tight, and the side of a hall is not.
    """
    tight = np.zeros_like(room)
    for bit, (dx, dy) in enumerate(_DIRECTIONS):
        held = np.zeros_like(room)
        for left in {0, -1} & {dx, dx - 1}:
            for top in {0, -1} & {dy, dy - 1}:
                held |= _shifted(room, left, top)
        tight |= (small_ways >> bit & 1).astype(bool) & ~held
    tight &= small_room & ~room
    ways = ways.copy()
    for bit, (dx, dy) in enumerate(_DIRECTIONS):
        allowed = (tight & _shifted(tight | room, dx, dy)) | (room & _shifted(tight, dx, dy))
        ways |= small_ways & (allowed.astype(np.uint8) << bit)
    return tight, ways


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
