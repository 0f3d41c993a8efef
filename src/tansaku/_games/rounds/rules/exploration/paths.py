"""Finding a way across a map, by what the mover knows (R21, R33)."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, OPEN_DOOR
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import ground, space
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Refusal

_DETOUR = 30  # the feet that it is worth to go round a harmful area


def written(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def in_the_way(scene: Scene, mover: Creature) -> frozenset[Square]:
    """Return the squares of enemies that the mover knows of. Being blocked by any other would betray it."""
    return frozenset(
        square for other in scene.known_opponents(mover) if other.hp for square in space.body(other).squares
    )


def taken(scene: Scene, mover: Creature) -> frozenset[Square]:
    """Return where the mover knows that it cannot stop."""
    allies = (ally for ally in scene.allies(mover) if ground.may_count(scene, mover, ally))
    return in_the_way(scene, mover).union(*(space.body(ally).squares for ally in allies))


def routes_of(
    scene: Scene,
    mover: Creature,
    limit: int | None = None,
    *,
    squeezing: bool = False,
    shunned: frozenset[Square] = frozenset(),
    barred: frozenset[Square] = frozenset(),
) -> grid.Routes:
    """Return a creature's cheapest routes. One that is squeezed already may go on squeezing."""
    assert scene.map
    squeezing = mover.size > 1 and (squeezing or mover.squeezed)
    footing = ground.footing(scene, mover)._replace(squeezing=squeezing, shunned=shunned)
    blocked = in_the_way(scene, mover).union(
        ground.too_near(scene, mover), ground.warded(scene, mover), barred
    )
    return grid.routes(scene.map, grid.Body(space.body(mover).at, mover.size), blocked, limit, footing)


def step_costs(scene: Scene, mover: Creature, path: Sequence[Square]) -> list[int]:
    """Return the feet that each step of a path costs (R33)."""
    assert scene.map
    return grid.step_costs(scene.map, mover.size, ground.footing(scene, mover), path)


def choices(scene: Scene, mover: Creature, feet: int) -> Iterator[grid.Routes]:
    """Yield the routes within `feet` that one who names a square would take, the most welcome first.

    It keeps out of harm's way, and from squeezing, as long as it has the movement to.
    """
    harmful = ground.harmful(scene, mover, to_stay_in=False)
    for shunned in (harmful, frozenset()) if harmful else (harmful,):
        for squeezing in _postures(mover):
            yield routes_of(scene, mover, feet, squeezing=squeezing, shunned=shunned)


def _postures(mover: Creature) -> tuple[bool, ...]:
    return (False, True) if mover.size > 1 and not mover.squeezed else (False,)


def route_to(scene: Scene, mover: Creature, square: Square, feet: int) -> list[Square]:
    """Return a way to a square that costs no more than `feet`, or if there is none, the cheapest."""
    if square == mover.at:
        raise Refusal("move.already_there")
    routes = next((routes for routes in choices(scene, mover, feet) if square in routes.feet), None)
    if square not in (routes := routes or routes_of(scene, mover, squeezing=True)).feet:
        for source in ground.dreaded(scene, mover):
            if grid.distance(space.body(mover, square), space.body(source)) < space.distance(
                scene, mover, source
            ):
                raise Refusal("move.afraid", name=mover.label, target=source.label)
        raise Refusal("move.no_way", square=written(square))
    if not taken(scene, mover).isdisjoint(routes.body(square).squares):
        raise Refusal("move.occupied", square=written(square))
    return routes.path(square)


def cut_short(scene: Scene, mover: Creature, path: list[Square], feet: int) -> list[Square]:
    """Return as much of a path as `feet` pays for, ending on a free square."""
    assert scene.map
    path = path[: feet // FEET_A_SQUARE]
    path, full = path[: bisect(list(accumulate(step_costs(scene, mover, path))), feet)], taken(scene, mover)
    while path:
        is_tight = grid.is_tight(scene.map, grid.Body(path[-1], mover.size))
        if full.isdisjoint(grid.Body(path[-1], mover.size - is_tight).squares):
            break
        path.pop()
    return path


def best_way(
    scene: Scene, mover: Creature, miss: Callable[[grid.Body], int], full: frozenset[Square] = frozenset()
) -> tuple[int, list[Square]]:
    """Return the least miss of any place that is clear of `full`, and the cheapest way there. 0 is enough.

    It squeezes only to do better, and goes round a harmful area if that is not much farther.
    """

    def best_of(routes: grid.Routes) -> tuple[int, Square]:
        least, end = miss(space.body(mover)), space.body(mover).at
        for square in routes.clear_of(full) if least else ():
            if (by := miss(routes.body(square))) < least:
                least, end = by, square
                if not least:
                    break
        return least, end

    routes, squeezing = routes_of(scene, mover), False
    least, end = best_of(routes)
    if least and True in _postures(mover):
        narrow = routes_of(scene, mover, squeezing=True)
        if (found := best_of(narrow))[0] < least:
            routes, squeezing, (least, end) = narrow, True, found
    if harmful := ground.harmful(scene, mover, to_stay_in=True):
        limit = routes.feet[end] + _DETOUR
        wary = routes_of(scene, mover, limit, squeezing=squeezing, shunned=harmful)
        if (found := best_of(wary))[0] == least:
            routes, end = wary, found[1]
    return least, routes.path(end)


def toward(scene: Scene, mover: Creature, goal: grid.Body, feet: int) -> list[Square]:
    """Return as much as `feet` pays for of the way to the free square nearest the goal."""

    def gap(body: grid.Body) -> int:
        return max(grid.distance(body, goal) - FEET_A_SQUARE, 0)

    return cut_short(scene, mover, best_way(scene, mover, gap, taken(scene, mover))[1], feet)


def away_from(scene: Scene, mover: Creature, danger: grid.Body, feet: int) -> list[Square]:
    """Return the way to the farthest free square. It enters no harmful area if it can get farther without."""

    def farthest(barred: frozenset[Square]) -> list[Square]:
        routes = routes_of(scene, mover, feet, barred=barred)
        ends = [space.body(mover).at, *routes.clear_of(taken(scene, mover))]
        return routes.path(max(ends, key=lambda square: grid.distance(routes.body(square), danger)))

    harmful = ground.harmful(scene, mover, to_stay_in=True)
    return (farthest(harmful) if harmful else []) or farthest(frozenset())


def can_near(scene: Scene, mover: Creature, other: Creature, feet: int) -> bool:
    """Return whether that much movement would bring the mover any nearer."""
    if not feet or any(other is source for source in ground.dreaded(scene, mover)):
        return False
    if scene.map:
        return bool(toward(scene, mover, space.body(other), feet))
    return space.distance(scene, mover, other) > FEET_A_SQUARE


def doors_beside(scene: Scene, creature: Creature) -> list[Square]:
    """Return the doors in reach that nobody whom it knows of stands in.

    A free door goes by the square beyond.
    """
    if not scene.map or not creature.at:
        return []
    (x, y), span = creature.at, range(-1, space.body(creature).size + 1)
    full = taken(scene, creature).union(space.body(creature).squares)
    around = [(x + right, y + down) for down in span for right in span]
    doors = [one for one in around if scene.map.terrain(one) in (CLOSED_DOOR, OPEN_DOOR) and one not in full]
    if doors and scene.map.walls:  # it may be on the other side of one
        doors = [door for door in doors if door in grid.visible(scene.map, space.body(creature))]
    return [*doors, *grid.doors_around(scene.map, space.body(creature))]


def is_shut(terrain: grid.Map, creature: Creature, door: Square) -> bool:
    """Return whether one of the doors beside it is shut."""
    if free := grid.doors_around(terrain, space.body(creature)).get(door):
        return not set(free) <= set(terrain.opened)
    return terrain.terrain(door) == CLOSED_DOOR
