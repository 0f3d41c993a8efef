"""Reads Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): walls, objects, doors, lights and a picture."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from math import ceil, dist
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tansaku._formats.files.json_files import without_nulls
from tansaku._games.rounds.content.terms import FEET_A_SQUARE
from tansaku._games.rounds.formats.maps.pictures import read_picture
from tansaku._games.rounds.grid.maps import LONGEST_SIDE, MOST_LAMPS, Lamp, Map, Segment
from tansaku._games.rounds.grid.tracing import clipped, square_near, traced
from tansaku._wording import Phrase, Unreadable, phrase

MAX_WALLS = 20_000  # straight pieces
MAX_DOORS = 1_000
MAX_LENGTH = 40_000  # squares, of all the walls and doors together

_Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Extent = Annotated[float, Meta(ge=1, le=100_000)]


class _Point(Struct, frozen=True):
    x: _Coordinate
    y: _Coordinate


class _Size(Struct):
    x: _Extent
    y: _Extent


class _Resolution(Struct):
    map_size: _Size
    map_origin: _Point = _Point(0, 0)


class _Portal(Struct):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Light(Struct):
    position: _Point
    range: Annotated[float, Meta(ge=0, le=100_000)] = 0  # squares


class _Document(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] = []
    objects_line_of_sight: list[list[_Point]] = []
    portals: list[_Portal] = []
    lights: list[object] = []  # one that cannot be read is left out
    image: str = ""


def read_universal_vtt(document: object, file: str) -> tuple[Map, bytes | None, list[Phrase]]:
    try:
        drawn = msgspec.convert(without_nulls(document), _Document, strict=False)
    except msgspec.ValidationError as error:
        raise Unreadable("vtt.broken", file=file, cause=str(error)) from None
    size = drawn.resolution.map_size
    width, height = ceil(size.x), ceil(size.y)
    if max(width, height) > LONGEST_SIDE:
        raise Unreadable("vtt.too_large", file=file, width=width, height=height, most=LONGEST_SIDE)
    terrain, warnings = _terrain(drawn, width, height, file)
    terrain = replace(terrain, lamps=tuple(islice(_lamps(drawn, terrain), MOST_LAMPS)))
    if terrain.lamps:
        warnings.append(phrase("vtt.lights", count=len(terrain.lamps)))
    if left_out := len(drawn.lights) - len(terrain.lamps):
        warnings.append(phrase("vtt.lights_left_out", count=left_out, most=MOST_LAMPS))
    if not drawn.image.strip():
        return terrain, None, [*warnings, phrase("vtt.no_picture")]
    picture = read_picture(drawn.image, (size.x, size.y), file, warnings)
    return replace(terrain, pictured=True), picture, warnings


def _lamps(drawn: _Document, terrain: Map) -> Iterator[Lamp]:
    """Yield the lights on the map. Each is bright for half of its range."""
    origin = drawn.resolution.map_origin
    for written in drawn.lights:
        with suppress(msgspec.ValidationError):
            light = msgspec.convert(written, _Light, strict=False)
            square = square_near(terrain, light.position.x - origin.x, light.position.y - origin.y)
            if square and (squares := round(light.range)):
                yield Lamp(square, squares // 2 * FEET_A_SQUARE, squares * FEET_A_SQUARE)


def _terrain(drawn: _Document, width: int, height: int, file: str) -> tuple[Map, list[Phrase]]:
    origin = drawn.resolution.map_origin

    def segment(start: _Point, end: _Point) -> Segment:
        return start.x - origin.x, start.y - origin.y, end.x - origin.x, end.y - origin.y

    too_much = Unreadable("vtt.too_intricate", file=file, walls=MAX_WALLS, doors=MAX_DOORS, length=MAX_LENGTH)
    outlines = (*drawn.line_of_sight, *drawn.objects_line_of_sight)
    lines = [segment(start, end) for line in outlines for start, end in pairwise(line) if start != end]
    portals = [portal for portal in drawn.portals if portal.bounds[0] != portal.bounds[1]]
    if len(lines) > MAX_WALLS or len(portals) > MAX_DOORS:
        raise too_much
    walls = list(filter(None, clipped(lines, width, height)))
    leaves = clipped([segment(*portal.bounds) for portal in portals], width, height)
    doors = [(leaf, not portal.closed) for leaf, portal in zip(leaves, portals, strict=True) if leaf]
    if sum(dist(line[:2], line[2:]) for line in (*walls, *filter(None, leaves))) > MAX_LENGTH:
        raise too_much
    warnings = [] if walls else [phrase("vtt.no_walls")]
    if len(walls) < len(lines) or len(doors) < len(portals):
        outside = {"walls": len(lines) - len(walls), "doors": len(portals) - len(doors)}
        warnings.append(phrase("vtt.outside", **outside))
    return traced(width, height, walls, doors), warnings
