"""How much of the free walls belongs with the squares that someone has seen."""

from functools import lru_cache
from itertools import compress, pairwise
from math import ceil, dist

import numpy as np

from tansaku._games.rounds.grid.maps import CENTRE, MAPS_KEPT, SIDE, Map, Segment
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.segments import Barrier, Flags, Floats
from tansaku._games.rounds.grid.walls import NEIGHBOURS, as_flags, free_walls

_ALMOST = 0.999  # of the way to a point, since a line to a point on a wall would meet it


class Points:
    """Holds points on a map, each of which can be seen from some of the nine squares around it.

    A line is tested when its square has first been seen.
    """

    def __init__(self, points: Floats, barrier: Barrier) -> None:
        self._points, self._barrier = points, barrier
        self._squares = np.floor(points).astype(int)[:, None] + NEIGHBOURS
        self._clear = np.zeros(self._squares.shape[:2], dtype=bool)
        self._tested = np.zeros_like(self._clear)

    def seen_from(self, seen: Region, height: int) -> Flags:
        x, y = self._squares.transpose(2, 0, 1)
        known = np.pad(as_flags(seen, height), 1)[y.clip(-1, height) + 1, x.clip(-1, seen.width) + 1]
        if (new := np.nonzero(known & ~self._tested))[0].size:
            eyes = self._squares[new] * float(SIDE) + CENTRE
            ends = eyes + (self._points[new[0]] * SIDE - eyes) * _ALMOST
            self._clear[new] = ~self._barrier.meets(eyes, ends)
            self._tested[new] = True  # last, since another thread may be looking
        return np.asarray((known & self._clear).any(axis=1))


def walls_seen(map: Map, seen: Region) -> list[Segment]:
    """Return the seen free walls in short pieces, so that a long one does not show where it leads."""
    return list(_walls_seen(map, seen))


@lru_cache(maxsize=MAPS_KEPT)
def _walls_seen(map: Map, seen: Region) -> tuple[Segment, ...]:
    pieces, middles = _pieces(map.walls, map.doors)
    return tuple(compress(pieces, middles.seen_from(seen, map.height).tolist()))


@lru_cache(maxsize=16)
def _pieces(walls: tuple[Segment, ...], doors: tuple[Segment, ...]) -> tuple[list[Segment], Points]:
    pieces = []
    for x1, y1, x2, y2 in walls:
        count = max(ceil(dist((x1, y1), (x2, y2))), 1)
        points = [(x1 + (x2 - x1) * n / count, y1 + (y2 - y1) * n / count) for n in range(count + 1)]
        pieces += [(*start, *end) for start, end in pairwise(points)]
    return pieces, Points(np.array(pieces).reshape(-1, 2, 2).mean(axis=1), free_walls(walls + doors))
