"""`tansaku odds`, and the estimates in the terminal."""

import asyncio
import json
import re

import pytest
from programs import run
from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.formatted_text import to_plain_text
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from tables import PARTIES
from tower.scripts import QUIET, dummies

from tansaku._cli.terminal import Terminal
from tansaku._engine.seats import GM
from tansaku._games.tower.studies import foe_odds
from tansaku._wording import phrase


def odds(*arguments):
    return run("odds", *arguments)


def test_a_check_is_drawn_with_its_verdicts_and_an_at_least_column():
    printed = run("odds", "２Ｄ+3>=10", "--system", "arianrhod", TANSAKU_LANG="en").stdout
    assert "Mean 10, from 5 to 15\nSuccess 58.33%  Failure 41.67%  Critical 2.78%  Fumble 2.78%" in printed
    assert re.search(r"^ +10 +16.67% +58.33% +█+", printed, re.MULTILINE)


@pytest.mark.parametrize("text", ["1D100", "30D6", "1D20*1D20-50", "1D2*100000+1D50"])
def test_a_long_chart_shares_rows_and_loses_nothing(text):
    chances = [float(n) for n in re.findall(r"([\d.]+)% +[<>]?[\d.]+%", odds(text).stdout)]
    assert 2 <= len(chances) <= 40
    assert sum(chances) == pytest.approx(100, abs=0.2)


def test_the_json_of_a_roll():
    report = json.loads(odds("-1D4<-3", "--json").stdout)
    assert report["totals"] == dict.fromkeys(["-4", "-3", "-2", "-1"], 0.25)
    assert [report[key] for key in ("mean", "min", "max", "success", "critical")] == [
        -2.5,
        -4,
        -1,
        0.25,
        None,
    ]


def test_the_tower_follows_its_options():
    def report(*more):
        return json.loads(
            odds("tower", "--party", PARTIES / "tower.csv", "--floor", 3, "--json", *more).stdout
        )

    plain = report("--areas", 3)
    assert (len(plain["by_area"]), plain["by_area"][-1], plain["runs"]) == (3, plain["foe"], None)
    assert report("--areas", 3, "--intrusion", 4)["foe"] > plain["foe"]
    assert report("--areas", 3, "--rule", "intrusion_step=floor")["foe"] < plain["foe"]


def test_simulated_tower_odds_give_the_reason_and_the_interval(monkeypatch):
    simulated = foe_odds.FoeOdds([0.5], 100, phrase("chart.endless"))
    monkeypatch.setattr(foe_odds, "foe_odds", lambda *_: simulated)
    report = json.loads(odds("tower", "--json").stdout)
    assert report["interval"] == pytest.approx([0.4038, 0.5962], abs=1e-4)
    assert all(part in odds("tower").stdout for part in (report["reason"], "40.38%", "59.62%"))


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("tower --areas 0", "--areas"),
        ("tower --intrusion -1", "--intrusion"),
        ("tower --flor 3", "--flor"),
        ("tower --system Arianrhod", "--system"),
        ("2d6 --floor 3", "--floor"),
        ("1d6/0", "1d6/0"),
    ],
)
def test_a_refusal_names_its_cause(arguments, named):
    refused = odds(*arguments.split())
    assert (refused.returncode, refused.stdout, named in refused.stderr) == (2, "", True)


def test_the_estimate_appears_over_a_half_typed_line(tower):
    table = tower().do(f"{QUIET}; {dummies(5, 1, 'hp 1', start='fight')}")
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):

        class Reading(PromptSession):
            async def finish_the_line(self):
                for _ in range(600):
                    if "推定" in to_plain_text(self.message):
                        break
                    await asyncio.sleep(0.1)
                keyboard.send_text("ck\r")

            def prompt(self, *args, pre_run, **options):
                def begin():
                    pre_run()
                    self.app.create_background_task(self.finish_the_line())

                return super().prompt(*args, pre_run=begin, **options)

        keyboard.send_text("qui")
        session = Reading()
        assert Terminal(table.table, GM, "ja")._read_line(session, None) == "quick"
    assert re.search(r"簡易戦闘 +平均 HP-.*通常戦闘.*ラウンド", to_plain_text(session.message), re.DOTALL)
