"""A map as the game's state stores it."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from tansaku._games.rounds.content.interning import interned
from tansaku._games.rounds.content.terms import Square

WALL = "#"
FLOOR = "."
DIFFICULT = "~"
HALF_COVER = "o"
THREE_QUARTERS_COVER = "O"
CLOSED_DOOR = "+"
OPEN_DOOR = "/"
TERRAINS = frozenset((WALL, FLOOR, DIFFICULT, HALF_COVER, THREE_QUARTERS_COVER, CLOSED_DOOR, OPEN_DOOR))
OPAQUE = (WALL, CLOSED_DOOR)
LONGEST_SIDE = 200
MOST_LAMPS = 200
MAPS_KEPT = 64  # by each cache of geometry: a server works on every busy table's map in turn

# Lines of sight are measured in hundredths of a square. R21's corners are then whole numbers, so whether a
# line just touches a wall never depends on rounding.
SIDE = 100
CENTRE = SIDE // 2
CORNERS = ((1, 1), (SIDE - 1, 1), (1, SIDE - 1), (SIDE - 1, SIDE - 1))

Segment = tuple[float, float, float, float]


def in_rows(squares: str, width: int) -> list[str]:
    return [squares[start : start + width] for start in range(0, len(squares), width)]


class Lamp(Struct, frozen=True, array_like=True):
    """Holds a fixed light: its square, and the feet to which it is bright and to which it reaches at all."""

    at: Square
    bright: int
    reach: int


class Map(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Holds rows of terrain from the top, and free walls and doors as x1, y1, x2, y2 in squares."""

    rows: tuple[str, ...]
    walls: tuple[Segment, ...] = ()
    doors: tuple[Segment, ...] = ()
    opened: tuple[int, ...] = ()  # the free doors that are open, by their place in `doors`
    pictured: bool = False  # the table's picture is of this map
    lamps: tuple[Lamp, ...] = ()
    is_sketch: bool = False  # it began as open floor, so what the GM draws was there all along

    def __post_init__(self) -> None:
        if len(set(map(len, self.rows))) > 1:  # only a damaged or forged save has such a map
            raise ValueError("the rows differ in length")
        for field in ("rows", "walls", "doors", "lamps"):
            force_setattr(self, field, interned(getattr(self, field)))

    @property
    def shut_doors(self) -> tuple[Segment, ...]:
        opened = set(self.opened)
        return tuple(door for number, door in enumerate(self.doors) if number not in opened)

    @property
    def barriers(self) -> tuple[Segment, ...]:
        """Return the free walls, and the free doors that are shut."""
        return self.walls + self.shut_doors

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def terrain(self, square: Square) -> str | None:
        """Return a square's terrain, or None off the map."""
        x, y = square
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else None

    def with_terrain(self, square: Square, char: str) -> Map:
        if self.terrain(square) is None or char not in TERRAINS:
            raise ValueError(f"cannot put {char!r} at {square}")
        x, y = square
        row = self.rows[y][:x] + char + self.rows[y][x + 1 :]
        return replace(self, rows=(*self.rows[:y], row, *self.rows[y + 1 :]))

    def with_doors(self, doors: Iterable[int], *, opened: bool) -> Map:
        before = set(self.opened)
        return replace(
            self, opened=tuple(sorted(before.union(doors) if opened else before.difference(doors)))
        )
