"""Simulations against the baseline's, and against d20's rolls: uv run python benchmarks/simulation_speed.py

Each release runs `tansaku simulate tower --jobs 1` in a process that has already started. They take short
turns with each other and with d20, since a machine's speed drifts. All times are processor time, and each
figure is the median of the rounds. It takes about a minute and a half.
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import product
from operator import truediv
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Any

from releases import releases
from rival import d20_python

ROUNDS, ROLLS = 12, 5_000
EXPEDITIONS = {"one temper": "--rule policy=cautious --runs 20", "two compared": "--runs 8"}
AREAS = "--floor 3 --areas 5 --runs 2000"

# Runs each line that it is sent, and answers with the time taken and what was printed.
_TIMER = """
import contextlib, io, json, runpy, sys, time
lines, sys.stdin = sys.stdin, io.StringIO()
for line in lines:
    printed, began = io.StringIO(), time.process_time()
    with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
        exec(json.loads(line))
    print(json.dumps([time.process_time() - began, printed.getvalue()]), flush=True)
"""


class Timer:
    def __init__(
        self, stack: ExitStack, python: Path | str, environment: Mapping[str, str] | None = None
    ) -> None:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self._process = stack.enter_context(
            subprocess.Popen([python, "-c", _TIMER], env=environment, **pipes)
        )

    def run(self, code: str) -> tuple[float, str]:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(code), file=self._process.stdin, flush=True)
        seconds, printed = json.loads(self._process.stdout.readline())
        return seconds, printed

    def simulate(self, options: str) -> tuple[float, dict[str, Any]]:
        words = f"tansaku simulate tower --jobs 1 --json {options}".split()
        seconds, printed = self.run(f"sys.argv = {words}; runpy.run_module('tansaku', run_name='__main__')")
        return seconds, json.loads(printed)

    def rolls_a_second(self) -> float:
        return ROLLS / self.run(f'for _ in range({ROLLS}): d20.roll("2d6+3").total')[0]


def spread(figures: list[float], form: str) -> str:
    low, _, high = quantiles(figures)
    return f"{median(figures):{form}} (quartiles {low:{form}} and {high:{form}})"


def main() -> None:
    figures = defaultdict[tuple[str, str], list[float]](list)  # by release and workload
    played = defaultdict[str, list[object]](list)
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        rival = Timer(stack, d20_python())
        rival.run("import d20")
        timers = {one.name: Timer(stack, sys.executable, one.environment(Path(home))) for one in releases()}
        for timer in timers.values():
            timer.simulate("--runs 1")
        for seed in range(ROUNDS):
            for (workload, options), (name, timer) in product(EXPEDITIONS.items(), timers.items()):
                seconds, report = timer.simulate(f"{options} --seed {seed}")
                figures[name, workload].append(1000 * seconds / (report["runs"] * len(report["variants"])))
                played[name].append([figure["value"] for figure in report["variants"][0]["figures"]])
            for name, timer in timers.items():
                before = rival.rolls_a_second()
                seconds, report = timer.simulate(f"{AREAS} --seed {seed}")
                rolls = fmean([before, rival.rolls_a_second()])
                figures[name, "areas"].append(report["areas"] / seconds / rolls)
                played[name].append((report["areas"], report["foe"]))
    for name in timers:
        for workload in EXPEDITIONS:
            print(f"{name}: ms an expedition, {workload}: {spread(figures[name, workload], '.1f')}")
        print(f"{name}: areas for each d20 roll: {spread(figures[name, 'areas'], '.2f')}; target 0.5")
    if len(timers) > 1:
        old, new = timers
        for workload in EXPEDITIONS:
            ratios = list(map(truediv, figures[old, workload], figures[new, workload]))
            print(f"times as fast, {workload}: {spread(ratios, '.2f')}; target 3")
        print(
            "each seed's figures for the first variant are",
            "the same" if played[old] == played[new] else "DIFFERENT",
        )


if __name__ == "__main__":
    main()
