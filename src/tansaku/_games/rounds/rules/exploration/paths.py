"""Finding a way across a map, by what the mover knows (R21)."""

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, OPEN_DOOR
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Refusal


def written(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def in_the_way(scene: Scene, mover: Creature) -> frozenset[Square]:
    """Return the squares of enemies that the mover knows of. Being blocked by any other would betray it."""
    return frozenset(
        square for other in scene.known_opponents(mover) if other.hp for square in space.body(other).squares
    )


def taken(scene: Scene, mover: Creature) -> frozenset[Square]:
    """Return where the mover knows that it cannot stop."""
    return in_the_way(scene, mover).union(*(space.body(ally).squares for ally in scene.allies(mover)))


def stopping_places(scene: Scene, mover: Creature, routes: grid.Routes) -> dict[Square, int]:
    """Return the routes' free ends, with the feet to each."""
    full, span = taken(scene, mover), range(mover.size)
    clashing = {(x - right, y - down) for x, y in full for right in span for down in span}
    return {square: feet for square, feet in routes.feet.items() if square not in clashing}


def routes_of(scene: Scene, mover: Creature, limit: int | None = None) -> grid.Routes:
    assert scene.map
    return grid.routes(scene.map, space.body(mover), in_the_way(scene, mover), limit)


def route_to(scene: Scene, mover: Creature, square: Square) -> list[Square]:
    if square == mover.at:
        raise Refusal("move.already_there")
    routes = routes_of(scene, mover)
    if square not in routes.feet:
        raise Refusal("move.no_way", square=written(square))
    if square not in stopping_places(scene, mover, routes):
        raise Refusal("move.occupied", square=written(square))
    return routes.path(square)


def cut_short(scene: Scene, mover: Creature, path: list[Square], feet: int) -> list[Square]:
    """Return as much of a path as `feet` covers, ending on a free square."""
    path, full = path[: feet // FEET_A_SQUARE], taken(scene, mover)
    while path and not full.isdisjoint(space.body(mover, path[-1]).squares):
        path.pop()
    return path


def toward(scene: Scene, mover: Creature, goal: grid.Body, feet: int) -> list[Square]:
    """Return a path along the shortest way to the free square nearest the goal."""
    routes = routes_of(scene, mover)
    nearest, least = mover.at, grid.distance(space.body(mover), goal)
    for square in stopping_places(scene, mover, routes):
        if least <= FEET_A_SQUARE:
            break
        if (gap := grid.distance(space.body(mover, square), goal)) < least:
            nearest, least = square, gap
    return cut_short(scene, mover, routes.path(nearest), feet) if nearest else []


def away_from(scene: Scene, mover: Creature, danger: grid.Body, feet: int) -> list[Square]:
    routes = routes_of(scene, mover, feet)
    ends = [space.body(mover).at, *stopping_places(scene, mover, routes)]
    return routes.path(max(ends, key=lambda square: grid.distance(space.body(mover, square), danger)))


def doors_beside(scene: Scene, creature: Creature) -> list[Square]:
    """Return the doors in reach that nobody whom it knows of stands in.

    A free door goes by the square beyond.
    """
    if not scene.map or not creature.at:
        return []
    (x, y), span = creature.at, range(-1, creature.size + 1)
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
