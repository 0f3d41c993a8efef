"""Shows a spreadsheet of enemies as it was read."""

from tansaku._engine.display import Block, Grid, Toned
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._formats.game_formats import FilePreview
from tansaku._tables.games import find_game
from tansaku._tables.packs import load_packs
from tansaku._wording import Voice, phrase


def preview_enemy_list(source: Source, voice: Voice) -> FilePreview:
    """Load a list as a table would, and return the enemies that it adds or changes."""
    loaded, file = load_packs(find_game("tower"), [source]), shown_path(source)
    loaded.require_valid()
    listed = [
        {"id": key, "name": voice(one.name), "level": one.level}
        for key, one in loaded.content.enemies.items()
        if one != loaded.base.enemies.get(key)
    ]
    blocks: list[Block] = [
        Toned(voice(phrase("importing.enemies", file=file, count=len(listed))), "heading"),
        Grid([[one["name"], one["level"]] for one in listed], ["", "Lv"]),
        Toned(voice(phrase("importing.use_enemies", file=file)), "quiet"),
    ]
    return FilePreview(listed, blocks, loaded.warnings)
