import csv
import io
import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from simulations import ask, ran
from tables import GAMES
from tiers import slow_except

from tansaku._cli.simulation_tables import show_findings
from tansaku._formats.files.text_files import Upload
from tansaku._studies.report import report_of
from tansaku._wording import Refusal


@pytest.mark.parametrize(
    ("game", "scope", "runs"),
    slow_except(
        [("tower", {"areas": 3}, 2_500), ("tower", {}, 9), ("rounds", {"tier": 1}, 3)], ("tower", {}, 9)
    ),
)
def test_a_seed_gives_the_same_for_any_jobs(game, scope, runs):
    alone, shared = (ran(game, scope, runs=runs, jobs=jobs).runner for jobs in (1, 3))
    assert alone.done == shared.done == runs
    assert [list(tally.items()) for tally in alone.results.tallies] == [
        list(t.items()) for t in shared.results.tallies
    ]
    assert alone.results.tallies != ran(game, scope, runs=runs, seed=2).runner.results.tallies


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stopped_simulation_equals_a_shorter_one(jobs):
    runner = ask(scope={"to_floor": 1}, runs=10**8).runner
    runner.run(jobs, lambda done: done >= 8 and runner.stop())
    assert runner.done == 8
    assert runner.results.tallies == ran(scope={"to_floor": 1}, runs=8).runner.results.tallies


def test_one_stopped_at_once_still_reports():
    simulation = ask()
    simulation.runner.stop()
    simulation.runner.run(2)
    findings = simulation.findings()
    assert (
        simulation.as_json(findings).items() >= {"runs": 0, "stopped": True, "areas": 0, "foe": None}.items()
    )
    assert "途中で止めました" in report_of(findings).html


@pytest.mark.parametrize(
    ("given", "labels"),
    [
        ({}, ["policy=cautious", "policy=bold"]),
        ({"rules": ["POLICY=bold"]}, [""]),
        ({"scope": {"areas": 1}}, [""]),
        ({"vary": ["ＬＥＶＥＬ＝２、４"]}, ["level=2", "level=4"]),
        ({"vary": ["level=2", "halves=up", "level=2,3"]}, ["level=2 halves=up", "level=3 halves=up"]),
    ],
)
def test_what_is_compared(given, labels):
    assert [variant.label for variant in ask(**given).findings().variants] == labels


def test_the_first_variant_equals_the_same_setting_alone():
    common = {"scope": {"areas": 5}, "floor": 3, "runs": 300}
    for presets in (("standard", "literal"), ("literal", "standard")):
        varied = ran(
            vary=[f"preset={','.join(presets)}", "threshold=cross"], rules=["threshold=exact"], **common
        )
        first, other = varied.runner.results.tallies
        assert [first] == ran(preset=presets[0], rules=["threshold=cross"], **common).runner.results.tallies
        assert first != other


def test_a_varied_level_equals_that_level_alone():
    high, low = ran(vary=["level=9,1"], runs=4).runner.results.tallies
    assert low != high
    assert [high] == ran(level=9, rules=["policy=cautious"], runs=4).runner.results.tallies


@pytest.mark.parametrize("scope", [{"areas": 1}, {"to_floor": 1}])
def test_a_high_intrusion_value_brings_the_foe(scope):
    def foe(intrusion):
        simulation = ran(
            scope={**scope, "intrusion": intrusion}, rules=["policy=bold", "fate=never"], runs=60
        )
        return simulation.as_json(simulation.findings())["foe"]

    assert foe(99) > 0.85 > foe(0)


@pytest.mark.parametrize(
    ("given", "key"),
    [
        ({"runs": 0}, "simulation.out_of_range"),
        ({"runs": 10**9}, "simulation.out_of_range"),
        ({"scope": {"areas": 0}}, "simulation.out_of_range"),
        ({"scope": {"intrusion": -1}}, "simulation.out_of_range"),
        ({"scope": {"areas": 2, "to_floor": 3}}, "simulation.areas_or_floor"),
        ({"scope": {"tier": 1}}, "table.foreign_option"),
        ({"scope": {"runs": 5}}, "table.foreign_option"),
        ({"game": "rounds", "scope": {"areas": 1}}, "table.foreign_option"),
        ({"game": "rounds", "floor": 2}, "table.foreign_option"),
        ({"game": "rounds", "rules": ["tier=2"]}, "simulation.use_option"),
        ({"vary": ["level"]}, "simulation.vary_how"),
        ({"vary": ["dice=typed,rolled"]}, "simulation.cannot_vary"),
        ({"vary": ["level=2,high"]}, "simulation.bad_level"),
        ({"vary": ["policy=bold,rash"]}, "switches.bad_value"),
        ({"vary": ["preset=solo,hard"]}, "table.no_preset"),
        ({"vary": ["level=1,2,3,4,5,6,7", "policy=bold,cautious"]}, "simulation.too_many_variants"),
    ],
)
def test_a_question_that_does_not_fit_is_refused(given, key):
    with pytest.raises(Refusal) as refused:
        ask(**given)
    assert refused.value.reason.key == key


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("game", GAMES)
def test_the_tables_fit_80_columns_and_lose_no_figure(game, language, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    simulation = ran(
        game, {"tier": 1} if game == "rounds" else {}, vary=["level=1,3,5"], runs=2, language=language
    )
    findings = simulation.findings()
    show_findings(findings, simulation.voice)
    printed = capsys.readouterr().out
    assert max(map(cell_len, printed.splitlines())) <= 80
    assert "…" not in printed
    figures = [one for variant in simulation.as_json(findings)["variants"] for one in variant["figures"]]
    assert len(re.findall(r"\d%[ \n]", printed.replace("95% interval", ""))) == sum(
        one["kind"] == "share" for one in figures
    )


def test_rows_are_in_natural_order():
    sections = ran(scope={"to_floor": 11}, floor=9, runs=1).findings().sections
    assert list(next(one for one in sections if one.id == "floors").rows) == ["9", "10", "11"]


def test_the_files_keep_text_as_text():
    sheet = Upload("party.csv", "名前,レベル,HP\n<b>アリス,3,40\n".encode())
    simulation = ran(scope={"to_floor": 2}, party=[sheet], runs=3)
    findings = simulation.findings()
    title = "=1+$x^{2}$<script>"
    endings = findings.sections[1]
    findings.sections[1] = replace(endings, rows=dict.fromkeys(endings.rows, title))

    html = report_of(findings).html
    assert "&lt;b&gt;アリス" in html
    assert "<script" not in html
    assert not re.search(r'(src|href)="[^#]', html)
    plotted = re.findall(r"<text [^>]*>([^<]*)</text>", html)
    assert {"F.O.E.が出現", "2階", "=1+$x^{2}$&lt;script&gt;"} <= set(plotted)

    text = simulation.as_csv(findings)
    assert text.startswith("\ufeffpolicy,区分")
    lines = list(csv.DictReader(io.StringIO(text[1:])))
    figures = [one for variant in simulation.as_json(findings)["variants"] for one in variant["figures"]]
    assert [float(line["値"]) for line in lines] == pytest.approx([one["value"] for one in figures], abs=1e-6)
    assert f"'{title}" in {line["行"] for line in lines}
