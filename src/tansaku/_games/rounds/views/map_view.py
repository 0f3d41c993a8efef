"""The map as text, as the GM or the players know it."""

from collections.abc import Collection
from itertools import cycle

from tansaku._engine.display import Block, Picture, Toned
from tansaku._engine.seats import Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid import Map, Region
from tansaku._games.rounds.grid.maps import DIFFICULT
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, space
from tansaku._games.rounds.rules.lasting import zones
from tansaku._games.rounds.rules.light import sources
from tansaku._games.rounds.rules.secrets import known_to, witnesses
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.using import areas
from tansaku._wording import Atom, phrase

_WINDOW = (36, 20)  # squares that fit a terminal of 80 columns
_WALLED_WINDOW = (24, 14)  # with free walls drawn between them
_ZONE_MARKS = "%&=^:$"
_AIMED, _DIM, _DARK = "*", ",", ";"


def zones_as_known(scene: Scene, seat: Seat, seen: Region | None) -> list[tuple[Power, frozenset[Square]]]:
    """Return the lasting areas, each with the squares that the seat has seen of it on the map as it knows it.

    Of a monster that it does not know, an area that it carries is left out, and one that it has laid shows
    only where the seat is looking.
    """
    found = []
    for user, ongoing, zone in zones.each(scene):
        squares = zones.squares(memory.as_expected(scene, seat), user, ongoing)
        if seen is not None:
            is_known = seat.sees(witnesses(scene, user))
            if not is_known and areas.surrounds_user(ongoing.power):
                continue
            shown = seen if is_known else memory.in_view(scene, seat.character).seen
            if zone.dark and scene.map and not is_known:  # its edge is all that can be seen of it
                shown = grid.grown(scene.map, shown) & seen
            squares = frozenset(square for square in squares if square in shown)
        if squares:
            found.append((ongoing.power, squares))
    return found


def _gloom(scene: Scene, seat: Seat, seen: Region | None) -> dict[str, Region]:
    """Return the dim and dark squares by their marks: as they are for the GM, as they look to a player."""
    assert scene.map
    if sources.is_all_bright(scene):
        return {}
    if seen is None:
        clear, lit, _ = sources.lighting(scene)
        dark = grid.whole(scene.map) - lit
    else:
        lit, clear = memory.in_view(scene, seat.character)
        dark = Region(seen.width) if scene.light == "bright" else seen - lit
    return {mark: squares for mark, squares in ((_DIM, lit - clear), (_DARK, dark)) if squares}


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
    terrain, seen = memory.as_remembered(scene, seat)
    shown, focus = in_view_of(scene, seat)
    marks = {creature.id: token_of(scene, creature, seat) for creature in shown}
    tokens = {
        square: marks[creature.id]
        for creature in sorted(shown, key=lambda one: (not one.dead, one.is_player))
        for square in space.body(creature).squares
    }
    window = None if whole else _window(terrain, centre or focus)
    key: list[Atom] = [f"{marks[hero.id]}={hero.id}" for hero in scene.party if hero.id in marks]
    lasting = list(zip(zones_as_known(scene, seat, seen), cycle(_ZONE_MARKS)))
    # The smaller of two that overlap lies on top.
    by_size = sorted(lasting, key=lambda zone: -len(zone[0][1]))
    gloom = _gloom(scene, seat, seen)
    drawn = grid.box(terrain, *window) if window else grid.whole(terrain)
    shading = {square: mark for mark, squares in gloom.items() for square in squares & drawn}
    shading |= {square: mark for (_, squares), mark in by_size for square in squares}
    shading |= dict.fromkeys(aimed, _AIMED)
    known = None if seen is None else {*(seen & grid.grown(terrain, drawn)), *tokens}
    lines = grid.draw(terrain, tokens, known, window, shading)
    legend = [phrase("sight.map_legend", party=key)]
    if gloom:
        legend.append(phrase("light.gm_legend" if seat.is_gm else "light.legend", dim=_DIM, dark=_DARK))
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


def in_view_of(scene: Scene, seat: Seat) -> tuple[list[Creature], Square]:
    """Return the creatures on a seat's map, and the square that it is drawn around."""
    shown = [creature for creature in known_to(scene, seat) if creature.here]
    focus = scene.creatures.get(seat.character) or next(
        (one for one in shown if one is scene.actor), scene.party[0]
    )
    return shown, space.body(focus).at


def token_of(scene: Scene, creature: Creature, seat: Seat) -> str:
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
