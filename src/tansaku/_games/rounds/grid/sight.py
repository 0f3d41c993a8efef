"""Cover and the field of view (R21)."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from tansaku._games.rounds.content.terms import COVERS, FEET_A_SQUARE, Cover, Square
from tansaku._games.rounds.grid.bodies import Body, distance
from tansaku._games.rounds.grid.maps import HALF_COVER, LONGEST_SIDE, OPAQUE, THREE_QUARTERS_COVER, Map
from tansaku._games.rounds.grid.radii import places_near
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.sweep import open_lines, squares_in_sight

_NONE, _HALF, _THREE_QUARTERS, _TOTAL = range(len(COVERS))
_BY_OPEN_LINES = (_TOTAL, _THREE_QUARTERS, _HALF, _HALF, _NONE)
_BY_TERRAIN = {HALF_COVER: _HALF, THREE_QUARTERS_COVER: _THREE_QUARTERS}


def cover(
    map: Map, observer: Body, target: Body, between: Iterable[Body] = (), *, from_target: bool = False
) -> Cover:
    """Return the best cover that the target's most exposed square has from the observer's best corner (R21).

    A low obstacle or a body is between two squares if the line from centre to centre goes through it.
    `between` may hold everyone on the map: the squares that the two stand on never count.

    `from_target` changes only whose field of view is consulted, so that many can share one.
    """
    least, lines = _terrain_cover(map, observer, target, from_target)
    if least != _NONE:
        return COVERS[least]
    if not all(lines):  # nobody can be between neighbours
        return "none"
    taken = {square for body in between for square in body.squares}
    return "none" if any(taken.isdisjoint(line) for line in lines) else "half"


def in_sight(map: Map, viewer: Body, other: Body) -> bool:
    """Return whether two bodies have less than total cover from each other, by the viewer's field of view."""
    seen = visible(map, viewer)
    return any(square in seen for square in _clear_squares(map, other)) or distance(viewer, other) == 0


@lru_cache(maxsize=1024)
def visible(map: Map, body: Body, feet: int | None = None) -> Region:
    """Return the squares without total cover from the body, and the walls and closed doors that face it.

    With `feet`, it looks no farther than that, which is quicker.
    """
    # A square more, since a wall shows by the floor beside it, which may be the farther.
    reach = LONGEST_SIDE if feet is None else feet // FEET_A_SQUARE + body.size
    own = Region.of(map.width, filter(map.terrain, body.squares))
    seen = own.union(squares_in_sight(map, square, reach) for square in _clear_squares(map, body))
    return seen if feet is None else seen & places_near(map, body, feet, 1)


def last_open(map: Map, body: Body, aim: Square) -> Square:
    """Return a square if the body has a line to it, or else the last square before what is in the way."""
    in_sight, last = visible(map, body), body.at
    if aim in in_sight and map.terrain(aim) not in OPAQUE:
        return aim
    for square in _crossed(body.at, aim):
        if square not in in_sight or map.terrain(square) in OPAQUE:
            break
        last = square
    return last


@lru_cache(maxsize=4096)
def _terrain_cover(
    map: Map, observer: Body, target: Body, from_target: bool
) -> tuple[int, tuple[tuple[Square, ...], ...]]:
    """Return the cover with nobody in the way, and the squares along each line that has none."""
    if distance(observer, target) == 0:
        return _NONE, ((),)
    least, lines = _TOTAL, []
    for eye, mark in product(_clear_squares(map, observer), _clear_squares(map, target)):
        by_corner = (
            zip(*open_lines(map, mark, eye), strict=True) if from_target else open_lines(map, eye, mark)
        )
        level = _BY_OPEN_LINES[max(sum(from_one) for from_one in by_corner)]
        if level == _NONE or level < least:
            line = tuple(s for s in _crossed(eye, mark) if not (observer.holds(s) or target.holds(s)))
            level = max([level, *(_BY_TERRAIN.get(map.rows[y][x], _NONE) for x, y in line)])
            least = min(least, level)
            if level == _NONE:
                lines.append(line)
    return least, tuple(lines)


def _clear_squares(map: Map, body: Body) -> list[Square]:
    """Return the squares that sight can pass.

    Every line into or out of a wall or a closed door meets one of its sides.
    """
    return [square for square in body.squares if map.terrain(square) not in (None, *OPAQUE)]


def _crossed(start: Square, end: Square) -> list[Square]:
    """Return the squares that the line between two centres enters. Touching a corner is not entering."""
    x, y = start
    wide, tall = abs(end[0] - x), abs(end[1] - y)
    step_x, step_y = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    lead = wide - tall  # positive when the line next leaves by a side, negative by the top or bottom
    squares = []
    while (x, y) != end:
        across, down = lead >= 0, lead <= 0
        if across:
            x, lead = x + step_x, lead - 2 * tall
        if down:
            y, lead = y + step_y, lead + 2 * wide
        squares.append((x, y))
    return squares
