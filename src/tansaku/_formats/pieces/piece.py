"""Defines a piece of an online tabletop, whichever tool it comes from or goes to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tansaku._formats.terms import Term
from tansaku._wording import Atom, Phrase, Voice, phrase

MAX_PIECES = 500  # in one file

# The labels that pieces have beyond a party sheet's headings, in both games
ROLE = Term(phrase("piece_label.role"))
ENEMY = Term(phrase("piece_label.enemy"))
IN_EFFECT = Term(phrase("piece_label.in_effect"))


@dataclass(frozen=True, eq=False)
class PieceField:
    """Holds a labelled value. With `most` it is a bar, and `value` is what is left."""

    label: str
    value: str
    most: str | None = None
    group: str = ""


@dataclass
class Piece:
    """Holds a piece's name, fields and chat palette."""

    name: str
    fields: list[PieceField] = field(default_factory=list)
    palette: list[str] = field(default_factory=list)
    memo: str = ""
    initiative: int = 0
    dice_system: str = ""
    size: int = 1  # squares a side
    secret: bool = False  # its figures are the GM's
    address: str = ""  # of the sheet that it was made from


class PieceFile(NamedTuple):
    """Holds the pieces of one file, before anything is known of their game."""

    name: str
    format: Phrase
    pieces: list[Piece]
    warnings: Sequence[Phrase] = ()


class PieceSource(NamedTuple):
    """Describes someone who can be made into a piece."""

    subject: str  # as a user would type it
    label: Atom
    piece: Callable[[Voice], Piece]
