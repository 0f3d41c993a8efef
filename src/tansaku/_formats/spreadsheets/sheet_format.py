"""Defines how a game's character sheets go to and from a spreadsheet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from tansaku._formats.characters.columns import HP, GaugeColumns, SheetLayout
from tansaku._formats.characters.sheets import SheetT
from tansaku._formats.spreadsheets.annexes import Annex
from tansaku._formats.spreadsheets.grids import PartyGrid, grid_of_cells
from tansaku._formats.spreadsheets.headers import Objection
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import Term
from tansaku._wording import Atom, Name, Value, Voice


class Offer(NamedTuple):
    """Describes one entry that a form's field offers."""

    name: Value
    classes: tuple[Name, ...] = ()  # that it is for, if not for all
    group: Atom = ""
    about: Atom = ""


@dataclass(frozen=True, kw_only=True)
class SheetFormat(Generic[SheetT]):
    """Describes a game's party spreadsheet: its columns, its reader and writer, and the lobby's form."""

    layout: SheetLayout
    objection: Objection  # to a table of another game's
    read: Callable[[Sequence[SheetRow]], SheetT]  # from one character's rows
    write: Callable[[SheetT, Voice], list[dict[Term, str]]]
    form_sections: Mapping[str, Sequence[Term]]
    gauges: Sequence[GaugeColumns] = (HP,)  # the form has one field for each, however a sheet splits it
    power_names: Sequence[Term] = ()  # columns of which a row needs only one, so the form offers one
    # For a list's column, the entries of the content that the form offers
    form_choices: Callable[[Any], Mapping[Term, Sequence[Name]]] = lambda _content: {}
    # For any column, the entries that are the same whatever the content
    form_offers: Callable[[], Mapping[Term, Sequence[Offer]]] = dict
    # `class` narrows the offers, `search` is a long list to search in, and `data` is not for people to edit
    form_roles: Mapping[Term, str] = field(default_factory=dict)
    annex: Annex | None = None  # a second table that a party may have

    def grid_of(self, sheets: Iterable[SheetT], voice: Voice) -> PartyGrid:
        """Write sheets as cells, in the voice's language."""
        return grid_of_cells([self.write(sheet, voice) for sheet in sheets], voice)
