"""Defines the labels that an Arianrhod piece has beyond a sheet's columns: ゆとシート's, and our own."""

from tansaku._formats.terms import CompoundTerm, Term
from tansaku._games.tower.abilities.terms import ABILITIES, Stat
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.terms import CATALOGUE, term
from tansaku._wording import fold, phrase

ATTACK_POWER = phrase("piece_label.attack_power")
DICE: dict[Term, Term] = {
    columns.ACCURACY: term("piece_label.accuracy_dice"),
    columns.ATTACK: term("piece_label.attack_dice"),
    columns.EVASION: term("piece_label.evasion_dice"),
}
CHECK_DICE: dict[Term, Term] = {
    column: CompoundTerm(
        phrase("check_column.dice_of", check=column.label), (column, term("check_column.dice"))
    )
    for column in columns.CHECKS.values()
}
STATS: dict[Stat, Term] = {
    **{ability: columns.ABILITY[ability] for ability in ABILITIES},
    "hit": columns.ACCURACY,
    "attack": columns.ATTACK,
    "evade": columns.EVASION,
    "pdef": columns.PDEF,
    "mdef": columns.MDEF,
    "initiative": columns.INITIATIVE,
    "move": columns.MOVE,
    "load": columns.CAPACITY,
}
# A piece shows each figure as it stands. This is the part of it that gear, skills and statuses give.
INCLUDED = {
    column: CompoundTerm(
        phrase("piece_label.included_in", column=column.label), (column, term("piece_label.included"))
    )
    for column in STATS.values()
}


def figure_labels() -> set[str]:
    """Return the folded labels of the usual fields that a chat line reads from the character itself."""
    keys = [f"field.{name}" for name in (*ABILITIES, "level", "hp", "mp", "fate")]
    keys += [f"check_value.{name}" for name in CATALOGUE.section("check_value") if name.endswith("_dice")]
    return {fold(spelling) for key in keys for spelling in CATALOGUE.spellings(key)}
