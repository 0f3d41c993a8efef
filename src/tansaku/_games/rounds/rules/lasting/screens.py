"""Lasting areas that lie between two creatures on the map, such as fog or a wall of wind (R29)."""

from collections.abc import Iterator

from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Zone
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.possessions import Ongoing
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Name

_STEPS_A_SQUARE = 4


def between(scene: Scene, one: Creature, other: Creature) -> Iterator[tuple[Name, Zone]]:
    """Yield each area that hides or stops anything, and that the line between two creatures crosses."""
    if not (scene.map and one.at and other.at):
        return
    for user in scene.creatures.values():
        for ongoing in user.ongoing:
            zone = ongoing.power.zone
            if not (zone and (zone.murky or zone.dark or zone.stops is not None)):
                continue
            if not squares_of(scene, user, ongoing).isdisjoint(_line(space.body(one), space.body(other))):
                yield ongoing.power.name, zone


def squares_of(scene: Scene, user: Creature, ongoing: Ongoing) -> frozenset[Square]:
    """Return the squares of an area that was aimed at a place on this map."""
    power, area = ongoing.power, ongoing.power.area
    if not (scene.map and area and ongoing.aim and ongoing.origin):
        return frozenset()
    body = space.body(user, ongoing.origin)
    laid = grid.Template(area.shape, area.size, area.width, body, ongoing.aim, bool(power.range))
    return grid.covered(scene.map, laid)


def _line(one: grid.Body, other: grid.Body) -> Iterator[Square]:
    """Yield the squares on the way from the middle of one to that of the other, but for their own."""
    (x, y), (to_x, to_y) = ([place + body.size / 2 for place in body.at] for body in (one, other))
    steps = int(max(abs(to_x - x), abs(to_y - y)) * _STEPS_A_SQUARE)
    for step in range(steps):
        # A little to one side, so that it cannot slip between two squares that meet at a corner.
        across, down = x + (to_x - x) * step / steps - 0.01, y + (to_y - y) * step / steps
        for square in ((int(across), int(down - 0.01)), (int(across), int(down + 0.01))):
            if not (one.holds(square) or other.holds(square)):
                yield square
