"""The geometry of a 5 ft grid (R21). It knows nothing of creatures or rules.

`segments`, `walls`, `outlines`, `divided` and `tracing` load numpy, and the last two shapely, so the
rest import them only when they are needed: a table with no map starts at once.
"""

from tansaku._games.rounds.grid.areas import Template, aim_to_cover, catcher, covered
from tansaku._games.rounds.grid.blanks import blank, solid_rock
from tansaku._games.rounds.grid.bodies import Body, distance
from tansaku._games.rounds.grid.doors import doors_around, doors_passed, doors_touching, doorways
from tansaku._games.rounds.grid.drawing import draw
from tansaku._games.rounds.grid.generation import generate
from tansaku._games.rounds.grid.maps import Lamp, Map
from tansaku._games.rounds.grid.movement import (
    Footing,
    can_step,
    exits,
    fits,
    is_tight,
    on_edge,
    room_for,
    step_costs,
)
from tansaku._games.rounds.grid.placement import around, party_start
from tansaku._games.rounds.grid.radii import beam, box, grown, opaque, places_near, squares_of, whole, within
from tansaku._games.rounds.grid.regions import Region
from tansaku._games.rounds.grid.routing import Routes
from tansaku._games.rounds.grid.sight import cover, in_sight, last_open, visible
from tansaku._games.rounds.grid.text_maps import read_map

__all__ = [
    "Body",
    "Footing",
    "Lamp",
    "Map",
    "Region",
    "Routes",
    "Template",
    "aim_to_cover",
    "around",
    "beam",
    "blank",
    "box",
    "can_step",
    "catcher",
    "cover",
    "covered",
    "distance",
    "doors_around",
    "doors_passed",
    "doors_touching",
    "doorways",
    "draw",
    "exits",
    "fits",
    "generate",
    "grown",
    "in_sight",
    "is_tight",
    "last_open",
    "on_edge",
    "opaque",
    "party_start",
    "places_near",
    "read_map",
    "room_for",
    "solid_rock",
    "squares_of",
    "step_costs",
    "visible",
    "whole",
    "within",
]
