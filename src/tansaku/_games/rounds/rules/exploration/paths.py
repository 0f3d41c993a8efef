"""Finding a way across a map, by what the mover knows (R21, R33)."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, OPEN_DOOR
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import ground, space
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Refusal

_DETOUR = 30  # the feet that it is worth to go round a harmful area

_Goal = Callable[[int], grid.Region]  # from a body's size, to the places at which it has arrived


def written(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def in_the_way(scene: Scene, mover: Creature) -> frozenset[Square]:
    """Return the squares of enemies that the mover knows of. Being blocked by any other would betray it."""
    return frozenset(
        square for other in scene.known_opponents(mover) if other.hp for square in space.body(other).squares
    )


def taken(scene: Scene, mover: Creature) -> frozenset[Square]:
    """Return where the mover knows that it cannot stop."""
    allies = ground.counted_allies(scene, mover)
    return in_the_way(scene, mover).union(*(space.body(ally).squares for ally in allies))


class Ways:
    """Finds one creature's ways. Its answers share their searches, so the scene must stay as it is."""

    def __init__(self, scene: Scene, mover: Creature) -> None:
        self._scene, self._mover = scene, mover
        self._searches: dict[object, grid.Routes] = {}

    @property
    def _map(self) -> grid.Map:
        assert self._scene.map
        return self._scene.map

    @cached_property
    def taken(self) -> frozenset[Square]:
        return taken(self._scene, self._mover)

    @cached_property
    def _footing(self) -> grid.Footing:
        return ground.footing(self._scene, self._mover)

    @cached_property
    def _blocked(self) -> frozenset[Square]:
        scene, mover = self._scene, self._mover
        return in_the_way(scene, mover).union(ground.too_near(scene, mover), ground.warded(scene, mover))

    @cached_property
    def _harmful_to_stay_in(self) -> frozenset[Square]:
        return ground.harmful(self._scene, self._mover, to_stay_in=True)

    def routes(
        self,
        limit: int | None = None,
        *,
        squeezing: bool = False,
        shunned: frozenset[Square] = frozenset(),
        barred: frozenset[Square] = frozenset(),
    ) -> grid.Routes:
        """Return its cheapest routes. One that is squeezed already may go on squeezing."""
        mover = self._mover
        squeezing = mover.size > 1 and (squeezing or mover.squeezed)
        if (asked := (limit, squeezing, shunned, barred)) not in self._searches:
            footing = self._footing._replace(squeezing=squeezing, shunned=shunned)
            body = grid.Body(space.body(mover).at, mover.size)
            self._searches[asked] = grid.Routes(self._map, body, self._blocked | barred, limit, footing)
        return self._searches[asked]

    def step_costs(self, path: Sequence[Square]) -> list[int]:
        """Return the feet that each step of a path costs (R33)."""
        return grid.step_costs(self._map, self._mover.size, self._footing, path)

    def choices(self, feet: int) -> Iterator[grid.Routes]:
        """Yield the routes within `feet` that one who names a square would take, the most welcome first.

        It keeps out of harm's way, and from squeezing, as long as it has the movement to.
        """
        harmful = ground.harmful(self._scene, self._mover, to_stay_in=False)
        for shunned in (harmful, frozenset()) if harmful else (harmful,):
            for squeezing in (False, True) if self._may_start_squeezing() else (False,):
                yield self.routes(feet, squeezing=squeezing, shunned=shunned)

    def _may_start_squeezing(self) -> bool:
        return self._mover.size > 1 and not self._mover.squeezed

    def choice_for(self, square: Square, feet: int) -> grid.Routes | None:
        return next((routes for routes in self.choices(feet) if routes.feet_to(square) is not None), None)

    def to(self, square: Square, feet: int) -> list[Square]:
        """Return a way to a square that costs no more than `feet`, or if there is none, the cheapest."""
        scene, mover = self._scene, self._mover
        if square == mover.at:
            raise Refusal("move.already_there")
        routes = self.choice_for(square, feet) or self.routes(squeezing=True)
        if routes.feet_to(square) is None:
            for source in ground.dreaded(scene, mover):
                there = space.body(mover, square)
                if grid.distance(there, space.body(source)) < space.distance(scene, mover, source):
                    raise Refusal("move.afraid", name=mover.label, target=source.label)
            raise Refusal("move.no_way", square=written(square))
        if not self.taken.isdisjoint(routes.body(square).squares):
            raise Refusal("move.occupied", square=written(square))
        return routes.path(square)

    def cut_short(self, path: list[Square], feet: int) -> list[Square]:
        """Return as much of a path as `feet` pays for, ending on a free square."""
        size, path = self._mover.size, path[: feet // FEET_A_SQUARE]
        path = path[: bisect(list(accumulate(self.step_costs(path))), feet)]
        while path:
            is_tight = grid.is_tight(self._map, grid.Body(path[-1], size))
            if self.taken.isdisjoint(grid.Body(path[-1], size - is_tight).squares):
                break
            path.pop()
        return path

    def _best(self, goals: Iterable[_Goal], full: frozenset[Square] = frozenset()) -> list[Square] | None:
        """Return the cheapest way to the first of the goals that it can reach at a place clear of `full`.

        It squeezes only to do better, and goes round a harmful area if that is not much farther.
        """
        for goal in goals:
            for squeezing in (False, True) if self._may_start_squeezing() else (False,):
                routes = self.routes(squeezing=squeezing)
                if end := routes.first(wanted := routes.where(goal) - routes.on(full)):
                    if harmful := self._harmful_to_stay_in:
                        limit = (routes.feet_to(end) or 0) + _DETOUR
                        wary = self.routes(limit, squeezing=squeezing, shunned=harmful)
                        if safer := wary.first(wanted):
                            return wary.path(safer)
                    return routes.path(end)
        return None

    def to_the_edge(self) -> list[Square] | None:
        """Return the way to a place from which a step leaves the map, if there is one."""
        is_there = grid.on_edge(self._map, space.body(self._mover))
        return [] if is_there else self._best([partial(grid.exits, self._map)])

    def can_leave(self) -> bool:
        """Return whether it has any way off the map, as it always has with no map."""
        if not self._scene.map or grid.on_edge(self._map, space.body(self._mover)):
            return True
        searches = (self.routes(squeezing=squeezing) for squeezing in (False, True))
        return any(routes.reaches(routes.where(partial(grid.exits, self._map))) for routes in searches)

    def toward(self, goal: grid.Body, feet: int) -> list[Square]:
        """Return as much as `feet` pays for of the way to the free square nearest the goal."""
        gaps = range(FEET_A_SQUARE, grid.distance(space.body(self._mover), goal), FEET_A_SQUARE)
        way = self._best((partial(grid.places_near, self._map, goal, gap) for gap in gaps), self.taken)
        return self.cut_short(way, feet) if way else []

    def away_from(self, danger: grid.Body, feet: int) -> list[Square]:
        """Return the way to the farthest free square.

        It enters no harmful area if it can get farther without.
        """

        def farthest(barred: frozenset[Square]) -> list[Square]:
            routes, ends = self.routes(feet, barred=barred), None
            free = routes.reached - routes.on(self.taken)
            gap = grid.distance(routes.body(space.body(self._mover).at), danger)
            while farther := free - routes.where(partial(grid.places_near, self._map, danger, gap)):
                ends, gap = farther, gap + FEET_A_SQUARE
            return routes.path(end) if ends and (end := routes.first(ends)) else []

        harmful = self._harmful_to_stay_in
        return (farthest(harmful) if harmful else []) or farthest(frozenset())

    def can_near(self, other: Creature, feet: int) -> bool:
        """Return whether that much movement would bring it any nearer."""
        scene, mover = self._scene, self._mover
        if not feet or any(other is source for source in ground.dreaded(scene, mover)):
            return False
        if scene.map:
            return bool(self.toward(space.body(other), feet))
        return space.distance(scene, mover, other) > FEET_A_SQUARE


def doors_beside(scene: Scene, creature: Creature) -> list[Square]:
    """Return the doors in reach that nobody whom it knows of stands in.

    A free door goes by the square beyond.
    """
    if not scene.map or not creature.at:
        return []
    (x, y), span = creature.at, range(-1, space.body(creature).size + 1)
    around = [(x + right, y + down) for down in span for right in span]
    doors = [one for one in around if scene.map.terrain(one) in (CLOSED_DOOR, OPEN_DOOR)]
    if doors:
        full = taken(scene, creature).union(space.body(creature).squares)
        doors = [door for door in doors if door not in full]
    if doors and scene.map.walls:  # it may be on the other side of one
        doors = [door for door in doors if door in grid.visible(scene.map, space.body(creature))]
    return [*doors, *grid.doors_around(scene.map, space.body(creature))]


def is_shut(terrain: grid.Map, creature: Creature, door: Square) -> bool:
    """Return whether one of the doors beside it is shut."""
    if free := grid.doors_around(terrain, space.body(creature)).get(door):
        return not set(free) <= set(terrain.opened)
    return terrain.terrain(door) == CLOSED_DOOR
