"""Where a map's free walls lie among its squares (R21). Lengths here are in hundredths of a square."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.lattice import ONWARD
from tansaku._games.rounds.grid.maps import CENTRE, CORNERS, MAPS_KEPT, SIDE, Segment
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.segments import Barrier, Flags, Floats, Indices, runs, touch

NEIGHBOURS = np.array(list(product((-1, 0, 1), repeat=2)))  # with the square itself
SPECK = 1e-6  # the length of a line that stands for a point


class FreeWalls(NamedTuple):
    """Holds some free walls, to be looked up by where they lie."""

    barrier: Barrier
    by_row: dict[int, tuple[list[int], list[Segment]]]  # the columns that hold part of one, sorted; and each
    are_whole: bool  # their ends are whole hundredths

    def let_through(self, eye: tuple[int, int], points: Sequence[tuple[int, int]]) -> list[bool]:
        """Return whether the line from an eye to each point touches none of them."""
        return (~self.barrier.meets(np.array(eye), np.array(points))).tolist() if points else []


def as_segments(walls: Sequence[Segment]) -> Floats:
    figures = np.fromiter(chain.from_iterable(walls), dtype=float).reshape(-1, 4)
    return np.ascontiguousarray(figures.T * SIDE).round(6)  # rounded because 0.07 * 100 is not 7


@lru_cache(maxsize=MAPS_KEPT)
def free_walls(walls: tuple[Segment, ...]) -> Barrier:
    return Barrier(as_segments(walls))


def as_flags(region: Region, height: int) -> Flags:
    """Return, by y and x, whether a square is in a region."""
    count = region.width * height
    packed = np.frombuffer(region.bits.to_bytes(count // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(bool).reshape(height, -1)


def as_bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def squares_around(segments: Floats) -> tuple[Indices, Indices]:
    """Pair segments with every square whose centre is no more than a square from them, and a few more.

    Return the segments' numbers, and the squares as a row of x and a row of y.
    """
    along = segments[2:] - segments[:2]
    counts = (np.abs(along).max(axis=0) // (SIDE - 1)).astype(np.intp) + 1  # of pieces, each under a square
    number, piece = runs(counts)
    middles = segments[:2, number] + along[:, number] * (piece + 0.5) / counts[number]
    holders = (middles // SIDE).astype(np.intp)
    squares = holders[:, :, None] + NEIGHBOURS.T[:, None]
    # Leave out those that the piece before has.
    is_new = (np.abs(squares - np.roll(holders, 1, axis=1)[:, :, None]) > 1).any(axis=0)
    kept = np.flatnonzero(is_new | (piece == 0)[:, None])
    return number[kept // len(NEIGHBOURS)], squares.reshape(2, -1).take(kept, axis=1)


def walled_steps(walls: tuple[Segment, ...], width: int, height: int) -> dict[Square, Flags]:
    """Return, by direction, y and x, whether the line to the next centre meets a wall, on the map or off it.

    With no direction, it is whether the centre lies on one.
    """
    lines = [(SPECK, SPECK), *((dx * SIDE, dy * SIDE) for dx, dy in ONWARD)]
    on_a_wall, *crossing = _crossed(walls, width, height, lines)
    walled = {(0, 0): on_a_wall[1:-1, 1:-1]}
    for (dx, dy), flags in zip(ONWARD, crossing, strict=True):
        walled[dx, dy] = flags[1:-1, 1:-1]
        walled[-dx, -dy] = flags[1 - dy : 1 - dy + height, 1 - dx : 1 - dx + width]
    return walled


@lru_cache(maxsize=MAPS_KEPT)
def cut_corners(walls: tuple[Segment, ...], width: int, height: int) -> list[int]:
    """Return, for each corner, the squares in which a wall cuts it off from the centre."""
    lines = [(x - CENTRE, y - CENTRE) for x, y in CORNERS]
    return [as_bits(flags[1:-1, 1:-1]) for flags in _crossed(walls, width, height, lines)]


@lru_cache(maxsize=MAPS_KEPT)
def indexed(walls: tuple[Segment, ...]) -> FreeWalls:
    segments = free_walls(walls).segments
    number, squares = squares_around(segments)
    ends = segments.take(number, axis=1).reshape(2, 2, -1)
    holds = ((ends.max(axis=0) >= squares * SIDE) & (ends.min(axis=0) <= (squares + 1) * SIDE)).all(axis=0)
    number, (x, y) = number[holds], squares[:, holds]
    order, listed = np.argsort(x), list(zip(*segments.tolist(), strict=True))
    by_row: dict[int, tuple[list[int], list[Segment]]] = {}
    for column, row, wall in zip(x[order].tolist(), y[order].tolist(), number[order].tolist(), strict=True):
        columns, found = by_row.setdefault(row, ([], []))
        columns.append(column)
        found.append(listed[wall])
    return FreeWalls(free_walls(walls), by_row, not (segments % 1).any())


def _crossed(
    walls: tuple[Segment, ...], width: int, height: int, lines: Iterable[Sequence[float]]
) -> list[Flags]:
    """Return, for each line that goes so far from a centre, the squares from which it meets a wall.

    No line may go beyond the next centre. The result has a margin of one square all round the map.
    """
    segments = free_walls(walls).segments
    wall, (x, y) = squares_around(segments)
    near = (x >= -1) & (x <= width) & (y >= -1) & (y <= height)
    x, y, segments = x[near], y[near], segments.take(wall[near], axis=1)
    centres, crossed = np.stack([x, y, x, y]) * float(SIDE) + CENTRE, []
    for across, down in lines:
        met = touch(centres + np.array([[0], [0], [across], [down]]), segments)
        crossed.append(np.zeros((height + 2, width + 2), dtype=bool))
        crossed[-1][y[met] + 1, x[met] + 1] = True
    return crossed
