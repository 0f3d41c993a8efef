"""Sorts a file's pieces into one game's characters and the rest, and imports those characters."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import NamedTuple

from tansaku._formats.characters.columns import SheetLayout
from tansaku._formats.characters.sheets import BaseSheet, ImportedSheets
from tansaku._formats.pieces.palette_variables import Variables
from tansaku._formats.pieces.piece import ENEMY, MAX_PIECES, ROLE, Piece, PieceFile
from tansaku._formats.pieces.piece_reader import PieceReader
from tansaku._formats.terms import Term, spells
from tansaku._formats.text import abridged, excerpt
from tansaku._wording import Atom, Refusal, Text, Unreadable, phrase

_LOOKALIKE = Term(phrase("piece_sign.lookalike"))
_MOST_LABELS_SHOWN = 10


class PieceImporter(NamedTuple):
    """Describes how one game's characters are told from other pieces, and read."""

    layout: SheetLayout
    signs: tuple[tuple[Term, ...], ...]  # all the labels of any one group tell it from other games
    description: Text  # of such pieces, for a file that has none
    read: Callable[[PieceReader], BaseSheet]

    def signs_among(self, labels: list[str]) -> int:
        columns = set(map(self.layout.column, labels))
        return sum(map(columns.issuperset, self.signs))


class SortedPieces:
    """Holds a file's characters and their game. A room's monsters and markers are only named in a warning."""

    def __init__(self, found: PieceFile, importers: Mapping[str, PieceImporter]) -> None:
        self._found, file = found, found.name
        if len(found.pieces) > MAX_PIECES:
            raise Unreadable("piece.too_many", file=file, most=MAX_PIECES)
        if not found.pieces:
            raise Unreadable("piece.none", file=file)
        self._readers: list[PieceReader] = []
        first_by_game: dict[str, Piece] = {}
        enemies, strangers = [], []
        for piece in found.pieces:
            place = phrase("piece.place", file=file, name=_name(piece))
            variables = Variables(piece, place)
            if _is_enemy(piece):
                enemies.append(piece)
            elif game := _game_of([field.label for field in (*piece.fields, *variables.fields)], importers):
                first_by_game.setdefault(game, piece)
                self._readers.append(PieceReader(piece, variables, importers[game].layout, file, place))
            else:
                strangers.append(piece)
        if not first_by_game:
            raise _why_no_characters(file, enemies, strangers, importers)
        if len(first_by_game) > 1:
            one, other, *_ = map(_name, first_by_game.values())
            raise Unreadable("piece.two_games", file=file, one=one, other=other)
        [self.game] = first_by_game
        self._read, self._skipped = importers[self.game].read, enemies + strangers

    def import_sheets(self) -> ImportedSheets[BaseSheet]:
        """Read each character's piece as a sheet."""
        file, imported = self._found.name, ImportedSheets[BaseSheet](self._found.format, [], [])
        for reader in self._readers:
            if not reader.piece.name.strip():
                raise Unreadable("piece.no_name", file=file)
            imported.sheets.append(self._read(reader))
            imported.warnings += reader.warnings + reader.left_out()
        if names := list(map(_name, self._skipped)):
            imported.warnings.append(phrase("piece.skipped", file=file, names=abridged(names)))
        imported.warnings += self._found.warnings
        return imported


def one_and_another(names: Iterable[Atom]) -> Atom:
    """Join names with "and"."""
    return reduce(lambda one, other: phrase("imported.both", one=one, other=other), names)


def _name(piece: Piece) -> Atom:
    return excerpt(piece.name) or phrase("piece.unnamed")


def _is_enemy(piece: Piece) -> bool:
    return any(spells(field.label, ROLE) and spells(field.value, ENEMY) for field in piece.fields)


def _game_of(labels: list[str], importers: Mapping[str, PieceImporter]) -> str | None:
    if any(spells(label, _LOOKALIKE) for label in labels):
        return None
    signs = {game: importer.signs_among(labels) for game, importer in importers.items()}
    return max(signs, key=signs.__getitem__) if any(signs.values()) else None


def _why_no_characters(
    file: str, enemies: list[Piece], strangers: list[Piece], importers: Mapping[str, PieceImporter]
) -> Refusal:
    if not strangers:
        return Unreadable("piece.only_enemies", file=file, names=abridged(list(map(_name, enemies))))
    piece = strangers[0]
    labels = [excerpt(field.label) for field in piece.fields[:_MOST_LABELS_SHOWN]]
    return Unreadable(
        "piece.other_game",
        file=file,
        name=_name(piece),
        labels=labels or phrase("sheet_word.none"),
        known=one_and_another(importer.description for importer in importers.values()),
    )
