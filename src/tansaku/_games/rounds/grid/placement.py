"""Where the party starts (R21)."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.doors import doorways
from tansaku._games.rounds.grid.lattice import lattice_of
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, Map
from tansaku._games.rounds.grid.movement import exits, room_for
from tansaku._games.rounds.grid.radii import squares_of
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.routing import Routes
from tansaku._wording import Refusal

_SMALLEST_SHARE = 10  # an enclosed part under a tenth of the map is more likely a pillar than a cave


def party_start(map: Map, count: int) -> list[Square]:
    """Return squares together near one edge, in the map's largest connected part,
    with no door shut between.
    """
    doors = frozenset(squares_of(map, CLOSED_DOOR))
    beside_doors = Region(map.width, lattice_of(map).of(doors.union(*doorways(map).sides)))

    def promise(part: tuple[Square, Region]) -> tuple[bool, bool, int]:
        """Rank a region as a place to start.

        The largest part of a traced map may be the void around it, with no doors and no bounds.
        """
        _, squares = part
        if not map.walls:
            return False, False, len(squares)
        roomy = len(squares) * _SMALLEST_SHARE >= map.width * map.height
        return bool(beside_doors & squares), roomy and not squares & exits(map, 1), len(squares)

    shut = Map(map.rows, map.barriers)
    for origin, part in sorted(_parts(map), key=promise, reverse=True):
        too_small = Region(map.width)
        for start in _from_the_edge(map, origin, part, doors):
            if start not in too_small:
                room = [square for square, _ in islice(Routes(shut, Body(start), doors), count)]
                if len(room) == count:
                    return room
                too_small |= Region.of(map.width, room)
    raise Refusal("map_file.no_room", count=count)


def around(map: Map, start: Square) -> Iterator[Square]:
    """Yield a square and those with no door shut between it and them, the nearest first."""
    shut, doors = Map(map.rows, map.barriers), frozenset(squares_of(map, CLOSED_DOOR))
    return (square for square, _ in Routes(shut, Body(start), doors))


def _parts(map: Map) -> Iterator[tuple[Square, Region]]:
    """Yield each connected region, with its first square to stand on."""
    left = room_for(map, 1, ())
    while left:
        y, x = divmod((left.bits & -left.bits).bit_length() - 1, map.width)
        part = Routes(map, Body((x, y))).reached
        left -= part
        yield (x, y), part


def _from_the_edge(map: Map, origin: Square, part: Region, doors: frozenset[Square]) -> Iterator[Square]:
    """Yield a part's squares but its doors: the outermost first, then from the west, then from the middle."""

    def rank(square: Square) -> tuple[int, int]:
        return square[0], abs(2 * square[1] + 1 - map.height)

    @cache
    def as_in_a_set() -> list[Square]:
        # This settles a tie between north and south, and seeded tables depend on it.
        return list(set(dict(Routes(map, Body(origin)))) - doors)

    depth = 0
    while part:
        depth += 1
        inner = Region(map.width, lattice_of(map).box(depth, depth, map.width - depth, map.height - depth))
        for _, alike in groupby(sorted(set(part - inner) - doors, key=rank), rank):
            tied = list(alike)
            yield from sorted(tied, key=as_in_a_set().index) if len(tied) > 1 else tied
        part &= inner
