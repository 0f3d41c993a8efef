"""All that the runs of a simulation have shown so far: each variant's figures, and their differences."""

from collections.abc import Sequence

from tansaku._studies.differences import Pairing, Pairs, difference, pairing_of
from tansaku._studies.experiments import Measure, Observed
from tansaku._studies.tallies import Interval, Tally, add, tally_of


class Results:
    def __init__(self, runs: Sequence[Sequence[Observed]]) -> None:
        """Add up each variant's runs. Those in the same place are a pair."""
        self.tallies: list[Tally] = [tally_of(own) for own in runs]
        self._pairings: list[Pairing] = [pairing_of(runs[0], own) for own in runs[1:]]

    def add(self, more: "Results") -> None:
        for tally, part in zip(self.tallies, more.tallies, strict=True):
            add(tally, part)
        for pairing, pairs in zip(self._pairings, more._pairings, strict=True):
            add(pairing, pairs)

    def estimates(self, measure: Measure) -> list[Interval | None]:
        """Return each variant's figure, or None where no run saw it."""
        return [sums.estimate() if (sums := tally.get(measure)) else None for tally in self.tallies]

    def differences(self, measure: Measure) -> list[Interval | None]:
        """Return each later variant's figure less the first's."""
        first, *others = (tally.get(measure) for tally in self.tallies)
        return [
            difference(first, other, pairing.get(measure, Pairs())) if first and other else None
            for other, pairing in zip(others, self._pairings, strict=True)
        ]
