"""The exact chance of a check (T1), and what a point of Fate is worth against it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from tansaku._dice import Dice

# How much hangs on each check, and what a point of Fate is worth beside that. An intrusion check that
# the party could hide after matters little: hiding sets the value back to 0, and passing only puts it off.
_STAKES = {
    "cornered": 2.0,
    "flee": 1.2,
    "dire": 0.7,
    "hide": 0.6,
    "resist": 0.1,
    "evade": 0.15,
    "hit": 0.2,
    "won": 0,
    "fumble": 0.1,  # a helpful spell's, which fails only on one (T35)
}
_POINT_OF_FATE = 0.16


@cache
def _outcomes(count: int) -> dict[tuple[int, int], float]:
    """Return the chance of each (sum, number of 6s up to two) on `count` dice."""
    if not count:
        return {(0, 0): 1.0}
    outcomes: Counter[tuple[int, int]] = Counter()
    for (total, sixes), chance in _outcomes(count - 1).items():
        for face in range(1, 7):
            outcomes[total + face, min(sixes + (face == 6), 2)] += chance / 6  # type: ignore[assignment]
    return dict(outcomes)


@cache
def _chance(count: int, needed: int) -> float:
    if not count:
        return float(needed <= 0)
    return sum(
        chance for (total, sixes), chance in _outcomes(count).items() if sixes == 2 or count < total >= needed
    )


def chance_of(dice: Dice, target: int) -> float:
    return _chance(dice.count, target - dice.bonus)


@lru_cache(maxsize=4096)
def chances_of(dice: Dice, target: int, most: int) -> tuple[float, ...]:
    """Return the chance with each number of dice added, from none to `most`."""
    return tuple(chance_of(dice.plus(more), target) for more in range(most + 1))


def chance_of_total(count: int, least: int) -> float:
    """Return the chance that dice come to this or more, with no critical. Below 0, they are taken away."""
    sign = -1 if count < 0 else 1
    return sum(chance for (total, _), chance in _outcomes(abs(count)).items() if sign * total >= least)


def chance_of_critical(dice: Dice) -> float:
    return _chance(dice.count, 6 * dice.count + 1)


def chance_to_hit(hit: Dice, evade: Dice) -> float:
    return _chance_to_hit(hit.count, evade.count, hit.bonus - evade.bonus)


@lru_cache(maxsize=4096)
def _chance_to_hit(hitting: int, evading: int, lead: int) -> float:
    """Return the chance to hit. T19: the defender wins ties and two criticals."""
    return sum(
        chance * (1 - (chance_of_critical(Dice(evading)) if sixes == 2 else _chance(evading, total + lead)))
        for (total, sixes), chance in _outcomes(hitting).items()
        if total > hitting or not hitting
    )


def net_worth(roll_id: str, chance: float, points: int) -> float:
    return chance * _STAKES.get(roll_id, 0.3) - points * _POINT_OF_FATE


def in_points_of_fate(roll_id: str) -> float:
    """Return how much hangs on a check."""
    return net_worth(roll_id, 1, 0) / _POINT_OF_FATE


@lru_cache(maxsize=4096)
def fate_worth_spending(roll_id: str, chances: tuple[float, ...]) -> int:
    """Return the best number of points, given the chance with each."""
    return max(range(len(chances)), key=lambda points: net_worth(roll_id, chances[points], points))


def fate_to_spend(order: str | int, roll_id: str, chances: Sequence[float]) -> int:
    """Return the best number of points that a character's standing order leaves to the built-in player."""
    is_open = chances[0] * 100 < order if isinstance(order, int) else order != "never"
    return fate_worth_spending(roll_id, tuple(chances)) if is_open else 0


def reroll_is_worth_it(roll_id: str, chance: float) -> bool:
    return fate_worth_spending(roll_id, (0, chance)) == 1
