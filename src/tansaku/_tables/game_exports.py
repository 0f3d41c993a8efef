"""Lists what a game's `Formats` let a seat export: pieces, the party's sheet, charts and its own kinds."""

from collections.abc import Sequence
from functools import partial

from tansaku._formats.exportables import Exportable, Writers
from tansaku._formats.pieces.ccfolia import write_ccfolia
from tansaku._formats.pieces.original_tables import write_table
from tansaku._formats.pieces.piece import PieceSource
from tansaku._formats.pieces.udonarium import write_udonarium
from tansaku._formats.spreadsheets.grids import grid_as_csv
from tansaku._tables.table import Table
from tansaku._wording import Voice, phrase


class GameExports:
    """Lists the exports of a table as it stands."""

    def __init__(self, table: Table) -> None:
        self._table, self._formats = table, table.game.file_formats
        self._state, self._content = table.now().state, table.content

    def extra(self) -> list[Exportable]:
        """List the game's own kinds."""
        return list(self._formats.exports.extra(self._state, self._content, self._table.name))

    def characters(self) -> list[Exportable]:
        """List each character, and then the whole party."""
        party = list(self._formats.exports.characters(self._state, self._content))
        writers: Writers = {"udonarium": partial(_udonarium, party), "csv": self._party_csv}
        whole = Exportable("character", "", phrase("piece_offer.party"), writers)
        return [*(_one("character", hero) for hero in party), whole]

    def enemies(self, level: int | None) -> list[Exportable]:
        """List the enemies in play, and then each kind, at `level` or as the party would meet it."""
        present = list(self._formats.exports.enemies(self._state, self._content))
        listed = [_one("enemy", enemy) for enemy in present]
        if present:  # CCFOLIA's clipboard takes only one piece at a time
            writers: Writers = {"udonarium": partial(_udonarium, present)}
            listed.append(Exportable("enemy", "", phrase("piece_offer.enemies"), writers))
        kinds = self._formats.exports.bestiary(self._state, self._content, level)
        return listed + [_one("enemy", kind) for kind in kinds]

    def charts(self) -> list[Exportable]:
        """List each chart as a BCDice table, and then all of them in one file."""
        charts = list(self._formats.exports.charts(self._state, self._content))

        def all_of_them(voice: Voice) -> str:
            return "\n".join(write_table(chart, voice) for chart in charts)

        each = [
            Exportable("chart", one.subject, one.title, {"bcdice": partial(write_table, one)})
            for one in charts
        ]
        return [*each, Exportable("chart", "", phrase("original_table.all"), {"bcdice": all_of_them})]

    def _party_csv(self, voice: Voice) -> str:
        spreadsheet = self._formats.characters.spreadsheet
        sheets = self._formats.exports.sheets(self._state, self._content, voice)
        return grid_as_csv(spreadsheet.grid_of(sheets, voice), spreadsheet.layout)


def _one(kind: str, source: PieceSource) -> Exportable:
    def ccfolia(voice: Voice) -> str:
        return write_ccfolia(source.piece(voice))

    writers: Writers = {"ccfolia": ccfolia, "udonarium": partial(_udonarium, [source])}
    return Exportable(kind, source.subject, source.label, writers)


def _udonarium(sources: Sequence[PieceSource], voice: Voice) -> str | bytes:
    return write_udonarium([source.piece(voice) for source in sources])
