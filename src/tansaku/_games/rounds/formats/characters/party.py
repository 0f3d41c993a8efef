"""Reads a party for exploration rounds from files of any format."""

from collections.abc import Sequence

from tansaku._formats.files.text_files import Source
from tansaku._games.rounds.formats.characters.creatures import build_creature
from tansaku._games.rounds.formats.characters.spreadsheet import SPREADSHEET
from tansaku._games.rounds.formats.characters.validation import validate
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._tables.party_files import read_party
from tansaku._wording import Phrase


def read_rounds_party(sources: Sequence[Source]) -> tuple[list[Creature], list[Phrase]]:
    """Return the party of all the files in order, and warnings about what was assumed or left out."""
    return read_party(
        "rounds", SPREADSHEET, sources, lambda sheet, warnings: build_creature(validate(sheet, warnings))
    )
