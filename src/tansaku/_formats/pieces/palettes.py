"""A chat palette as a character keeps it: lines of text, among which are headings and variables."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from tansaku._formats.characters.notations import Complaint, Notation
from tansaku._formats.pieces.palette_variables import DEFINITION, Variables, definitions
from tansaku._formats.pieces.piece import Piece, PieceField
from tansaku._formats.text import whole_number
from tansaku._wording import Atom, Refusal, Value, fold, phrase, printable

MOST_LINES = 1_000
LONGEST_LINE = 1_800  # so that the chat box takes it
LONGEST_PALETTE = 30_000  # so that a spreadsheet's cell holds it

_HEADING = re.compile(r"[#＃]{2,}|[#＃]\s|[■◆▼]|[/／]{2}|[-=＝―─━*＊]{3,}")
_ORNAMENTS = " 　#＃■◆▼/／-=＝―─━*＊"


class Line(Struct):
    number: int
    text: str


class Section(Struct):
    heading: str
    lines: list[Line]


class Counter(NamedTuple):
    """Holds a variable that is a whole number, and so can be counted up and down."""

    name: str
    value: int


def lines_in(text: str) -> list[str]:
    return [line for line in map(printable, text.splitlines()) if line]


def fits(lines: Sequence[str]) -> bool:
    is_short = len(lines) <= MOST_LINES and len("\n".join(lines)) <= LONGEST_PALETTE
    return is_short and all(len(line) <= LONGEST_LINE for line in lines)


def limits() -> Atom:
    return phrase("chat_palette.limits", lines=MOST_LINES, line=LONGEST_LINE, whole=LONGEST_PALETTE)


def require_usable(lines: list[str], owner: Atom) -> None:
    """Refuse a palette that is too large, or whose variables never end."""
    if not fits(lines):
        raise Refusal("chat_palette.too_large", limits=limits())
    Variables(Piece("", palette=lines), _place(owner))


def is_sent(line: str) -> bool:
    """Tell a line to send from a heading, a ruled line and a variable, each of which begins as a heading."""
    return not _HEADING.match(line)


def sections(lines: Iterable[str]) -> list[Section]:
    """Return the lines to send, numbered from 1, under their headings."""
    found, number = [Section("", [])], 0
    for line in lines:
        if is_sent(line):
            number += 1
            found[-1].lines.append(Line(number, line))
        elif not DEFINITION.fullmatch(line) and (heading := line.strip(_ORNAMENTS)):
            found.append(Section(heading, []))
    return [section for section in found if section.lines]


def variables(lines: list[str]) -> dict[str, str]:
    """Return each variable's value as it is written, by its folded name. Of two, the first counts."""
    return {fold(field.label): field.value for field in reversed([*definitions(lines)])}


def filler(values: Mapping[str, str], owner: Atom) -> Variables:
    return Variables(Piece("", [PieceField(*pair) for pair in values.items()]), _place(owner))


def counters(lines: list[str]) -> dict[str, Counter]:
    """Return the variables that are whole numbers, by their folded names."""
    firsts: dict[str, PieceField] = {}
    for field in definitions(lines):
        firsts.setdefault(fold(field.label), field)
    numbers = {key: (field.label, whole_number(field.value)) for key, field in firsts.items()}
    return {key: Counter(name, value) for key, (name, value) in numbers.items() if value is not None}


def with_value(lines: list[str], name: str, value: int) -> list[str]:
    """Return the palette with another value for a variable that it has."""
    named = (DEFINITION.fullmatch(line) for line in lines)
    place = next(place for place, found in enumerate(named) if found and fold(found[1]) == fold(name))
    return [*lines[:place], f"//{name}={value}", *lines[place + 1 :]]


def with_fields(lines: list[str], fields: Iterable[PieceField]) -> list[str]:
    """Return the palette with a piece's fields as variables, each in place of any of its name."""
    given: dict[str, str] = {}
    for field in fields:
        line = f"//{field.label}={field.value or field.most}"
        if line == printable(line) and len(line) <= LONGEST_LINE and DEFINITION.fullmatch(line):
            given.setdefault(fold(field.label), line)
    own = [line for line in lines if not ((found := DEFINITION.fullmatch(line)) and fold(found[1]) in given)]
    return [*own, *given.values()]


def _place(owner: Atom) -> Atom:
    return phrase("chat_palette.of", name=owner)


class PaletteNotation(Notation[list[str]]):
    """Describes a palette in one cell of a party sheet."""

    longest = 2 * LONGEST_PALETTE  # blank lines do not count
    has_lines = True

    def read(self, text: str) -> list[str]:
        return lines_in(text)

    def write(self, value: list[str]) -> Value:
        return "\n".join(value)

    def allows(self, value: list[str]) -> bool:
        return fits(value)

    def complaint(self, text: str, value: list[str] | None) -> Complaint:
        return Complaint("chat_palette.bad_cell", {"limits": limits()})
