"""How much of the ground belongs with the squares that someone has seen, where free walls divide some."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.maps import Map, Segment
from tansaku._games.rounds.grid.outlines import Points
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.walls import as_flags, free_walls

Outline = list[tuple[float, float]]

_INSET = 0.01  # a line this near a square's side does not divide it
_BREADTH = 0.002  # of a cut, to each side


class _Part(NamedTuple):
    outline: Outline
    has_the_centre: bool
    inside: tuple[float, ...]  # a point


def ground_seen(map: Map, seen: Region) -> tuple[list[Square], list[Outline]]:
    """Return the seen ground: whole squares, and the near side of those that a wall or a door divides."""
    barriers = map.walls + map.doors
    divided = _ground(barriers).parts_of(_with_neighbours(seen, map.height))
    parts = [(square, part) for square, found in divided.items() for part in found]
    points = np.array([part.inside for _, part in parts]).reshape(-1, 2)
    near = Points(points, free_walls(barriers)).seen_from(seen, map.height)
    outlines = [
        part.outline
        for (square, part), is_near in zip(parts, near, strict=True)
        if (square in seen if part.has_the_centre else is_near)
    ]
    return [square for square in seen if square not in divided], outlines


def _with_neighbours(seen: Region, height: int) -> list[Square]:
    """Return the squares of a region and all that touch them, off the map too."""
    flags = np.pad(as_flags(seen, height), 2)
    flags = flags[:-2] | flags[1:-1] | flags[2:]
    xs, ys = np.nonzero((flags[:, :-2] | flags[:, 1:-1] | flags[:, 2:]).T)
    return list(zip((xs - 1).tolist(), (ys - 1).tolist(), strict=True))


class _Ground:
    """Cuts squares into their parts, each when it is first asked for."""

    def __init__(self, barriers: tuple[Segment, ...]) -> None:
        lines = shapely.linestrings(np.array(barriers, dtype=float).reshape(-1, 2, 2))
        self._tree = shapely.STRtree(np.asarray(lines))
        self._parts: dict[Square, list[_Part] | None] = {}  # None for a whole square

    def parts_of(self, squares: list[Square]) -> dict[Square, list[_Part]]:
        """Return the parts of those squares that are divided."""
        if new := [square for square in squares if square not in self._parts]:
            x, y = np.array(new).T
            insides = shapely.box(x + _INSET, y + _INSET, x + (1 - _INSET), y + (1 - _INSET))
            crossed = set(self._tree.query(insides, "intersects")[0].tolist())
            for number, square in enumerate(new):
                self._parts[square] = self._cut(*square) if number in crossed else None
        return {square: parts for square in squares if (parts := self._parts[square]) is not None}

    def _cut(self, x: int, y: int) -> list[_Part]:
        cell, tree = shapely.box(x, y, x + 1, y + 1), self._tree
        cuts = shapely.union_all(shapely.buffer(tree.geometries[tree.query(cell)], _BREADTH, quad_segs=1))
        return [
            _Part(
                list(part.exterior.coords),
                bool(shapely.contains_xy(part, x + 0.5, y + 0.5)),
                part.representative_point().coords[0],
            )
            for part in shapely.get_parts(shapely.difference(cell, cuts))
            if not part.is_empty
        ]


_ground = lru_cache(maxsize=8)(_Ground)
