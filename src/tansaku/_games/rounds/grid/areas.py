"""The squares that an area covers (R29)."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.bodies import Body, distance
from tansaku._games.rounds.grid.maps import OPAQUE, Map
from tansaku._games.rounds.grid.sight import visible

_SLACK = 1e-9
_SHARED = 35  # feet of sight that serve all the usual areas
_ADJUSTMENT = 3  # squares by which an aim may be shifted to cover those named

_Holds = Callable[[int, int], bool]  # of a square, by how far across and down it is from the origin


class Template(NamedTuple):
    """Describes an area on the map. With `ranged` it lies at `aim`; otherwise it starts from the user."""

    shape: str
    size: int
    width: int
    user: Body
    aim: Square | None
    ranged: bool

    @property
    def surrounds_user(self) -> bool:
        return not self.ranged and self.shape in ("sphere", "cylinder")

    @property
    def origin(self) -> Body:
        """Return where it spreads from: its aim, its user, or the user's square that is nearest the aim."""
        if self.surrounds_user:
            return self.user
        return Body(self.aim if self.ranged and self.aim else self._front)

    @property
    def heading(self) -> Square:
        """Return how far across and down the aim is from the user. With none, it faces east."""
        (x, y), (to_x, to_y) = self._front, self.aim or self._front
        return (to_x - x, to_y - y) if (to_x, to_y) != (x, y) else (1, 0)

    @property
    def span(self) -> int:
        """Return the most squares that it can lie from its origin. A cone's corners lie farthest."""
        return (self.size + self.width) * 9 // 8 // FEET_A_SQUARE + 1

    @property
    def _front(self) -> Square:
        (x, y), size = self.user
        to_x, to_y = self.aim or (x + size, y)
        return min(max(to_x, x), x + size - 1), min(max(to_y, y), y + size - 1)


@lru_cache(maxsize=256)
def covered(map: Map, template: Template) -> frozenset[Square]:
    """Return the squares whose centres an area holds, less those with total cover from its origin."""
    origin, holds, span = template.origin, _shape_of(template), template.span
    (x, y), in_sight = origin.at, visible(map, origin, span * FEET_A_SQUARE)
    return frozenset(
        (across, down)
        for down in range(max(y - span, 0), min(y + origin.size + span, map.height))
        for across in range(max(x - span, 0), min(x + origin.size + span, map.width))
        if holds(across - x, down - y) and map.rows[down][across] not in OPAQUE and (across, down) in in_sight
    )


def catcher(map: Map, template: Template) -> Callable[[Body], bool]:
    """Return a test of whether an area covers any of a body, which looks at no other square."""
    origin, holds, feet = template.origin, _shape_of(template), template.span * FEET_A_SQUARE
    x, y = origin.at

    def is_reached(square: Square) -> bool:
        if not template.ranged:
            return square in visible(map, origin, feet)
        # Sight goes both ways, and many aims are tried for the same few bodies.
        is_open = map.terrain(origin.at) not in (None, *OPAQUE)
        return is_open and (
            square == origin.at or origin.at in visible(map, Body(square), max(feet, _SHARED))
        )

    return lambda body: (
        distance(origin, body) <= feet
        and any(
            holds(across - x, down - y)
            and map.terrain((across, down)) not in (None, *OPAQUE)
            and is_reached((across, down))
            for across, down in body.squares
        )
    )


def aim_to_cover(map: Map, template: Template, bodies: Sequence[Body], most: int | None) -> Square:
    """Return the aim nearest the template's own that covers all the bodies, and if it can, not the user.

    An area at a distance is aimed in the user's sight and within `most` feet. If none serves, the aim stays.
    """
    assert template.aim
    (x, y), user, shifts = template.aim, template.user, range(-_ADJUSTMENT, _ADJUSTMENT + 1)
    around = sorted(((x + a, y + b) for b in shifts for a in shifts), key=lambda at: math.dist(at, (x, y)))
    covering = []
    for aim in filter(map.terrain, around):
        feet = distance(user, Body(aim))
        if template.ranged:
            is_open = (
                (most is None or feet <= most)
                and map.terrain(aim) not in OPAQUE
                and aim in visible(map, user)
            )
        else:
            is_open = feet > 0
        catches = catcher(map, template._replace(aim=aim)) if is_open else None
        if catches and all(catches(body) for body in bodies):
            if user in bodies or not catches(user):
                return aim
            covering.append(aim)
    return covering[0] if covering else template.aim


def _shape_of(template: Template) -> _Holds:
    if template.surrounds_user:  # what is "within 10 ft" of a creature goes by the grid's own measure (R21)
        user = Body((0, 0), template.user.size)
        return lambda across, down: distance(user, Body((across, down))) <= template.size
    if template.shape in ("sphere", "cylinder"):
        return lambda across, down: math.hypot(across, down) <= template.size / FEET_A_SQUARE + _SLACK
    return _cube(template) if template.shape == "cube" else _directed(template)


def _spans(offset: float, length: float) -> bool:
    """Return whether a length holds an offset from its middle. One end is open, so 10 ft is two squares."""
    return -length / 2 + _SLACK < offset <= length / 2 + _SLACK


def _cube(template: Template) -> _Holds:
    """Return a cube, which keeps to the grid. One that starts from its user lies against it.

    A cube with no middle square is centred on the corner nearest the user, or else to the user's right.
    """
    side, (x, y) = max(template.size // FEET_A_SQUARE, 1), template.heading
    out = 0 if template.ranged else (side + 1) / 2 / max(abs(x), abs(y))
    lean_x, lean_y = math.copysign(1, -x or -y), math.copysign(1, -y or x)
    return lambda across, down: (
        _spans((across - x * out) * lean_x, side) and _spans((down - y * out) * lean_y, side)
    )


def _directed(template: Template) -> _Holds:
    """Return a cone, a line or a wall. A length counts from the edge of the square that it starts at."""
    length, width = template.size / FEET_A_SQUARE, max(template.width / FEET_A_SQUARE, 1)
    x, y = (part / math.hypot(*template.heading) for part in template.heading)
    edge = 0.5 / max(abs(x), abs(y))
    start = -edge if template.ranged else edge

    def holds(across: int, down: int) -> bool:
        along, aside = across * x + down * y, down * x - across * y
        if template.shape == "wall":
            # It stands across the line of sight, and a slanting one is thick enough to stop a diagonal step.
            return _spans(along - start - edge, width + abs(x) + abs(y) - 1) and _spans(aside, length)
        is_within = _spans(aside, width) if template.shape == "line" else abs(aside) <= along / 2 + _SLACK
        return is_within and _spans(along - start - length / 2, length)

    return holds
