"""The map for the browser: what a seat has seen of it, and where its mover can go."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any

from tansaku._engine.seats import Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.grid import Map, Region
from tansaku._games.rounds.grid.maps import MAPS_KEPT, Segment, in_rows
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, movement, paths
from tansaku._games.rounds.rules.light import sources, vision
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.time import budget
from tansaku._games.rounds.views.map_view import zones_as_known
from tansaku._wording import Voice

UNSEEN = " "
_SHADES = str.maketrans("012", f"{UNSEEN}:*")


def drawn_map(scene: Scene, terrain: Map, seat: Seat, mover: Creature | None, voice: Voice) -> dict[str, Any]:
    """Return the map as a seat knows it.

    `lit` marks what is in view now, with `*` if clearly and `:` if dimly; the GM is shown the party's.
    """
    known, seen = memory.as_remembered(scene, seat)
    view = memory.in_view(scene, seat.character)
    return {
        "rows": list(known.rows if seen is None else memory.masked(known, seen, UNSEEN)),
        "lit": _shaded(terrain, view.seen, view.clear),
        **(_for_the_gm(scene, terrain, mover) if seat.is_gm else {}),
        "walls": list(known.walls if seen is None else _walls_seen(known, seen)),
        "doors": _doors(known, seen),
        "zones": [
            {
                "name": voice(power.name),
                "squares": [paths.written(square) for square in sorted(squares)],
                "difficult": bool(power.zone and power.zone.difficult),
                "hostile": power.hostile,
                "dark": bool(power.zone and power.zone.dark),
            }
            for power, squares in zones_as_known(scene, seat, seen)
        ],
        # It changes when the seat's picture does, so that the page knows to ask for it again.
        "picture": ("whole" if seen is None else _digest(seen)) if terrain.pictured else None,
        **_reach(scene, seat, mover),
    }


def whole_map(terrain: Map) -> dict[str, Any]:
    """Return a map with nobody on it."""
    return {
        "rows": terrain.rows,
        "walls": terrain.walls,
        "doors": _doors(terrain, None),
        "lamps": [lamp.at for lamp in terrain.lamps],
    }


def _digest(seen: Region) -> str:
    return blake2b(str(seen).encode(), digest_size=8).hexdigest()


def _shaded(terrain: Map, lit: Region, bright: Region) -> list[str]:
    """Return rows with `*` for a bright square, `:` for any other that is lit, and a space for the rest."""
    return _shaded_rows(terrain.height, lit, bright)


@lru_cache(maxsize=4 * MAPS_KEPT)
def _shaded_rows(height: int, lit: Region, bright: Region) -> list[str]:
    # With a hexadecimal digit for each square, the two add up square by square.
    total = int(f"{lit.bits:b}", 16) + int(f"{lit.bits & bright.bits:b}", 16)
    return in_rows(f"{total:0{lit.width * height}x}"[::-1].translate(_SHADES), lit.width)


def _for_the_gm(scene: Scene, terrain: Map, mover: Creature | None) -> dict[str, Any]:
    """Return the light as it is, where the GM has put any, and what a monster that is being played sees."""
    shown = None if sources.is_all_bright(scene) else sources.lighting(scene)
    return {
        "light": shown and _shaded(terrain, shown.lit, shown.bright),
        "lamps": [lamp.at for lamp in terrain.lamps],
        "watched": _shaded(terrain, *vision.view_of(scene, mover)) if mover and not mover.is_player else None,
    }


def _reach(scene: Scene, seat: Seat, mover: Creature | None) -> dict[str, Any]:
    """Return the feet to each square that a quiet move or a sneak can end on, by ways that have been seen."""
    turn = scene.turn
    if not (turn and mover and mover.able and mover.at):
        return {"steps": {}, "move": 0, "sneak": 0}
    scene = memory.as_expected(scene, seat, wary=True)
    move = movement.how_far(scene, mover, turn.feet)
    can_sneak = budget.can_manoeuvre(turn, mover, "sneak")
    sneak = movement.how_far(scene, mover, figures.pace(mover)) if can_sneak else 0
    ways = paths.Ways(scene, mover)
    steps: dict[str, int] = {}
    for limit in (move, sneak) if sneak > move else (move,):
        for routes in ways.choices(limit):
            full = routes.on(ways.taken)
            ends = ((feet, places - full) for feet, places in routes.by_feet() if feet)
            steps = {paths.written(end): feet for feet, places in ends for end in places} | steps
    return {"steps": steps, "move": move, "sneak": sneak}


def _walls_seen(terrain: Map, seen: Region) -> list[Segment]:
    if not terrain.walls:
        return []
    from tansaku._games.rounds.grid.outlines import walls_seen

    return walls_seen(terrain, seen)


def _doors(terrain: Map, seen: Region | None) -> list[dict[str, Any]]:
    opened, sides = set(terrain.opened), grid.doorways(terrain).sides
    return [
        {
            "line": terrain.doors[door],
            "open": door in opened,
            "sides": [paths.written(side) for side in sorted(sides[door]) if seen is None or side in seen],
        }
        for door in (range(len(terrain.doors)) if seen is None else grid.doors_touching(terrain, seen))
    ]
