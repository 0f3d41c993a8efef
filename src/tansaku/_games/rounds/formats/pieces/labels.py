"""Defines the labels that a D&D 5e piece has beyond a sheet's columns."""

from tansaku._formats.terms import CompoundTerm, Term
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.build_notations import slots_label
from tansaku._games.rounds.formats.terms import term
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import Slots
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


def slots_bar(slots: Slots) -> Atom:
    return phrase("piece_label.slots", level=slots_label(slots))


def hit_dice_bar(creature: Creature, sides: int) -> Atom:
    """Return the label of the bar of its Hit Dice of one size."""
    label = columns.HIT_DICE.label
    return left_of(
        phrase("rounds_notation.levelled", name=label, level=f"d{sides}")
        if len(creature.hit_dice) > 1
        else label
    )


def left_of(name: Atom) -> Atom:
    """Return the label of the bar of something that is spent."""
    return phrase("piece_label.left_of", name=name)
