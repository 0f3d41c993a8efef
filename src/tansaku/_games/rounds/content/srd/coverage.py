"""How much of a spell the table runs."""

from typing import Literal, get_args

from tansaku._games.rounds.abilities.powers import Power

Coverage = Literal["full", "part", "narrated"]
COVERAGES: tuple[Coverage, ...] = get_args(Coverage)


def coverage(spell: Power) -> Coverage:
    """Return whether a spell is run in full, run but for the part in its `by_hand`, or narrated.

    `by_hand` is for what the spell does to creatures and the table does not. What it does to objects and
    scenery, which no table keeps, is said in `text`.
    """
    if spell.narrated:
        return "narrated"
    return "part" if spell.by_hand else "full"
