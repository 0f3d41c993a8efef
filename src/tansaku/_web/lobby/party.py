"""Reads the files and cells that the lobby sends for a party that has no table yet, and previews them."""

from itertools import chain
from typing import Annotated, Any

from msgspec import Meta, Struct

from tansaku._formats.characters.columns import ADDRESS, NOTES, Column, SheetLayout
from tansaku._formats.characters.lists import ListNotation
from tansaku._formats.characters.sheets import MAX_PARTY
from tansaku._formats.files.addresses import LONGEST_ADDRESS, Fetched, checked_address
from tansaku._formats.files.pages import MAX_ROWS
from tansaku._formats.files.text_files import EditedCsv, Source, Upload
from tansaku._formats.game_formats import CharacterPreview
from tansaku._formats.spreadsheets.gauges import with_whole_gauges
from tansaku._formats.spreadsheets.grids import PartyGrid, grid_as_csv, joined, widened, with_annexed
from tansaku._formats.spreadsheets.sheet_format import Offer, SheetFormat
from tansaku._tables.game import AnyGame
from tansaku._tables.party_files import read_grid
from tansaku._wording import LANGUAGES, Phrase, Refusal, Voice, fold, phrase, spellings

_EDITED = "party.csv"
_LONGEST_NAME = 255

Cells = Annotated[list[str], Meta(max_length=200)]
Rows = Annotated[list[Cells], Meta(max_length=MAX_ROWS)]


class File(Struct, forbid_unknown_fields=True, tag="file", tag_field="kind"):
    """Holds a file's bytes in base64. The name is only for messages.

    `address` is where it was fetched from, for its characters to remember.
    """

    name: Annotated[str, Meta(max_length=_LONGEST_NAME)]
    data: bytes
    address: Annotated[str, Meta(max_length=LONGEST_ADDRESS)] = ""

    @staticmethod
    def of_fetched(source: Fetched) -> "File":
        return File(source.name[:_LONGEST_NAME], source.data, source.name)

    def upload(self) -> Upload:
        if self.address:
            return Fetched(checked_address(self.address), self.data)
        return Upload(self.name, self.data)


class Edited(Struct, forbid_unknown_fields=True, tag="cells", tag_field="kind"):
    """Holds a sheet's headings, and each character's rows of cells. The characters of `added` join them."""

    headings: Cells
    characters: Annotated[list[Rows], Meta(max_length=MAX_ROWS)]
    added: Annotated[list[File], Meta(max_length=MAX_PARTY)] = []


class Imported(Struct):
    """Describes what a file brought. Its warnings are of things that the cells no longer show."""

    file: str
    format: str
    names: list[str]
    warnings: list[str]


class Offered(Struct, omit_defaults=True):
    """Describes an entry to pick. `words` are its names in every language, and `classes` likewise."""

    name: str
    words: list[str]
    classes: list[str] = []
    group: str = ""
    about: str = ""


class FormField(Struct):
    """Describes one column of the form."""

    key: str  # the same in either language and under any heading, for the page's drafts
    heading: str
    label: str
    section: str
    role: (
        str | None
    )  # `name` and `level`, for a card; `address`; `power_name`; `unread`; a game's `form_roles`
    required: bool
    examples: list[str]
    entries: list[str]  # to pick from, for a cell that is a list
    has_lines: bool = False
    offers: list[Offered] = []
    is_list: bool = False


class MemberShown(Struct):
    name: str
    level: int
    figures: dict[str, int]
    classes: list[str]
    lists: list[tuple[str, list[str]]] = []  # of names, each under its title


class Preview(Struct):
    """Holds a party's cells, and what the game read from them."""

    fields: list[FormField]
    sections: list[str]
    characters: list[list[list[str]]]
    csv: str
    members: list[MemberShown] = []
    warnings: list[str] = []
    imported: list[Imported] = []
    problem: str | None = None  # why no table can be made from it yet


def source_of(sheet: File | Edited, game: AnyGame) -> Upload:
    """Return what the lobby sent as a file for the game to read."""
    form = game.file_formats.characters.spreadsheet
    if isinstance(sheet, File):
        return sheet.upload()
    voice = Voice(game.catalogue, "ja")  # nobody sees these cells, and either language reads the same
    added = [_cells_of(file.upload(), game, voice) for file in sheet.added]
    return _as_file(_gathered(sheet, added, form, voice), form.layout)


def _cells_of(source: Source, game: AnyGame, voice: Voice) -> PartyGrid:
    """Return a file's characters as the form edits them, with one cell for each value."""
    form = game.file_formats.characters.spreadsheet
    return with_whole_gauges(read_grid(source, game, voice), form.layout, form.gauges, voice)


def _as_file(grid: PartyGrid, layout: SheetLayout) -> EditedCsv:
    return EditedCsv(_EDITED, grid_as_csv(grid, layout).encode())


def _gathered(sheet: Edited, added: list[PartyGrid], form: SheetFormat[Any], voice: Voice) -> PartyGrid:
    """Return the party with all that the files add to it."""
    lines = [line for grid in added for line in grid.annexed]
    return with_annexed(_with_newcomers(sheet, added, form.layout), lines, form.annex, form.layout, voice)


def _with_newcomers(sheet: Edited, added: list[PartyGrid], layout: SheetLayout) -> PartyGrid:
    """Join newcomers to the party. One with a member's name is a newer sheet, and takes that place."""
    party = PartyGrid(sheet.headings, sheet.characters)
    if not added:
        return party
    places = {fold(name): place for place, name in enumerate(party.names(layout)) if fold(name)}
    whole = joined([party, *added] if party.characters else added, layout)
    characters = whole.characters[: len(party.characters)]
    newcomers = iter(whole.characters[len(characters) :])
    for grid in added:
        for name, rows in zip(grid.names(layout), newcomers, strict=False):
            if (place := places.pop(fold(name), None)) is None:
                characters.append(rows)
            else:
                characters[place] = rows
                grid.losses.append(phrase("imported.replaced", names=name))
    return PartyGrid(whole.headings, characters)


def preview(game: AnyGame, sheet: File | Edited | None, voice: Voice, content: object = None) -> Preview:
    """Return the form and the members of a sheet, or of the sample party. `content` may include packs."""
    formats, content = game.file_formats.characters, content or game.built_in_content()
    layout, sections = formats.spreadsheet.layout, formats.spreadsheet.form_sections
    source: Source = formats.samples / f"{voice.language}.csv"
    grid = sample = _cells_of(source, game, voice)
    files = [] if sheet is None else [sheet] if isinstance(sheet, File) else sheet.added
    read = [_cells_of(file.upload(), game, voice) for file in files]
    if isinstance(sheet, Edited):
        grid = _gathered(sheet, read, formats.spreadsheet, voice)
        source = _as_file(grid, layout)
    elif sheet:
        grid = with_annexed(read[0], read[0].annexed, formats.spreadsheet.annex, layout, voice)
        source = sheet.upload()
    grid = widened(grid, layout, chain(*sections.values()), voice)
    fields = _fields(grid, sample, formats.spreadsheet, content, voice)
    shown = Preview(fields, [*sections, "other"], grid.characters, grid_as_csv(grid, layout))
    shown.imported = [
        Imported(file.name, voice(one.format), _names(one, layout), _said(one.losses, file.name, voice))
        for file, one in zip(files, read, strict=True)
    ]
    if not grid.characters:
        return shown
    try:
        members, warnings = formats.preview([source], content, voice)
    except Refusal as refusal:
        shown.problem = voice(refusal.reason)
    else:
        shown.members = [_member(one, voice) for one in members]
        rest = [warning for warning in warnings if not any(warning in one.losses for one in read)]
        shown.warnings = _said(rest, voice(phrase("imported.edited")), voice)
    return shown


def _names(grid: PartyGrid, layout: SheetLayout) -> list[str]:
    """Return those whom a file brought, or else those whom it added to."""
    return grid.names(layout) or list(dict.fromkeys(line.owner or line.title for line in grid.annexed))


def _member(one: CharacterPreview, voice: Voice) -> MemberShown:
    lists = [(voice(title), names) for title, names in one.lists]
    return MemberShown(one.name, one.level, one.figures, one.classes, lists)


def _said(warnings: list[Phrase], place: str, voice: Voice) -> list[str]:
    """Say warnings without the place that they open with, which the page shows once."""
    return [voice(warning).removeprefix(f"{place}：").removeprefix(f"{place}: ") for warning in warnings]


def _offered(offer: Offer, voice: Voice) -> Offered:
    words = [Voice(voice.catalogue, language)(offer.name) for language in LANGUAGES]
    classes = [spelling for name in offer.classes for spelling in spellings(name)]
    return Offered(voice(offer.name), words, classes, voice(offer.group), voice(offer.about))


def _fields(
    grid: PartyGrid, sample: PartyGrid, form: SheetFormat[Any], content: object, voice: Voice
) -> list[FormField]:
    layout, lists = form.layout, form.form_choices(content)
    required = {column for group in layout.required for column in group}
    sections = {column: name for name, columns in form.form_sections.items() for column in columns}
    sections = dict.fromkeys(layout.continuing, "powers") | sections | dict.fromkeys(required, "basics")
    required, offers = set(layout.required[0]) if layout.stand_in else required, form.form_offers()
    roles = {layout.required[0][0]: "name", layout.required[1][0]: "level", ADDRESS: "address"}
    roles |= dict.fromkeys(form.power_names, "power_name") | dict(form.form_roles)
    examples = {
        layout.column(heading): [row[index] for rows in sample.characters for row in rows if row[index]]
        for index, heading in enumerate(sample.headings)
    }

    def field(index: int, heading: str) -> FormField:
        if (column := layout.column(heading)) is None or column is NOTES:
            key = f"{heading}#{grid.headings[:index].count(heading)}"
            return FormField(key, heading, heading, "other", "unread", False, [], [])
        return FormField(
            Voice(voice.catalogue, "ja")(column.label),
            heading,
            voice(column.label),
            sections.get(column, "other"),
            roles.get(column),
            column in required,
            list(dict.fromkeys(examples.get(column, []))),
            list(dict.fromkeys(map(voice, lists.get(column, ())))),
            isinstance(column, Column) and column.notation.has_lines,
            [_offered(offer, voice) for offer in offers.get(column, ())],
            isinstance(column, Column) and isinstance(column.notation, ListNotation),
        )

    return [field(index, heading) for index, heading in enumerate(grid.headings)]
