"""Loading a saved table's characters again from their sheets, as after levelling up."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from tansaku._engine.events import Event
from tansaku._engine.play import Play
from tansaku._engine.sheet_changes import SheetChanges
from tansaku._formats.characters.sheets import AddressedSheet
from tansaku._formats.files.addresses import SheetAddress
from tansaku._formats.files.text_files import Source
from tansaku._formats.game_formats import Reloading
from tansaku._formats.spreadsheets.grids import PartyGrid
from tansaku._formats.text import means_nothing
from tansaku._tables.fetching import FetchedSheets, Given, fetch_sheets
from tansaku._tables.sheet_warnings import warning_events
from tansaku._tables.table import Table
from tansaku._wording import Phrase, Refusal, Stale, Voice, phrase


class Reloaded(NamedTuple):
    changes: SheetChanges
    warnings: Sequence[Phrase]  # about the files themselves
    events: list[Event]  # all of it, as the table's log has it


def present_party(table: Table, voice: Voice) -> PartyGrid:
    """Return a table's party as cells to edit. Loading them as they are changes nothing."""
    sheets = _reloading(table).present(table.now().state, table.content, voice)
    return table.game.file_formats.characters.spreadsheet.grid_of(sheets, voice)


def party_addresses(table: Table, voice: Voice) -> list[SheetAddress]:
    """List the addresses that a table's characters remember. Show them to the host before fetching any."""
    owners: dict[str, tuple[str, ...]] = {}
    for sheet in _reloading(table).present(table.now().state, table.content, voice):
        if isinstance(sheet, AddressedSheet) and not means_nothing(sheet.address):
            owners[sheet.address] = (*owners.get(sheet.address, ()), sheet.name or "")
    return [SheetAddress(address, names) for address, names in owners.items()]


def sheet_fetcher(table: Table) -> Callable[[Sequence[Given]], FetchedSheets]:
    """Return a function that fetches sheets for a table, and refuses if none is left to load.

    It touches no save, so another thread may run it.
    """
    read, content, state = _reloading(table).read, table.content, table.now().state

    def fetch(given: Sequence[Given]) -> FetchedSheets:
        fetched = fetch_sheets(given, lambda source: read([source], content, state))
        if not fetched.sources:
            raise fetched.refusal()
        return fetched

    return fetch


def reload_sheets(table: Table, sources: Sequence[Source]) -> Reloaded:
    """Load the sheets, as one line. Refuse if some were skipped and the rest change nothing."""
    content = table.content
    load, warnings = _reloading(table).read(sources, content, table.now().state)
    changes = SheetChanges()

    def rule(play: Play[Any, Any]) -> None:
        if play.content != content:  # a pack came or went while the sheets were read
            raise Stale("table.moved_on")
        load(play, changes)
        if changes.skipped and not changes.changed:
            reasons = reduce(lambda a, b: phrase("reloading.reasons", first=a, rest=b), changes.skipped)
            raise Refusal("reloading.nothing_loaded", reasons=reasons)
        changes.tell(play)
        if not changes.changed:
            play.tell("reloading.no_change")

    with table.journal.database.transaction():
        return Reloaded(changes, warnings, table.perform("reload", rule, warning_events(warnings, sources)))


def _reloading(table: Table) -> Reloading:
    game = table.game
    if not (reloading := game.formats and game.file_formats.characters.reload):
        raise Refusal("table.no_reload", game=game.id)
    return reloading
