import pytest

from tansaku._formats.files.text_files import Upload
from tansaku._tables.games import find_game
from tansaku._tables.packs import load_packs
from tansaku._wording import Voice


@pytest.fixture
def load():
    """Texts or bytes, as the files `1`, `2`... The result's `said` holds its mistakes in English."""

    def load_them(*files, game="tower"):
        chosen = find_game(game)
        data = [file.encode() if isinstance(file, str) else file for file in files]
        loaded = load_packs(chosen, [Upload(str(number), one) for number, one in enumerate(data, 1)])
        japanese, english = (Voice(chosen.catalogue, language) for language in ("ja", "en"))
        japanese([*loaded.mistakes, *loaded.warnings, *loaded.changes()])
        loaded.said, loaded.warned = list(map(english, loaded.mistakes)), english(loaded.warnings)
        return loaded

    return load_them
