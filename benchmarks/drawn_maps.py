"""A detailed Universal VTT map, near the limit on walls."""

import json
from itertools import product
from random import Random

ROOMS, ROOM, PIECES = 18, 6, 14  # rooms a side, squares a room, and pieces in each half of a wall


def detailed_map() -> bytes:
    """Return a grid of rooms whose walls are rough, each with a door to the east and one to the south."""
    generator, walls, portals = Random(1), [], []
    for column, row, flipped in product(range(ROOMS), range(ROOMS), (False, True)):
        halves = []
        for first, last in ((0, 2), (3, ROOM)):
            along = [first + (last - first) * piece / PIECES for piece in range(PIECES + 1)]
            marks = [(ROOM + generator.uniform(-0.15, 0.15), place) for place in along]
            marks = [mark[::-1] for mark in marks] if flipped else marks
            halves.append(
                [{"x": round(column * ROOM + x, 4), "y": round(row * ROOM + y, 4)} for x, y in marks]
            )
        walls += halves
        portals.append({"bounds": [halves[0][-1], halves[1][0]]})
    size = {"x": ROOMS * ROOM, "y": ROOMS * ROOM}
    return json.dumps({"resolution": {"map_size": size}, "line_of_sight": walls, "portals": portals}).encode()
