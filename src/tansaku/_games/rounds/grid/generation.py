"""Maps to sneak through, made from a seed.

Both kinds put a hub in each plot of a coarse lattice, join the hubs with lanes that make loops, and run
lanes out to the edges. Pillars keep off the lanes, so a swarm can follow them.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise, product
from random import Random
from typing import Literal

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.lattice import DIRECTIONS, sized
from tansaku._games.rounds.grid.maps import (
    CLOSED_DOOR,
    FLOOR,
    HALF_COVER,
    LONGEST_SIDE,
    OPEN_DOOR,
    THREE_QUARTERS_COVER,
    WALL,
    Map,
)
from tansaku._games.rounds.grid.regions import Region
from tansaku._wording import Refusal

SHORTEST_SIDE = 10
_PLOT_SIDE = 9
_LANE = 3  # the side of the largest swarm
_STRAIGHT = DIRECTIONS[:4]

Area = tuple[range, range]


def generate(kind: Literal["rooms", "cave"], seed: str, width: int = 30, height: int = 20) -> Map:
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (width, height)):
        raise Refusal("map_file.generated_size", least=SHORTEST_SIDE, most=LONGEST_SIDE)
    site = _Site(Random(f"{kind}:{seed}"), width, height)
    if kind == "rooms":
        _build_rooms(site)
    else:
        _build_cave(site)
    return Map(site.furnished())


class _Site:
    """Holds a map that is being dug.

    Solid rock, except where it has been dug. Plots and hubs are keyed by column and row.
    """

    def __init__(self, random: Random, width: int, height: int) -> None:
        self.random, self.width, self.height = random, width, height
        self.dug: dict[Square, str] = {}
        self.lanes: set[Square] = set()
        self.plots: dict[Square, Area] = {
            (column, row): (xs, ys)
            for (column, xs), (row, ys) in product(enumerate(_divide(width)), enumerate(_divide(height)))
        }

    def hub_in(self, area: Area) -> Square:
        """Return the top left of a block as wide as a lane."""
        x, y = (self.random.randint(span.start, span.stop - _LANE) for span in area)
        return x, y

    def links(self) -> Iterator[tuple[Square, Square]]:
        """Yield pairs of neighbouring plots: a random spanning tree, at least one loop, and a share of the
        other pairs.
        """
        pairs = [((x, y), to) for x, y in self.plots for to in ((x + 1, y), (x, y + 1)) if to in self.plots]
        self.random.shuffle(pairs)
        groups = {plot: {plot} for plot in self.plots}
        looped = False
        for a, b in pairs:
            if groups[a] is not groups[b]:
                joined = groups[a] | groups[b]
                groups.update(dict.fromkeys(joined, joined))
                yield a, b
            elif not looped or self.random.random() < 0.5:
                looped = True
                yield a, b

    def dig_lane(self, start: Square, end: Square, breadth: int, *, winding: bool = False) -> None:
        at, axis = list(start), self.random.randrange(2)
        corners = [start]
        while corners[-1] != end:
            if winding:
                axis = self.random.randrange(2)
            if at[axis] == end[axis]:
                axis = 1 - axis
            at[axis] += 1 if end[axis] > at[axis] else -1
            corners.append((at[0], at[1]))
        wide = {(x + across, y) for x, y in corners for across in range(breadth)}
        lane = {(x, y + down) for x, y in wide for down in range(breadth)}
        self.dug.update(dict.fromkeys(lane, FLOOR))
        self.lanes |= lane

    def dig_exits(self, hubs: dict[Square, Square]) -> None:
        for dx, dy in self.random.sample(_STRAIGHT, self.random.randint(2, 3)):
            outermost = [hub for (column, row), hub in hubs.items() if (column + dx, row + dy) not in hubs]
            x, y = self.random.choice(outermost)
            edge = (0, x, self.width - _LANE)[dx + 1], (0, y, self.height - _LANE)[dy + 1]
            self.dig_lane((x, y), edge, _LANE)

    def furnished(self) -> tuple[str, ...]:
        """Return its rows with pillars and low cover. A pillar has floor all round, and cuts nothing off."""
        tall = self.height + 2
        cells = [WALL] * (self.width + 2) * tall  # column by column, inside a border of wall
        for (x, y), terrain in self.dug.items():
            cells[(x + 1) * tall + y + 1] = terrain
        floor = [at for at, terrain in enumerate(cells) if terrain == FLOOR]
        self.random.shuffle(floor)
        pillars, low = len(floor) // 30, len(floor) // 16
        for at in floor:
            x, y = at // tall - 1, at % tall - 1
            takes_pillar = pillars and (x, y) not in self.lanes
            if not (takes_pillar or low):
                continue
            west, east = at - tall, at + tall
            around = {*cells[west - 1 : west + 2], *cells[at - 1 : at + 2], *cells[east - 1 : east + 2]}
            if takes_pillar and around == {FLOOR}:
                cells[at] = WALL
                pillars -= 1
            elif low and around <= {FLOOR, WALL} and 0 < x < self.width - 1 and 0 < y < self.height - 1:
                cells[at] = HALF_COVER if low % 3 else THREE_QUARTERS_COVER
                low -= 1
        return tuple("".join(cells[tall + y + 1 : -tall : tall]) for y in range(self.height))


def _divide(side: int) -> list[range]:
    """Divide a length into two or more spans, with a wall between them and at each end."""
    count = max(2, (side - 1) // _PLOT_SIDE)
    return [range(a + 1, b) for a, b in pairwise(i * (side - 1) // count for i in range(count + 1))]


def _build_rooms(site: _Site) -> None:
    def shrink(span: range) -> range:
        length = site.random.randint(max(_LANE, len(span) * 2 // 3), len(span))
        start = site.random.randint(span.start, span.stop - length)
        return range(start, start + length)

    rooms = {plot: (shrink(xs), shrink(ys)) for plot, (xs, ys) in site.plots.items()}
    hubs = {plot: site.hub_in(room) for plot, room in rooms.items()}
    for xs, ys in rooms.values():
        site.dug.update(dict.fromkeys(product(xs, ys), FLOOR))
    # Wide lanes would leave no walls between the rooms of a tiny map.
    breadths = (3, 3, 3, 3, 2, 2, 1) if min(site.width, site.height) > 13 else (2, 2, 1)
    for a, b in site.links():
        site.dig_lane(hubs[a], hubs[b], site.random.choice(breadths))
    site.dig_exits(hubs)
    for room in rooms.values():
        _hang_doors(site, room)


def _hang_doors(site: _Site, room: Area) -> None:
    """Put doors across most of the gaps in a room's walls that have a jamb at each end and floor on both
    sides.
    """
    xs, ys = room
    sides = [([(x, y) for x in xs], (1, 0)) for y in (ys.start - 1, ys.stop)]
    sides += [([(x, y) for y in ys], (0, 1)) for x in (xs.start - 1, xs.stop)]
    for side, (dx, dy) in sides:
        for is_gap, squares in groupby(side, site.dug.__contains__):
            gap = list(squares)
            jambs = (gap[0][0] - dx, gap[0][1] - dy), (gap[-1][0] + dx, gap[-1][1] + dy)
            if not is_gap or len(gap) > _LANE or any(jamb in site.dug for jamb in jambs):
                continue
            through = {site.dug.get((x + way * dy, y + way * dx)) for x, y in gap for way in (-1, 0, 1)}
            if through == {FLOOR}:
                door = site.random.choice((CLOSED_DOOR, CLOSED_DOOR, CLOSED_DOOR, OPEN_DOOR, FLOOR))
                site.dug.update(dict.fromkeys(gap, door))


def _build_cave(site: _Site) -> None:
    hubs = {plot: site.hub_in(area) for plot, area in site.plots.items()}
    for a, b in site.links():
        site.dig_lane(hubs[a], hubs[b], site.random.choice((3, 3, 2)), winding=True)
    site.dig_exits(hubs)
    lattice = sized(site.width, site.height)
    inside, lanes = lattice.box(1, 1, site.width - 1, site.height - 1), lattice.of(site.lanes)
    squares = product(range(1, site.width - 1), range(1, site.height - 1))
    hollow = lattice.of(square for square in squares if site.random.random() < 0.46)
    for _ in range(3):
        hollow = inside & _in_at_least(5, [lattice.shifted(hollow | lanes, dx, dy) for dx, dy in DIRECTIONS])
    # Only the hollows that the lanes lead into.
    reached = newest = lanes
    while newest:
        newest = (
            hollow & ~reached & _in_at_least(1, [lattice.shifted(newest, dx, dy) for dx, dy in _STRAIGHT])
        )
        reached |= newest
    site.dug.update(dict.fromkeys(Region(site.width, reached & ~lanes), FLOOR))


def _in_at_least(count: int, sets: list[int]) -> int:
    """Return the squares that are in that many of the sets, or more."""
    in_so_many = [-1] + [0] * count
    for squares in sets:
        for many in range(count, 0, -1):
            in_so_many[many] |= in_so_many[many - 1] & squares
    return in_so_many[count]
