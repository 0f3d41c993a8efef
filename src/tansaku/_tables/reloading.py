"""Loading a saved table's characters again from their sheets, as after levelling up."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from tansaku._engine.events import Event
from tansaku._engine.play import Play
from tansaku._engine.sheet_changes import SheetChanges
from tansaku._formats.files.text_files import Source
from tansaku._formats.game_formats import Reloading
from tansaku._formats.spreadsheets.grids import PartyGrid
from tansaku._tables.table import Table
from tansaku._wording import Phrase, Refusal, Voice, phrase


class Reloaded(NamedTuple):
    changes: SheetChanges
    warnings: Sequence[Phrase]  # about the files themselves
    events: list[Event]  # all of it, as the table's log has it


def present_party(table: Table, voice: Voice) -> PartyGrid:
    """Return a table's party as cells to edit. Loading them as they are changes nothing."""
    sheets = _reloading(table).present(table.now().state, table.content, voice)
    return table.game.file_formats.characters.spreadsheet.grid_of(sheets, voice)


def reload_sheets(table: Table, sources: Sequence[Source]) -> Reloaded:
    """Load the sheets, as one line. Refuse if some were skipped and the rest change nothing."""
    load, warnings = _reloading(table).read(sources, table.content)
    changes = SheetChanges()

    def rule(play: Play[Any, Any]) -> None:
        load(play, changes)
        if changes.skipped and not changes.changed:
            reasons = reduce(lambda a, b: phrase("reloading.reasons", first=a, rest=b), changes.skipped)
            raise Refusal("reloading.nothing_loaded", reasons=reasons)
        changes.tell(play)
        if not changes.changed:
            play.tell("reloading.no_change")

    with table.journal.database.transaction():
        return Reloaded(changes, warnings, table.perform("reload", rule, warnings))


def _reloading(table: Table) -> Reloading:
    game = table.game
    if not (reloading := game.formats and game.file_formats.characters.reload):
        raise Refusal("table.no_reload", game=game.id)
    return reloading
