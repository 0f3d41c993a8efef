"""Defines what every game's character sheet has, and checks what any game asks of a party."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from tansaku._formats.characters.columns import NAME
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._wording import Atom, Phrase, Refusal, Unreadable, fold

MAX_PARTY = 12

_TAKEN_BY_COMMANDS = re.compile(r"[ep]\d+|gm|all|[+-]?\d+")


@dataclass(kw_only=True)
class BaseSheet:
    """Holds a character as a file gives it. None stands for a value that the file lacks."""

    origin: SheetOrigin = field(default_factory=lambda: SheetOrigin(""), compare=False, repr=False)
    name: str | None = None
    level: int | None = None
    hp: Gauge | None = None

    @property
    def row_count(self) -> int:
        """Return how many rows it takes in a spreadsheet."""
        return 1


@dataclass(kw_only=True)
class AddressedSheet(BaseSheet):
    """Holds a character that remembers where it can be fetched again. Its layout has the column `ADDRESS`."""

    address: str = ""


SheetT = TypeVar("SheetT", bound=BaseSheet)


@dataclass
class ImportedSheets(Generic[SheetT]):
    """Holds the characters of a file from another tool."""

    format: Atom  # its name, for the preview
    sheets: list[SheetT]
    warnings: list[Phrase]  # of each value that was guessed or left out


def checked_name(origin: SheetOrigin, name: str | None) -> str:
    """Return a character's name, but refuse a missing or overlong one."""
    name = origin.check(NAME, name)
    if not name and origin.who:
        raise Unreadable("imported.nameless", file=origin.place)
    return origin.require(NAME, name or None)


def is_reserved_name(name: str) -> bool:
    """Return whether commands would take a name for one of their own words."""
    return bool(_TAKEN_BY_COMMANDS.fullmatch(fold(name)))


def check_party_names(sheets: Sequence[BaseSheet]) -> None:
    """Refuse a party that is empty or too large, or whose names commands could not tell apart."""
    if not sheets:
        raise Unreadable("sheet.no_files")
    seen: dict[str, SheetOrigin] = {}
    for sheet in sheets:
        origin = sheet.origin
        if len(seen) == MAX_PARTY:
            if origin.who:
                raise Unreadable(
                    "imported.party_too_large", file=origin.place, name=origin.who, most=MAX_PARTY
                )
            raise Unreadable("sheet.party_too_large", file=origin.place, row=origin.number, most=MAX_PARTY)
        name = checked_name(origin, sheet.name)
        if is_reserved_name(name):
            raise Unreadable("sheet.reserved_name", cell=origin.at(NAME), value=name)
        if earlier := seen.get(fold(name)):
            raise name_twice(origin, name, earlier)
        seen[fold(name)] = origin


def name_twice(origin: SheetOrigin, name: str, earlier: SheetOrigin) -> Refusal:
    """Return the refusal of a name that an earlier character or enemy has."""
    cell = origin.at(NAME)
    if earlier.who:
        return Unreadable("imported.name_twice", cell=cell, value=name, file=earlier.place)
    return Unreadable("sheet.name_twice", cell=cell, value=name, file=earlier.place, row=earlier.number)
