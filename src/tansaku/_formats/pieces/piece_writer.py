"""Builds a piece in one language, such that no name can act as a command or a variable."""

import re

from tansaku._formats.pieces.piece import ENEMY, ROLE, Piece, PieceField
from tansaku._formats.terms import Term
from tansaku._formats.text import one_line
from tansaku._wording import Atom, Value, Voice, half_width, phrase

_BRACES = str.maketrans("{}｛｝", "()（）")  # both tools fill in either width, even in a comment
_NOT_IN_A_LABEL = re.compile(r"[\s{}:=+*/-]")


def as_label(text: str) -> str:
    """Return a text as one word, which `{label}` and `:label-1` can name.

    Udonarium looks it up in half width.
    """
    return _NOT_IN_A_LABEL.sub("_", half_width(one_line(text)))


class PieceWriter:
    """Builds a piece, field by field and line by line."""

    def __init__(self, name: Atom, dice_system: str, voice: Voice) -> None:
        self.voice = voice
        self.piece = Piece(one_line(voice(name)), dice_system=dice_system)
        self._group = ""
        self._heading: Atom | None = None

    def label(self, label: Term | Atom) -> str:
        return as_label(self.voice(label.label if isinstance(label, Term) else label))

    def reference(self, label: Term | Atom) -> str:
        return f"{{{self.label(label)}}}"

    def group(self, name: Atom) -> None:
        """Set the heading, in Udonarium, of the fields that follow."""
        self._group = self.voice(name)

    def field(self, label: Term | Atom, value: Value) -> None:
        if text := one_line(self.voice(value)):
            self.piece.fields.append(PieceField(self.label(label), text, group=self._group))

    def bar(self, label: Term | Atom, left: int, most: int) -> None:
        self.piece.fields.append(PieceField(self.label(label), str(left), str(most), self._group))

    def mark_as_enemy(self) -> None:
        self.field(ROLE, ENEMY.label)
        self.piece.secret = True

    def section(self, heading: Atom) -> None:
        """Start a section of the palette. Its heading is written with its first line, if it has any."""
        self._heading = heading

    def roll(self, formula: str, comment: Value) -> None:
        self._line(f"{formula} {self._words(comment)}")

    def amount(self, formula: str, has_dice: bool, comment: Value) -> None:
        """Add a line for an amount. BCDice takes a sum with no dice for talk, unless it is inside C()."""
        self.roll(formula if has_dice else f"C({formula})", comment)

    def declare(self, name: Atom, details: Value) -> None:
        self._line(self._words(phrase("palette.declared", name=name, details=details)))

    def quote(self, line: str) -> None:
        """Add a line of talk that is already worded."""
        self._line(self._words(line))

    def spend(self, bar: Term | Atom, amount: int) -> None:
        self._line(f":{self.label(bar)}-{amount}")

    def _words(self, words: Value) -> str:
        return one_line(self.voice(words)).translate(_BRACES)

    def _line(self, line: str) -> None:
        if self._heading is not None:
            self.piece.palette.append(f"■{self._words(self._heading)}")
            self._heading = None
        self.piece.palette.append(line)
