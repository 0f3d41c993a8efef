"""Reads the files that are given as a game's party, whatever their formats, as typed sheets.

`file_owners` loads every game's formats, so a good spreadsheet is read without importing it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tansaku._formats.characters.columns import ADDRESS
from tansaku._formats.characters.origins import default_warnings
from tansaku._formats.characters.sheets import AddressedSheet, ImportedSheets, SheetT, check_party_names
from tansaku._formats.file_kinds import open_file
from tansaku._formats.files.addresses import Fetched
from tansaku._formats.files.pages import MAX_ROWS
from tansaku._formats.files.text_files import Source
from tansaku._formats.refusals import ForAnotherGame
from tansaku._formats.spreadsheets.annexes import Annex, lines_by_owner
from tansaku._formats.spreadsheets.grids import PartyGrid, grid_of_table, with_column
from tansaku._formats.spreadsheets.groups import group_rows
from tansaku._formats.spreadsheets.headers import Header, headings_among
from tansaku._formats.spreadsheets.sheet_format import SheetFormat
from tansaku._formats.spreadsheets.tables import SheetTable, read_table
from tansaku._formats.terms import Term, in_both_languages
from tansaku._formats.text import excerpt
from tansaku._tables.game import AnyGame
from tansaku._tables.games import find_game
from tansaku._wording import Phrase, Refusal, Text, Unreadable, Voice, fold, phrase

T = TypeVar("T")

# Headings that tell a list of enemies from a party's, with which it shares most of its others
_ENEMIES = Term(phrase("list_sign.enemies"))
_PLAYERS = Term(phrase("list_sign.players"))


class EnemyTableGiven(Unreadable):
    """Raised for a spreadsheet of enemies that is given as a party."""

    def __init__(self, header: Header, signs: list[str]) -> None:
        from tansaku._tables.file_owners import enemy_table_owner

        self.owner = enemy_table_owner(header.texts)
        game = self.owner.game.id
        super().__init__("not_a_party.enemies", file=header.page.place, columns=signs, game=game)


def read_party(
    game_id: str,
    spreadsheet: SheetFormat[SheetT],
    sources: Sequence[Source],
    build: Callable[[SheetT, list[Phrase]], T],
) -> tuple[list[T], list[Phrase]]:
    """Return the characters of all the files in order, and warnings about what was assumed or left out.

    `build` validates a sheet and makes its character, and may add to the warnings that it is given.
    """
    files = [_open_party_file(source, game_id, spreadsheet) for source in sources]
    sheets = [
        [spreadsheet.read(rows) for rows in group_rows(file.rows, spreadsheet.layout)]
        if isinstance(file, SheetTable)
        else file.sheets
        for file in files
    ]
    if annex := spreadsheet.annex:
        _add_annexed(annex, files, [sheet for its_sheets in sheets for sheet in its_sheets])
    sheets = [
        _as_fetched(source, its_sheets, file.warnings)
        if isinstance(source, Fetched) and its_sheets
        else its_sheets
        for source, file, its_sheets in zip(sources, files, sheets, strict=True)
    ]
    check_party_names([sheet for its_sheets in sheets for sheet in its_sheets])
    party: list[T] = []
    warnings: list[Phrase] = []
    for file, its_sheets in zip(files, sheets, strict=True):
        party += [build(sheet, file.warnings) for sheet in its_sheets]
        if isinstance(file, SheetTable):
            warnings += file.all_warnings()
        else:
            origins = [sheet.origin for sheet in its_sheets]
            warnings += default_warnings(origins, origins[0].place) + file.warnings
    return party, warnings


def read_grid(source: Source, game: AnyGame, voice: Voice) -> PartyGrid:
    """Return a file's characters as cells: a spreadsheet's own, or else its sheets written out."""
    spreadsheet = game.file_formats.characters.spreadsheet
    file = _open_party_file(source, game.id, spreadsheet)
    if isinstance(file, SheetTable):
        grid = grid_of_table(file, spreadsheet.layout)
    else:
        grid = replace(spreadsheet.grid_of(file.sheets, voice), format=file.format, losses=file.warnings)
    if isinstance(source, Fetched) and ADDRESS in spreadsheet.layout.optional:
        return with_column(grid, spreadsheet.layout, ADDRESS, source.name, voice)
    return grid


def read_party_table(source: Source, spreadsheet: SheetFormat[Any]) -> SheetTable:
    """Read a spreadsheet as a party's, and refuse a list of enemies or another game's sheet."""

    def objection(header: Header) -> Refusal | None:
        signs = headings_among(header.texts, _ENEMIES)
        if signs and not headings_among(header.texts, _PLAYERS):
            return EnemyTableGiven(header, signs)
        return spreadsheet.objection(header)

    return read_table(source, spreadsheet.layout, objection, spreadsheet.annex)


def _add_annexed(annex: Annex, files: Sequence[object], sheets: Sequence[SheetT]) -> None:
    lines = [line for file in files if isinstance(file, SheetTable) for line in file.annexed]
    for place, text in lines_by_owner(lines, [sheet.name or "" for sheet in sheets]).items():
        annex.add(sheets[place], text)


def _as_fetched(source: Fetched, sheets: list[SheetT], warnings: list[Phrase]) -> list[SheetT]:
    """Give sheets their address, and keep only those of the characters that it was fetched for.

    One character's one sheet is theirs by any name, since either may have been renamed.
    """
    wanted = source.characters
    for sheet in sheets:
        if isinstance(sheet, AddressedSheet):
            sheet.address = source.name
    theirs = [sheet for sheet in sheets if fold(sheet.name or "") in map(fold, wanted)]
    if theirs or not wanted:
        return theirs or sheets
    if len(sheets) != 1 or len(wanted) != 1:
        raise Unreadable("address.not_there", names=list(wanted))
    warnings.append(phrase("address.other_name", name=wanted[0], written=excerpt(sheets[0].name or "")))
    return [replace(sheets[0], name=wanted[0])]


def _open_party_file(
    source: Source, game_id: str, spreadsheet: SheetFormat[SheetT]
) -> SheetTable | ImportedSheets[SheetT]:
    file, refusal = open_file(source), None
    if file.kind == "spreadsheet":
        try:
            return read_party_table(source, spreadsheet)
        except Unreadable as raised:
            refusal = raised  # unless a game knows the file for something else, such as a map
    from tansaku._tables.file_owners import OwnedCharacters, OwnedFile, find_owner

    game = find_game(game_id)
    match find_owner(file, game):
        case OwnedCharacters(owner, imported) if owner is game:
            if not imported.sheets:
                raise Unreadable("imported.nobody", file=file.name)
            if sum(sheet.row_count for sheet in imported.sheets) > MAX_ROWS:
                raise Unreadable("imported.too_much", file=file.name, most=MAX_ROWS)
            return imported
        case OwnedCharacters(owner, imported):
            raise _for_another_game(
                file.name, in_both_languages(imported.format, owner.catalogue), owner, game
            )
        case OwnedFile(_, other):
            raise other.not_a_party(file.name)
    raise refusal or Unreadable(f"not_a_party.{file.kind}", file=file.name)


def _for_another_game(file: str, format_name: Text, owner: AnyGame, game: AnyGame) -> Refusal:
    """Return the refusal of another game's characters, in this game's own words if it has any for them."""
    if (key := f"not_a_party.for_{owner.id}") in game.catalogue.entries:
        return ForAnotherGame(key, file=file, format=format_name)
    return ForAnotherGame("pack.other_game", file=file, game=owner.id, wanted=game.id)
