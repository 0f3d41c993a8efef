"""Shows a map file as it was read."""

from tansaku._engine.display import Block, Picture, Toned
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._formats.game_formats import FilePreview
from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.grid import draw
from tansaku._wording import Phrase, Voice, phrase


def preview_map(source: Source, voice: Voice) -> FilePreview:
    """Read a map, and return its size and its drawing."""
    (terrain, picture, warnings), file = read_map_file(source), shown_path(source)
    figures = {"width": terrain.width, "height": terrain.height, "walls": len(terrain.walls)}
    blocks: list[Block] = [
        Toned(voice(Phrase("importing.map", {"file": file, **figures})), "heading"),
        Picture(draw(terrain, {})),
        Toned(voice(phrase("importing.use_map", file=file)), "quiet"),
    ]
    about = {"file": file, **figures, "picture": picture is not None, "rows": terrain.rows}
    return FilePreview([about], blocks, warnings)
