"""The room that something takes up, and how far it is from something else."""

from typing import NamedTuple

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square


class Body(NamedTuple):
    """Describes a body of `size` squares a side, with its top left at `at`."""

    at: Square
    size: int = 1

    @property
    def squares(self) -> tuple[Square, ...]:
        (x, y), size = self
        if size == 1:
            return ((x, y),)
        return tuple((x + across, y + down) for down in range(size) for across in range(size))

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] - self.at[0] < self.size and 0 <= square[1] - self.at[1] < self.size


def distance(a: Body, b: Body) -> int:
    """Return the feet between the nearest squares, with diagonals at 5 ft (R21)."""
    (ax, ay), (bx, by) = a.at, b.at
    return FEET_A_SQUARE * max(0, max(bx - ax, by - ay) - a.size + 1, max(ax - bx, ay - by) - b.size + 1)
