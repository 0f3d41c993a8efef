"""The cheapest ways across a map (R21, R33).

The search spreads in waves, each of all the places that take the same effort. A wave is one integer, so it
takes a few operations however many places it holds, and the search goes only as far as it is asked to.
"""

from collections.abc import Callable, Iterator
from itertools import takewhile

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, Map
from tansaku._games.rounds.grid.movement import SHUNNED, Footing, tolls_of
from tansaku._games.rounds.grid.regions import Region, set_bits
from tansaku._games.rounds.grid.steps import steps_of

_EVEN = Footing()


class Routes:
    """Holds where a mover's top left square can go, within `limit` feet and entering no `blocked` square.

    The places have an order. Those whose ways cross the fewest shunned squares come first, and of those the
    cheapest. Then they go by the first place that leads to each, and then by the direction of that step.
    """

    def __init__(
        self,
        map: Map,
        mover: Body,
        blocked: frozenset[Square] = frozenset(),
        limit: int | None = None,
        footing: Footing = _EVEN,
    ) -> None:
        self._map, self._start = map, mover.at
        self._steps = steps = steps_of(map, mover.size, footing.squeezing)
        self._tolls = tolls_of(steps, footing)
        self._most = SHUNNED if limit is None else limit
        start = steps.lattice.of([mover.at])
        barred = steps.over(blocked.difference(self.body(mover.at).squares))
        self._possible = (steps.room | steps.tight) & ~barred | start  # all that it may yet prove to reach
        self._unfound = self._possible ^ start
        self._waiting = {0: start}
        self._efforts: list[int] = []
        self._waves: dict[int, int] = {}  # by effort
        self._covering: dict[frozenset[Square], Region] = {}

    def __iter__(self) -> Iterator[tuple[Square, int]]:
        """Yield each place in order, with the feet to it."""
        yield self._start, 0
        width = self._map.width
        ordered = {0: list(set_bits(self._steps.lattice.of([self._start])))}
        for effort, wave in self._each_wave():
            found = ordered.setdefault(effort, [])
            for toll, places in self._tolls if effort else ():
                if wave & places:
                    found += self._steps.in_order(wave & places, ordered[effort - toll])
            yield from (((place % width, place // width), effort % SHUNNED) for place in found if effort)

    @property
    def reached(self) -> Region:
        while self._waiting:
            self._advance()
        return Region(self._map.width, self._possible)

    def within(self, feet: int) -> Region:
        """Return the places that it reaches in so many feet, and across no shunned square."""
        near = takewhile(lambda wave: wave[0] <= feet, self._each_wave())
        return Region(self._map.width, sum(places for _, places in near))

    def by_feet(self) -> Iterator[tuple[int, Region]]:
        """Yield the places that take the same effort together, with the feet to them."""
        return ((effort % SHUNNED, Region(self._map.width, wave)) for effort, wave in self._each_wave())

    def reaches(self, any_of: Region) -> bool:
        """Return whether it reaches any of some places."""
        return self._first_wave(any_of.bits) is not None

    def feet_to(self, square: Square) -> int | None:
        found = self._first_wave(self._steps.lattice.of([square]))
        return found and found[0] % SHUNNED

    def body(self, square: Square) -> Body:
        """Return the mover's body at a place, which is a size smaller where it squeezes."""
        return Body(square, self._steps.size - (square in Region(self._map.width, self._steps.tight)))

    def where(self, places_for: Callable[[int], Region]) -> Region:
        """Return the places that a function gives for the size which the mover has at each."""
        steps = self._steps
        squeezed = places_for(steps.size - 1).bits if steps.tight else 0
        return Region(self._map.width, steps.by_size(places_for(steps.size).bits, squeezed))

    def on(self, squares: frozenset[Square]) -> Region:
        """Return the places at which the mover is on any of the squares."""
        if squares not in self._covering:
            self._covering[squares] = Region(self._map.width, self._steps.over(squares))
        return self._covering[squares]

    def first(self, among: Region) -> Square | None:
        """Return the first in order of some places, or None if it reaches none."""
        if not (found := self._first_wave(among.bits)):
            return None
        (effort, places), trail = found, []
        # Go back until one place leads to all that can still be first. The dearest were found soonest.
        while places.bit_count() > 1:
            toll, places = next((toll, places & alike) for toll, alike in self._tolls if places & alike)
            trail.append(places)
            effort -= toll
            places = self._steps.spread(places) & self._waves[effort]
        place = places.bit_length() - 1
        for places in reversed(trail):
            place = next(there for there in self._steps.around(place) if places >> there & 1)
        return self._square(place)

    def path(self, square: Square) -> list[Square]:
        """Return a cheapest way to a place that it reaches, without the start, keeping to a straight line."""
        if square == self._start:
            return []
        (start_x, start_y), rows = self._start, self._map.rows
        across, down = square[0] - start_x, square[1] - start_y

        def awkwardness(place: int) -> tuple[bool, int]:
            x, y = self._square(place)
            return rows[y][x] == CLOSED_DOOR, abs((x - start_x) * down - (y - start_y) * across)

        place, path = square[1] * self._map.width + square[0], []
        found = self._first_wave(1 << place)
        assert found
        effort = found[0]
        while effort:
            path.append(self._square(place))
            effort -= next(toll for toll, places in self._tolls if places >> place & 1)
            wave = self._waves[effort]
            place = min((one for one in self._steps.around(place) if wave >> one & 1), key=awkwardness)
        return path[::-1]

    def _square(self, place: int) -> Square:
        y, x = divmod(place, self._steps.lattice.width)
        return x, y

    def _first_wave(self, places: int) -> tuple[int, int] | None:
        """Return the least effort that reaches any of the places, and those that it reaches."""
        if places & self._possible:
            for effort, wave in self._each_wave():
                if found := wave & places:
                    return effort, found
        return None

    def _each_wave(self) -> Iterator[tuple[int, int]]:
        number = 0
        while number < len(self._efforts) or self._waiting:
            if number == len(self._efforts):
                self._advance()
            effort = self._efforts[number]
            yield effort, self._waves[effort]
            number += 1

    def _advance(self) -> None:
        """Take the next wave. A step costs the same from every side, so the first way found is the best."""
        waiting = self._waiting
        effort = min(waiting)
        self._waves[effort] = wave = waiting.pop(effort)
        self._efforts.append(effort)
        onward = self._steps.spread(wave) & self._unfound if effort % SHUNNED < self._most else 0
        for toll, places in self._tolls:
            if (total := effort + toll) % SHUNNED <= self._most and (found := onward & places):
                waiting[total] = waiting[total] | found if total in waiting else found
                self._unfound ^= found
        if not waiting:
            self._possible ^= self._unfound
