"""Maps for the GM to draw on."""

from tansaku._games.rounds.grid.maps import FLOOR, WALL, Map

_ENTRANCE = 5  # squares a side


def blank(width: int = 30, height: int = 20) -> Map:
    return Map((FLOOR * width,) * height, is_sketch=True)


def solid_rock(width: int = 30, height: int = 20) -> Map:
    """Return a map that is wall but for an entrance.

    Unlike on open floor, the party has not seen what is then dug out.
    """
    top = (height - _ENTRANCE) // 2
    return Map(
        tuple((FLOOR * _ENTRANCE * (top <= y < top + _ENTRANCE)).ljust(width, WALL) for y in range(height))
    )
