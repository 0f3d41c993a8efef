"""Universal VTT maps to measure with: one near the limit on walls, and one of any size with a picture."""

import json
from base64 import b64encode
from io import BytesIO
from itertools import product
from random import Random

from PIL import Image

ROOMS, ROOM, PIECES = 18, 6, 14  # rooms a side, squares a room, and pieces in each half of a wall
PIXELS = 20  # a square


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


def dungeon(rooms: int, run: int) -> bytes:
    """Rooms off the grid, each with a door to the east and one to the south."""
    across = 20 if rooms > 100 else 8
    down, walls, portals = rooms // across, [], []
    for column, row, flipped in product(range(across), range(down), (False, True)):
        marks = [(ROOM - 0.2 + run / 100, along) for along in (-0.2, 2.1, 3.1, ROOM - 0.2 + run / 100)]
        marks = [mark[::-1] for mark in marks] if flipped else marks
        points = [{"x": column * ROOM + x, "y": row * ROOM + y} for x, y in marks]
        walls += [points[:2], points[2:]]
        portals.append({"bounds": points[1:3]})
    picture = BytesIO()
    Image.effect_noise((across * ROOM * PIXELS, down * ROOM * PIXELS), 30).save(picture, "PNG")
    resolution = {"map_size": {"x": across * ROOM, "y": down * ROOM}}
    image = b64encode(picture.getvalue()).decode()
    return json.dumps(
        {"resolution": resolution, "line_of_sight": walls, "portals": portals, "image": image}
    ).encode()
