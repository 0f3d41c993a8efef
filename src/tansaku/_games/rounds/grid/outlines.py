"""How much of the free walls, and of the ground, belongs with the squares that someone has seen."""

from functools import lru_cache
from itertools import pairwise, product
from math import ceil, dist

import numpy as np
import shapely

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.doors import squares_along
from tansaku._games.rounds.grid.maps import Map, Segment
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.walls import CENTRE, SIDE, Flags, Floats, free_walls

Outline = list[tuple[float, float]]

_NEIGHBOURS = np.array(list(product((-1, 0, 1), repeat=2)))
_ALMOST = 0.999  # of the way to a point, since a line to a point on a wall would meet it


class _Points:
    """Holds points on a map, each of which can be seen from some of the nine squares around it."""

    def __init__(self, points: Floats, barriers: tuple[Segment, ...]) -> None:
        self.squares = np.floor(points).astype(int)[:, None] + _NEIGHBOURS
        eyes = self.squares * float(SIDE) + CENTRE
        self.clear = ~free_walls(barriers).meets(eyes, eyes + (points[:, None] * SIDE - eyes) * _ALMOST)

    def seen_from(self, seen: Region, height: int) -> Flags:
        flags = np.array([list(row) for row in seen.rows(height)]) == "1"
        x, y = self.squares.transpose(2, 0, 1)
        padded = np.pad(flags, 1)
        known = padded[y.clip(-1, height) + 1, x.clip(-1, seen.width) + 1]
        return np.asarray((known & self.clear).any(axis=1))


@lru_cache(maxsize=32)
def walls_seen(map: Map, seen: Region) -> list[Segment]:
    """Return the seen free walls in short pieces, so that a long one does not show where it leads."""
    pieces, middles = _pieces(map.walls, map.doors)
    return [piece for piece, shown in zip(pieces, middles.seen_from(seen, map.height), strict=True) if shown]


@lru_cache(maxsize=8)
def _pieces(walls: tuple[Segment, ...], doors: tuple[Segment, ...]) -> tuple[list[Segment], _Points]:
    pieces = []
    for x1, y1, x2, y2 in walls:
        count = max(ceil(dist((x1, y1), (x2, y2))), 1)
        points = [(x1 + (x2 - x1) * n / count, y1 + (y2 - y1) * n / count) for n in range(count + 1)]
        pieces += [(*start, *end) for start, end in pairwise(points)]
    return pieces, _Points(np.array(pieces).reshape(-1, 2, 2).mean(axis=1), walls + doors)


def ground_seen(map: Map, seen: Region) -> tuple[list[Square], list[Outline]]:
    """Return the seen ground: whole squares, and the near side of those that a wall or a door divides."""
    divided, outlines, holders, points = _divided(map.walls + map.doors)
    near = points.seen_from(seen, map.height)
    parts = [
        outline
        for outline, holder, shown in zip(outlines, holders, near, strict=True)
        if (holder in seen if holder else shown)
    ]
    return [square for square in seen if square not in divided], parts


@lru_cache(maxsize=8)
def _divided(
    barriers: tuple[Segment, ...],
) -> tuple[set[Square], list[Outline], list[Square | None], _Points]:
    """Return the divided squares; and of each part its outline, the square whose centre it holds, and a
    point.
    """
    lines = shapely.linestrings(np.array(barriers, dtype=float).reshape(-1, 2, 2))
    tree = shapely.STRtree(np.asarray(lines))
    divided, outlines, inside = set(), [], []
    holders: list[Square | None] = []
    for x, y in sorted({square for barrier in barriers for square in squares_along(barrier)}):
        cell = shapely.box(x, y, x + 1, y + 1)
        if not len(tree.query(shapely.box(x + 0.01, y + 0.01, x + 0.99, y + 0.99), "intersects")):
            continue
        divided.add((x, y))
        cuts = shapely.union_all(shapely.buffer(tree.geometries[tree.query(cell)], 0.002, quad_segs=1))
        for part in shapely.get_parts(shapely.difference(cell, cuts)):
            if not part.is_empty:
                outlines.append(list(part.exterior.coords))
                holders.append((x, y) if shapely.contains_xy(part, x + 0.5, y + 0.5) else None)
                inside.append(part.representative_point().coords[0])
    return divided, outlines, holders, _Points(np.array(inside).reshape(-1, 2), barriers)
