"""Reads a chat palette's `//name=value` lines and `{name}` references, which are replaced as plain text."""

import re
from collections.abc import Iterator

from tansaku._formats.pieces.piece import Piece, PieceField
from tansaku._formats.text import excerpt
from tansaku._wording import Atom, Unreadable, fold

MAX_VALUES = 2_000  # of one piece: its fields and the lines of its palette
MAX_DEPTH = 32
MAX_EXPANDED = 50_000  # characters, in all of one piece

REFERENCE = re.compile(r"[{｛]([^{}｛｝]+)[}｝]")
DEFINITION = re.compile(r"[/／]{2}([^=＝{}｛｝]+)[=＝](?![=＝])(.*)")  # //攻撃===== is a heading


def definitions(palette: list[str]) -> Iterator[PieceField]:
    for line in palette:
        if found := DEFINITION.fullmatch(line.strip()):
            yield PieceField(found[1].strip(), found[2].strip())


class Variables:
    """Holds a piece's variables.

    A field wins over a palette's variable of the same name, since it is what changes in play.
    """

    def __init__(self, piece: Piece, place: Atom) -> None:
        if len(piece.fields) + len(piece.palette) > MAX_VALUES:
            raise Unreadable("piece.too_many_values", piece=place, most=MAX_VALUES)
        self._place = place
        defined = list(definitions(piece.palette))
        self.fields = [field for field in (*piece.fields, *defined) if field.value or field.most]
        self._by_name = {fold(field.label): field for field in reversed(self.fields)}
        self._expanded: dict[PieceField, str] = {}
        self._filled_in = 0
        for field in defined:
            self.expand(field.value)

    def expand(self, text: str, within: tuple[PieceField, ...] = ()) -> str:
        """Fill in a text's variables. A reference to nothing stays as it is."""

        def value_of(reference: re.Match[str]) -> str:
            field = self._by_name.get(fold(reference[1]))
            value = self._value(field, within) if field else reference[0]
            self._filled_in += len(value)
            if self._filled_in > MAX_EXPANDED:
                name = excerpt(reference[1])
                raise Unreadable("piece.variable_too_long", piece=self._place, name=name, most=MAX_EXPANDED)
            return value

        return REFERENCE.sub(value_of, text)

    def behind(self, texts: list[str]) -> set[PieceField]:
        """Return all the fields that these texts refer to, directly or not."""
        found: set[PieceField] = set()
        waiting = list(texts)
        while waiting:
            for name in REFERENCE.findall(waiting.pop()):
                if (field := self._by_name.get(fold(name))) and field not in found:
                    found.add(field)
                    waiting.append(field.value)
        return found

    def _value(self, field: PieceField, within: tuple[PieceField, ...]) -> str:
        if field in within:
            names = [excerpt(other.label) for other in within[within.index(field) :]]
            raise Unreadable("piece.variable_loop", piece=self._place, names=names)
        if field not in self._expanded:
            if len(within) == MAX_DEPTH:
                name = excerpt(within[0].label)
                raise Unreadable("piece.variable_too_deep", piece=self._place, name=name, most=MAX_DEPTH)
            self._expanded[field] = self.expand(field.value or field.most or "", (*within, field))
        return self._expanded[field]
