"""Standing and walking on a map (R21)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, Map


@dataclass(frozen=True)
class Routes:
    """Holds where a mover can go.

    `feet` is the cost of each place that the mover's top left square can reach, the cheapest first.
    """

    feet: dict[Square, int]
    _map: Map = field(repr=False)
    _offsets: Sequence[tuple[int, ...]] = field(repr=False)

    def path(self, square: Square) -> list[Square]:
        """Return a shortest way to one of `feet`, without the start, that keeps
        close to the straight line.
        """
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
        width = self._map.width
        here = square[1] * width + square[0]
        around = (divmod(here + offset, width) for offset in self._offsets[here])
        return [(x, y) for y, x in around if self.feet.get((x, y)) == self.feet[square] - FEET_A_SQUARE]


@lru_cache(maxsize=32)  # each seat's frame, and then the move itself, ask for the same ones
def routes(
    map: Map, mover: Body, blocked: frozenset[Square] = frozenset(), limit: int | None = None
) -> Routes:
    """Return the routes to everywhere within `limit` feet that the mover can walk to without entering a
    `blocked` square.
    """
    from tansaku._games.rounds.grid.steps import steps_of

    steps = steps_of(map, mover.size)
    offsets, squares, width = steps.offsets, steps.squares, map.width
    feet = {mover.at: 0}
    frontier = [mover.at[1] * width + mover.at[0]] if map.terrain(mover.at) else []
    closed = set(frontier)
    for x, y in blocked.difference(mover.squares):
        overlapping = Body((x - mover.size + 1, y - mover.size + 1), mover.size).squares
        closed.update(top * width + left for left, top in overlapping if 0 <= left < width)
    cost = FEET_A_SQUARE
    while frontier and (limit is None or cost <= limit):
        reached = []
        for here in frontier:
            for offset in offsets[here]:
                if (there := here + offset) not in closed:
                    closed.add(there)
                    reached.append(there)
                    feet[squares[there]] = cost
        frontier, cost = reached, cost + FEET_A_SQUARE
    return Routes(feet, map, offsets)


def fits(map: Map, body: Body) -> bool:
    """Return whether the body is all on the map and in no wall."""
    from tansaku._games.rounds.grid.steps import steps_of

    x, y = body.at
    return map.terrain(body.at) is not None and steps_of(map, body.size).room[y * map.width + x]


def on_edge(map: Map, body: Body) -> bool:
    """Return whether a step from here leaves the map (R16)."""
    (x, y), size = body
    sides = {(-1, 0): x <= 0, (0, -1): y <= 0, (1, 0): x + size >= map.width, (0, 1): y + size >= map.height}
    outward = [step for step, at_edge in sides.items() if at_edge]
    if not outward or not map.walls:
        return bool(outward)
    from tansaku._games.rounds.grid.steps import meets_free_wall

    return not all(meets_free_wall(map, body.squares, step) for step in outward)
