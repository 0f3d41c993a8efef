import pytest

from tansaku._studies.experiments import Measure
from tansaku._studies.findings import decimals_for, written
from tansaku._studies.tallies import add, tally_of

X = Measure("summary", "", "x")


def estimate(values):
    return tally_of({X: value} for value in values)[X].estimate()


@pytest.mark.parametrize(
    ("hits", "n", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)]
)
def test_a_share_has_wilsons_interval(hits, n, low, high):
    found = estimate(run < hits for run in range(n))
    assert found == pytest.approx(("share", hits / n, low, high, n), abs=5e-5)


@pytest.mark.parametrize(("n", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (30, 2.045), (1000, 1.962)])
def test_a_mean_has_students_interval(n, t):
    found = estimate([-1, 1] * (n // 2))
    assert (found.kind, found.value) == ("mean", 0)
    assert (found.low, found.high) == pytest.approx((-t / (n - 1) ** 0.5, t / (n - 1) ** 0.5), rel=1e-3)


def test_a_count_has_no_negative_bound_and_one_run_has_no_interval():
    assert estimate([0, 0, 9]).low == 0
    assert estimate([7]) == ("mean", 7, None, None, 1)


def test_runs_that_did_not_see_a_figure_do_not_count_for_it():
    tally = tally_of([{X: 2}, {}])
    add(tally, tally_of([{}, {X: 4}, {X: 6}]))
    assert tally[X].estimate() == estimate([2, 4, 6])


@pytest.mark.parametrize(
    ("values", "cell"),
    [
        ([True] * 14 + [False] * 6, ("70%", "48–85")),
        ([True] * 3_000 + [False] * 7_000, ("30.0%", "29.1–30.9")),
        ([1_000, 1_200, 1_400], ("1,200", "703–1,697")),
        ([-30, -20, -10], ("-20", "-45 – 5")),
    ],
)
def test_a_figure_has_the_digits_that_its_interval_bears_out(values, cell):
    found = estimate(values)
    assert written(found, decimals_for([found]))[:2] == cell


def test_only_all_or_none_reads_so():
    assert written(estimate([True] + [False] * 999), 0).value == "0.1%"
    assert written(estimate([False] + [True] * 999), 0).value == "99.9%"
