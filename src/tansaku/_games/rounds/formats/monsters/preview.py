"""Shows a list of monsters as it was read."""

from tansaku._engine.display import Block, Grid, Toned
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._formats.game_formats import FilePreview
from tansaku._games.rounds.formats.monsters.bestiary import read_bestiary
from tansaku._wording import Voice, phrase


def preview_monsters(source: Source, voice: Voice) -> FilePreview:
    """Read a list, and return each monster's main figures."""
    (monsters, warnings), file = read_bestiary(source), shown_path(source)
    listed = [
        {
            "id": key,
            "name": voice(one.name),
            "cr": one.cr,
            "ac": one.ac,
            "max_hp": one.hp,
            "notes": list(map(voice, one.notes)),
        }
        for key, one in monsters.items()
    ]
    blocks: list[Block] = [
        Toned(voice(phrase("importing.monsters", file=file, count=len(listed))), "heading"),
        Grid(
            [[one.name, one.cr or "-", one.ac, one.hp] for one in monsters.values()], ["", "CR", "AC", "HP"]
        ),
        Toned(voice(phrase("importing.use_monsters", file=file)), "quiet"),
    ]
    return FilePreview(listed, blocks, warnings)
