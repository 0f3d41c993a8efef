"""Every square in sight of one square, without testing each line against each wall.

From one eye, the ends of the walls split the view into wedges. Each wedge has one nearest wall, and a point
is in sight if it is in front of the nearest wall of its wedge.
"""

import numpy as np
from numpy.typing import NDArray

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.walls import CORNERS, SIDE, Flags, Floats, Walls


def squares_in_sight(walls: Walls, square: Square) -> frozenset[Square]:
    """Return the squares with a corner in sight of one of this square's, and the opaque ones that those
    touch.
    """
    seen = np.zeros(walls.corners.shape[:3], dtype=bool)
    for eye in walls.corners[square[1], square[0]]:
        view = _View(walls.barrier.segments - eye)
        near = np.zeros_like(seen)
        left, top, right, bottom = (view.bounds().reshape(2, 2) + eye).ravel().clip(0) // SIDE
        near[int(top) : int(bottom) + 1, int(left) : int(right) + 1] = True
        near &= ~seen & ~walls.opaque[..., None]
        points = walls.corners[near]
        clear = view.reaches(points - eye)
        if walls.has_free_walls:
            # These may cross inside a wedge or lie edge-on to the eye, which lets too much through.
            clear[clear] = ~walls.barrier.meets(eye, points[clear])
        seen[near] = clear
    # A centre that stands in for a corner touches no other square.
    touching = seen & (walls.corners % SIDE == CORNERS).all(axis=3) if walls.has_free_walls else seen
    ys, xs = np.nonzero(seen.any(axis=2) | (_around(touching) & walls.opaque))
    return frozenset(zip(xs.tolist(), ys.tolist(), strict=True))


class _View:
    """Holds the wedges around an eye at 0,0."""

    _FAR = 1e6

    def __init__(self, segments: Floats) -> None:
        turn = _cross(segments[:, 0], segments[:, 1])
        segments = np.where((turn < 0)[:, None, None], segments[:, ::-1], segments)[turn != 0]
        turn = np.abs(turn[turn != 0])
        # The axes are edges too, so that no wedge is wider than a quarter turn.
        ends = np.concatenate([segments.reshape(-1, 2), [(1, 0), (0, 1), (-1, 0), (0, -1)]])
        self.edges, sample, edge_of = np.unique(_bearing(ends), return_index=True, return_inverse=True)
        wedges = len(self.edges)
        rays = ends[sample] / np.abs(ends[sample]).sum(axis=1, keepdims=True)
        self.sides = np.stack([rays, np.roll(rays, -1, axis=0)])
        middles = self.sides.sum(axis=0)

        first, last = edge_of[:-4].reshape(-1, 2).T
        spans = (last - first) % wedges
        wall = np.repeat(np.arange(len(segments)), spans)
        wedge = (np.arange(len(wall)) + np.repeat(first - (spans.cumsum() - spans), spans)) % wedges
        along = segments[:, 1] - segments[:, 0]
        nearness = _cross(middles.take(wedge, axis=0), (along / turn[:, None]).take(wall, axis=0))
        nearest = np.zeros(wedges)
        np.maximum.at(nearest, wedge, nearness)
        wins = nearness == nearest[wedge]

        # A point p is in front of its wedge's wall when cross(p, along) < turn. An open wedge passes all.
        self.along, self.turn = np.zeros((wedges, 2)), np.ones(wedges)
        self.along[wedge[wins]] = along[wall[wins]]
        self.turn[wedge[wins]] = turn[wall[wins]]

    def bounds(self) -> Floats:
        """Return left, top, right and bottom of all that is in sight."""
        nearness = np.maximum(_cross(self.sides, self.along) / self.turn, 1 / self._FAR)
        outline = (self.sides / nearness[..., None]).reshape(-1, 2)
        return np.concatenate([outline.min(axis=0) - 1, outline.max(axis=0) + 1])

    def reaches(self, points: Floats) -> Flags:
        bearings = _bearing(points)
        wedge = np.searchsorted(self.edges, bearings, side="right") - 1
        # A line along the edge between two wedges touches the walls of both.
        other = wedge - (self.edges[wedge] == bearings)
        return self._in_front(points, wedge) & self._in_front(points, other)

    def _in_front(self, points: Floats, wedge: NDArray[np.intp]) -> Flags:
        return np.less(_cross(points, self.along.take(wedge, axis=0)), self.turn[wedge])


def _cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def _bearing(points: Floats) -> Floats:
    """Return each direction as a number from 0 up to 4, in the order of the angle.

    Unlike arctan2, it is the very same all along one ray.
    """
    x, y = points.T
    advantage = x / np.maximum(np.abs(x) + np.abs(y), 1e-9)
    return np.asarray(np.where(y >= 0, 1 - advantage, 3 + advantage), dtype=float)


def _around(corners: Flags) -> Flags:
    """Return the squares that meet at any of these corners."""
    height, width, _ = corners.shape
    joints = np.zeros((height + 1, width + 1), dtype=bool)
    for corner, (down, across) in enumerate(np.ndindex(2, 2)):
        joints[down : down + height, across : across + width] |= corners[..., corner]
    return joints[:-1, :-1] | joints[:-1, 1:] | joints[1:, :-1] | joints[1:, 1:]
