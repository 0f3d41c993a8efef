"""A map's walls as segments, and the lines that they block (R21).

Lengths here are in hundredths of a square. R21's corners are then whole numbers, so whether a line just
touches a wall never depends on rounding.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.maps import MAPS_KEPT, OPAQUE, Map, Segment

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

SIDE = 100
CENTRE = SIDE / 2
CORNERS = np.array([(1, 1), (SIDE - 1, 1), (1, SIDE - 1), (SIDE - 1, SIDE - 1)], dtype=float)


class Barrier:
    """Holds segments, indexed by segment, end and axis."""

    def __init__(self, segments: Floats) -> None:
        self.segments = segments

    @cached_property
    def _shape(self) -> shapely.Geometry:
        shape = cast(shapely.Geometry, shapely.multilinestrings(self.segments))
        shapely.prepare(shape)
        return shape

    def meets(self, starts: Floats, ends: Floats) -> Flags:
        """Return whether each line so much as touches a segment. The two arrays of points are broadcast."""
        *shape, _ = np.broadcast(starts, ends).shape
        if not len(self.segments) or 0 in shape:
            return np.zeros(shape, dtype=bool)
        lines = np.empty((*shape, 2, 2))
        lines[..., 0, :] = starts
        lines[..., 1, :] = ends
        return np.asarray(shapely.intersects(self._shape, shapely.linestrings(lines)))


class Walls:
    """Holds everything on one map that blocks sight."""

    def __init__(self, map: Map) -> None:
        self.opaque = squares_of(map, OPAQUE)
        barriers = map.barriers
        self.has_free_walls = bool(barriers)
        self.corners = _corners(barriers, map.width, map.height)
        self.barrier = Barrier(np.concatenate([_outline(self.opaque), free_walls(barriers).segments]))

    def blocked_lines(self, observer: Sequence[Square], target: Sequence[Square]) -> list[list[int]]:
        """Count, for each square of the observer and of the target, how many of four lines from the best
        corner are blocked.
        """
        eyes = np.array([self.corners[y, x] for x, y in observer])
        marks = np.array([self.corners[y, x] for x, y in target])
        blocked = self.barrier.meets(eyes[:, None, :, None], marks[None, :, None, :])
        counts: list[list[int]] = blocked.sum(axis=3).min(axis=2).tolist()
        return counts


@lru_cache(maxsize=MAPS_KEPT)
def walls_of(map: Map) -> Walls:
    return Walls(map)


def as_barrier(walls: tuple[Segment, ...]) -> Barrier:
    # Rounded because 0.07 * 100 is not 7.
    return Barrier((np.array(walls, dtype=float).reshape(-1, 2, 2) * SIDE).round(6))


free_walls = lru_cache(maxsize=16)(as_barrier)


def squares_of(map: Map, terrains: Iterable[str]) -> Flags:
    """Return, by y and x, whether a square is one of these."""
    codes = np.frombuffer("".join(map.rows).encode("ascii"), dtype=np.uint8).reshape(map.height, map.width)
    return np.isin(codes, [ord(terrain) for terrain in terrains])


def origins(width: int, height: int) -> Floats:
    """Return, by y and x, a square's top left point."""
    return np.asarray(np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1) * SIDE, dtype=float)


@lru_cache(maxsize=8)
def _corners(walls: tuple[Segment, ...], width: int, height: int) -> Floats:
    """Return, by y and x, a square's four corners; the centre stands in for one that a wall cuts off."""
    origin = origins(width, height)[:, :, None]
    corners, centres = origin + CORNERS, origin + CENTRE
    return np.where(free_walls(walls).meets(centres, corners)[..., None], centres, corners)


def _outline(opaque: Flags) -> Floats:
    """Return the sides of opaque squares that face a clear one, joined into straight
    runs that never cross.
    """
    padded = np.pad(opaque, 1).astype(np.int8)
    runs = []
    for grid, axes in ((padded, [0, 1]), (padded.T, [1, 0])):
        faces = np.diff(grid, axis=0)
        for facing in (1, -1):
            line, along = np.nonzero(np.diff(faces == facing, axis=1))
            runs.append(np.stack([along, line], axis=-1)[:, axes].reshape(-1, 2, 2))
    return np.asarray(np.concatenate(runs) * SIDE, dtype=float)
