"""Gathers this game's importers and exporters into the one object that it registers."""

from pathlib import Path

from tansaku._formats.game_formats import (
    CharacterFormats,
    ExportFormats,
    Formats,
    JsonImporter,
    OtherFormat,
    PackFormats,
)
from tansaku._formats.spreadsheets.headers import headings_among
from tansaku._formats.terms import in_both_languages
from tansaku._games.rounds.content.built_in import SAMPLE_PARTY
from tansaku._games.rounds.content.schema import rolled_rows
from tansaku._games.rounds.content.terms import CATALOGUE
from tansaku._games.rounds.formats.characters.preview import preview_party
from tansaku._games.rounds.formats.characters.reloading import RELOADING
from tansaku._games.rounds.formats.characters.sheet_writing import sheet_of
from tansaku._games.rounds.formats.characters.spreadsheet import SPREADSHEET
from tansaku._games.rounds.formats.charts import charts
from tansaku._games.rounds.formats.foundry.importer import is_foundry, read_foundry
from tansaku._games.rounds.formats.maps.map_files import is_text_map, is_universal_vtt
from tansaku._games.rounds.formats.maps.preview import preview_map
from tansaku._games.rounds.formats.monsters.bestiary import is_monster_list
from tansaku._games.rounds.formats.monsters.preview import preview_monsters
from tansaku._games.rounds.formats.monsters.spreadsheet import CR
from tansaku._games.rounds.formats.packs import PACK_RULES, add_monster_list
from tansaku._games.rounds.formats.pieces import piece_export
from tansaku._games.rounds.formats.pieces.piece_import import PIECE_IMPORTER
from tansaku._games.rounds.formats.terms import OWN_SIGNS
from tansaku._wording import Refusal, Unreadable, phrase


def _map_given_as_party(file: str) -> Refusal:
    game = in_both_languages(phrase("game_files.title"), CATALOGUE)
    return Unreadable("not_a_party.map", file=file, game=game)


FORMATS = Formats(
    characters=CharacterFormats(
        system=in_both_languages(phrase("game_files.system"), CATALOGUE),
        samples=SAMPLE_PARTY,
        spreadsheet=SPREADSHEET,
        pieces=PIECE_IMPORTER,
        json_importers=(JsonImporter(is_foundry, read_foundry),),
        json_description=in_both_languages(phrase("game_files.json"), CATALOGUE),
        preview=preview_party,
        reload=RELOADING,
    ),
    packs=PackFormats(
        rules=PACK_RULES,
        rolled_rows=rolled_rows,
        starters=Path(__file__).parent / "starters",
        enemy_list=OtherFormat(
            key="monsters", preview=preview_monsters, matches=lambda file: is_monster_list(file.document)
        ),
        add_enemy_list=add_monster_list,
        claims_enemy_table=lambda headings: bool(headings_among(headings, CR, OWN_SIGNS)),
    ),
    exports=ExportFormats(
        sheets=lambda scene, _content, voice: [sheet_of(hero, voice) for hero in scene.party],
        characters=piece_export.characters,
        enemies=piece_export.enemies,
        bestiary=piece_export.bestiary,
        charts=charts,
    ),
    others=[
        OtherFormat(
            key="maps",
            preview=preview_map,
            matches=lambda file: is_universal_vtt(file.document) or is_text_map(file.text),
            not_a_party=_map_given_as_party,
        )
    ],
)
