"""Defines the labels that a D&D 5e piece has beyond a sheet's columns."""

from tansaku._formats.terms import CompoundTerm, Term
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.terms import term
from tansaku._wording import Atom, phrase

LEFT = term("piece_label.left")
MODIFIERS = {
    ability: CompoundTerm(
        phrase("piece_label.modifier_of", ability=score.label), (score, term("piece_label.modifier"))
    )
    for ability, score in columns.SCORES.items()
}


def numbered(column: Term, number: int) -> Atom:
    """Return the label of one value of the nth power."""
    return phrase("rounds_column.numbered", column=column.label, number=number)


def left_of(name: Atom) -> Atom:
    """Return the label of the bar of something that is spent."""
    return phrase("piece_label.left_of", name=name)
