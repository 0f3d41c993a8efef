"""Draws the map for a chat: what the browser's board would show that seat, as a PNG with coordinates."""

from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from tansaku._engine.seats import Seat
from tansaku._games.rounds.commands.requirements import is_run_by
from tansaku._games.rounds.content.terms import CATALOGUE, Square
from tansaku._games.rounds.formats.maps.pictures import masked_picture
from tansaku._games.rounds.grid import maps
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, space
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.views.board_map import UNSEEN, drawn_map
from tansaku._games.rounds.views.map_view import in_view_of, token_of
from tansaku._wording import Voice

_SQUARE, _MARGIN, _MOST_SQUARES = 36, 28, 48  # pixels, pixels, and squares a side
_NOTHING, _FLOOR, _INK, _DOOR = "#15171c", "#e6dfcf", "#2b2d35", "#a9662a"
_GROUND = {
    maps.WALL: "#555a66",
    maps.DIFFICULT: "#a9c1a0",
    maps.CLOSED_DOOR: _DOOR,
    maps.OPEN_DOOR: "#e5c49c",
}
_COVER = {maps.HALF_COVER: 0.28, maps.THREE_QUARTERS_COVER: 0.14}  # how far inside its square each is drawn
_GLOOM = {":": "#10142838", UNSEEN: "#10142878"}


class _Sheet:
    """Draws in squares, on the part of the map from `left`, `top` that is `across` by `down`."""

    def __init__(self, left: int, top: int, across: int, down: int) -> None:
        self.columns, self.rows = range(left, left + across), range(top, top + down)
        self.image = Image.new("RGB", (across * _SQUARE, down * _SQUARE), _NOTHING)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def box(self, x: float, y: float, right: float, bottom: float) -> tuple[float, float, float, float]:
        left, top = self.columns.start, self.rows.start
        return (x - left) * _SQUARE, (y - top) * _SQUARE, (right - left) * _SQUARE, (bottom - top) * _SQUARE

    def square(self, at: Square, inset: float = 0, size: int = 1) -> tuple[float, float, float, float]:
        x, y = at
        left, top, right, bottom = self.box(x + inset, y + inset, x + size - inset, y + size - inset)
        return left, top, right - 1, bottom - 1

    def with_coordinates(self) -> Image.Image:
        framed = Image.new("RGB", (self.image.width + _MARGIN, self.image.height + _MARGIN), _NOTHING)
        framed.paste(self.image, (_MARGIN, _MARGIN))
        pen, font = ImageDraw.Draw(framed), ImageFont.load_default(17)
        for place, x in enumerate(self.columns):
            pen.text((_MARGIN + (place + 0.5) * _SQUARE, _MARGIN / 2), str(x), _FLOOR, font, "mm")
        for place, y in enumerate(self.rows):
            pen.text((_MARGIN / 2, _MARGIN + (place + 0.5) * _SQUARE), str(y), _FLOOR, font, "mm")
        return framed


def draw_map(scene: Scene, seat: Seat, picture: bytes | None) -> bytes:
    assert scene.map
    mover = scene.actor if scene.actor and is_run_by(scene.actor, seat) else None
    board = drawn_map(scene, scene.map, seat, mover, Voice(CATALOGUE, "en"))
    shown, focus = in_view_of(scene, seat)
    known = [(x, y) for y, row in enumerate(board["rows"]) for x, char in enumerate(row) if char != UNSEEN]
    (left, across), (top, down) = (
        _span(
            [square[axis] for square in (*known, focus, *(space.body(one).at for one in shown))], focus[axis]
        )
        for axis in (0, 1)
    )
    sheet, is_painted = _Sheet(left, top, across, down), bool(picture and scene.map.pictured)
    if picture and is_painted:
        whole = masked_picture(picture, *memory.as_remembered(scene, seat))
        scale = whole.width // scene.map.width
        part = (left * scale, top * scale, (left + across) * scale, (top + down) * scale)
        sheet.image.paste(whole.crop(part).resize(sheet.image.size))
    light = board["light"] if seat.is_gm else board["lit"]
    for x, y in known:
        if x in sheet.columns and y in sheet.rows:
            _draw_ground(sheet, (x, y), board["rows"][y][x], light[y][x] if light else "*", is_painted)
    _draw_marks(sheet, board)
    for creature in sorted(shown, key=lambda one: (not one.dead, one.is_player)):
        _draw_token(sheet, creature, token_of(scene, creature, seat), creature is scene.actor)
    sheet.with_coordinates().save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def _span(places: list[int], focus: int) -> tuple[int, int]:
    """Return the start and the length of what is shown along one side: all that is known, if that fits."""
    length = min(max(places) - min(places) + 1, _MOST_SQUARES)
    return min(max(focus - length // 2, min(places)), max(places) - length + 1), length


def _draw_ground(sheet: _Sheet, at: Square, char: str, light: str, is_painted: bool) -> None:
    fill = _GROUND.get(char, None if is_painted else _FLOOR)
    sheet.pen.rectangle(sheet.square(at), fill)
    sheet.pen.rectangle(sheet.square(at), None, "#00000018")
    if char in _COVER:
        sheet.pen.rounded_rectangle(sheet.square(at, _COVER[char]), 4, "#8b8577")
    if light in _GLOOM:
        sheet.pen.rectangle(sheet.square(at), _GLOOM[light])


def _draw_marks(sheet: _Sheet, board: dict[str, Any]) -> None:
    """Draw the lasting areas, the squares in reach of a move, and the free walls and doors."""

    def square(written: str) -> Square:
        x, y = written.split(",")
        return int(x), int(y)

    for zone in board["zones"]:
        tint = "#1a103090" if zone["dark"] else "#e0503050" if zone["hostile"] else "#9060e050"
        for written in zone["squares"]:
            sheet.pen.rectangle(sheet.square(square(written)), tint)
    for written, feet in board["steps"].items():
        if feet <= board["move"]:
            sheet.pen.ellipse(sheet.square(square(written), 0.39), "#1f8a5b")
    for wall in board["walls"]:
        sheet.pen.line(sheet.box(*wall), _GROUND[maps.WALL], 5)
    for door in board["doors"]:
        sheet.pen.line(sheet.box(*door["line"]), _DOOR, 2 if door["open"] else 7)


def _draw_token(sheet: _Sheet, creature: Creature, mark: str, has_turn: bool) -> None:
    body = space.body(creature)
    left, top, right, bottom = box = sheet.square(body.at, 0.06, body.size)
    fill = "#77777f" if not creature.conscious else "#2a5fc1" if creature.is_player else "#bb3030"
    sheet.pen.ellipse(box, fill, "#ffd23c" if has_turn else _INK, 3 if has_turn else 1)
    font = ImageFont.load_default(17)
    sheet.pen.text(((left + right) / 2, (top + bottom) / 2), mark, "white", font, "mm", stroke_width=0.4)
