"""Defines `Formats`, the one object through which a game's files are read and written."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tansaku._engine.charts import RolledRows
from tansaku._engine.display import Block, Cell, Grid
from tansaku._engine.packs import PackRules
from tansaku._engine.play import Play
from tansaku._engine.sheet_changes import SheetChanges
from tansaku._formats.characters.sheets import BaseSheet, ImportedSheets
from tansaku._formats.exportables import Exportable
from tansaku._formats.file_kinds import OpenedFile
from tansaku._formats.files.text_files import Source
from tansaku._formats.packs.draft import ContentDraft
from tansaku._formats.pieces.original_tables import OriginalTable
from tansaku._formats.pieces.piece import PieceSource
from tansaku._formats.pieces.sorting import PieceImporter
from tansaku._formats.spreadsheets.sheet_format import SheetFormat
from tansaku._wording import Phrase, Refusal, Text, Unreadable, Voice


class JsonImporter(NamedTuple):
    """Describes a reader of one tool's character JSON."""

    matches: Callable[[object], bool]
    read: Callable[[object, str], ImportedSheets[Any]]  # with the file's name


class TextImporter(NamedTuple):
    """Describes a reader of characters that are written out as text."""

    matches: Callable[[str], bool]
    read: Callable[[str, str], ImportedSheets[Any]]  # with the file's name


class CharacterPreview(NamedTuple):
    """Holds a character as it was read, for the lobby's card and for `tansaku import`."""

    name: str
    level: int
    figures: dict[str, int]  # on the card
    classes: list[str]
    data: dict[str, Any]  # for a script
    blocks: list[Block]  # for a person
    lists: Sequence[tuple[Phrase, list[str]]] = ()  # of names, each under a title, on the card


def figure_row(figures: Mapping[str, Cell]) -> Grid:
    """Return figures side by side under their `field` entries, for a preview."""
    return Grid([list(figures.values())], [Phrase(f"field.{name}") for name in figures])


SheetRule = Callable[[Play[Any, Any], SheetChanges], None]  # it notes what it does in the second


class Reloading(NamedTuple):
    """Describes how a table's characters are loaded again."""

    # Reads a party for this content and state, and returns the rule that loads it, with warnings
    read: Callable[[Sequence[Source], Any, Any], tuple[SheetRule, list[Phrase]]]
    # A state's party, less what loading never changes
    present: Callable[[Any, Any, Voice], Iterable[BaseSheet]]


@dataclass(frozen=True, kw_only=True)
class CharacterFormats:
    """Describes the files that a game's characters come from."""

    system: Text  # the name of the rules that they are built with
    samples: Path  # a folder with a party sheet for each language
    spreadsheet: SheetFormat[Any]
    pieces: PieceImporter
    json_importers: Sequence[JsonImporter]
    text_importers: Sequence[TextImporter] = ()
    json_description: Text  # lists those importers, for a file that none of them reads
    # Reads a party with this content, and returns it with its warnings
    preview: Callable[[Sequence[Source], Any, Voice], tuple[list[CharacterPreview], list[Phrase]]]
    reload: Reloading | None
    # From the address of a sheet's page to that of its data, or None if the game does not know the site
    data_address: Callable[[str], str | None] = lambda _address: None


class FilePreview(NamedTuple):
    """Holds what `tansaku import` shows of a file that has no characters. Its blocks are plain text."""

    entries: list[dict[str, Any]]  # for a script
    blocks: list[Block]
    warnings: list[Phrase]


@dataclass(frozen=True, kw_only=True)
class OtherFormat:
    """Describes a kind of file that a game reads, but not as a party or as TOML."""

    key: str  # of its entries in `import --json`
    preview: Callable[[Source, Voice], FilePreview]
    matches: Callable[[OpenedFile], bool] = lambda _file: False
    # The refusal of one that is given as a party, at any game's table
    not_a_party: Callable[[str], Refusal] = lambda file: Unreadable("not_a_party.monsters", file=file)


@dataclass(frozen=True, kw_only=True)
class PackFormats:
    """Describes what a game takes as packs: TOML, and lists of enemies."""

    rules: PackRules[Any]
    rolled_rows: Callable[[Any], Sequence[RolledRows]] = lambda _content: ()  # of a content with no faults
    starters: Path  # a folder with a commented pack for each language
    enemy_list: OtherFormat
    add_enemy_list: Callable[[ContentDraft[Any], Source], list[Phrase]]  # returns its warnings
    # Whether a spreadsheet of enemies with these headings is this game's. If none says so, it is the first's.
    claims_enemy_table: Callable[[Sequence[str]], bool] = lambda _headings: False


@dataclass(frozen=True, kw_only=True)
class ExportFormats:
    """Describes what a game's table can export. Each function takes the state and the content first."""

    sheets: Callable[[Any, Any, Voice], Iterable[BaseSheet]]  # the party's
    characters: Callable[[Any, Any], Iterable[PieceSource]]
    enemies: Callable[[Any, Any], Iterable[PieceSource]]  # those in play
    bestiary: Callable[[Any, Any, int | None], Iterable[PieceSource]]  # at a level, where enemies have one
    charts: Callable[[Any, Any], Iterable[OriginalTable]]
    # The game's own kinds, which every seat may have. It is also given the table's name.
    extra: Callable[[Any, Any, str], Iterable[Exportable]] = lambda *_: ()


@dataclass(frozen=True, kw_only=True)
class Formats:
    """Describes all the files of one game."""

    characters: CharacterFormats
    packs: PackFormats
    exports: ExportFormats
    others: Sequence[OtherFormat] = ()  # such as maps
