"""What a game hands to the simulator: something to run many times, and what each run shows."""

from random import Random
from typing import NamedTuple, Protocol

from tansaku._wording import Atom


class Measure(NamedTuple):
    """Names one figure of a report. The catalogue's `section.X` and `figure.X` give its titles."""

    section: str
    row: str  # "" in a section of one row
    figure: str


# A bool is reported as a share of the runs that gave it, and an int as their mean. A run leaves out
# what it did not get to see. Whole numbers add up the same in any order, so `--jobs` changes nothing.
Observed = dict[Measure, bool | int]


class Experiment(Protocol):
    """Describes something to run many times.

    It is pickled to each worker. A run depends on nothing but the generator.
    """

    def run(self, generator: Random) -> Observed: ...

    def title(self, section: str, row: str) -> Atom:
        """Return a row's heading. Rows are shown in the natural order of their ids: 2 before 10."""
