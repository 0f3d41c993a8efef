"""Standing and walking on a map (R21, R33)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, Map

if TYPE_CHECKING:
    from tansaku._games.rounds.grid.steps import Steps

# A route's effort is its feet, and this much for each shunned place on it, which outweighs any detour.
_SHUNNED = 1 << 24


class Footing(NamedTuple):
    """Describes what the ground is to one mover (R33). By default, every step costs 5 ft."""

    terrain: bool = False  # the map's own difficult terrain hinders it
    difficult: frozenset[Square] = frozenset()  # besides that
    thick: frozenset[Square] = frozenset()  # where each foot costs four
    everywhere: bool = False  # all ground is difficult
    squeezing: bool = False  # it may go where only the next size down has room
    shunned: frozenset[Square] = frozenset()  # it crosses as few of these as it can


_EVEN = Footing()


@dataclass(frozen=True)
class Routes:
    """Holds where a mover can go.

    `feet` is the cost of each place that the mover's top left square can reach. Those whose ways cross the
    fewest shunned squares come first, and of those the cheapest.
    """

    feet: dict[Square, int]
    _map: Map = field(repr=False)
    _steps: Steps = field(repr=False)
    _tolls: Sequence[int] = field(repr=False)
    _efforts: dict[int, int] = field(repr=False)

    def body(self, square: Square) -> Body:
        """Return the mover's body at a place, which is a size smaller where it squeezes."""
        return Body(square, self._steps.size - (square[1] * self._map.width + square[0] in self._steps.tight))

    def clear_of(self, squares: Iterable[Square]) -> Iterable[Square]:
        """Yield the places at which the mover is on none of the squares, in the order of `feet`."""
        clashing = {self._steps.squares[place] for place in self._steps.over(squares)}
        return (square for square in self.feet if square not in clashing)

    def path(self, square: Square) -> list[Square]:
        """Return a cheapest way to one of `feet`, without the start, that keeps to the straight line."""
        start_x, start_y = next(iter(self.feet))
        across, down = square[0] - start_x, square[1] - start_y

        def awkwardness(step: Square) -> tuple[bool, int]:
            stray = abs((step[0] - start_x) * down - (step[1] - start_y) * across)
            return self._map.terrain(step) == CLOSED_DOOR, stray

        path = []
        while self.feet[square]:
            path.append(square)
            square = min(self._steps_back(square), key=awkwardness)
        return path[::-1]

    def _steps_back(self, square: Square) -> list[Square]:
        here = square[1] * self._map.width + square[0]
        before = self._efforts[here] - self._tolls[here]
        around = (here + offset for offset in self._steps.offsets[here])
        return [self._steps.squares[there] for there in around if self._efforts.get(there) == before]


@lru_cache(maxsize=32)  # each seat's frame, and then the move itself, ask for the same ones
def routes(
    map: Map,
    mover: Body,
    blocked: frozenset[Square] = frozenset(),
    limit: int | None = None,
    footing: Footing = _EVEN,
) -> Routes:
    """Return the routes to everywhere within `limit` feet, that enter no `blocked` square."""
    from tansaku._games.rounds.grid.steps import steps_of

    steps = steps_of(map, mover.size, footing.squeezing)
    offsets, squares, tolls = steps.offsets, steps.squares, _tolls(steps, footing)
    start, most = mover.at[1] * map.width + mover.at[0], _SHUNNED if limit is None else limit
    own = Body(mover.at, mover.size - (start in steps.tight)).squares
    efforts = dict.fromkeys(steps.over(blocked.difference(own)), -1) | {start: 0}
    feet = {mover.at: 0}
    waiting = defaultdict(list, {0: [start]} if map.terrain(mover.at) else {})
    # A step costs the same from every side, so the first way found to a place is the best.
    while waiting:
        effort = min(waiting)
        so_far = effort % _SHUNNED
        for here in waiting.pop(effort):
            feet[squares[here]] = so_far
            for offset in offsets[here] if so_far < most else ():
                if (there := here + offset) not in efforts:
                    total = effort + tolls[there]
                    if total % _SHUNNED <= most:
                        efforts[there] = total
                        waiting[total].append(there)
    return Routes(feet, map, steps, tolls, efforts)


def step_costs(map: Map, size: int, footing: Footing, path: Iterable[Square]) -> list[int]:
    """Return the feet that each step of a path costs. R33: difficult terrain adds 5, as does a squeeze."""
    from tansaku._games.rounds.grid.steps import steps_of

    tolls = _tolls(steps_of(map, size, squeezing=True), footing)
    return [tolls[y * map.width + x] % _SHUNNED for x, y in path]


def _tolls(steps: Steps, footing: Footing) -> Sequence[int]:
    """Return the effort of stepping on each place."""
    tolls = list(steps.rough if footing.terrain else steps.plain)
    for place in range(len(tolls)) if footing.everywhere else steps.over(footing.difficult):
        tolls[place] = steps.plain[place] + FEET_A_SQUARE
    for place in steps.over(footing.thick):
        tolls[place] = steps.plain[place] + 3 * FEET_A_SQUARE
    for place in steps.over(footing.shunned):
        tolls[place] += _SHUNNED
    return tolls


def can_step(map: Map, size: int, start: Square, end: Square) -> bool:
    """Return whether the terrain allows one step, squeezing if need be."""
    from tansaku._games.rounds.grid.steps import steps_of

    here, there = (y * map.width + x for x, y in (start, end))
    return there - here in steps_of(map, size, squeezing=True).offsets[here]


def fits(map: Map, body: Body) -> bool:
    """Return whether the body is all on the map and in no wall."""
    from tansaku._games.rounds.grid.steps import steps_of

    x, y = body.at
    return map.terrain(body.at) is not None and steps_of(map, body.size).room[y * map.width + x]


def is_tight(map: Map, body: Body) -> bool:
    """Return whether the body has room here only by squeezing into the next size down (R33)."""
    from tansaku._games.rounds.grid.steps import steps_of

    if body.size == 1 or map.terrain(body.at) is None or fits(map, body):
        return False
    return body.at[1] * map.width + body.at[0] in steps_of(map, body.size, squeezing=True).tight


def on_edge(map: Map, body: Body) -> bool:
    """Return whether a step from here leaves the map (R16)."""
    (x, y), size = body
    sides = {(-1, 0): x <= 0, (0, -1): y <= 0, (1, 0): x + size >= map.width, (0, 1): y + size >= map.height}
    outward = [step for step, at_edge in sides.items() if at_edge]
    if not outward or not map.walls:
        return bool(outward)
    from tansaku._games.rounds.grid.steps import meets_free_wall

    return not all(meets_free_wall(map, body.squares, step) for step in outward)
