"""Running experiments side by side, in batches.

A batch's dice depend only on the seed and its number, and batches are added up in order. So the number
of workers changes nothing, and a run that is stopped early equals a shorter one with the same seed.
"""

import gc
import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from ctypes import Array, c_bool, c_char
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from tansaku._studies.experiments import Experiment
from tansaku._studies.tallies import Tally, add, tally_of
from tansaku._studies.workers import SPAWN, WorkerLost, Workers
from tansaku._wording import Refusal

_QUEUED_A_WORKER = 8  # enough that one slow batch leaves no worker idle


class Batch(NamedTuple):
    experiment: int
    seed: str
    runs: int


class Worker(NamedTuple):
    experiments: Sequence[Experiment]
    stopping: c_bool

    def tally(self, batch: Batch) -> Tally:
        run, generator, stopping = self.experiments[batch.experiment].run, Random(batch.seed), self.stopping
        return tally_of(run(generator) for _ in range(batch.runs) if not stopping.value)


class Runner:
    """Runs experiments in batches.

    `done` and `tallies` grow as it runs. Another thread, or a signal handler, may call `stop`.
    """

    def __init__(self, experiments: Sequence[Experiment], runs: int, batch: int, seed: int) -> None:
        self.runs, self.batch, self.seed = runs, batch, seed
        self.done = 0
        self.tallies: list[Tally] = [{} for _ in experiments]
        self._worker = Worker(experiments, SPAWN.RawValue(c_bool))

    def stop(self) -> None:
        self._worker.stopping.value = True

    def run(self, jobs: int, progress: Callable[[int], object] = int, *, apart: bool = False) -> None:
        """Run all the batches. One job runs in this process, unless it must be `apart`."""
        jobs = len(list(islice(self._batches(), jobs)))
        finished = self._in_workers(jobs) if jobs > 1 or apart else map(self._worker.tally, self._batches())
        abreast: list[Tally] = []
        for tally in finished:
            abreast.append(tally)
            if len(abreast) == len(self.tallies) and not self._worker.stopping.value:
                for whole, part in zip(self.tallies, abreast, strict=True):
                    add(whole, part)
                abreast.clear()
                self.done = min(self.done + self.batch, self.runs)
                progress(self.done)

    def _batches(self) -> Iterator[Batch]:
        for first in range(0, self.runs, self.batch):
            if self._worker.stopping.value:
                return
            for index in range(len(self.tallies)):
                yield Batch(index, f"{self.seed}:{first}", min(self.batch, self.runs - first))

    def _in_workers(self, jobs: int) -> Iterator[Tally]:
        # In shared memory: starting a worker with more than a pipe holds waits for ever if the worker dies.
        experiments = SPAWN.RawArray(c_char, pickle.dumps(self._worker.experiments))
        queued: deque[Future[Tally]] = deque()
        with Workers(max(jobs, 1), partial(_set_up, experiments, self._worker.stopping)) as pool:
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


def _set_up(experiments: Array[c_char], stopping: c_bool) -> None:
    global _worker
    _worker = Worker(pickle.loads(bytes(experiments)), stopping)
    gc.freeze()


def _work(batch: Batch) -> Tally:
    return _worker.tally(batch)
