"""Previews files before they have a table: what each is, and all that would be read from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tansaku._engine.display import Block, Toned
from tansaku._formats.file_kinds import open_file
from tansaku._formats.files.text_files import MAX_MAP_MB, Source, shown_path
from tansaku._formats.refusals import ForAnotherGame
from tansaku._formats.spreadsheets.grids import grid_as_csv, joined, with_annexed
from tansaku._tables.file_owners import (
    OwnedCharacters,
    OwnedFile,
    file_games,
    find_owner,
    other_formats,
    refusals_for,
)
from tansaku._tables.game import AnyGame
from tansaku._tables.games import find_game
from tansaku._tables.party_files import EnemyTableGiven, read_grid, read_party_table
from tansaku._wording import Language, Refusal, Unreadable, Voice, phrase


@dataclass
class ImportReport:
    """Holds what was read from some files. Its phrases are in the catalogue of `ImportedFiles.game`."""

    blocks: list[Block] = field(default_factory=list)  # for a person
    data: dict[str, Any] = field(default_factory=lambda: {"characters": []})  # for a script
    warnings: list[str] = field(default_factory=list)


class ImportedFiles:
    """Sorts files by their kind. The characters among them make one party, and so are of one game."""

    def __init__(self, sources: Sequence[Source], game_id: str | None = None) -> None:
        found = [(source, _identify(source)) for source in sources]
        self.party = [(source, kind) for source, kind in found if not isinstance(kind, OwnedFile)]
        self._others = [
            (source, wanted)
            for game in reversed(file_games())
            for wanted in other_formats(game)
            for source, kind in found
            if kind == wanted
        ]
        self.game = find_game(game_id) if game_id else self._likeliest_game()
        self._characters = self.game.file_formats.characters

    def report(self, language: Language) -> ImportReport:
        """Read every file, and return what it holds."""
        report = ImportReport()
        if self.party:
            self._add_party(report, Voice(self.game.catalogue, language, gm=True))
        for source, (game, kind) in self._others:
            voice = Voice(game.catalogue, language, gm=True)
            with refusals_for(self.game, game):
                preview = kind.preview(source, voice)
            report.data.setdefault(kind.key, []).extend(preview.entries)
            report.blocks += preview.blocks
            report.warnings += map(voice, preview.warnings)
        report.data["warnings"] = report.warnings
        return report

    def party_csv(self, language: Language) -> str:
        """Write the characters as one party sheet."""
        if not self.party:
            raise Refusal("importing.no_party")
        layout, voice = self._characters.spreadsheet.layout, Voice(self.game.catalogue, language)
        grids = [read_grid(source, self.game, voice) for source, _ in self.party]
        lines, annex = [line for grid in grids for line in grid.annexed], self._characters.spreadsheet.annex
        return grid_as_csv(with_annexed(joined(grids, layout), lines, annex, layout, voice), layout)

    def _likeliest_game(self) -> AnyGame:
        if not self.party:
            return self._others[0][1].game if self._others else file_games()[0]
        if found := next((kind for _, kind in self.party if kind), None):
            return found.game
        return max(file_games(), key=self._fit)

    def _fit(self, game: AnyGame) -> int:
        """Return how many of the spreadsheets' headings a game knows, or less than 0 if it refuses them."""
        spreadsheet = game.file_formats.characters.spreadsheet
        try:
            return sum(read_party_table(source, spreadsheet).header.known for source, _ in self.party)
        except ForAnotherGame:
            return -2
        except Unreadable:  # if no game can read them, this one can better say why
            return -1

    def _add_party(self, report: ImportReport, voice: Voice) -> None:
        sources = [source for source, _ in self.party]
        characters, warnings = self._characters.preview(sources, self.game.built_in_content(), voice)
        report.warnings += map(voice, warnings)
        report.data |= {"game": self.game.id, "characters": [one.data for one in characters], "files": []}
        for source, kind in self.party:
            file = shown_path(source)
            name = kind.imported.format if kind else phrase("imported.spreadsheet")
            report.data["files"].append({"file": file, "format": voice(name)})
            report.blocks.append(Toned(phrase("importing.file", file=file, format=name), "quiet"))
        for one in characters:
            report.blocks += ["", Toned(one.name, "heading"), *one.blocks]


def _identify(source: Source) -> OwnedCharacters | OwnedFile | None:
    """Return what a game makes of a file, or None if it is to be tried as a party's spreadsheet."""
    file = open_file(source, MAX_MAP_MB)
    if found := find_owner(file):
        return found
    if file.kind == "pack":
        raise Unreadable("importing.pack", file=file.name)
    for game in file_games() if file.kind == "spreadsheet" else ():
        try:
            read_party_table(source, game.file_formats.characters.spreadsheet)
        except EnemyTableGiven as refusal:
            return refusal.owner
        except Unreadable:
            continue
        break
    return None
