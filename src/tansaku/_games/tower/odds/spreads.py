"""Distributions, and what the exact odds cannot take on."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from tansaku._dice import Dice
from tansaku._wording import Phrase, phrase

K = TypeVar("K")
Spread = dict[K, float]  # each outcome's chance

MOST_OUTCOMES = 400


class Unsolvable(Exception):
    """Raised when the content does something that only a simulation can follow."""

    def __init__(self, reason: Phrase) -> None:
        self.reason = reason


def merged(chances: Iterable[tuple[K, float]]) -> Spread[K]:
    spread: Spread[K] = defaultdict(float)
    for outcome, chance in chances:
        spread[outcome] += chance
    return spread


def require_few(outcomes: int) -> None:
    if outcomes > MOST_OUTCOMES:
        raise Unsolvable(phrase("unsolved.too_wide"))


@lru_cache(maxsize=256)
def totals(dice: Dice) -> Spread[int]:
    require_few(dice.count * dice.sides)
    spread = {dice.bonus: 1.0}
    for _ in range(dice.count):
        spread = merged(
            (total + face, chance / dice.sides)
            for total, chance in spread.items()
            for face in range(1, dice.sides + 1)
        )
    return spread
