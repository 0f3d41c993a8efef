"""Regions by distance: what lies within some feet of a body, in a beam from it, or beside a region."""

from functools import lru_cache

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.bodies import Body
from tansaku._games.rounds.grid.maps import MAPS_KEPT, OPAQUE, TERRAINS, Map
from tansaku._games.rounds.grid.regions import Region

_OPAQUE_DIGITS = str.maketrans({char: "01"[char in OPAQUE] for char in TERRAINS})


def whole(map: Map) -> Region:
    return Region(map.width, (1 << map.width * map.height) - 1)


def _box(map: Map, left: int, top: int, right: int, bottom: int) -> Region:
    """Return the map's squares from the left and the top up to, but without, the right and the bottom."""
    left, right = max(left, 0), min(right, map.width)
    row = ((1 << max(right - left, 0)) - 1) << left
    return Region(map.width, sum(row << y * map.width for y in range(max(top, 0), min(bottom, map.height))))


def within(map: Map, body: Body, feet: int) -> Region:
    """Return the squares no farther from a body than that, with diagonals at 5 ft. For 0 ft there is none."""
    (x, y), out = body.at, feet // FEET_A_SQUARE
    far = body.size + out
    return _box(map, x - out, y - out, x + far, y + far) if feet > 0 else Region(map.width)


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
    width, height, bits = map.width, map.height, region.bits
    bits |= (bits & _box(map, 1, 0, width, height).bits) >> 1 | (
        bits & _box(map, 0, 0, width - 1, height).bits
    ) << 1
    return Region(width, bits | bits << width | bits >> width) & whole(map)


@lru_cache(maxsize=MAPS_KEPT)
def opaque(map: Map) -> Region:
    return Region(map.width, int("".join(map.rows).translate(_OPAQUE_DIGITS)[::-1], 2))
