"""Free doors, which lie between squares at any angle, and the steps that pass through them."""

from functools import lru_cache
from itertools import product
from math import ceil, dist, floor
from typing import NamedTuple

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.maps import MAPS_KEPT, Map, Segment

Step = tuple[Square, Square]

_ONWARD = ((1, 0), (0, 1), (1, 1), (-1, 1))
_AROUND = (*_ONWARD, *((-dx, -dy) for dx, dy in _ONWARD))  # so that straight steps win ties
_TIE = 0.01


class Doorways(NamedTuple):
    """Holds the steps through each free door.

    Steps are listed both ways. Doors are known by their place in the map's list.
    """

    doors_on: dict[Step, list[int]]
    sides: list[set[Square]]  # of each door, the squares that a step through it starts from
    squeezes: list[Step]  # those allowed though the straight line meets a wall


def doorways(map: Map) -> Doorways:
    return _doorways(map.walls, map.doors) if map.doors else Doorways({}, [], [])


def doors_passed(map: Map, body: Body, origin: Square | None = None) -> set[int]:
    """Return the doors that run through the body, or that it went through in one step from `origin`."""
    if not map.doors:
        return set()
    (x, y), on = body.at, doorways(map).doors_on
    back = (origin[0] - x, origin[1] - y) if origin else None
    steps = [
        ((left, top), (left + dx, top + dy))
        for (left, top), (dx, dy) in product(body.squares, _AROUND)
        if (dx, dy) == back or body.holds((left + dx, top + dy))
    ]
    return {door for step in steps for door in on.get(step, ())}


def doors_around(map: Map, body: Body) -> dict[Square, list[int]]:
    """Return the doors that the body could step through, each under the square beyond it."""
    if not map.doors:
        return {}
    found: dict[Square, list[int]] = {}
    on, listed = doorways(map).doors_on, doors_passed(map, body)
    for (dx, dy), (x, y) in product(sorted(_AROUND, key=all), body.squares):
        beyond = x + dx, y + dy
        if map.terrain(beyond) and (doors := [n for n in on.get(((x, y), beyond), ()) if n not in listed]):
            found.setdefault(beyond, []).extend(doors)
            listed.update(doors)
    return found


def squares_along(segment: Segment) -> list[Square]:
    """Return every square that a line enters, and their neighbours."""
    x1, y1, x2, y2 = segment
    count = ceil(2 * dist((x1, y1), (x2, y2))) or 1
    on = {(floor(x1 + (x2 - x1) * n / count), floor(y1 + (y2 - y1) * n / count)) for n in range(count + 1)}
    return sorted({(x + dx, y + dy) for x, y in on for dx, dy in ((0, 0), *_AROUND)})


@lru_cache(maxsize=MAPS_KEPT)
def _doorways(walls: tuple[Segment, ...], doors: tuple[Segment, ...]) -> Doorways:
    found = Doorways({}, [], [])
    for number, door in enumerate(doors):
        plain, squeezes = _steps_through(door, walls)
        steps = dict.fromkeys(way for step in (*plain, *squeezes) for way in (step, (step[1], step[0])))
        for step in steps:
            found.doors_on.setdefault(step, []).append(number)
        found.sides.append({start for start, _ in steps})
        found.squeezes.extend(step for step in steps if step not in plain and step[::-1] not in plain)
    return found


def _steps_through(door: Segment, walls: tuple[Segment, ...]) -> tuple[list[Step], list[Step]]:
    """Return the steps that pass through a door.

    A door off the grid may have no straight step through it. The shortest by its middle then serve.
    """
    import numpy as np

    from tansaku._games.rounds.grid.walls import CENTRE, SIDE, as_barrier, free_walls

    steps = [((x, y), (x + dx, y + dy)) for x, y in squares_along(door) for dx, dy in _ONWARD]
    starts, ends = (np.array(steps, dtype=float) * SIDE + CENTRE).transpose(1, 0, 2)
    leaf, barrier = as_barrier((door,)), free_walls(walls)
    through = leaf.meets(starts, ends) & ~barrier.meets(starts, ends)
    plain = [step for step, passes in zip(steps, through, strict=True) if passes]
    if any(start[0] == end[0] or start[1] == end[1] for start, end in plain):
        return plain, []
    hinge, tip = leaf.segments[0]
    middle, normal = (hinge + tip) / 2, (tip - hinge)[::-1] * (1, -1)
    across = ((starts - middle) @ normal) * ((ends - middle) @ normal) < 0
    usable = across & ~barrier.meets(starts, middle) & ~barrier.meets(ends, middle)
    lengths = np.linalg.norm(starts - middle, axis=1) + np.linalg.norm(ends - middle, axis=1)
    shortest = usable & (lengths <= lengths.min(where=usable, initial=np.inf) + _TIE * SIDE)
    return plain, [step for step, passes in zip(steps, shortest, strict=True) if passes]
