"""Adding up runs in whole numbers, and the 95% interval of each figure."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from math import inf, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple, Protocol, Self, TypeVar

from tansaku._studies.experiments import Measure, Observed

Kind = Literal["share", "mean"]

Z = NormalDist().inv_cdf(0.975)
_T_OF_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}  # where the series below is too rough


class Interval(NamedTuple):
    kind: Kind
    value: float
    low: float | None  # one run says nothing of a mean's spread
    high: float | None
    n: int  # the runs that saw it

    @property
    def reach(self) -> float:
        """Return how far the truth may be from the value, on the longer side."""
        if self.low is None or self.high is None:
            return inf
        return max(self.value - self.low, self.high - self.value)


class Sums(NamedTuple):
    kind: Kind
    n: int
    total: int
    squares: int
    least: int

    def plus(self, other: "Sums") -> "Sums":
        n, total, squares = self.n + other.n, self.total + other.total, self.squares + other.squares
        return Sums(self.kind, n, total, squares, min(self.least, other.least))

    def estimate(self) -> Interval:
        low, high = self._wilson() if self.kind == "share" else self._student()
        return Interval(self.kind, self.total / self.n, low, high, self.n)

    def _wilson(self) -> tuple[float, float]:
        n, hits = self.n, self.total
        centre, weight = hits + Z**2 / 2, n + Z**2
        reach = Z * sqrt(hits * (n - hits) / n + Z**2 / 4)
        return (centre - reach) / weight if hits else 0.0, (centre + reach) / weight if hits < n else 1.0

    def _student(self) -> tuple[float, float] | tuple[None, None]:
        n, mean = self.n, self.total / self.n
        if n == 1:
            return None, None
        reach = student_t(n - 1) * sqrt((n * self.squares - self.total**2) / (n * n * (n - 1)))
        return max(mean - reach, 0.0) if self.least >= 0 else mean - reach, mean + reach


def student_t(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t, by its Cornish-Fisher series."""
    z = Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return _T_OF_FEW.get(freedom) or float(sum(term / freedom**power for power, term in enumerate(terms)))


Tally = dict[Measure, Sums]  # in the order in which the runs first gave them


def tally_of(runs: Iterable[Observed]) -> Tally:
    # Counter's loop is in C, which matters when a run takes microseconds.
    counted = Counter(chain.from_iterable(map(dict.items, runs)))
    tally: Tally = {}
    for (measure, value), times in counted.items():
        kind: Kind = "share" if isinstance(value, bool) else "mean"
        add(tally, {measure: Sums(kind, times, value * times, value * value * times, value)})
    return tally


class _Summable(Protocol):
    def plus(self, other: Self) -> Self: ...


_S = TypeVar("_S", bound=_Summable)


def add(tally: dict[Measure, _S], more: dict[Measure, _S]) -> None:
    for measure, sums in more.items():
        tally[measure] = tally[measure].plus(sums) if measure in tally else sums
