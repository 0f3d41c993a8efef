"""How far one variant's figure is from another's, with the 95% interval that their shared dice allow."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from tansaku._studies.experiments import Measure, Observed
from tansaku._studies.tallies import Interval, Sums, Z, add, student_t


class Pairs(NamedTuple):
    """Holds the sums over those runs in which two variants both saw a figure."""

    n: int = 0
    first: int = 0
    other: int = 0
    products: int = 0
    gap_squares: int = 0
    gap_fourths: int = 0

    def plus(self, other: "Pairs") -> "Pairs":
        return Pairs(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


Pairing = dict[Measure, Pairs]


def pairing_of(first: Sequence[Observed], other: Sequence[Observed]) -> Pairing:
    counted = Counter(
        (measure, value, theirs[measure])
        for ours, theirs in zip(first, other, strict=True)
        for measure, value in ours.items()
        if measure in theirs
    )
    pairing: Pairing = {}
    for (measure, a, b), times in counted.items():
        terms = (1, a, b, a * b, (b - a) ** 2, (b - a) ** 4)
        add(pairing, {measure: Pairs(*(term * times for term in terms))})
    return pairing


def difference(first: Sums, other: Sums, pairs: Pairs) -> Interval:
    """Return the other's figure less the first's.

    The interval is Bonett and Price's for shares, and the paired Student's for means. Each supposes two
    more runs, one each way, since on the same dice few runs may differ at all. Where only some runs saw
    the figure, each variant still counts all of its own, and `n` is the fewer.
    """
    n, value = min(first.n, other.n), other.total / other.n - first.total / first.n
    variance = _variance(first, other, pairs)
    if first.kind == "share":
        lead = n * value
        disagreements = n * n * variance + lead * value + 2
        centre, reach = lead / (n + 2), Z * sqrt(disagreements - lead**2 / (n + 2)) / (n + 2)
        return Interval("share", value, max(centre - reach, -1.0), min(centre + reach, 1.0), n)
    if n == 1:
        return Interval("mean", value, None, None, n)
    # The square of a gap of the size that makes up most of the spread
    usual = pairs.gap_fourths / pairs.gap_squares if pairs.gap_squares else 0
    reach = student_t(n - 1) * sqrt(variance * n / (n - 1) + 2 * usual / n**2)
    return Interval("mean", value, value - reach, value + reach, n)


def _variance(first: Sums, other: Sums, pairs: Pairs) -> float:
    """Return the variance of the difference. It is worked in fractions, since its terms nearly cancel."""
    a, b = Fraction(first.total, first.n), Fraction(other.total, other.n)
    apart = (first.squares - a * first.total) / first.n**2 + (other.squares - b * other.total) / other.n**2
    shared = pairs.products - a * pairs.other - b * pairs.first + pairs.n * a * b
    return float(apart - 2 * shared / (first.n * other.n))
