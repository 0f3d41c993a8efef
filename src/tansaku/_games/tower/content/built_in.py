"""The content and the sample party that come with the game."""

from functools import cache
from pathlib import Path

from tansaku._engine.packs import read_pack
from tansaku._games.tower.content.faults import faults_in
from tansaku._games.tower.content.schema import Content

DICE_SYSTEM = "Arianrhod"

_HERE = Path(__file__).parent
SAMPLE_PARTY = _HERE / "sample_party"


@cache
def built_in_content() -> Content:
    return read_pack(_HERE / "pack", Content, faults_in)
