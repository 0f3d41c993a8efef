"""How often a simulation's 95% intervals hold the exact odds: uv run python benchmarks/interval_coverage.py

Each row repeats a small simulation of the tower's areas with new seeds; an argument sets how many times.
Runs go in batches of four, as expeditions do, so `--within` gets many chances to stop on a lucky figure.
It ends with how much narrower the same dice make a difference. It takes several minutes.
"""

import sys
from collections import Counter
from math import hypot
from statistics import fmean, median

from tansaku._games.tower.studies.areas import AREAS, FOE
from tansaku._games.tower.studies.foe_odds import foe_odds
from tansaku._studies.precision import Precision
from tansaku._studies.runner import Runner
from tansaku._studies.tallies import Sums
from tansaku._tables.games import find_game
from tansaku._tables.opening import TableOptions
from tansaku._tables.simulating import SimulationRequest, SimulationRun

SCOPE, BATCH, CAP = {"areas": 4}, 4, 10_000
PLANS = {  # the variants, the runs, and when to stop
    "100 runs": (2, 100, None),
    "--within 7%": (1, CAP, Precision(0.07, of_differences=False)),
    "--within 7% --vary": (2, CAP, Precision(0.07, of_differences=True)),
}
COMPARISONS = [  # the game, its scope, what is varied, and the runs
    ("tower", {"areas": 5}, "threshold=cross,exact", 4_000),
    ("tower", {"areas": 5}, "preset=standard,literal", 4_000),
    ("tower", {}, "policy=cautious,bold", 300),
    ("tower", {}, "level=5,6", 300),
    ("rounds", {"tier": 1}, "level=3,4", 60),
]


def simulation(game: str, scope: dict[str, int], vary: str, runs: int | None = None) -> SimulationRun:
    options = TableOptions(seed=1, own={"floor": 3} if "areas" in scope else {})
    return SimulationRun(
        find_game(game), SimulationRequest(options, scope, vary=[vary], runs=runs, same_dice=True)
    )


def coverage(repeats: int) -> None:
    experiments = simulation("tower", SCOPE, "preset=standard,literal").experiments
    odds = [foe_odds(one.tower, one.content, one.areas).by_area for one in experiments]  # type: ignore[attr-defined]
    exact = {FOE: [one[-1] for one in odds], AREAS: [1 + sum(1 - met for met in one[:-1]) for one in odds]}
    print(f"exact chances of an F.O.E.: {exact[FOE][0]:.4f} and {exact[FOE][1]:.4f}; {repeats:,} repeats")
    for plan, (variants, runs, precision) in PLANS.items():
        held: Counter[str] = Counter()
        taken = []
        for seed in range(repeats):
            runner = Runner(experiments[:variants], runs, BATCH, seed, precision)
            runner.run(1)
            taken.append(runner.done)
            for measure, (first, other) in exact.items():
                found = [runner.results.estimates(measure)[0], *runner.results.differences(measure)]
                for name, one, truth in zip(("plain", "paired"), found, (first, other - first), strict=False):
                    assert one and one.low is not None and one.high is not None
                    held[f"{name} {one.kind}"] += one.low <= truth <= one.high
        print(f"{plan} ({fmean(taken):.0f} runs on average)")
        for name, times in held.items():
            _, share, low, high, _ = Sums("share", repeats, times, times, 0).estimate()
            print(f"  {name:13} {share:.1%} ({low:.1%} to {high:.1%})")


def narrowing() -> None:
    print("a difference's interval on separate dice, over that on the same dice")
    for game, scope, vary, runs in COMPARISONS:
        runner = simulation(game, scope, vary, runs).runner
        runner.run(1)
        ratios = {}
        for measure in runner.results.tallies[0]:
            (first, other), [paired] = runner.results.estimates(measure), runner.results.differences(measure)
            if first and other and paired and paired.kind == "share" and 0.05 < first.value < 0.95:
                apart = hypot(*((one.high or 0) - (one.low or 0) for one in (first, other)))
                ratios[measure] = apart / ((paired.high or 0) - (paired.low or 0))
        ratio = median(ratios.values())
        print(
            f"  {game} {scope or ''} {vary}: {ratio:.2f}x, worth {ratio**2:.1f}x the runs "
            f"(median of {len(ratios)} shares between 5% and 95%)"
        )


if __name__ == "__main__":
    coverage(int(sys.argv[1]) if sys.argv[1:] else 1_000)
    narrowing()
