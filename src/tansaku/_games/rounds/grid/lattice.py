"""Whole-map operations on sets of squares, which are held as the bits of a `Region` are."""

from collections.abc import Iterable
from functools import lru_cache

from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.maps import MAPS_KEPT, TERRAINS, Map
from tansaku._games.rounds.grid.regions import Region

# Straight steps come first, so that they win ties.
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
ONWARD = ((1, 0), (0, 1), (1, 1), (-1, 1))  # one of each two that are opposite


class Lattice:
    """Works on the sets of squares of any map of one size. No result holds a square off the map."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.whole = (1 << width * height) - 1
        self._first_column = self.whole // ((1 << width) - 1)
        self._beside = {dx: self.box(dx, 0, width + dx, height) for dx in (-1, 1)}

    def of(self, squares: Iterable[Square]) -> int:
        width, height = self.width, self.height
        return Region.of(width, [(x, y) for x, y in squares if 0 <= x < width and 0 <= y < height]).bits

    def box(self, left: int, top: int, right: int, bottom: int) -> int:
        """Return the squares from the left and the top up to, but without, the right and the bottom."""
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, self.width), min(bottom, self.height)
        if left >= right or top >= bottom:
            return 0
        column = self._first_column >> (self.height - bottom + top) * self.width
        return ((column << right) - (column << left)) << top * self.width

    def shifted(self, bits: int, dx: int, dy: int) -> int:
        """Return the squares from which one of these is dx, dy away."""
        if dx:  # those that would wrap round to another row
            bits &= self._beside.get(dx) or self.box(dx, 0, self.width + dx, self.height)
        offset = dy * self.width + dx
        return bits >> offset if offset >= 0 else (bits << -offset) & self.whole

    def throughout(self, bits: int, width: int, height: int) -> int:
        """Return the top left squares of the blocks that lie wholly in a set."""
        for _ in range(1, width):
            bits &= self.shifted(bits, 1, 0)
        for _ in range(1, height):
            bits &= self.shifted(bits, 0, 1)
        return bits

    def anywhere(self, bits: int, size: int) -> int:
        """Return the top left squares of the blocks of that many squares a side that hold any of a set."""
        for _ in range(1, size):
            bits |= self.shifted(bits, 1, 0)
            bits |= self.shifted(bits, 0, 1)
        return bits


sized = lru_cache(maxsize=MAPS_KEPT)(Lattice)


def lattice_of(map: Map) -> Lattice:
    return sized(map.width, map.height)


@lru_cache(maxsize=8 * MAPS_KEPT)
def squares_with(rows: tuple[str, ...], *terrains: str) -> int:
    """Return the squares that are one of these."""
    digits = str.maketrans({char: "01"[char in terrains] for char in TERRAINS})
    return int("".join(rows).translate(digits)[::-1], 2)
