"""Gathers the tower's importers and exporters into the one object that it registers."""

from pathlib import Path

from tansaku._formats.game_formats import (
    CharacterFormats,
    ExportFormats,
    Formats,
    JsonImporter,
    OtherFormat,
    PackFormats,
    TextImporter,
)
from tansaku._formats.terms import in_both_languages
from tansaku._games.tower.content.built_in import SAMPLE_PARTY
from tansaku._games.tower.content.pack_rules import PACK_RULES
from tansaku._games.tower.content.rolled_rows import rolled_rows
from tansaku._games.tower.formats.characters import hokanjo, hokanjo_text, plain_text, ytsheet, ytsheet_text
from tansaku._games.tower.formats.characters.heroes import sheet_of
from tansaku._games.tower.formats.characters.preview import preview_party
from tansaku._games.tower.formats.characters.reloading import RELOADING
from tansaku._games.tower.formats.characters.site_addresses import data_address
from tansaku._games.tower.formats.characters.spreadsheet import SPREADSHEET
from tansaku._games.tower.formats.enemies.enemy_list import add_enemy_list
from tansaku._games.tower.formats.enemies.preview import preview_enemy_list
from tansaku._games.tower.formats.exports.after_play import after_play
from tansaku._games.tower.formats.exports.charts import charts
from tansaku._games.tower.formats.pieces import piece_export
from tansaku._games.tower.formats.pieces.piece_import import PIECE_IMPORTER
from tansaku._games.tower.formats.terms import CATALOGUE
from tansaku._wording import phrase

FORMATS = Formats(
    characters=CharacterFormats(
        system=in_both_languages(phrase("game_files.system"), CATALOGUE),
        samples=SAMPLE_PARTY,
        spreadsheet=SPREADSHEET,
        pieces=PIECE_IMPORTER,
        json_importers=(
            JsonImporter(hokanjo.is_hokanjo, hokanjo.read_hokanjo),
            JsonImporter(ytsheet.is_ytsheet, ytsheet.read_ytsheet),
        ),
        text_importers=(
            TextImporter(ytsheet_text.is_ytsheet_text, ytsheet_text.read_ytsheet_text),
            TextImporter(hokanjo_text.is_hokanjo_text, hokanjo_text.read_hokanjo_text),
            TextImporter(plain_text.is_plain_text, plain_text.read_plain_text),
        ),
        json_description=in_both_languages(phrase("game_files.json"), CATALOGUE),
        preview=preview_party,
        reload=RELOADING,
        data_address=data_address,
    ),
    packs=PackFormats(
        rules=PACK_RULES,
        rolled_rows=rolled_rows,
        starters=Path(__file__).parent / "starters",
        enemy_list=OtherFormat(key="enemies", preview=preview_enemy_list),
        add_enemy_list=add_enemy_list,
    ),
    exports=ExportFormats(
        sheets=lambda tower, content, voice: [
            sheet_of(hero, content, voice) for hero in tower.party.values()
        ],
        characters=piece_export.characters,
        enemies=piece_export.enemies,
        bestiary=piece_export.bestiary,
        charts=charts,
        extra=after_play,
    ),
)
