"""Dice that fall the same way for each variant of a simulation, however differently the variants play."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random

Stream = tuple[str, str | None]  # a roll's name, and its roller
# What one run has drawn: by stage and stream, the numbers of each throw in turn.
Throws = dict[Hashable, defaultdict[Stream, list[list[float]]]]


class SameDice(Random):
    """Draws what an earlier variant drew for the same throw, and new numbers for what none has thrown.

    No variant reads a number twice, so its dice are as fair as any, and the first variant's are those
    of a plain `Random`.
    """

    def begin(self, throws: Throws) -> None:
        """Start a run, whose `throws` all the variants share."""
        self._throws = throws
        self._counts: dict[Hashable, dict[Stream, int]] = {}
        self.enter(None)

    def enter(self, stage: Hashable) -> None:
        self._thrown = self._throws.setdefault(stage, defaultdict(list))
        self._taken = self._counts.setdefault(stage, {})

    def draw(self, name: str, roller: str | None, count: int) -> list[float]:
        """Return the numbers for the next throw of this name and roller."""
        stream = name, roller
        throws, place = self._thrown[stream], self._taken.get(stream, 0)
        self._taken[stream] = place + 1
        if place == len(throws):
            throws.append([])
        numbers = throws[place]
        while len(numbers) < count:
            numbers.append(Random.random(self))
        return numbers[:count]

    def random(self) -> float:
        return self.draw("", None, 1)[0]


def keep_in_step(generator: Random, stage: Hashable) -> None:
    """Give a stage of a run its own throws, so that variants which have drifted apart meet it alike."""
    if isinstance(generator, SameDice):
        generator.enter(stage)
