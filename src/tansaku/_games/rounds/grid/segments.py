"""Which straight lines touch which, for many at once.

A set of segments is an array whose four rows are x1, y1, x2 and y2.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

_MOST_PAIRS = 40_000  # to compare each with each
_ROUNDING = 1e-14  # of a product, more than the error in its difference from another


class Barrier:
    """Holds segments, and finds the lines that they stop."""

    def __init__(self, segments: Floats) -> None:
        self.segments, self._boxes = segments, _boxes(segments)

    def meets(self, starts: Floats, ends: Floats) -> Flags:
        """Return whether each line so much as touches a segment. The two arrays of points are broadcast."""
        *shape, _ = np.broadcast(starts, ends).shape
        points = np.empty((*shape, 4))
        points[..., :2], points[..., 2:] = starts, ends
        lines = np.ascontiguousarray(points.reshape(-1, 4).T)
        return _stopped(lines, _boxes(lines), self.segments, self._boxes).reshape(shape)


def touch(ones: Floats, others: Floats) -> Flags:
    """Return whether each segment has a point in common with its counterpart in another set."""
    touching = _overlap(_boxes(ones), _boxes(others))
    touching[touching] = _straddle(ones[:, touching], others[:, touching])
    return touching


def runs(lengths: Indices) -> tuple[Indices, Indices]:
    """Return, for runs of these lengths laid end to end, each entry's run and its place in that."""
    run = np.repeat(np.arange(len(lengths)), lengths)
    return run, np.arange(len(run)) - (lengths.cumsum() - lengths)[run]


def _stopped(lines: Floats, line_boxes: Floats, segments: Floats, boxes: Floats) -> Flags:
    """Return which lines touch any segment. The larger set is halved until few are near each other."""
    stopped = np.zeros(lines.shape[1], dtype=bool)
    if not len(stopped) or not (near := np.flatnonzero(_overlap(boxes, _around(line_boxes)))).size:
        return stopped
    segments, boxes = segments[:, near], boxes[:, near]
    if len(stopped) * len(near) <= _MOST_PAIRS:
        line, segment = np.nonzero(_overlap(line_boxes[:, :, None], boxes[:, None]))
        stopped[line[_straddle(lines[:, line], segments[:, segment])]] = True
    elif len(stopped) > len(near):
        for half in _halves(line_boxes):
            stopped[half] = _stopped(lines[:, half], line_boxes[:, half], segments, boxes)
    else:
        for half in _halves(boxes):
            left = ~stopped & _overlap(line_boxes, _around(boxes[:, half]))
            stopped[left] = _stopped(lines[:, left], line_boxes[:, left], segments[:, half], boxes[:, half])
    return stopped


def _halves(boxes: Floats) -> list[Indices]:
    middles = boxes[:2] + boxes[2:]
    order = np.argpartition(middles[np.ptp(middles, axis=1).argmax()], half := boxes.shape[1] // 2)
    return [order[:half], order[half:]]


def _boxes(segments: Floats) -> Floats:
    return np.concatenate([np.minimum(segments[:2], segments[2:]), np.maximum(segments[:2], segments[2:])])


def _around(boxes: Floats) -> Floats:
    return np.concatenate([boxes[:2].min(axis=1), boxes[2:].max(axis=1)])


def _overlap(one: Floats, other: Floats) -> Flags:
    across = (one[0] <= other[2]) & (one[2] >= other[0])
    return np.asarray(across & (one[1] <= other[3]) & (one[3] >= other[1]))


def _straddle(ones: Floats, others: Floats) -> Flags:
    """Return whether neither of two segments lies wholly to one side of the other."""
    straddling = _is_across(ones, others)
    straddling[straddling] = _is_across(others[:, straddling], ones[:, straddling])
    return straddling


def _is_across(lines: Floats, segments: Floats) -> Flags:
    """Return whether each segment meets the endless line through its counterpart."""
    x1, y1, x2, y2 = lines
    xs, ys = segments[::2], segments[1::2]
    left, right = (x2 - x1) * (ys - y1), (y2 - y1) * (xs - x1)
    turns = left - right
    # Whether a line just touches a wall must not depend on rounding. Whole numbers have none.
    if (unsure := np.abs(turns) < _ROUNDING * np.abs(left)).any():
        end, pair = np.nonzero(unsure)
        figures = np.vstack([lines[:, pair], xs[end, pair], ys[end, pair]])
        for number in np.flatnonzero((figures % 1).any(axis=0)):
            ax, ay, bx, by, x, y = map(Fraction, figures[:, number].tolist())
            turns[end[number], pair[number]] = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    return np.asarray(turns[0] * turns[1] <= 0)
