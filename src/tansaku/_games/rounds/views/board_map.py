"""The map for the browser: what a seat has seen of it, and where its mover can go."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any

from tansaku._engine.seats import Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid import Map, Region
from tansaku._games.rounds.grid.maps import Segment
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import movement, paths
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.time import budget
from tansaku._games.rounds.views.map_view import in_view, map_as_known, zones_as_known
from tansaku._wording import Voice

UNSEEN = " "
_LIT = str.maketrans("01", f"{UNSEEN}*")


def drawn_map(scene: Scene, terrain: Map, seat: Seat, mover: Creature | None, voice: Voice) -> dict[str, Any]:
    """Return the map as a seat knows it.

    `lit` marks with `*` what is in view now; the GM is shown the party's.
    """
    known, seen = map_as_known(scene, terrain, seat)
    lit = in_view(scene, terrain, seat)
    return {
        "rows": list(known.rows if seen is None else map(_fogged, known.rows, seen.rows(known.height))),
        "lit": [row.translate(_LIT) for row in lit.rows(known.height)],
        "walls": list(known.walls if seen is None else _walls_seen(known, seen)),
        "doors": _doors(known, seen),
        "zones": [
            {
                "name": voice(power.name),
                "squares": [paths.written(square) for square in sorted(squares)],
                "difficult": bool(power.zone and power.zone.difficult),
                "hostile": power.hostile,
            }
            for power, squares in zones_as_known(scene, known, seat, seen)
        ],
        # It changes when the seat's picture does, so that the page knows to ask for it again.
        "picture": ("whole" if seen is None else _digest(seen)) if terrain.pictured else None,
        **_reach(scene, terrain, mover, seen),
    }


def whole_map(terrain: Map) -> dict[str, Any]:
    """Return a map with nobody on it."""
    return {"rows": terrain.rows, "walls": terrain.walls, "doors": _doors(terrain, None)}


def _digest(seen: Region) -> str:
    return blake2b(f"{seen.bits:x}".encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=4096)
def _fogged(row: str, seen: str) -> str:
    return "".join(char if digit == "1" else UNSEEN for char, digit in zip(row, seen, strict=True))


def _reach(scene: Scene, terrain: Map, mover: Creature | None, seen: Region | None) -> dict[str, Any]:
    """Return the feet to each square that a quiet move or a sneak can end on, by ways that have been seen."""
    turn = scene.turn
    if not (turn and mover and mover.able and mover.at):
        return {"steps": {}, "move": 0, "sneak": 0}
    move = movement.how_far(scene, mover, turn.feet)
    can_sneak = budget.can_manoeuvre(turn, mover, "sneak")
    sneak = movement.how_far(scene, mover, figures.pace(mover)) if can_sneak else 0
    unseen: frozenset[Square] = frozenset()
    if seen is not None:
        (x, y), span = mover.at, max(move, sneak) // FEET_A_SQUARE + mover.size
        across = range(max(x - span, 0), min(x + span + 1, terrain.width))
        down = range(max(y - span, 0), min(y + span + 1, terrain.height))
        unseen = frozenset((left, top) for left in across for top in down if (left, top) not in seen)
    ends: dict[Square, int] = {}
    for limit in (move, sneak) if sneak > move else (move,):
        for routes in paths.choices(scene, mover, limit, unseen):
            ends = {end: routes.feet[end] for end in routes.clear_of(paths.taken(scene, mover))} | ends
    steps = {paths.written(square): feet for square, feet in sorted(ends.items()) if feet}
    return {"steps": steps, "move": move, "sneak": sneak}


def _walls_seen(terrain: Map, seen: Region) -> list[Segment]:
    if not terrain.walls:
        return []
    from tansaku._games.rounds.grid.outlines import walls_seen

    return walls_seen(terrain, seen)


def _doors(terrain: Map, seen: Region | None) -> list[dict[str, Any]]:
    return [
        {
            "line": terrain.doors[door],
            "open": door in terrain.opened,
            "sides": [paths.written(square) for square in sorted(sides) if seen is None or square in seen],
        }
        for door, sides in enumerate(grid.doorways(terrain).sides)
        if seen is None or any(square in seen for square in sides)
    ]
