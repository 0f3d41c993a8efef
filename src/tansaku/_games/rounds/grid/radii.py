"""Regions by distance: what lies within some feet of a body, in a beam from it, or beside a region."""

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.lattice import lattice_of, squares_with
from tansaku._games.rounds.grid.maps import OPAQUE, Map
from tansaku._games.rounds.grid.regions import Region


def whole(map: Map) -> Region:
    return Region(map.width, lattice_of(map).whole)


def box(map: Map, left: int, top: int, width: int, height: int) -> Region:
    return Region(map.width, lattice_of(map).box(left, top, left + width, top + height))


def within(map: Map, body: Body, feet: int) -> Region:
    """Return the squares no farther from a body than that, with diagonals at 5 ft. For 0 ft there is none."""
    return places_near(map, body, feet, 1) if feet > 0 else Region(map.width)


def places_near(map: Map, body: Body, feet: int, size: int) -> Region:
    """Return the top left squares at which a body of that size is no farther from this one than that."""
    if feet < 0:
        return Region(map.width)
    (x, y), out = body.at, feet // FEET_A_SQUARE
    before, after = out + size - 1, out + body.size
    return Region(map.width, lattice_of(map).box(x - before, y - before, x + after, y + after))


def beam(map: Map, body: Body, heading: Square, feet: int) -> Region:
    """Return the body's own squares, and those within some feet in a cone as wide as it is long."""
    (x, y), (across, down) = body.at, heading
    return Region.of(
        map.width,
        (
            (left, top)
            for left, top in within(map, body, feet)
            if body.holds((left, top))
            or 2 * abs((left - x) * down - (top - y) * across) <= (left - x) * across + (top - y) * down
        ),
    )


def grown(map: Map, region: Region) -> Region:
    """Return a region with every square that touches it."""
    shifted, bits = lattice_of(map).shifted, region.bits
    bits |= shifted(bits, 1, 0) | shifted(bits, -1, 0)
    return Region(map.width, bits | shifted(bits, 0, 1) | shifted(bits, 0, -1))


def squares_of(map: Map, *terrains: str) -> Region:
    return Region(map.width, squares_with(map.rows, *terrains))


def opaque(map: Map) -> Region:
    return squares_of(map, *OPAQUE)
