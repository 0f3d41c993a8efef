"""Reads the tower's party from files of any format."""

from collections.abc import Sequence

from tansaku._formats.files.text_files import Source
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.figures_only import figures_only
from tansaku._games.tower.formats.characters.heroes import build_hero
from tansaku._games.tower.formats.characters.spreadsheet import SPREADSHEET
from tansaku._games.tower.formats.characters.validation import validate
from tansaku._games.tower.rules.fighters import Belongings, Hero, Party
from tansaku._tables.party_files import read_party
from tansaku._wording import Phrase


def read_tower_party(
    sources: Sequence[Source], content: Content, *, own_skills: bool = True
) -> tuple[Party, list[Phrase]]:
    """Return the party of all the files in order, and warnings about what was assumed or left out."""

    def build(sheet: HeroSheet, warnings: list[Phrase]) -> tuple[Hero, Belongings]:
        return build_hero(validate(sheet if own_skills else figures_only(sheet, warnings)), content, warnings)

    built, warnings = read_party("tower", SPREADSHEET, sources, build)
    heroes = [hero for hero, _ in built]
    return Party(heroes=heroes, brought={hero.id: belongings for hero, belongings in built}), warnings
