"""Lists all that a seat may export from a table, and writes the one that is asked for."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from tansaku._engine.seats import Seat
from tansaku._formats.exportables import Exportable
from tansaku._store.saves import Saves
from tansaku._tables.export_formats import FORMATS, file_name, is_called
from tansaku._tables.game_exports import GameExports
from tansaku._tables.log_files import log_export
from tansaku._tables.table import Table
from tansaku._tables.transfer_writing import guild_file, table_file
from tansaku._wording import LANGUAGES, Language, Phrase, Refusal, Voice, fold, phrase, printable

HIGHEST_LEVEL = 999
_SUBJECTS_NAMED = 12


class ExportedFile(NamedTuple):
    """Holds a written export."""

    name: str
    media_type: str
    content: str | bytes

    @property
    def data(self) -> bytes:
        return self.content.encode() if isinstance(self.content, str) else self.content


class Exports:
    """Holds what one seat may export.

    The caller holds a snapshot. `level` is for enemies that have not been met.
    """

    def __init__(self, table: Table, seat: Seat, language: Language, level: int | None = None) -> None:
        if level is not None and not 1 <= level <= HIGHEST_LEVEL:
            raise Refusal("export.bad_level", most=HIGHEST_LEVEL)
        self.table, self.seat = table, seat
        self.voice = Voice(table.game.catalogue, language, seat.is_gm)
        self.available = _available(table, seat, level)

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(export.kind for export in self.available))

    def of_kind(self, word: str) -> list[Exportable]:
        for kind in self.kinds:
            if fold(word) in map(fold, self.voice.catalogue.spellings(f"export_kind.{kind}")):
                return [export for export in self.available if export.kind == kind]
        raise Refusal("export.no_kind", kind=printable(word), known=self.kinds)

    def find(self, kind: str, subject: str = "") -> Exportable:
        """Find an export by ids, or by names in either language.

        An enemy's name means its kind, which is listed last.
        """
        alike, wanted = self.of_kind(kind), fold(subject)
        by_id = (export for export in alike if fold(export.subject) == wanted)
        by_name = (
            export for export in alike[::-1] if export.subject and wanted in map(fold, self._names(export))
        )
        if found := next(chain(by_id, by_name), None):
            return found
        raise self._no_subject(printable(subject), alike)

    def first_in(self, format_word: str) -> Exportable:
        """Return what is meant when only a format is named."""
        for export in self.available:
            if not export.subject and any(is_called(known, format_word) for known in export.writers):
                return export
        raise Refusal("export.which_kind", known=self.kinds)

    def write(self, export: Exportable, format_word: str | None = None) -> ExportedFile:
        kind = Phrase(f"export_kind.{export.kind}")
        fitting = (known for known in export.writers if format_word is None or is_called(known, format_word))
        if not (chosen := next(fitting, None)):
            word, alike = printable(format_word or ""), self.of_kind(export.kind)
            if not export.subject and any(is_called(known, word) for one in alike for known in one.writers):
                raise self._no_subject("", alike)  # that format takes one at a time
            raise Refusal("export.no_format", format=word, kind=kind, known=list(export.writers))
        if export.subject:
            parts = [self.voice(export.label)]
        else:
            parts = [self.table.name, "" if export.kind == "table" else self.voice(kind)]
        if export.kind == "log":  # so that the GM's copy is not published by mistake
            parts.append(self.seat.character or self.voice(Phrase(f"export_seat.{self.seat.role}")))
        return _as_file("-".join(filter(None, parts)), chosen, export.writers[chosen](self.voice))

    def _names(self, export: Exportable) -> list[str]:
        """Return an export's label, and the name in it without a level or the like."""
        label = export.label
        names = [label, label.args.get("name", label) if isinstance(label, Phrase) else label]
        return [replace(self.voice, language=language)(name) for name in names for language in LANGUAGES]

    def _no_subject(self, subject: str, alike: Sequence[Exportable]) -> Refusal:
        what = Phrase(f"export_kind.{alike[0].kind}")
        subjects = [export.subject for export in alike if export.subject]
        if not subjects:
            return Refusal("export.takes_no_subject", kind=what, subject=subject)
        names = [*subjects, *(self.voice(export.label) for export in alike if export.subject)]
        known = get_close_matches(subject, dict.fromkeys(names), _SUBJECTS_NAMED, 0.5)
        known = known or subjects[:_SUBJECTS_NAMED]
        if subject:
            return Refusal("export.no_subject", kind=what, subject=subject, known=known)
        return Refusal("export.which_subject", kind=what, known=known)


def _available(table: Table, seat: Seat, level: int | None) -> list[Exportable]:
    """List what a seat may export. Enemies and charts tell what is to come, so they are the GM's alone."""
    game = GameExports(table) if table.game.formats else None
    listed = [log_export(table, seat)]
    if game:
        listed += game.extra()
    if seat.is_gm:
        writers = {"tansaku": lambda _voice: table_file(table)}
        listed.append(Exportable("table", "", phrase("export_kind.table"), writers))
    if game:
        listed += game.characters()
    if game and seat.is_gm:
        listed += game.enemies(level) + game.charts()
    return listed


def whole_table(table: Table) -> ExportedFile:
    return _as_file(table.name, "tansaku", table_file(table))


def whole_guild(saves: Saves, guild: str) -> ExportedFile:
    """Write a guild's file.

    It holds the seed of each of its tables, so it is for the host and for no seat.
    """
    return _as_file(f"{guild}-guild", "tansaku", guild_file(saves, guild))


def _as_file(stem: str, format_id: str, content: str | bytes) -> ExportedFile:
    return ExportedFile(file_name(stem, format_id), FORMATS[format_id].media_type, content)
