"""Where the party starts (R21)."""

from collections.abc import Iterator
from itertools import islice

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.doors import doorways
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, OPAQUE, Map
from tansaku._games.rounds.grid.movement import fits, on_edge, routes
from tansaku._wording import Refusal

_SMALLEST_SHARE = 10  # an enclosed part under a tenth of the map is more likely a pillar than a cave


def party_start(map: Map, count: int) -> list[Square]:
    """Return squares together near one edge, in the map's largest connected part,
    with no door shut between.
    """
    squares = [(x, y) for y in range(map.height) for x in range(map.width)]
    doors = frozenset(square for square in squares if map.terrain(square) == CLOSED_DOOR)
    standing = [square for square in squares if map.terrain(square) not in OPAQUE and fits(map, Body(square))]

    def from_the_edge(square: Square) -> tuple[int, int, int]:
        x, y = square
        return min(x, y, map.width - 1 - x, map.height - 1 - y), x, abs(2 * y + 1 - map.height)

    beside_doors = doors.union(*doorways(map).sides)

    def promise(part: dict[Square, int]) -> tuple[bool, bool, int]:
        """Rank a region as a place to start.

        The largest part of a traced map may be the void around it, with no doors and no bounds.
        """
        if not map.walls:
            return False, False, len(part)
        roomy = len(part) * _SMALLEST_SHARE >= len(squares)
        enclosed = roomy and not any(on_edge(map, Body(square)) for square in part)
        return not beside_doors.isdisjoint(part), enclosed, len(part)

    shut = Map(map.rows, map.barriers)
    for part in sorted(_regions(map, standing, frozenset()), key=promise, reverse=True):
        for room in _regions(shut, sorted(set(part) - doors, key=from_the_edge), doors):
            if len(room) >= count:
                return list(islice(room, count))
    raise Refusal("map_file.no_room", count=count)


def _regions(map: Map, starts: list[Square], blocked: frozenset[Square]) -> Iterator[dict[Square, int]]:
    """Yield each connected region once, spreading out from the first of `starts` that is in it."""
    found: set[Square] = set()
    for start in starts:
        if start not in found:
            region = routes(map, Body(start), blocked).feet
            found.update(region)
            yield region
