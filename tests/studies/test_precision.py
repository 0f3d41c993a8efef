"""`--within`, and that intervals hold the exact odds as often as they say."""

from collections import Counter

import pytest
from simulations import ask, ran

from tansaku._games.tower.studies.areas import FOE
from tansaku._games.tower.studies.foe_odds import foe_odds
from tansaku._studies.experiments import Measure
from tansaku._studies.precision import Precision, read_within
from tansaku._studies.runner import Runner
from tansaku._wording import Refusal

AREAS = {"scope": {"areas": 5}, "floor": 3, "language": "en"}


def report(simulation):
    return simulation.as_json(simulation.findings())


@pytest.mark.parametrize("text", ["2%", "2", "２％", " ±2.0 % "])
def test_a_margin_is_read_as_typed(text):
    assert read_within(text) == 0.02


@pytest.mark.parametrize("text", ["", "%", "0", "0.02", "-2", "51%", "two", "2%%", "nan", "1e1", "9" * 400])
def test_a_bad_margin_is_refused(text):
    with pytest.raises(Refusal) as refused:
        ask(within=text)
    assert refused.value.reason.key == "simulation.bad_within"


def test_it_stops_at_the_first_batch_that_is_sure_whatever_the_jobs():
    found = report(ran(within="2.5%", **AREAS))
    assert (found["runs"], found["stopped"], found["warnings"]) == (2_000, False, [])
    assert found["within"].items() >= {"asked": 0.025, "of": "figures", "met": True}.items()
    assert found["about"][-1] == "It took 2,000 runs to have every share within ±2.5%."
    foe = found["variants"][0]["figures"][0]
    assert max(foe["value"] - foe["low"], foe["high"] - foe["value"]) == found["within"]["reach"] <= 0.025
    assert found == report(ran(within="2.5%", jobs=2, **AREAS))
    assert found["variants"] == report(ran(runs=2_000, **AREAS))["variants"]


def test_it_says_when_the_cap_came_first():
    found = report(ran(within="2%", runs=100, **AREAS))
    assert (found["runs"], found["stopped"], found["within"]["met"]) == (100, False, False)
    assert found["warnings"][0].startswith("The cap on runs, 100, came first")


def test_it_says_how_sure_it_was_when_stopped():
    simulation = ask(within="1%", **AREAS)
    runner = simulation.runner
    runner.run(1, lambda _: runner.stop())
    assert 7_000 < runner.expected < 11_000  # 1.96² × 0.37 × 0.63 / 0.01²
    assert report(simulation)["stopped"]
    assert report(simulation)["warnings"][0].startswith("Stopped early, at run 1,000.")


def test_a_comparison_goes_by_its_differences():
    found = report(ran(within="1%", vary=["threshold=cross,exact"], **AREAS))
    assert (found["runs"], found["within"]["of"], found["within"]["met"]) == (1_000, "differences", True)
    assert not ask(within="1%").runner.precision.of_differences  # the usual two were not asked for


class Counted:
    """Reports a mean and no share."""

    def __init__(self, sides):
        self.sides = sides

    def run(self, generator):
        return {Measure("summary", "", "roll"): 1 + int(generator.random() * self.sides)}


def test_with_no_share_each_mean_must_be_that_sure():
    runner = Runner([Counted(6)], 10**6, 10, 1, Precision(0.05, of_differences=False))
    runner.run(1)
    assert 300 < runner.done < 450  # (1.96 × 1.71 / 3.5 / 0.05)²


def test_a_few_runs_that_agree_are_not_enough():
    runner = Runner([Counted(1)], 10**6, 10, 1, Precision(0.02, of_differences=False))
    runner.run(1)
    assert runner.done == 400


@pytest.mark.slow
@pytest.mark.parametrize(
    ("runs", "precision"),
    [
        (60, None),
        (10_000, Precision(0.12, of_differences=False)),
        (10_000, Precision(0.1, of_differences=True)),
    ],
    ids=["fixed", "within", "within a difference"],
)
def test_intervals_cover_the_exact_odds(runs, precision):
    experiments = ask(scope={"areas": 4}, floor=3, vary=["preset=standard,literal"]).experiments
    first, other = (foe_odds(one.tower, one.content, 4).by_area[-1] for one in experiments)
    held, repeats = Counter(), 400
    for seed in range(repeats):
        runner = Runner(experiments, runs, 4, seed, precision)
        runner.run(1)
        found = [*runner.results.estimates(FOE), *runner.results.differences(FOE)]
        for place, (one, truth) in enumerate(zip(found, (first, other, other - first), strict=True)):
            held[place] += one.low <= truth <= one.high
    assert all(0.915 < times / repeats < 0.99 for times in held.values()), held
