"""Variants on the same dice, and the differences between them."""

import csv
import io
from random import Random
from statistics import fmean, stdev

import pytest
from simulations import ran

from tansaku._cli.simulation_tables import show_findings
from tansaku._engine.same_dice import SameDice, keep_in_step
from tansaku._studies.experiments import Measure
from tansaku._studies.findings import written_difference
from tansaku._studies.report import report_of
from tansaku._studies.results import Results

X = Measure("summary", "", "x")


def difference(first, other):
    """None stands for a run that did not see the figure."""
    runs = [[{} if value is None else {X: value} for value in values] for values in (first, other)]
    return Results(runs).differences(X)[0]


def throw(dice, name, roller=None, count=2):
    return dice.draw(name, roller, count)


def two_variants():
    throws, variants = {}, (SameDice(1), SameDice(2))
    for dice in variants:
        dice.begin(throws)
    return variants


def test_a_throw_falls_alike_whatever_came_between():
    first, other = two_variants()
    hits = [throw(first, "hit", "ann"), throw(first, "hit", "ann")]
    plain = Random(1)
    assert [*hits[0], *hits[1]] == [plain.random() for _ in range(4)]
    extra = [*throw(other, "hit", "bob"), *throw(other, "damage", "ann")]
    *same, third = throw(other, "hit", "ann", count=3)
    assert [same, throw(other, "hit", "ann")] == hits
    assert len({*hits[0], *hits[1], *extra, third}) == 9


def test_a_stage_is_met_alike_but_never_repeats_its_dice():
    first, other = two_variants()
    throw(first, "hit")
    for dice in (first, other):
        keep_in_step(dice, "boss")
    opening = throw(first, "hit")
    assert throw(other, "hit") == opening
    keep_in_step(first, "boss")
    assert throw(first, "hit") != opening


def test_shares_have_bonett_and_prices_interval():
    # 7 runs one way and 1 the other: (2 - 8) / 23 ± 1.96 × √(10 - 36 / 23) / 23
    first, other = [True] * 8 + [False] * 13, [True] + [False] * 7 + [True] + [False] * 12
    assert difference(first, other) == pytest.approx(("share", -6 / 21, -0.508, -0.013, 21), abs=1e-3)


def test_shares_that_never_differed_are_not_called_equal():
    found = difference([True, False] * 50, [True, False] * 50)
    assert found.low < found.value == 0 < found.high < 0.03


def test_means_have_the_paired_students_interval_with_two_more_runs():
    first, other = [10, 20, 35, 40, 50, 61], [12, 21, 34, 45, 53, 63]
    gaps = [b - a for a, b in zip(first, other, strict=True)]
    usual = sum(gap**4 for gap in gaps) / sum(gap**2 for gap in gaps)
    mean, reach = fmean(gaps), 2.571 * (stdev(gaps) ** 2 / 6 + 2 * usual / 36) ** 0.5
    assert difference(first, other) == pytest.approx(("mean", mean, mean - reach, mean + reach, 6))
    assert difference([7], [9]) == ("mean", 2, None, None, 1)


def test_a_figure_that_some_runs_miss_differs_by_what_the_tables_show():
    found = difference([1, 3, None, None], [None, None, 10, 14])
    assert found.value == 10
    assert found.reach == pytest.approx(12.706 * (2 / 2 + 8 / 2) ** 0.5)  # as for separate dice
    assert difference([None], [3]) is None


@pytest.mark.parametrize(
    ("first", "other", "cell"),
    [
        ([False] * 100, [True] * 30 + [False] * 70, ("+30pt*", "+20 – +39")),
        ([True] * 100, [True] * 100, ("0pt", "-3 – +3")),
        ([False] * 1000, [True] + [False] * 999, ("+0.1pt", "-0.2 – +0.4")),
        ([30, 20] * 50, [10, 0] * 50, ("-20*", "-21 – -19")),
    ],
)
def test_a_difference_is_written_with_its_sign(first, other, cell):
    assert written_difference(difference(first, other), 0)[:2] == cell


@pytest.mark.parametrize(
    ("game", "scope", "idle"),
    [("tower", {"to_floor": 2}, "boss_days=30,31"), ("rounds", {"tier": 1}, "level=3,03")],
)
def test_variants_that_play_alike_get_the_same_results(game, scope, idle):
    first, other = ran(game, scope, vary=[idle], runs=2).runner.results.tallies
    assert first == other


def test_the_same_dice_narrow_a_difference():
    results = ran(scope={"areas": 5}, floor=3, vary=["halves=down,up"], runs=400).runner.results
    foe = Measure("summary", "", "foe")
    assert results.tallies[0] != results.tallies[1]
    assert results.differences(foe)[0].reach < results.estimates(foe)[0].reach * 0.75


def test_every_output_gives_the_difference(capsys):
    simulation = ran(scope={"areas": 5}, floor=3, vary=["preset=standard,literal"], runs=200, language="en")
    findings = simulation.findings()
    first, other = (variant["figures"][0] for variant in simulation.as_json(findings)["variants"])
    gap = other["difference"]
    assert first["difference"] is None
    assert gap["low"] < gap["value"] == pytest.approx(other["value"] - first["value"])
    assert gap["value"] < gap["high"] < 0

    lines = list(csv.reader(io.StringIO(simulation.as_csv(findings))))
    assert lines[0][-4:-2] == ["Seed", "Difference from the first"]
    assert lines[1][-3:] == ["", "", ""]
    assert list(map(float, lines[3][-3:])) == pytest.approx(list(gap.values()), abs=1e-6)

    show_findings(findings, simulation.voice)
    for text in (capsys.readouterr().out, report_of(findings).html):
        assert "Difference from standard" in text
        assert f"{gap['value'] * 100:+.0f}pt*" in text


def test_one_variant_has_no_difference():
    simulation = ran(scope={"areas": 1}, runs=5, language="en")
    findings = simulation.findings()
    assert "ifference" not in simulation.as_csv(findings) + report_of(findings).html


@pytest.mark.parametrize(
    ("options", "is_alone"),
    [
        ({"same_dice": False}, True),
        ({"same_dice": True}, False),
        ({"same_dice": False, "within": "1"}, False),
    ],
)
def test_without_the_same_dice_a_later_variant_keeps_the_figures_that_it_has_alone(options, is_alone):
    asked = {"scope": {"areas": 5}, "floor": 3, "runs": 200}
    compared = ran(vary=["preset=standard,literal"], **asked, **options).runner.results
    alone = ran(preset="literal", **asked).runner.results
    figures = [(compared.estimates(measure)[1], *alone.estimates(measure)) for measure in alone.tallies[0]]
    assert all(own == other for own, other in figures) == is_alone
