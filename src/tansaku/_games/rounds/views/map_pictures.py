"""A map's picture: as a seat has seen it, in the browser or a chat, and in the lobby's preview of a file."""

from tansaku._engine.seats import Seat
from tansaku._formats.files.text_files import Source
from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, OPEN_DOOR
from tansaku._games.rounds.rules.exploration import memory
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.views.board_map import whole_map
from tansaku._games.rounds.views.map_view import token_of
from tansaku._wording import Phrase, Voice, phrase

_THUMBNAIL = 900  # pixels a side


def seen_picture(scene: Scene, seat: Seat, picture: bytes) -> str | None:
    """Return the picture as a data URL, with all that the seat has not seen of it blacked out."""
    from tansaku._games.rounds.formats.maps.pictures import shown_picture

    if not (scene.map and scene.map.pictured):
        return None
    return shown_picture(picture, *memory.as_remembered(scene, seat))


def map_image(scene: Scene, seat: Seat, picture: bytes | None) -> tuple[bytes, Phrase] | None:
    from tansaku._games.rounds.views.map_image import draw_map

    if not scene.map:
        return None
    key = [f"{token_of(scene, hero, seat)}={hero.id}" for hero in scene.party]
    return draw_map(scene, seat, picture), phrase("sight.image_legend", party=key)


def preview(source: Source, voice: Voice) -> dict[str, object]:
    """Read a map file, and return it as on a GM's board."""
    from tansaku._games.rounds.formats.maps.pictures import shown_picture

    terrain, picture, warnings = read_map_file(source)
    return {
        "map": whole_map(terrain),
        "doors": len(terrain.doors)
        + sum(row.count(CLOSED_DOOR) + row.count(OPEN_DOOR) for row in terrain.rows),
        "picture": shown_picture(picture, terrain, None, _THUMBNAIL) if picture else None,
        "warnings": list(map(voice, warnings)),
    }
