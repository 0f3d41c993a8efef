"""`--within 2%`: how sure an answer must be, for the runs to stop."""

import re
from math import ceil
from typing import NamedTuple

from tansaku._studies.results import Results
from tansaku._wording import Refusal, fold, printable

LEAST_PERCENT, MOST_PERCENT = 0.1, 50

_PERCENT = re.compile(r"±?(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})%?", re.ASCII)


class Precision(NamedTuple):
    within: float  # a fraction of 1
    of_differences: bool  # else of each variant's own figures

    @property
    def fewest_runs(self) -> int:
        """Return the runs before which an interval may be narrow only for want of a rare event."""
        return max(ceil(8 / self.within), 30)

    def reach(self, results: Results) -> float | None:
        """Return how far the least sure share may be from the truth, or None if there is no figure.

        Where a game reports no share, it is the least sure mean's reach, as a part of that mean.
        """
        intervals_of = results.differences if self.of_differences else results.estimates
        first = results.tallies[0]
        if shares := [measure for measure, sums in first.items() if sums.kind == "share"]:
            reaches = [one.reach for measure in shares for one in intervals_of(measure) if one]
        else:
            reaches = [
                one.reach / abs(sums.total / sums.n)
                for measure, sums in first.items()
                for one in intervals_of(measure)
                if one and sums.total and sums.n > 1 and one.n > 1
            ]
        return max(reaches, default=None)


def read_within(text: str) -> float:
    """Return `2%` or `2` as 0.02."""
    found = _PERCENT.fullmatch(fold(text))
    if not found or not LEAST_PERCENT <= float(found[1]) <= MOST_PERCENT:
        raise Refusal(
            "simulation.bad_within", text=printable(text), least=str(LEAST_PERCENT), most=MOST_PERCENT
        )
    return round(float(found[1]) / 100, 12)
