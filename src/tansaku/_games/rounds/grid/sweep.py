"""Every square in sight of one square, without testing each line against each wall.

From one eye, the ends of the walls split the view into wedges. Each wedge has one nearest wall, and a point
is in sight if it is in front of the nearest wall of its wedge. Far walls are looked at only where the near
ones leave a gap.
"""

import numpy as np

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.segments import Barrier, Flags, Floats, Indices, runs
from tansaku._games.rounds.grid.walls import SIDE, Walls, as_bits

_Box = tuple[int, int, int, int]  # in squares: the left and the top, and just past the right and the bottom

_FIRST_REACH = 20  # squares
_EYES = np.arange(4)
_FULL_TURN = 4  # as a bearing
_AXES = np.tile([(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)], (len(_EYES), 1)).T
_FAR = 1e6
_HAIR = 1e-8  # a share that is far above any error of rounding


def squares_in_sight(walls: Walls, square: Square) -> Region:
    """Return the squares with a corner in sight of one of this square's, and the opaque ones that those
    touch.
    """
    view, (left, top, right, bottom) = _view_from(walls, square)
    window = np.s_[top:bottom, left:right]
    opaque = walls.opaque[window]
    seen = np.zeros((*opaque.shape, len(_EYES)), dtype=bool)
    for eyes in (_EYES[:1], _EYES[1:]):  # the first sees most of what the others do
        y, x, corner = np.nonzero(~(seen | opaque[..., None]))
        seen[y, x, corner] = view.reaches(eyes, walls.corners(x + left, y + top, corner))
    # A centre that stands in for a corner touches no other square.
    touched = _around(seen & ~walls.cut[window])
    width = walls.opaque.shape[1]
    rows = np.zeros((bottom - top, width), dtype=bool)
    rows[:, left:right] = seen[..., 0] | seen[..., 1] | seen[..., 2] | seen[..., 3] | (touched & opaque)
    return Region(width, as_bits(rows) << top * width)


def _view_from(walls: Walls, square: Square) -> tuple["_View", _Box]:
    """Return the view from a square's corners, and a box around all that it holds or touches."""
    (x, y), (height, width) = square, walls.opaque.shape
    eyes, box, reach = walls.corners_of([square])[0], (0, 0, width, height), _FIRST_REACH
    while True:
        near = _common(box, (x - reach, y - reach, x + reach + 1, y + reach + 1))
        view = _View(walls.barrier.within(np.multiply(near, SIDE)), eyes, walls.has_free_walls)
        box = _common(box, view.bounds())
        if _common(box, near) == box:
            return view, box
        reach *= 3


def _common(one: _Box, other: _Box) -> _Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


class _View:
    """Holds the wedges around four eyes, as one list in which each eye's bearings go on from the last's.

    A wall is kept as a vector whose cross product with a point, taken from the eye, is that point's `depth`:
    how far it is, as a share of the way to the wall.
    """

    def __init__(self, segments: Floats, eyes: Floats, has_free_walls: bool) -> None:
        self._segments, self._eyes, self._has_free_walls = segments, eyes, has_free_walls
        eye = _EYES.repeat(segments.shape[1])
        starts, stops = (segments.reshape(2, 2, 1, -1) - eyes.T[:, :, None]).reshape(2, 2, -1)
        turn, dot = _cross(starts, stops), starts[0] * stops[0] + starts[1] * stops[1]
        edge_on = np.abs(turn) <= 1e-12 * np.abs(dot)
        walls = (stops - starts) / np.where(edge_on, np.inf, turn)

        # The axes are edges too, so that no wedge is wider than a quarter turn.
        ends = np.hstack([_AXES, starts, stops])
        bearings = _bearing(ends) + _FULL_TURN * np.concatenate([_EYES.repeat(4), eye, eye])
        edges, sample, edge_of = np.unique(bearings, return_index=True, return_inverse=True)
        self._edges = np.append(edges, _FULL_TURN * len(_EYES))
        rays = ends.take(np.append(sample, 0), axis=1)
        rays /= np.abs(rays[0]) + np.abs(rays[1])
        self._sides = (rays[:, :-1], rays[:, 1:])
        east = self._edges.searchsorted(_FULL_TURN * np.arange(len(_EYES) + 1))
        firsts, counts = east[:-1], east[1:] - east[:-1]  # of each eye's wedges
        self._eye_of = _EYES.repeat(counts)
        self._before = np.arange(len(edges)) - 1
        self._before[firsts] += counts

        one, other = edge_of[_AXES.shape[1] :].reshape(2, -1)
        first, last = np.where(turn > 0, (one, other), (other, one))
        wall, nth = runs((last - first) % counts[eye] * ~edge_on)
        wedge, eye_of_wall = first[wall] + nth, eye[wall]
        wedge -= counts[eye_of_wall] * (wedge >= east[1:][eye_of_wall])
        spanning = walls.take(wall, axis=1)
        depths = [_cross(side.take(wedge, axis=1), spanning) for side in self._sides]
        nearness, nearest = depths[0] + depths[1], np.zeros(len(edges))
        np.maximum.at(nearest, wedge, nearness)
        wins = np.flatnonzero(nearness == nearest[wedge])
        self._walls = np.zeros((2, len(edges)))  # an open wedge passes all
        self._walls[:, wedge[wins]] = spanning.take(wins, axis=1)
        self._depths = [_cross(side, self._walls) for side in self._sides]

        if has_free_walls:  # these may cross inside a wedge, or run through an eye
            self._unsure = np.zeros(len(edges), dtype=bool)
            for each, least in zip(depths, self._depths, strict=True):
                self._unsure[wedge[each > least[wedge] * (1 + _HAIR / 10)]] = True
            for walled_in in set(eye[edge_on & (dot <= 0)].tolist()):
                self._unsure[self._eye_of == walled_in] = True

    def bounds(self) -> _Box:
        """Return the squares that hold all that is in sight, and those next to them."""
        eyes = self._eyes.T.take(self._eye_of, axis=1)
        pairs = zip(self._sides, self._depths, strict=True)
        outline = np.hstack([eyes + side / np.maximum(depth, 1 / _FAR) for side, depth in pairs])
        # Only a corner touches the next square, and a corner is 1 from its sides.
        left, top = ((outline.min(axis=1) - 2) // SIDE).tolist()
        right, bottom = ((outline.max(axis=1) + 2) // SIDE).tolist()
        return int(left), int(top), int(right) + 1, int(bottom) + 1

    def reaches(self, eyes: Indices, points: Floats) -> Flags:
        """Return whether each point is in sight of any of these eyes."""
        offsets = np.ascontiguousarray(points.T)[:, None] - self._eyes[eyes].T[:, :, None]
        bearings = _bearing(offsets) + _FULL_TURN * eyes[:, None]
        wedge = self._edges.searchsorted(bearings, side="right") - 1
        depth, past_edge = _cross(offsets, self._walls.take(wedge, axis=1)), bearings - self._edges[wedge]
        # A line along the edge between two wedges touches the walls of both.
        on_edge = np.nonzero(past_edge == 0)
        other = self._walls.take(self._before[wedge[on_edge]], axis=1)
        depth[on_edge] = np.maximum(depth[on_edge], _cross(offsets[:, on_edge[0], on_edge[1]], other))
        clear = depth < 1 + _HAIR
        if self._has_free_walls:
            # One that lies edge-on to the eye has no wedge, and a point may be on the wall itself.
            by_edge = (past_edge < _HAIR) | (self._edges[wedge + 1] - bearings < _HAIR)
            eye, point = np.nonzero(clear & (by_edge | self._unsure[wedge] | (depth > 1 - _HAIR)))
            clear[eye, point] = ~Barrier(self._segments).meets(self._eyes[eyes[eye]], points[point])
        return np.asarray(clear.any(axis=0))


def _cross(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[0] * b[1] - a[1] * b[0])


def _bearing(points: Floats) -> Floats:
    """Return each direction as a number from 0 up to 4, in the order of the angle.

    Unlike arctan2, it is the very same all along one ray.
    """
    x, y = points
    advantage = x / np.maximum(np.abs(x) + np.abs(y), 1e-9)
    return np.asarray(np.where(y >= 0, 1 - advantage, 3 + advantage), dtype=float)


def _around(corners: Flags) -> Flags:
    """Return the squares that meet at any of these corners."""
    height, width, _ = corners.shape
    joints = np.zeros((height + 1, width + 1), dtype=bool)
    for corner, (down, across) in enumerate(((0, 0), (0, 1), (1, 0), (1, 1))):
        joints[down : down + height, across : across + width] |= corners[..., corner]
    return joints[:-1, :-1] | joints[:-1, 1:] | joints[1:, :-1] | joints[1:, 1:]
