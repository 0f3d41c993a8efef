"""Standing and stepping on a map, and what a step costs (R21, R33)."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.lattice import squares_with
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, Map
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.steps import Steps, edge_places, steps_of

# A route's effort is its feet, and this much for each shunned place on it, which outweighs any detour.
SHUNNED = 1 << 24


class Footing(NamedTuple):
    """Describes what the ground is to one mover (R33). By default, every step costs 5 ft."""

    terrain: bool = False  # the map's own difficult terrain hinders it
    difficult: frozenset[Square] = frozenset()  # besides that
    thick: frozenset[Square] = frozenset()  # where each foot costs four
    everywhere: bool = False  # all ground is difficult
    squeezing: bool = False  # it may go where only the next size down has room
    shunned: frozenset[Square] = frozenset()  # it crosses as few of these as it can


def step_costs(map: Map, size: int, footing: Footing, path: Iterable[Square]) -> list[int]:
    """Return the feet that each step of a path costs. R33: difficult terrain adds 5, as does a squeeze."""
    tolls = tolls_of(steps_of(map, size, squeezing=True), footing)
    return [
        next(toll % SHUNNED for toll, places in tolls if places >> (y * map.width + x) & 1) for x, y in path
    ]


def tolls_of(steps: Steps, footing: Footing) -> list[tuple[int, int]]:
    """Return each effort that a step can take, the greatest first, with the places that take it."""
    whole = steps.lattice.whole
    difficult = whole if footing.everywhere else steps.over(footing.difficult)
    difficult |= steps.rough if footing.terrain else 0
    thick = steps.over(footing.thick) if footing.thick else 0
    extras = [
        (FEET_A_SQUARE, steps.tight),
        (FEET_A_SQUARE, difficult & ~thick),
        (3 * FEET_A_SQUARE, thick),
        (SHUNNED, steps.over(footing.shunned) if footing.shunned else 0),
    ]
    tolls = {FEET_A_SQUARE: whole}
    for extra, dearer in extras:
        if dearer:
            before, tolls = tolls, defaultdict(int)
            for toll, places in before.items():
                tolls[toll] |= places & ~dearer
                tolls[toll + extra] |= places & dearer
    return sorted(((toll, places) for toll, places in tolls.items() if places), reverse=True)


def can_step(map: Map, size: int, start: Square, end: Square) -> bool:
    """Return whether the terrain allows one step, squeezing if need be."""
    ways = steps_of(map, size, squeezing=True).ways
    return start in Region(map.width, ways.get((end[0] - start[0], end[1] - start[1]), 0))


def fits(map: Map, body: Body) -> bool:
    """Return whether the body is all on the map and in no wall."""
    return body.at in Region(map.width, steps_of(map, body.size).room)


def room_for(map: Map, size: int, taken: Iterable[Square]) -> Region:
    """Return where a body can be put down: whole, on none of the taken squares, and at no closed door."""
    steps = steps_of(map, size)
    return Region(map.width, steps.room & ~(steps.over(taken) | squares_with(map.rows, CLOSED_DOOR)))


def is_tight(map: Map, body: Body) -> bool:
    """Return whether the body has room here only by squeezing into the next size down (R33)."""
    if body.size == 1 or fits(map, body):
        return False
    return body.at in Region(map.width, steps_of(map, body.size, squeezing=True).tight)


def exits(map: Map, size: int) -> Region:
    """Return the places from which a step takes a body of that size off the map (R16)."""
    return Region(map.width, edge_places(map, size))


def on_edge(map: Map, body: Body) -> bool:
    return body.at in exits(map, body.size)
