"""Coverage-guided fuzzing of the targets of tests/bad_input, each in turn for SECONDS of processor time.

    uv run --with atheris python checks/fuzz_parsers.py SECONDS [TARGET]...

The fuzzer's bytes steer how a good file or line is spoilt. A run goes on past a finding, prints each place
that failed once, and then exits with 1. Atheris does not run on Windows.
"""

import os
import pkgutil
import signal
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path
from random import Random

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

PARSERS = [
    "tansaku._formats",
    "tansaku._games.tower.formats",
    "tansaku._games.tower.abilities.notation",
    "tansaku._games.rounds.formats",
]
NOT_PARSERS = ["tansaku._studies", "tansaku._web", "tansaku._wording"]
SLOWEST = 5  # seconds of processor time for one input
WARMING_UP = 20  # inputs, which may be slow for what they import


class TooSlow(BaseException):
    pass


class Steered(Random):
    """Its choices are the fuzzer's bytes, and when those run out, are seeded by them."""

    def __init__(self, data):
        super().__init__(data)
        self.left = data

    def randrange(self, count):
        size = (count.bit_length() + 7) // 8
        taken, self.left = self.left[:size], self.left[size:]
        return int.from_bytes(taken) % count if taken else super().randrange(count)

    def randint(self, least, most):
        return least + self.randrange(most - least + 1)

    def choice(self, options):
        return options[self.randrange(len(options))]


def too_slow(*_):
    raise TooSlow


class Run:
    """One target's share of the time."""

    def __init__(self, name, target):
        self.name, self.target = name, target
        self.count, self.accepted, self.seconds, self.findings = 0, 0, 0.0, set()

    def take(self, data):
        began = time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOWEST if self.count > WARMING_UP else 0)
        try:
            self.accepted += self.target(Steered(data))
        except (Exception, TooSlow) as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [(frame.filename, frame.lineno) for frame in frames if "tansaku" in frame.filename]
            if (place := (type(error), *ours[-1:])) not in self.findings:
                self.findings.add(place)
                print(
                    f"{self.name}, from the bytes {data.hex()}:",
                    *traceback.format_exception(error),
                    flush=True,
                )
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        self.count += 1
        self.seconds += time.process_time() - began

    def finish(self):
        counts = f"{self.count} runs, {self.accepted} accepted, {len(self.findings)} findings"
        print(f"{self.name}: {self.seconds:.0f} s, {counts}", flush=True)


def main(seconds, *names):
    with atheris.instrument_imports(include=["tansaku"], exclude=NOT_PARSERS):
        for package in PARSERS:
            for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
                import_module(module.name)  # now, since most are otherwise imported when first used
        from bad_input.properties import TARGETS

    signal.signal(signal.SIGVTALRM, too_slow)
    runs = [Run(name, TARGETS[name]) for name in names or TARGETS]
    waiting = list(runs)

    def one_input(data):
        waiting[0].take(data)
        if waiting[0].seconds > float(seconds):
            waiting.pop(0).finish()
        if not waiting:
            os._exit(any(run.findings for run in runs))  # libFuzzer never returns

    atheris.Setup([sys.argv[0], "-max_len=48", "-len_control=0", "-verbosity=0"], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
