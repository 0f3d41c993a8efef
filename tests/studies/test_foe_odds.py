"""The exact odds and the simulation share only the content, so each checks the other."""

import tomllib
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace
from tables import PARTIES, table_options
from tiers import slow_except

from tansaku._engine.codec import convert
from tansaku._games.tower.content.effects import Chart
from tansaku._games.tower.studies import foe_odds as module
from tansaku._games.tower.studies.areas import FOE, PlainAreas
from tansaku._games.tower.studies.foe_odds import foe_odds
from tansaku._tables.games import find_game
from tansaku._tables.opening import prepare
from tansaku._wording import Refusal

RUNS = 4_000


def climb(*rules, floor=3, intrusion=0, **charts):
    """A chart is given as the effects of each face of one die."""
    options = table_options(party=[PARTIES / "tower.csv"], floor=floor, rules=rules)
    setup, start, _ = prepare(find_game("tower"), options)
    content = setup.content
    for name, faces in charts.items():
        rows = [{"on": n, **tomllib.loads(f"effects = [{face}]")} for n, face in enumerate(faces, 1)]
        chart = convert({"name": name, "dice": f"1D{len(rows)}", "rows": rows}, Chart)
        content = replace(content, charts=content.charts | {name: chart})
    return replace(start.state, intrusion=intrusion), content


def assert_agree(tower, content, areas):
    exact = foe_odds(tower, content, areas)
    assert exact.runs is None
    chance, experiment, generator = exact.by_area[-1], PlainAreas(tower, content, areas), Random(1)
    assert 0.05 < chance < 0.95
    share = sum(experiment.run(generator)[FOE] for _ in range(RUNS)) / RUNS
    assert abs(share - chance) < 3.5 * sqrt(chance * (1 - chance) / RUNS)


def test_empty_areas_leave_only_the_checks():
    by_area = foe_odds(*climb(event=[""]), 10).by_area
    assert by_area[3:5] == [0, pytest.approx(6 / 36)]
    assert by_area[9] == pytest.approx(1 - 30 / 36 * 6 / 36)


@pytest.mark.parametrize(
    ("rules", "floor", "intrusion", "areas"),
    slow_except(
        [
            ("", 3, 0, 5),
            ("intrusion_step=floor threshold=exact", 1, 3, 8),
            ("quick_check=over halves=up", 7, 1, 3),
            ("enemy_level=random", 4, 0, 7),
            ("open_events=supplement", 2, 4, 3),
            ("intrusion_step=floor", 5, 0, 4),
        ],
        ("", 3, 0, 5),
        ("quick_check=over halves=up", 7, 1, 3),
    ),
)
def test_exact_odds_and_simulation_agree(rules, floor, intrusion, areas):
    assert_agree(*climb(*rules.split(), floor=floor, intrusion=intrusion), areas)


NOISE = '{ do = "intrusion", by = 2 }'
TEST = 'do = "test", roll = "resist", abilities = ["luk"], target = 9'
CHANGED = {
    "pits": {
        "event": ['{ do = "pit" }, { do = "foe" }', NOISE, '{ do = "chart", chart = "double" }', "", "", ""]
    },
    "each failure": {"event": [f"{{ {TEST}, each_failure = [{NOISE}], failed = [{{ do = 'foe' }}] }}", ""]},
    "one roller": {
        "event": [
            f"{{ {TEST}, whom = 'actor', passed = [{{ {TEST}, whom = 'actor', failed = [{NOISE}] }}] }}"
        ]
    },
    "guardians": {"event": ['{ do = "guardian", chart = "encounter" }', ""]},
}


@pytest.mark.parametrize("charts", CHANGED.values(), ids=CHANGED)
def test_they_agree_on_a_changed_chart(charts):
    tower, content = climb(floor=7, **charts)
    assert_agree(tower, content, 2)
    assert foe_odds(tower, content, 2) != foe_odds(*climb(floor=7), 2)


def test_they_agree_on_enemies_of_fixed_levels():
    tower, content = climb(intrusion=2, event=['{ do = "chart", chart = "encounter" }'])
    fixed = {
        kind: replace(content.enemies[kind], level=level)
        for kind, level in zip(content.stratum(1).enemies, [1, 2, 2, 4, 9, 9, 9, 9, 9], strict=False)
    }
    assert_agree(tower, replace(content, enemies=content.enemies | fixed), 2)


@pytest.mark.parametrize(
    ("face", "reason"),
    [
        ('{ do = "chart", chart = "event" }', "loop"),
        ('{ do = "areas", count = 2 }', "areas"),
        ('{ do = "status", status = { name = "Dazed", bonus = { sen = -2 } } }', "status"),
        ('{ do = "encounter", count = { dice = "1D99" } }', "too_wide"),
    ],
)
def test_what_cannot_be_solved_is_simulated_and_says_so(monkeypatch, face, reason):
    monkeypatch.setattr(module, "RUNS", 300)
    found = foe_odds(*climb(event=[face, '{ do = "foe" }']), 2)
    assert (found.runs, found.reason.key) == (300, f"unsolved.{reason}")
    assert found.by_area[1] >= found.by_area[0] > 0.4


@pytest.mark.parametrize("areas", [0, 201])
def test_the_number_of_areas_is_bounded(areas):
    with pytest.raises(Refusal) as refused:
        foe_odds(*climb(), areas)
    assert refused.value.reason.key == "unsolved.areas_out_of_range"
