"""The exact distribution of a typed line. Importing this imports icepool, so do it late."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb

from icepool import Die, d
from msgspec import Struct
from msgspec.structs import replace

from tansaku._dice.choice import ChoiceCommand
from tansaku._dice.commands import D66, AddRoll, Calculation, Check, Repeat
from tansaku._dice.errors import LineError
from tansaku._dice.expression import Throw
from tansaku._dice.fifth_edition import HIGHEST_REROLLED, D20Test, TwoHandedDamage
from tansaku._dice.line import parse_line
from tansaku._dice.result import Command, Verdict
from tansaku._dice.sources import GivenFaces
from tansaku._dice.systems import find_system
from tansaku._dice.totals import Counting, Totals

_WORK_FOR_A_VERDICT = 5


class Distribution(Struct, frozen=True):
    """Holds a roll's exact chances. For a repeat, they are those of one turn."""

    written: str
    totals: dict[int, Fraction] = {}  # lowest first
    items: dict[str, Fraction] = {}  # of a choice: that each is among those chosen
    verdicts: dict[str, Fraction] = {}  # by RollResult's flags, of those that the line decides
    times: int = 1

    @property
    def mean(self) -> float:
        return sum(total * float(chance) for total, chance in self.totals.items())

    @property
    def successes(self) -> dict[int, Fraction]:
        """Return the chances of how many of a repeated check's turns succeed."""
        chance, times = self.verdicts.get("success"), self.times
        if chance is None or times == 1:
            return {}
        return {n: comb(times, n) * chance**n * (1 - chance) ** (times - n) for n in range(times + 1)}


def distribution_of(text: str, system: str) -> Distribution:
    """Work out a roll's exact chances. It is refused if any faces at all would be, as by dividing by zero."""
    try:
        return _of(parse_line(text, find_system(system)).command, Counting())
    except LineError as fault:
        raise fault.within(text) from None


def _of(command: Command, counting: Counting) -> Distribution:
    match command:
        case Repeat(once, times):
            return replace(_of(once, counting), times=times)
        case ChoiceCommand(items, takes):
            ways = comb(len(items), takes)
            missed = {item: comb(len(items) - copies, takes) for item, copies in Counter(items).items()}
            return Distribution(
                str(command), items={item: 1 - Fraction(n, ways) for item, n in missed.items()}
            )
        case Calculation():
            return Distribution(f"c({command.written})", {command.total: Fraction(1)})
        case D66(order):
            rolls = [command.roll(GivenFaces(faces)).total or 0 for faces in product(range(1, 7), repeat=2)]
            return Distribution(f"D66{order}", _chances(Die(rolls)))
        case TwoHandedDamage(count, sides, modifier):
            low = min(sides, HIGHEST_REROLLED)  # any face may follow a low one, and the others also stand
            die: Totals = Die({face: low + sides * (face > low) for face in range(1, sides + 1)})
            totals = counting.sum_of([die] * count, Throw(count, sides, None, 0))
            return Distribution(str(command), _chances(totals + modifier))
        case D20Test():
            return _of_d20_test(command, counting)
    assert isinstance(command, AddRoll)
    return _of_add_roll(command, counting)


def _of_d20_test(test: D20Test, counting: Counting) -> Distribution:
    naturals = {"A": d(20).highest(2), "D": d(20).lowest(2), "": d(20)}[test.edge]
    added: Totals = Die([0])
    if test.bonus:
        added = d(4) if test.bonus.expression is None else counting.totals(test.bonus.expression)
    counting.spend(_WORK_FOR_A_VERDICT * len(naturals) * len(added))
    totals: Counter[int] = Counter()
    verdicts: Counter[Verdict] = Counter()
    for (natural, ways), (bonus, more_ways) in product(naturals.items(), added.items()):
        total = natural + test.modifier + bonus
        totals[total] += ways * more_ways
        verdicts[test.judge(natural, total)] += ways * more_ways
    flags = _flags(verdicts, has_target=bool(test.target), has_criticals=test.name == "AT")
    return Distribution(str(test), _chances(Die(totals)), verdicts=flags)


def _of_add_roll(roll: AddRoll, counting: Counting) -> Distribution:
    totals = counting.totals(roll.expression)
    if not roll.check:
        return Distribution(roll.written, _chances(totals))
    verdicts = _judged(totals, roll.check)
    if roll.judge_d6:
        verdicts = _judged_by_sixes(roll, roll.check, roll.judge_d6, totals.denominator(), counting)
    flags = _flags(verdicts, has_target=roll.check.target is not None, has_criticals=bool(roll.judge_d6))
    return Distribution(roll.written, _chances(totals), verdicts=flags)


def _judged(totals: Totals, check: Check, times: int = 1) -> Counter[Verdict]:
    verdicts: Counter[Verdict] = Counter()
    for total, ways in totals.items():
        verdicts[check.judge(total)] += ways * times
    return verdicts


def _judged_by_sixes(
    roll: AddRoll, check: Check, judge: Callable[[list[int]], Verdict | None], ways: int, counting: Counting
) -> Counter[Verdict]:
    """Count the ways to each verdict where two sixes are a critical.

    The total matters only with no six or one, and not when all are ones. The other ways are criticals.
    """

    def handful(with_the_six: Throw | None, throw: Throw) -> list[Totals]:
        sixes = throw is with_the_six
        return [d(5)] * (throw.count - sixes) + [Die([6])] * sixes

    verdicts = _judged(counting.totals(roll.expression, partial(handful, None)), check)
    for throw in roll.throws:
        if throw.count:
            verdicts += _judged(counting.totals(roll.expression, partial(handful, throw)), check, throw.count)
    all_ones = roll.expression.value(throw.sum([1] * throw.count) for throw in roll.throws)
    fumble, critical = judge([1]), judge([6, 6])
    assert fumble and critical
    verdicts[critical] = ways - verdicts.total()
    verdicts[check.judge(all_ones)] -= 1
    verdicts[fumble] = 1
    return verdicts


def _flags(verdicts: Counter[Verdict], *, has_target: bool, has_criticals: bool) -> dict[str, Fraction]:
    return {
        flag: Fraction(
            sum(ways for verdict, ways in verdicts.items() if getattr(verdict, flag)), verdicts.total()
        )
        for flag in ("success", "failure") * has_target + ("critical", "fumble") * has_criticals
    }


def _chances(totals: Totals) -> dict[int, Fraction]:
    every_way = totals.denominator()
    return {total: Fraction(ways, every_way) for total, ways in totals.items() if ways}
