"""Where a body of one size can stand on a map, and the steps that it can take from there (R21).

A place is y * width + x of the body's top left square, and a set of places has that bit set for each.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.doors import doorways
from tansaku._games.rounds.grid.lattice import DIRECTIONS, Lattice, lattice_of, sized, squares_with
from tansaku._games.rounds.grid.maps import DIFFICULT, MAPS_KEPT, OPAQUE, WALL, Map, Segment
from tansaku._games.rounds.grid.regions import set_bits

_Ways = dict[Square, int]  # by direction, the places that can be left that way
_STAYING = (0, 0)


class Steps:
    """Holds sets of places. Every step can be taken both ways.

    `room` is where the whole body fits, `tight` where it is squeezed into the next size down, and `rough`
    where it stands on the map's difficult terrain (R33).
    """

    def __init__(self, map: Map, size: int, squeezing: bool) -> None:
        self.size, self.lattice = size, lattice_of(map)
        self.room, self.ways = _room_and_ways(map, size)
        self.tight = 0
        if squeezing:
            smaller = _room_and_ways(map, size - 1)
            self.tight, self.ways = _with_squeezing(self.lattice, self.room, self.ways, *smaller)
        self.rough = self._over(squares_with(map.rows, DIFFICULT))
        self._moves = [(dy * map.width + dx, places) for (dx, dy), places in self.ways.items()]

    def over(self, squares: Iterable[Square]) -> int:
        """Return the places at which the body would be on any of the squares."""
        return self._over(self.lattice.of(squares))

    def _over(self, squares: int) -> int:
        return self.by_size(*(self.lattice.anywhere(squares, size) for size in (self.size, self.size - 1)))

    def by_size(self, whole: int, squeezed: int) -> int:
        """Return the places of one set where the body is whole, and of another where it is squeezed."""
        return (whole & ~self.tight) | (squeezed & self.tight) if self.tight else whole

    def spread(self, places: int) -> int:
        """Return the places that are one step from any of these."""
        beyond = 0
        for offset, leaving in self._moves:
            beyond |= (places & leaving) << offset if offset > 0 else (places & leaving) >> -offset
        return beyond

    def around(self, place: int) -> list[int]:
        """Return the places that are one step from this one, in the order of the directions."""
        byte, bit = place >> 3, 1 << (place & 7)
        return [place + offset for offset, leaving in self._packed_moves if leaving[byte] & bit]

    def in_order(self, places: int, origins: Iterable[int]) -> list[int]:
        """List some places as steps from each of the origins in turn would come upon them."""
        left, found, moves = set(set_bits(places)), [], self._packed_moves
        for origin in origins:
            for offset, leaving in moves:
                if origin + offset in left and leaving[origin >> 3] >> (origin & 7) & 1:
                    left.remove(origin + offset)
                    found.append(origin + offset)
        return found

    @cached_property
    def _packed_moves(self) -> list[tuple[int, bytes]]:
        # To read one bit of an integer takes a copy of it.
        length = self.lattice.whole.bit_length() // 8 + 1
        return [(offset, leaving.to_bytes(length, "little")) for offset, leaving in self._moves]


def steps_of(map: Map, size: int, squeezing: bool = False) -> Steps:
    return _steps_of(map, size, squeezing and size > 1)


_steps_of = lru_cache(maxsize=4 * MAPS_KEPT)(Steps)


@lru_cache(maxsize=MAPS_KEPT)
def edge_places(map: Map, size: int) -> int:
    """Return the places from which a step leaves the map, with no free wall in its way."""
    lattice, width, height = lattice_of(map), map.width, map.height
    sides = {
        (-1, 0): lattice.box(0, 0, 1, height),
        (0, -1): lattice.box(0, 0, width, 1),
        (1, 0): lattice.box(width - size, 0, width, height),
        (0, 1): lattice.box(0, height - size, width, height),
    }
    unwalled, places = _unwalled_steps(map.walls, width, height), 0
    for outward, side in sides.items():
        places |= side & ~lattice.anywhere(lattice.whole & ~unwalled[outward], size)
    return places


def _room_and_ways(map: Map, size: int) -> tuple[int, _Ways]:
    lattice, unwalled = lattice_of(map), _unwalled_steps(map.walls, map.width, map.height)
    shifted = lattice.shifted
    room = lattice.throughout(lattice.whole & ~squares_with(map.rows, WALL), size, size)
    room &= _undivided(lattice, unwalled, size)
    clear = lattice.throughout(lattice.whole & ~squares_with(map.rows, *OPAQUE), size, size)
    ways = {}
    for dx, dy in DIRECTIONS:
        allowed = room & shifted(room, dx, dy) & lattice.throughout(unwalled[dx, dy], size, size)
        if dx and dy:
            allowed &= clear & shifted(clear, dx, dy) & shifted(clear, dx, 0) & shifted(clear, 0, dy)
        ways[dx, dy] = allowed
    for (x, y), (to_x, to_y) in doorways(map).squeezes if size == 1 else ():
        if (lattice.of([(x, y), (to_x, to_y)]) & room).bit_count() == 2:
            ways[to_x - x, to_y - y] |= lattice.of([(x, y)])
    return room, ways


def _with_squeezing(
    lattice: Lattice, room: int, ways: _Ways, small_room: int, small_ways: _Ways
) -> tuple[int, _Ways]:
    """Return the places that a body must squeeze into, and its ways with those added.

    They are the ends of the smaller body's steps that no place of the whole body holds. So a passage and its
    mouths are tight, and the side of a hall is not.
    """
    shifted, tight = lattice.shifted, 0
    for dx, dy in DIRECTIONS:
        held = 0
        for left in {0, -1} & {dx, dx - 1}:
            for top in {0, -1} & {dy, dy - 1}:
                held |= shifted(room, left, top)
        tight |= small_ways[dx, dy] & ~held
    tight &= small_room & ~room
    ways = ways.copy()
    for dx, dy in DIRECTIONS:
        allowed = (tight & shifted(tight | room, dx, dy)) | (room & shifted(tight, dx, dy))
        ways[dx, dy] |= small_ways[dx, dy] & allowed
    return tight, ways


@lru_cache(maxsize=MAPS_KEPT)
def _unwalled_steps(walls: tuple[Segment, ...], width: int, height: int) -> _Ways:
    """Return, by direction, the squares whose line to the next centre meets no free wall.

    Doors do not change it.
    """
    if not walls:
        return dict.fromkeys((_STAYING, *DIRECTIONS), sized(width, height).whole)
    from tansaku._games.rounds.grid.walls import as_bits, walled_steps

    return {step: as_bits(~walled) for step, walled in walled_steps(walls, width, height).items()}


def _undivided(lattice: Lattice, unwalled: _Ways, size: int) -> int:
    """Return the places where no free wall runs through a body."""
    if size == 1:
        return unwalled[_STAYING]
    return (
        lattice.throughout(unwalled[1, 0], size - 1, size)
        & lattice.throughout(unwalled[0, 1], size, size - 1)
        & lattice.throughout(unwalled[1, 1], size - 1, size - 1)
    )
