"""Free doors, which lie between squares at any angle, and the steps that pass through them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil, dist, floor
from typing import NamedTuple

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.lattice import ONWARD, lattice_of
from tansaku._games.rounds.grid.maps import CENTRE, MAPS_KEPT, SIDE, Map, Segment
from tansaku._games.rounds.grid.regions import Region

Step = tuple[Square, Square]

_AROUND = (*ONWARD, *((-dx, -dy) for dx, dy in ONWARD))  # so that straight steps win ties
_TIE = 0.01


class Doorways(NamedTuple):
    """Holds the steps through each free door.

    Steps are listed both ways. Doors are known by their place in the map's list.
    """

    doors_on: dict[Step, list[int]]
    sides: list[set[Square]]  # of each door, the squares that a step through it starts from
    doors_at: dict[Square, list[int]]  # the same, the other way round
    squeezes: list[Step]  # those allowed though the straight line meets a wall


@lru_cache(maxsize=MAPS_KEPT)
def doorways(map: Map) -> Doorways:
    return _doorways(map.walls, map.doors) if map.doors else Doorways({}, [], {}, [])


def doors_touching(map: Map, region: Region) -> list[int]:
    """Return the doors that can be stepped through from any square of a region."""
    if not map.doors:
        return []
    doors_at = doorways(map).doors_at
    return sorted({door for square in region & _doorsteps(map) for door in doors_at[square]})


@lru_cache(maxsize=MAPS_KEPT)
def _doorsteps(map: Map) -> Region:
    return Region(map.width, lattice_of(map).of(doorways(map).doors_at))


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
    found = Doorways({}, [], {}, [])
    for number, plain in enumerate(_steps_through(doors, walls)):
        is_straight = any(start[0] == end[0] or start[1] == end[1] for start, end in plain)
        squeezes = [] if is_straight else _steps_by_the_middle(doors[number], walls)
        steps = dict.fromkeys(way for step in (*plain, *squeezes) for way in (step, (step[1], step[0])))
        for step in steps:
            found.doors_on.setdefault(step, []).append(number)
        found.sides.append({start for start, _ in steps})
        for square in found.sides[-1]:
            found.doors_at.setdefault(square, []).append(number)
        found.squeezes.extend(step for step in steps if step not in plain and step[::-1] not in plain)
    return found


def _steps_through(doors: Sequence[Segment], walls: tuple[Segment, ...]) -> list[list[Step]]:
    """Return, for each door, the steps whose line passes through it and meets no wall."""
    import numpy as np

    from tansaku._games.rounds.grid.segments import touch
    from tansaku._games.rounds.grid.walls import as_segments, free_walls, squares_around

    leaves = as_segments(doors)
    door, squares = squares_around(leaves)
    door, starts = door.repeat(len(ONWARD)), squares.repeat(len(ONWARD), axis=1)
    steps = np.vstack([starts, starts + np.tile(np.transpose(ONWARD), squares.shape[1])])
    through = touch(steps * float(SIDE) + CENTRE, leaves.take(door, axis=1))
    door, steps = door[through], steps[:, through].T
    clear = ~free_walls(walls).meets(steps[:, :2] * SIDE + CENTRE, steps[:, 2:] * SIDE + CENTRE)
    found: list[list[Step]] = [[] for _ in doors]
    for number, (x, y, to_x, to_y) in zip(door[clear].tolist(), steps[clear].tolist(), strict=True):
        found[number].append(((x, y), (to_x, to_y)))
    return found


def _steps_by_the_middle(door: Segment, walls: tuple[Segment, ...]) -> list[Step]:
    """Return the shortest steps by a door's middle. One off the grid may have no straight step through it."""
    import numpy as np

    from tansaku._games.rounds.grid.walls import as_segments, free_walls

    steps = [((x, y), (x + dx, y + dy)) for x, y in squares_along(door) for dx, dy in ONWARD]
    centres = (np.array(steps, dtype=float) * SIDE + CENTRE).transpose(1, 0, 2)
    (starts, ends), (hinge, tip) = centres, as_segments([door]).reshape(2, 2)
    middle, normal = (hinge + tip) / 2, (tip - hinge)[::-1] * (1, -1)
    across = ((starts - middle) @ normal) * ((ends - middle) @ normal) < 0
    usable = across & ~free_walls(walls).meets(centres, middle).any(axis=0)
    lengths = np.linalg.norm(starts - middle, axis=1) + np.linalg.norm(ends - middle, axis=1)
    shortest = usable & (lengths <= lengths.min(where=usable, initial=np.inf) + _TIE * SIDE)
    return [step for step, passes in zip(steps, shortest, strict=True) if passes]
