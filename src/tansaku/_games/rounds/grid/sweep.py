"""Every square in sight of one square, without testing each line against each wall.

From each corner, beams go up and down the map a row at a time, and what they meet narrows or splits them.
So the work depends on what is in sight, and not on the size of the map.

Seen from an eye, a point's depth is how far up or down it is, and its slope is how far across for each of
that. A beam is all the slopes between two, without those two, since a line that touches a wall is blocked.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from typing import TYPE_CHECKING

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.lattice import lattice_of
from tansaku._games.rounds.grid.maps import (
    CENTRE,
    CORNERS,
    LONGEST_SIDE,
    MAPS_KEPT,
    OPAQUE,
    SIDE,
    Map,
    Segment,
)
from tansaku._games.rounds.grid.radii import opaque
from tansaku._games.rounds.grid.regions import Region

if TYPE_CHECKING:
    from tansaku._games.rounds.grid.walls import FreeWalls

_Beam = tuple[float, float]
# A wall as seen from the eye: the slope of its nearer end, and across and depth of that end and the other.
_Ahead = tuple[float, float, float, float, float]
_View = dict[int, tuple[int, ...]]  # by row and point, a bit for each column in which that point is in sight

_POINTS = (*CORNERS, (CENTRE, CENTRE))  # of a square
_MIDDLE = len(CORNERS)
# The lines across a square on which its points lie: how far down, and each point's number and how far across.
_LINES = {
    down: [(number, x) for number, (x, y) in enumerate(_POINTS) if y == down] for _, down in sorted(_POINTS)
}
_LEVEL = 1e6  # a slope beyond that of any point
_HAIR = 1e-9  # more than any error of rounding
_CLEAR = re.compile(f"[^{re.escape(''.join(OPAQUE))}]+")


def squares_in_sight(map: Map, square: Square, reach: int) -> Region:
    """Return the squares with a corner in sight of one of this square's, and the opaque ones that those
    touch. It looks `reach` squares each way.
    """
    views, (_, cut), width = _views_from(map, square, reach), _free_walls(map), map.width
    top, in_sight = min(min(view, default=square[1]) for view in views), [0] * len(_POINTS)
    for view in views:
        for row, points in view.items():
            for number, columns in enumerate(points):
                in_sight[number] |= columns << (row - top) * width
    *corners, centres = (squares << top * width for squares in in_sight)
    shifted, seen, touched = lattice_of(map).shifted, 0, 0
    for (x, y), corner, off in zip(CORNERS, corners, cut, strict=True):
        corner &= ~off  # a centre that stands in for a corner touches no other square
        seen |= corner | (centres & off)
        corner |= shifted(corner, 1 if x < CENTRE else -1, 0)
        touched |= corner | shifted(corner, 0, 1 if y < CENTRE else -1)
    return Region(width, seen | (touched & opaque(map).bits))


def open_lines(map: Map, square: Square, other: Square) -> list[list[bool]]:
    """Return, by each corner of one clear square and each of another, whether the line between is open."""
    (x, y), marks = other, _corners_of(map, other)
    views = _views_from(map, square, LONGEST_SIDE)
    return [[y in view and bool(view[y][mark] >> x & 1) for mark in marks] for view in views]


def _corners_of(map: Map, square: Square) -> list[int]:
    """Return the points that are a square's corners. The centre stands in for one that a wall cuts off."""
    place, (_, cut) = square[1] * map.width + square[0], _free_walls(map)
    return [_MIDDLE if off >> place & 1 else corner for corner, off in enumerate(cut)]


@lru_cache(maxsize=4 * MAPS_KEPT)
def _views_from(map: Map, square: Square, reach: int) -> list[_View]:
    eyes, (free, _) = _corners_of(map, square), _free_walls(map)
    views = {eye: _Sweep(map, free, square, reach, eye, centres=bool(free)).view() for eye in set(eyes)}
    return [views[eye] for eye in eyes]


@lru_cache(maxsize=MAPS_KEPT)
def _free_walls(map: Map) -> tuple[list["FreeWalls"], list[int]]:
    """Return the free walls and shut doors, and for each corner the squares in which they cut it off."""
    free, cut = [], [0] * len(CORNERS)
    for lines in filter(None, (map.walls, map.shut_doors)):
        from tansaku._games.rounds.grid.walls import cut_corners, indexed

        free.append(indexed(lines))
        cut = [one | more for one, more in zip(cut, cut_corners(lines, map.width, map.height), strict=True)]
    return free, cut


@lru_cache(maxsize=4096)
def _clear_runs(row: str) -> tuple[list[int], list[int]]:
    """Return where each stretch of a row that sight can pass starts, and just past where each ends."""
    runs = list(_CLEAR.finditer(row))
    return [run.start() for run in runs], [run.end() for run in runs]


class _Sweep:
    """Finds the points that are in sight of one point of a square."""

    def __init__(
        self, map: Map, free: Sequence["FreeWalls"], square: Square, reach: int, eye: int, *, centres: bool
    ) -> None:
        (column, row), (across, down) = square, _POINTS[eye]
        self._map, self._free, self._square, self._reach, self._eye = map, free, square, reach, eye
        self._lines = {down: points for down, points in _LINES.items() if centres or down != CENTRE}
        self._x, self._y = column * SIDE + across, row * SIDE + down
        self._left, self._right = max(column - reach, 0), min(column + reach + 1, map.width)
        self._seen: dict[int, list[int]] = defaultdict(lambda: [0] * len(_POINTS))
        # A point on a beam's very edge touches a wall, unless the wall is off the hundredths and just misses.
        self._grazed: set[tuple[int, int, int]] | None = None  # by row, number and column
        if not all(walls.are_whole for walls in free):
            self._grazed = set()

    def view(self) -> _View:
        row, reach = self._square[1], self._reach
        if self._look_along():
            self._look_away(range(row, min(row + reach + 1, self._map.height)))
            self._look_away(range(row, max(row - reach - 1, -1), -1))
        for row, number, column in self._near_misses():
            self._seen[row][number] |= 1 << column
        return {row: tuple(points) for row, points in self._seen.items()}

    def _near_misses(self) -> list[tuple[int, int, int]]:
        """Return the grazed points whose lines, when they are tested exactly, touch nothing."""
        points = list(self._grazed or ())
        for walls in self._free:
            ends = [(x * SIDE + _POINTS[number][0], y * SIDE + _POINTS[number][1]) for y, number, x in points]
            points = list(compress(points, walls.let_through((self._x, self._y), ends)))
        if not points:
            return []
        past_terrain = _Sweep(self._map, (), self._square, self._reach, self._eye, centres=True).view()
        return [
            (y, number, x)
            for y, number, x in points
            if y in past_terrain and past_terrain[y][number] >> x & 1
        ]

    def _look_along(self) -> bool:
        """Look along the eye's own line, and return False if the eye is in a wall."""
        x, y, (column, row) = self._x, self._y, self._square
        starts, ends = _clear_runs(self._map.rows[row])
        run = bisect_right(ends, column)
        start, end = max(starts[run], self._left), min(ends[run], self._right)
        west, east = float(start * SIDE), float(end * SIDE)
        for wall in self._walls_in(row, start, end):
            x1, y1, x2, y2 = wall
            if min(y1, y2) <= y <= max(y1, y2):
                if y1 == y2:
                    side = (min(x1, x2) > x) - (max(x1, x2) < x)
                else:
                    side, x1 = _side_passed(wall, x, y), x1 + (x2 - x1) * (y - y1) / (y2 - y1)
                    x2 = x1
                if not side:
                    return False
                west, east = (west, min(east, x1, x2)) if side > 0 else (max(west, x1, x2), east)
        self._mark(row, _LINES[y % SIDE], west, east)
        return True

    def _look_away(self, rows: range) -> None:
        """Follow the beams up or down the map."""
        x, y, way, beams = self._x, self._y, rows.step, [(-_LEVEL, _LEVEL)]
        lines = [(down * way, points) for down, points in self._lines.items()]
        for row in rows:
            top = (row * SIDE - y) * way
            far = top + SIDE if way > 0 else top
            entering, beams = self._entering(beams, row, max(far - SIDE, _HAIR)), []
            for low, high, west, east in entering:
                walls = self._walls_ahead(row, way, (low, high), west, east) if self._free else ()
                for down, points in lines:
                    if (depth := top + down) > 0:
                        for least, most in _unshaded(low, high, walls, depth) if walls else ((low, high),):
                            self._mark(row, points, x + max(least * depth, west), x + min(most * depth, east))
                if (low := max(low, west / far)) < (high := min(high, east / far)):
                    beams += _unshaded(low, high, walls, far) if walls else ((low, high),)
            if not beams:
                return

    def _entering(self, beams: Iterable[_Beam], row: int, depth: float) -> list[tuple[float, ...]]:
        """Return the parts of beams that enter a row's clear runs, and how far across each run's ends are."""
        x, (starts, ends) = self._x, _clear_runs(self._map.rows[row])
        parts: list[tuple[float, ...]] = []
        for low, high in beams:
            first = bisect_right(ends, (x + low * depth) / SIDE)
            for run in range(first, bisect_left(starts, (x + high * depth) / SIDE, first)):
                west, east = max(starts[run], self._left) * SIDE - x, min(ends[run], self._right) * SIDE - x
                if (least := max(low, west / depth)) < (most := min(high, east / depth)):
                    parts.append((least, most, west, east))
        return parts

    def _walls_ahead(self, row: int, way: int, beam: _Beam, west: float, east: float) -> list[_Ahead]:
        """Return the free walls that a beam may meet in a row."""
        x, y, (low, high) = self._x, self._y, beam
        middle = (row * SIDE + CENTRE - y) * way
        west = max(west, low * middle - abs(low) * CENTRE)
        east = min(east, high * middle + abs(high) * CENTRE)
        walls = []
        for wall in self._walls_in(row, int((x + west) // SIDE), int((x + east) // SIDE) + 1):
            x1, y1, x2, y2 = wall[0] - x, (wall[1] - y) * way, wall[2] - x, (wall[3] - y) * way
            if y1 > y2:
                x1, y1, x2, y2 = x2, y2, x1, y1
            if y2 > 0:
                walls.append((x1 / y1 if y1 > 0 else _side_passed(wall, x, y) * _LEVEL, x1, y1, x2, y2))
        return walls

    def _walls_in(self, row: int, start: int, end: int) -> set[Segment]:
        found: set[Segment] = set()
        for free in self._free:
            if row in free.by_row:
                columns, walls = free.by_row[row]
                found.update(walls[bisect_left(columns, start) : bisect_left(columns, end)])
        return found

    def _mark(self, row: int, points: Iterable[tuple[int, int]], west: float, east: float) -> None:
        """Add the points of a line that lie between two places on it to those seen in its row."""
        if west > east + _HAIR:  # the beam has gone into the end of its run
            return
        seen = self._seen[row]
        for number, across in points:
            first, last = int((west + _HAIR - across) // SIDE) + 1, int((east - _HAIR - across) // SIDE)
            if first <= last:
                seen[number] |= (2 << last) - (1 << first)
            if self._grazed is not None:
                if (first - 1) * SIDE + across > west - _HAIR:
                    self._grazed.add((row, number, first - 1))
                if (last + 1) * SIDE + across < east + _HAIR:
                    self._grazed.add((row, number, last + 1))


def _side_passed(wall: Segment, x: int, y: int) -> int:
    """Return 1 if a wall that is not level passes east of a point, -1 if west, and 0 if through it."""
    x1, y1, x2, y2 = wall
    east: float | Fraction = x1 - x + (x2 - x1) * (y - y1) / (y2 - y1)
    if -_HAIR < east < _HAIR:
        left, top, right, bottom = map(Fraction, wall)
        east = left - x + (right - left) * (y - top) / (bottom - top)
    return (east > 0) - (east < 0)


def _unshaded(low: float, high: float, walls: Iterable[_Ahead], depth: float) -> list[_Beam]:
    """Return what is left of a beam when it has gone to a depth among some walls."""
    shadows = []
    for one, x1, y1, x2, y2 in walls:
        if y1 <= depth:
            other = x2 / y2 if y2 <= depth else (x1 + (x2 - x1) * (depth - y1) / (y2 - y1)) / depth
            shadows.append((one, other) if one < other else (other, one))
    beams = []
    for start, end in sorted(shadows):
        if start >= high:
            break
        if start > low:
            beams.append((low, start))
        low = max(low, end)
    return [*beams, (low, high)] if low < high else beams
