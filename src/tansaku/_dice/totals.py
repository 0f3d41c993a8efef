"""In how many ways an expression comes to each total. Importing this imports icepool, so do it late."""

from collections.abc import Callable
from typing import cast

from icepool import Die, Pool, d

from tansaku._dice.errors import DiceError
from tansaku._dice.expression import Chain, Expression, Group, Negated, Number, Step, Throw

Totals = Die[int]
Handful = Callable[[Throw], list[Totals]]

# Work is reckoned before it is done, in additions of one pair of totals. This many take about two seconds.
_MOST_WORK = 5_000_000
_WORK_FOR_AN_OPERATION, _WORK_FOR_A_TOTAL, _WORK_FOR_A_STEP = 2, 25, 200


def plain_dice(throw: Throw) -> list[Totals]:
    return [10 * d(6) + d(6) if throw.sides == 66 else d(throw.sides)] * throw.count


class Counting:
    """Counts one line's outcomes, and refuses once that would take too long."""

    def __init__(self) -> None:
        self._work = 0

    def totals(self, expression: Expression, handful: Handful = plain_dice) -> Totals:
        match expression:
            case Number(number):
                return Die([number])
            case Throw():
                return self.sum_of(handful(expression), expression)
            case Negated(inner, times):
                return -self.totals(inner, handful) if times % 2 else self.totals(inner, handful)
            case Group(inner):
                return self.totals(inner, handful)
            case Chain(first, steps):
                so_far = self.totals(first, handful)
                for step in steps:
                    so_far = self.combined(so_far, step, self.totals(step.operand, handful))
                return so_far

    def sum_of(self, dice: list[Totals], throw: Throw) -> Totals:
        """Return the totals of those dice that the throw keeps."""
        places = list(range(len(dice)))
        kept = set(throw.filter.kept(places) if throw.filter else places)
        if not kept:
            return Die({0: Pool(dice).denominator()})
        span = max(die.max_outcome() for die in dice)
        self.spend(_WORK_FOR_A_STEP + _WORK_FOR_A_TOTAL * span * len(kept))
        if len(kept) == len(dice):
            self.spend(span**2 * len(dice) * (len(dice) - 1) // 2)
            return sum(dice[1:], dice[0])
        if len(kept) == 1 and dice[0] is dice[-1]:
            self.spend(span * len(dice) ** 2 // 40)
            return (dice[0].lowest if 0 in kept else dice[0].highest)(len(dice))
        # A pool recurses once for each face; the first term also keeps that within Python's depth.
        self.spend(span**2 * 20 + span * len(dice) ** 2 + (span * len(kept)) ** 2 * (len(dice) + 20) // 10)
        return cast(Totals, Pool(dice)[[int(place in kept) for place in places]].sum())

    def combined(self, left: Totals, step: Step, right: Totals) -> Totals:
        pairs = totals = len(left) * len(right)
        if step.operation != "*":
            totals = min(pairs, sum(die.max_outcome() - die.min_outcome() for die in (left, right)))
        self.spend(_WORK_FOR_A_STEP + _WORK_FOR_AN_OPERATION * pairs + _WORK_FOR_A_TOTAL * totals)
        return left.binary_operator(right, step.apply)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise DiceError("dice.too_many_outcomes")
