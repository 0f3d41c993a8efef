"""Finds the installed game that a file is for, by asking each game's `Formats`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from tansaku._formats.characters.sheets import ImportedSheets
from tansaku._formats.file_kinds import OpenedFile, too_large_for_characters
from tansaku._formats.files.text_files import MAX_CHARACTERS_MB, MAX_FILE_MB
from tansaku._formats.game_formats import OtherFormat
from tansaku._formats.pieces.ccfolia import is_ccfolia, read_ccfolia
from tansaku._formats.pieces.piece import PieceFile
from tansaku._formats.pieces.sorting import SortedPieces, one_and_another
from tansaku._formats.terms import in_both_languages
from tansaku._tables.game import AnyGame
from tansaku._tables.games import find_game, installed_games
from tansaku._wording import Refusal, Unreadable, phrase


class OwnedCharacters(NamedTuple):
    """Holds characters from another tool, and their game. The phrases are in that game's catalogue."""

    game: AnyGame
    imported: ImportedSheets[Any]


class OwnedFile(NamedTuple):
    """Holds the format of a file that has no characters, and the game that reads it."""

    game: AnyGame
    format: OtherFormat


def file_games() -> list[AnyGame]:
    """List the games that read files, the featured one first."""
    return [game for game in installed_games() if game.formats]


def other_formats(game: AnyGame) -> list[OwnedFile]:
    """List the kinds of file that a game reads, apart from characters and TOML."""
    formats = game.file_formats
    return [OwnedFile(game, one) for one in (*formats.others, formats.packs.enemy_list)]


def find_owner(file: OpenedFile, asker: AnyGame | None = None) -> OwnedCharacters | OwnedFile | None:
    """Return what a game makes of a file, or None for a spreadsheet, a pack or a transfer.

    A refusal can be said with the asker's catalogue, or with the common one if there is no asker.
    """
    if file.kind == "udonarium":
        from tansaku._formats.pieces.udonarium import read_udonarium  # the XML parsers are slow to import

        return _within_size(file, _in_pieces(read_udonarium(file.data, file.name), asker))
    if found := _in_json(file.document, file.name, asker) or _in_text(file, asker):
        return _within_size(file, found)
    for game in file_games():
        if owned := next((one for one in other_formats(game) if one.format.matches(file)), None):
            return owned
    return _within_size(file, _in_json_list(file, asker)) if file.kind == "json" else None


def enemy_table_owner(headings: Sequence[str]) -> OwnedFile:
    """Return the game that a spreadsheet of enemies with these headings is for."""
    games = file_games()
    game = next((one for one in games if one.file_formats.packs.claims_enemy_table(headings)), games[0])
    return OwnedFile(game, game.file_formats.packs.enemy_list)


@contextmanager
def refusals_for(asker: AnyGame | None, reader: AnyGame) -> Iterator[None]:
    """Put the reading game's refusals into words at once, if the asker's catalogue may lack their entries."""
    try:
        yield
    except Refusal as refusal:
        if reader is asker:
            raise
        raise Unreadable(
            "imported.refused", text=in_both_languages(refusal.reason, reader.catalogue)
        ) from None


def _within_size(file: OpenedFile, found: OwnedCharacters) -> OwnedCharacters:
    if len(file.data) > MAX_CHARACTERS_MB * 2**20:  # it was opened under a map's limit
        raise too_large_for_characters(file.name)
    return found


def _in_pieces(found: PieceFile, asker: AnyGame | None) -> OwnedCharacters:
    pieces = SortedPieces(found, {game.id: game.file_formats.characters.pieces for game in file_games()})
    return _import(find_game(pieces.game), pieces.import_sheets, asker)


def _in_json(document: object, file: str, asker: AnyGame | None) -> OwnedCharacters | None:
    if is_ccfolia(document):
        return _in_pieces(read_ccfolia(document, file), asker)
    for game in file_games():
        for importer in game.file_formats.characters.json_importers:
            if importer.matches(document):
                return _import(game, partial(importer.read, document, file), asker)
    return None


def _in_text(file: OpenedFile, asker: AnyGame | None) -> OwnedCharacters | None:
    if file.kind != "spreadsheet" or len(file.data) > MAX_FILE_MB * 2**20:
        return None
    for game in file_games():
        for importer in game.file_formats.characters.text_importers:
            if importer.matches(file.text):
                return _import(game, partial(importer.read, file.text, file.name), asker)
    return None


def _in_json_list(file: OpenedFile, asker: AnyGame | None) -> OwnedCharacters:
    """Read a JSON list of characters as one party, and refuse any other JSON."""
    documents = file.document if isinstance(file.document, list) else []
    found = [one for document in documents if (one := _in_json(document, file.name, asker))]
    if not found or len(found) < len(documents):
        known = [game.file_formats.characters.json_description for game in file_games()]
        raise Unreadable("not_a_party.unknown_json", file=file.name, known=known)
    games = [game for game in file_games() if any(one.game is game for one in found)]
    if len(games) > 1:
        systems = one_and_another(game.file_formats.characters.system for game in games)
        raise Unreadable("not_a_party.two_games", file=file.name, systems=systems)
    names = [one.imported.format for one in found]
    formats = [name for index, name in enumerate(names) if names.index(name) == index]
    together = ImportedSheets(
        phrase("imported.formats", formats=formats),
        [sheet for one in found for sheet in one.imported.sheets],
        [warning for one in found for warning in one.imported.warnings],
    )
    return OwnedCharacters(games[0], together)


def _import(game: AnyGame, read: Callable[[], ImportedSheets[Any]], asker: AnyGame | None) -> OwnedCharacters:
    with refusals_for(asker, game):
        return OwnedCharacters(game, read())
