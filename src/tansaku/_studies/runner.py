"""Running experiments side by side, in batches.

A batch's dice depend only on the seed and its number, and batches are added up in order. So the number
of workers changes nothing, and a run that is stopped early equals a shorter one with the same seed.
"""

import gc
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from ctypes import Array, c_bool, c_char
from functools import partial
from itertools import islice
from math import ceil
from random import Random
from typing import NamedTuple

from tansaku._engine.same_dice import SameDice, Throws
from tansaku._studies.experiments import Experiment, Observed
from tansaku._studies.precision import Precision
from tansaku._studies.results import Results
from tansaku._studies.workers import SPAWN, WorkerLost, Workers
from tansaku._wording import Refusal

_QUEUED_A_WORKER = 8  # enough that one slow batch leaves no worker idle


class Batch(NamedTuple):
    seed: str
    runs: int


class Worker(NamedTuple):
    experiments: Sequence[Experiment]
    stopping: c_bool
    same_dice: bool

    def results(self, batch: Batch) -> Results:
        generators = self._generators(batch.seed)
        seen: list[list[Observed]] = [[] for _ in generators]
        for _ in range(batch.runs):
            if self.stopping.value:
                break
            throws: Throws = {}
            for experiment, generator, own in zip(self.experiments, generators, seen, strict=True):
                if isinstance(generator, SameDice):
                    generator.begin(throws)
                own.append(experiment.run(generator))
        return Results(seen)

    def _generators(self, seed: str) -> list[Random]:
        """Return one for each variant. The first always has the dice that it would have alone."""
        if not self.same_dice or len(self.experiments) == 1:
            return [Random(seed) for _ in self.experiments]
        return [SameDice(f"{seed}:{index}" if index else seed) for index in range(len(self.experiments))]


class Runner:
    """Runs experiments in batches: `runs` times, or only until the results have a `precision`.

    Without `same_dice`, each plays as it would alone. `done` and `results` grow as it runs.
    Another thread, or a signal handler, may call `stop`.
    """

    def __init__(
        self,
        experiments: Sequence[Experiment],
        runs: int,
        batch: int,
        seed: int,
        precision: Precision | None = None,
        *,
        same_dice: bool = True,
    ) -> None:
        self.runs, self.batch, self.seed, self.precision = runs, batch, seed, precision
        self.done = 0
        self.results = Results([[] for _ in experiments])
        self.reach: float | None = None  # what the precision is held against
        self._worker = Worker(experiments, SPAWN.RawValue(c_bool), same_dice)

    @property
    def is_sure(self) -> bool:
        if not self.precision or self.reach is None:
            return False
        return self.reach <= self.precision.within and self.done >= min(self.precision.fewest_runs, self.runs)

    @property
    def was_stopped(self) -> bool:
        return self.done < self.runs and not self.is_sure

    @property
    def expected(self) -> int:
        """Return how many runs it looks like taking. An interval narrows with the root of the runs."""
        if not self.precision or self.reach is None:
            return self.runs
        if self.is_sure:
            return self.done
        needed = ceil(self.done * (self.reach / self.precision.within) ** 2)
        return min(max(needed, self.precision.fewest_runs), self.runs)

    def stop(self) -> None:
        self._worker.stopping.value = True

    def run(self, jobs: int, progress: Callable[[int], object] = int, *, apart: bool = False) -> None:
        """Run the batches. One job runs in this process, unless it must be `apart`."""
        jobs = len(list(islice(self._batches(), jobs)))
        with closing(self._in_workers(jobs) if jobs > 1 or apart else self._here()) as finished:
            for results in finished:
                if self._worker.stopping.value:  # this batch may have been cut short
                    return
                self.results.add(results)
                self.done = min(self.done + self.batch, self.runs)
                self.reach = self.precision.reach(self.results) if self.precision else None
                progress(self.done)
                if self.is_sure:
                    return

    def _batches(self) -> Iterator[Batch]:
        for first in range(0, self.runs, self.batch):
            if self._worker.stopping.value:
                return
            yield Batch(f"{self.seed}:{first}", min(self.batch, self.runs - first))

    def _here(self) -> Generator[Results, None, None]:
        yield from map(self._worker.results, self._batches())

    def _in_workers(self, jobs: int) -> Generator[Results, None, None]:
        # In shared memory: starting a worker with more than a pipe holds waits for ever if the worker dies.
        experiments = SPAWN.RawArray(c_char, pickle.dumps(self._worker.experiments))
        queued: deque[Future[Results]] = deque()
        with Workers(max(jobs, 1), partial(_set_up, experiments, *self._worker[1:])) as pool:
            try:
                for batch in self._batches():
                    queued.append(pool.submit(_work, batch))
                    if len(queued) > jobs * _QUEUED_A_WORKER:
                        yield queued.popleft().result()
                while queued:
                    yield queued.popleft().result()
            except WorkerLost:
                if not self._worker.stopping.value:  # on Windows, Ctrl-C ends a worker that is starting
                    raise Refusal("simulation.worker_lost") from None
            finally:
                self.stop()


_worker: Worker  # a worker's own


def _set_up(experiments: Array[c_char], stopping: c_bool, same_dice: bool) -> None:
    global _worker
    _worker = Worker(pickle.loads(bytes(experiments)), stopping, same_dice)
    gc.freeze()


def _work(batch: Batch) -> Results:
    return _worker.results(batch)
