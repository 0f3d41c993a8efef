"""The map as text, as the GM or the players know it."""

from collections.abc import Collection
from itertools import cycle

from msgspec.structs import replace

from tansaku._engine.display import Block, Picture, Toned
from tansaku._engine.seats import Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid import Map, Region
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, DIFFICULT, OPEN_DOOR
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.lasting import zones
from tansaku._games.rounds.rules.secrets import known_to, witnesses
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.using import areas
from tansaku._wording import Atom, phrase

_WINDOW = (36, 20)  # squares that fit a terminal of 80 columns
_WALLED_WINDOW = (24, 14)  # with free walls drawn between them
_ZONE_MARKS = "%&=^:$"
_AIMED = "*"


def _eyes_of(scene: Scene, seat: Seat) -> list[Creature]:
    return [hero for hero in scene.party if seat.role != "player" or hero.id == seat.character]


def in_view(scene: Scene, terrain: Map, seat: Seat) -> Region:
    """Return what a player's character sees now; for any other seat, what the party does."""
    bodies = [space.body(hero) for hero in _eyes_of(scene, seat) if hero.here]
    return Region(terrain.width).union(grid.visible(terrain, body) for body in bodies)


def map_as_known(scene: Scene, terrain: Map, seat: Seat) -> tuple[Map, Region | None]:
    """Return the terrain and the squares seen. A door out of sight is shut: a monster may have opened it."""
    if seat.is_gm:
        return terrain, None
    lit = in_view(scene, terrain, seat)
    seen = space.explored(terrain, _eyes_of(scene, seat)).union([lit])
    doors = [
        (x, y)
        for y, row in enumerate(terrain.rows)
        if OPEN_DOOR in row
        for x, char in enumerate(row)
        if char == OPEN_DOOR
    ]
    for door in doors:
        if door in seen and door not in lit:
            terrain = terrain.with_terrain(door, CLOSED_DOOR)
    sides = grid.doorways(terrain).sides
    if unwatched := [door for door in terrain.opened if not any(square in lit for square in sides[door])]:
        terrain = terrain.with_doors(unwatched, opened=False)
    return terrain, seen


def zones_as_known(
    scene: Scene, terrain: Map, seat: Seat, seen: Region | None
) -> list[tuple[Power, frozenset[Square]]]:
    """Return the lasting areas, each with the squares that the seat has seen of it on the map as it knows it.

    Of a monster that it does not know, an area that it carries is left out, and one that it has laid shows
    only where the seat is looking.
    """
    found = []
    for user, ongoing, _ in zones.each(scene):
        squares = zones.squares(replace(scene, map=terrain), user, ongoing)
        if seen is not None:
            is_known = seat.sees(witnesses(scene, user))
            if not is_known and areas.surrounds_user(ongoing.power):
                continue
            shown = seen if is_known else in_view(scene, terrain, seat)
            squares = frozenset(square for square in squares if square in shown)
        if squares:
            found.append((ongoing.power, squares))
    return found


def map_blocks(
    scene: Scene,
    seat: Seat,
    centre: Square | None = None,
    *,
    whole: bool = False,
    aimed: Collection[Square] = (),
) -> list[Block]:
    """Draw the map around a square, or around whoever has the turn. `aimed` squares are starred."""
    if not scene.map:
        return []
    terrain, seen = map_as_known(scene, scene.map, seat)
    shown = [creature for creature in known_to(scene, seat) if creature.here]
    marks = {creature.id: _token(scene, creature, seat) for creature in shown}
    tokens = {
        square: marks[creature.id]
        for creature in sorted(shown, key=lambda one: (not one.dead, one.is_player))
        for square in space.body(creature).squares
    }
    focus = scene.creatures.get(seat.character) or next(
        (one for one in shown if one is scene.actor), scene.party[0]
    )
    window = None if whole else _window(terrain, centre or space.body(focus).at)
    key: list[Atom] = [f"{marks[hero.id]}={hero.id}" for hero in scene.party if hero.id in marks]
    lasting = list(zip(zones_as_known(scene, terrain, seat, seen), cycle(_ZONE_MARKS)))
    # The smaller of two that overlap lies on top.
    by_size = sorted(lasting, key=lambda zone: -len(zone[0][1]))
    shading = {square: mark for (_, squares), mark in by_size for square in squares}
    shading |= dict.fromkeys(aimed, _AIMED)
    lines = grid.draw(terrain, tokens, None if seen is None else {*seen, *tokens}, window, shading)
    legend = [phrase("sight.map_legend", party=key)]
    if terrain.walls:
        legend.append(phrase("sight.edge_legend"))
    if any(DIFFICULT in line for line in lines):
        legend.append(phrase("sight.difficult_legend"))
    for (power, _), mark in lasting:
        if power.zone and power.zone.difficult:
            legend.append(phrase("sight.difficult_zone_legend", mark=mark, power=power.name))
        else:
            legend.append(phrase("sight.zone_legend", mark=mark, power=power.name))
    return [Picture(lines, tuple(marks.values())), *(Toned(line, "quiet") for line in legend)]


def _token(scene: Scene, creature: Creature, seat: Seat) -> str:
    if creature.is_player:
        number = [hero.id for hero in scene.party].index(creature.id) + 1
        return f"p{number}" if number < 10 else f"@{number % 10}"
    if creature.dead:
        return "x"
    return (creature.id if seat.is_gm else creature.letter or "?")[-2:]


def _window(terrain: Map, centre: Square) -> tuple[int, int, int, int]:
    across, down = _WALLED_WINDOW if terrain.walls or terrain.doors else _WINDOW
    width, height = min(terrain.width, across), min(terrain.height, down)
    x = min(max(centre[0] - width // 2, 0), terrain.width - width)
    y = min(max(centre[1] - height // 2, 0), terrain.height - height)
    return x, y, width, height
