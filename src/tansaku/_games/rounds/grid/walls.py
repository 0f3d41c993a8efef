"""A map's walls as segments, and the lines that they block (R21).

Lengths here are in hundredths of a square. R21's corners are then whole numbers, so whether a line just
touches a wall never depends on rounding.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, product

import numpy as np

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.maps import MAPS_KEPT, Map, Segment
from tansaku._games.rounds.grid.radii import opaque
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.segments import Barrier, Flags, Floats, Indices, runs, touch

SIDE = 100
CENTRE = SIDE / 2
CORNERS = np.array([(1, 1), (SIDE - 1, 1), (1, SIDE - 1), (SIDE - 1, SIDE - 1)], dtype=float)
NEIGHBOURS = np.array(list(product((-1, 0, 1), repeat=2)))  # with the square itself
SPECK = 1e-6  # the length of a line that stands for a point


class Walls:
    """Holds everything on one map that blocks sight.

    `cut` marks, by y, x and corner, those that a free wall or a shut door cuts off from the centre.
    """

    def __init__(self, map: Map) -> None:
        self.opaque = as_flags(opaque(map), map.height)
        free = [lines for lines in (map.walls, map.shut_doors) if lines]
        self.has_free_walls = bool(free)
        self.cut = np.broadcast_to(False, (map.height, map.width, len(CORNERS)))
        for lines in free:
            self.cut = self.cut | _cut_corners(lines, map.width, map.height)
        segments = [_outline(self.opaque), *(free_walls(lines).segments for lines in free)]
        self.barrier = Barrier(np.hstack(segments))

    def corners(self, x: Indices, y: Indices, corner: Indices) -> Floats:
        """Return the points of squares' corners. The centre stands in for one that a wall cuts off."""
        inside = CORNERS[corner]
        if self.has_free_walls:
            inside = np.where(self.cut[y, x, corner][..., None], CENTRE, inside)
        return np.asarray(np.stack([x, y], axis=-1) * SIDE + inside)

    def corners_of(self, squares: Sequence[Square]) -> Floats:
        """Return the four corners of each square."""
        x, y = np.array(squares).T[..., None]
        return self.corners(x, y, np.arange(len(CORNERS)))

    def blocked_lines(self, observer: Sequence[Square], target: Sequence[Square]) -> list[list[int]]:
        """Count, for each square of the observer and of the target, how many of four lines from the best
        corner are blocked.
        """
        corners = self.corners_of([*observer, *target])
        eyes, marks = corners[: len(observer)], corners[len(observer) :]
        blocked = self.barrier.meets(eyes[:, None, :, None], marks[None, :, None, :])
        counts: list[list[int]] = blocked.sum(axis=3).min(axis=2).tolist()
        return counts


walls_of = lru_cache(maxsize=MAPS_KEPT)(Walls)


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
    onward = ((1, 0), (0, 1), (1, 1), (-1, 1))
    lines = [(SPECK, SPECK), *((dx * SIDE, dy * SIDE) for dx, dy in onward)]
    on_a_wall, *crossing = _crossed(walls, width, height, lines)
    walled = {(0, 0): on_a_wall[1:-1, 1:-1]}
    for (dx, dy), flags in zip(onward, crossing, strict=True):
        walled[dx, dy] = flags[1:-1, 1:-1]
        walled[-dx, -dy] = flags[1 - dy : 1 - dy + height, 1 - dx : 1 - dx + width]
    return walled


@lru_cache(maxsize=16)
def _cut_corners(walls: tuple[Segment, ...], width: int, height: int) -> Flags:
    return np.stack(_crossed(walls, width, height, CORNERS - CENTRE), axis=-1)[1:-1, 1:-1]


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
    centres, crossed = np.stack([x, y, x, y]) * SIDE + CENTRE, []
    for across, down in lines:
        met = touch(centres + np.array([[0], [0], [across], [down]]), segments)
        crossed.append(np.zeros((height + 2, width + 2), dtype=bool))
        crossed[-1][y[met] + 1, x[met] + 1] = True
    return crossed


def _outline(opaque: Flags) -> Floats:
    """Return the sides of opaque squares that face a clear one, joined into straight
    runs that never cross.
    """
    padded = np.zeros(np.add(opaque.shape, 2), dtype=np.int8)
    padded[1:-1, 1:-1] = opaque
    sides = []
    for grid, axes in ((padded, [0, 1, 2, 3]), (padded.T, [1, 0, 3, 2])):
        faces = grid[1:] - grid[:-1]
        for facing in (faces > 0, faces < 0):
            ends = np.flatnonzero(facing[:, 1:] != facing[:, :-1])
            line, along = np.divmod(ends, facing.shape[1] - 1)
            sides.append(np.array([along[::2], line[::2], along[1::2], line[1::2]])[axes])
    return np.asarray(np.hstack(sides) * SIDE, dtype=float)
