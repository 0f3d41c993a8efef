"""The squares that an area covers (R29)."""

import math
from functools import lru_cache
from typing import NamedTuple

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.bodies import Body, distance
from tansaku._games.rounds.grid.maps import OPAQUE, Map
from tansaku._games.rounds.grid.sight import visible

_SLACK = 1e-9


class Template(NamedTuple):
    """Describes an area on the map. With `ranged` it lies at `aim`; otherwise it starts from the user."""

    shape: str
    size: int
    width: int
    user: Body
    aim: Square | None
    ranged: bool

    @property
    def origin(self) -> Body:
        return Body(self.aim) if self.ranged and self.aim else self.user


@lru_cache(maxsize=256)
def covered(map: Map, template: Template) -> frozenset[Square]:
    """Return the squares whose centres an area holds, less those with total cover from its origin."""
    origin, span = template.origin, template.size // FEET_A_SQUARE + 1
    (x, y), in_sight = origin.at, visible(map, origin)
    near = (
        (across, down)
        for down in range(max(y - span, 0), min(y + origin.size + span, map.height))
        for across in range(max(x - span, 0), min(x + origin.size + span, map.width))
    )
    return frozenset(
        square
        for square in near
        if map.terrain(square) not in OPAQUE and square in in_sight and _holds(template, square)
    )


def _holds(template: Template, square: Square) -> bool:
    shape, size, origin = template.shape, template.size / FEET_A_SQUARE, template.origin
    half, (x, y) = (origin.size - 1) / 2, origin.at
    across, down = square[0] - x - half, square[1] - y - half
    if shape in ("sphere", "cylinder"):
        if not template.ranged:  # what is "within 10 ft" of a creature goes by the grid's own measure (R21)
            return distance(origin, Body(square)) <= template.size
        return math.hypot(across, down) <= size + _SLACK
    if shape == "cube" and template.ranged:
        return all(-size / 2 < offset <= size / 2 for offset in (across, down))
    heading = _heading(template)
    along, aside = across * heading[0] + down * heading[1], abs(across * heading[1] - down * heading[0])
    width = template.width / FEET_A_SQUARE
    if shape == "wall":  # it stands across the line from the user to the square aimed at
        return -width / 2 < along <= width / 2 + _SLACK and aside <= size / 2 + _SLACK
    if origin.holds(square) and not template.ranged:
        return False
    if shape == "cube":
        return _beside(template, heading).holds(square)
    along -= half
    if not -_SLACK <= along <= size + (0 if template.ranged else 0.5) - _SLACK:
        return False
    return aside <= (width / 2 if shape == "line" else along / 2) + _SLACK


def _heading(template: Template) -> tuple[float, float]:
    (x, y), half = template.user.at, (template.user.size - 1) / 2
    to_x, to_y = template.aim or (x + template.user.size, y)
    across, down = to_x - x - half, to_y - y - half
    length = math.hypot(across, down)
    return (across / length, down / length) if length else (1.0, 0.0)


def _beside(template: Template, heading: tuple[float, float]) -> Body:
    """Return the cube that touches the user on the side, or at the corner, nearest the heading."""
    side, user = template.size // FEET_A_SQUARE, template.user

    def start(own: int, way: float) -> int:
        if abs(way) < math.sin(math.pi / 8):
            return own + (user.size - side) // 2
        return own + user.size if way > 0 else own - side

    return Body((start(user.at[0], heading[0]), start(user.at[1], heading[1])), side)
