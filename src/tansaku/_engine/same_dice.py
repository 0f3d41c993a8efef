"""Dice that fall the same way for each variant of a simulation, however differently the variants play."""

from collections.abc import Hashable
from random import Random

# What each throw of one run has drawn: by stage, stream, and how many throws of that stream came before.
Throws = dict[Hashable, list[float]]


class SameDice(Random):
    """Draws what an earlier variant drew for the same throw, and new numbers for what none has thrown.

    No variant reads a number twice, so its dice are as fair as any, and the first variant's are those
    of a plain `Random`.
    """

    def begin(self, throws: Throws) -> None:
        """Start a run, whose `throws` all the variants share."""
        self._throws = throws
        self._counts: dict[Hashable, int] = {}
        self.stage: Hashable = None
        self.turn_to("")

    def turn_to(self, name: str, roller: str | None = None) -> None:
        """Take the numbers that follow from the next throw of this name and roller."""
        stream = self.stage, name, roller
        count = self._counts[stream] = self._counts.get(stream, 0) + 1
        self._throw, self._used = self._throws.setdefault((stream, count), []), 0

    def random(self) -> float:
        if self._used == len(self._throw):
            self._throw.append(super().random())
        self._used += 1
        return self._throw[self._used - 1]


def keep_in_step(generator: Random, stage: Hashable) -> None:
    """Give a stage of a run its own throws, so that variants which have drifted apart meet it alike."""
    if isinstance(generator, SameDice):
        generator.stage = stage
