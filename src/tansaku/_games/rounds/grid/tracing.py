"""A map from the lines that another tool drew, and rubbing some of them out."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import cast

import numpy as np
import shapely
from msgspec.structs import replace

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.doors import squares_along
from tansaku._games.rounds.grid.maps import CENTRE, CLOSED_DOOR, FLOOR, OPAQUE, OPEN_DOOR, SIDE, Map, Segment
from tansaku._games.rounds.grid.segments import touch
from tansaku._games.rounds.grid.walls import SPECK, as_segments, free_walls, squares_around

_MARGIN = 0.1  # a wall along the map's border is kept, whichever side of it it strays to
_DIGITS = 6
_SHORTEST = 10**-_DIGITS
_RIM = 0.001  # an eraser stops this short of its outline, to spare the walls that lie along it


def clipped(segments: Sequence[Segment], width: int, height: int) -> list[Segment | None]:
    """Return the part of each segment that is on the map, if any."""
    frame = shapely.box(-_MARGIN, -_MARGIN, width + _MARGIN, height + _MARGIN)

    def part_of(segment: Segment) -> Segment | None:
        x1, y1, x2, y2 = segment
        if 0 <= x1 <= width and 0 <= x2 <= width and 0 <= y1 <= height and 0 <= y2 <= height:
            return _rounded(segment) if dist((x1, y1), (x2, y2)) > _SHORTEST else None
        return next(_segments(_line(segment).intersection(frame)), None)

    return list(map(part_of, segments))


def traced(width: int, height: int, walls: Sequence[Segment], doors: Sequence[tuple[Segment, bool]]) -> Map:
    """Build a map from free walls and doors.

    `doors` come with whether each is open. One through a square's centre becomes that square.
    """
    rows = [[FLOOR] * width for _ in range(height)]
    all_walls, free_doors = list(walls), []
    for (door, is_open), centres in zip(doors, _centres_on([door for door, _ in doors]), strict=True):
        squares = sorted((x, y) for x, y in centres if 0 <= x < width and 0 <= y < height)
        for x, y in squares:
            rows[y][x] = OPEN_DOOR if is_open else CLOSED_DOOR
        if squares:
            all_walls += _segments(_line(door).difference(_area(squares)))
        else:
            free_doors.append((door, is_open))
    return Map(
        tuple(map("".join, rows)),
        tuple(dict.fromkeys(all_walls)),
        tuple(door for door, _ in free_doors),
        tuple(number for number, (_, is_open) in enumerate(free_doors) if is_open),
    )


def _centres_on(doors: Sequence[Segment]) -> list[list[Square]]:
    """Return, for each door, the squares whose centres it runs through."""
    leaves = as_segments(doors)
    door, squares = squares_around(leaves)
    centres = squares * SIDE + CENTRE
    on_it = touch(np.vstack([centres, centres + SPECK]), leaves.take(door, axis=1))
    found: list[list[Square]] = [[] for _ in doors]
    for number, (x, y) in zip(door[on_it].tolist(), squares[:, on_it].T.tolist(), strict=True):
        found[number].append((x, y))
    return found


def square_near(terrain: Map, x: float, y: float) -> Square | None:
    """Return the square for a point: the nearest on its own side of the walls, as for a torch on one."""
    near = [one for one in squares_along((x, y, x, y)) if terrain.terrain(one) not in (None, *OPAQUE)]
    near.sort(key=lambda one: dist((one[0] + 0.5, one[1] + 0.5), (x, y)))
    centres = np.array(near, dtype=float).reshape(-1, 2) * SIDE + CENTRE
    walled = free_walls(terrain.barriers).meets(centres, np.array((x, y)) * SIDE)
    return next(
        (one for one, is_cut_off in zip(near, walled, strict=True) if not is_cut_off), next(iter(near), None)
    )


def erased(terrain: Map, squares: Iterable[Square]) -> Map:
    """Return the map without the free walls that run through these squares or between two of them, nor any
    door there.
    """
    area = shapely.buffer(_area(squares), -_RIM, join_style="mitre")
    walls: list[Segment] = []
    for wall, is_met in zip(terrain.walls, _meeting(terrain.walls, area), strict=True):
        walls += _segments(_line(wall).difference(area)) if is_met else [wall]
    kept = [number for number, is_met in enumerate(_meeting(terrain.doors, area)) if not is_met]
    return replace(
        terrain,
        walls=tuple(walls),
        doors=tuple(terrain.doors[number] for number in kept),
        opened=tuple(place for place, number in enumerate(kept) if number in terrain.opened),
    )


def _meeting(segments: Sequence[Segment], area: shapely.Geometry) -> list[bool]:
    lines = shapely.linestrings(np.array(segments, dtype=float).reshape(-1, 2, 2))
    return list(np.asarray(shapely.intersects(lines, area)))


def _line(segment: Segment) -> shapely.LineString:
    return shapely.LineString([segment[:2], segment[2:]])


def _area(squares: Iterable[Square]) -> shapely.Geometry:
    return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in squares])


def _segments(shape: shapely.Geometry) -> Iterator[Segment]:
    for part in shapely.get_parts(shape):
        if part.length > _SHORTEST:
            yield _rounded((*part.coords[0], *part.coords[-1]))


def _rounded(figures: Iterable[float]) -> Segment:
    return cast(Segment, tuple(round(float(value), _DIGITS) for value in figures))
