"""Our own small files in other tools' formats, read for either game."""

import json
from pathlib import Path

import pytest
from formats.reading import CONTENT, english

from tansaku._formats.files.text_files import Upload
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.tower.formats.characters.party import read_tower_party
from tansaku._wording import Unreadable

CHARACTERS = Path(__file__).parent / "characters"


def document(name, /, **changes):
    return json.loads((CHARACTERS / f"{name}.json").read_text("utf-8")) | changes


def upload(content):
    if not isinstance(content, str | bytes):
        content = json.dumps(content, ensure_ascii=False)
    return Upload("file.csv", content.encode() if isinstance(content, str) else content)


def read(game, *contents):
    sources = list(map(upload, contents))
    party, warnings = read_tower_party(sources, CONTENT) if game == "tower" else read_rounds_party(sources)
    return party, "\n".join(english(warning, game) for warning in warnings)


def refusal(game, *contents):
    with pytest.raises(Unreadable) as caught:
        read(game, *contents)
    return english(caught.value.reason, game)
