"""What quick and full combat are estimated to cost and risk."""

import asyncio
from multiprocessing import active_children
from multiprocessing.connection import wait

import pytest
from tower.scripts import QUIET, TIGER, dummies

from tansaku._engine.codec import decode
from tansaku._engine.seats import GM, LEADER
from tansaku._games.tower.odds.estimates import estimate
from tansaku._games.tower.rules.state import Tower
from tansaku._studies.workers import WorkerLost
from tansaku._tables import estimating


def met(level=5, count=1, figures=""):
    return f"{QUIET}; {dummies(level, count, figures, start='fight')}"


def request_at(table):
    return table.table.now().estimate_request()


def estimated(table, runs=20, seconds=60):
    return estimate(decode(request_at(table).state, Tower), table.table.content, runs, seconds)


def test_quick_combat_costs_its_value_and_risks_its_one_check(tower):
    table = tower().do(f"{met(5, 1, 'hp 1')}; set intrusion 8")
    before = table.report()
    quick = estimated(table, 400)["quick"]
    assert quick.figures["hp"] + 2 * quick.figures["mp"] == pytest.approx(10)
    assert quick.figures["foe"] == pytest.approx(21 / 36, abs=0.075)  # three standard errors
    assert (quick.figures["rounds"], quick.figures["fallen"]) == (0, 0)
    assert "400 runs" in table.voice(language="en")(quick.basis)
    assert table.report() == before


def test_a_hopeless_fight_counts_the_hp_lost_before_anyone_gets_up(tower):
    table = tower().do(met(1, 8, "hp 9999 hit 2D+99 damage 2D+999 initiative 99"))
    full = estimated(table)["full"]
    whole = sum(hero["hp"] for hero in table.state["party"].values())
    assert full.figures["beaten"] > 0.8
    assert full.figures["fallen"] == 1
    assert 0.8 * whole < full.figures["hp"] <= whole
    assert "someone falls >99%" in table.voice(language="en")(full.risk)


def test_the_time_limit_gives_fewer_runs_and_says_so(tower):
    assert [found.runs for found in estimated(tower().do(met()), 400, 0).values()] == [1, 1]


@pytest.mark.parametrize(("rule", "comes"), [("expedition", True), ("guild", False)])
def test_a_foe_that_the_guild_has_beaten_does_not_come(tower, rule, comes):
    table = tower(f"foe_defeat={rule}", guild="暁").do(f"{TIGER}; win; return; {met()}; set intrusion 12")
    assert bool(estimated(table)["quick"].figures["foe"]) == comes


def test_rigs_and_offers_change_nothing_but_a_wound_does(tower):
    table = tower().do(met())
    state = request_at(table).state
    assert request_at(table.do("rig intrusion 1 1; choose quick; pay アリス hp 3")).state == state
    assert request_at(table).courses == {"suggest": "quick", "fight": "full"}
    assert request_at(table.do("set ダン hp 5")).state != state


def test_there_is_none_with_odds_off_or_at_another_prompt(tower):
    assert request_at(tower("odds=off").do(met())) is None
    assert request_at(tower().do("rig event 1; rig encounter 1 1; next")) is None


def test_seats_share_one_worker_which_ends_when_the_table_moves_on(tower, monkeypatch):
    table, submitted = tower().do(met(1, 30, "hp 9999 damage 0")), []
    before = set(active_children())

    class Watched(estimating.Workers):
        def submit(self, *arguments):
            future = super().submit(*arguments)
            submitted.append((future, set(active_children()) - before))
            return future

    async def play():
        background = estimating.Estimating()
        for seat in (GM, LEADER):
            assert [one.estimate for one in table.client(seat).estimates(background)] == [None, None]
            await asyncio.sleep(0)
        table.do("choose fight")
        [(future, [worker])] = submitted
        assert await asyncio.to_thread(wait, [worker.sentinel], 60)
        return future

    monkeypatch.setattr(estimating, "Workers", Watched)
    future = asyncio.run(play())
    assert future.cancelled() or isinstance(future.exception(60), WorkerLost)  # ended, not finished


def test_a_party_with_none_of_our_skills_is_told_that_they_are_left_out(tower):
    table = tower().do(met())
    say, estimates = table.voice(language="en"), estimated(table, 1)
    assert "No skill of アリス" in table.log(language="en")
    assert say(estimates["full"].risk).startswith("Without skills")
    assert "4 of the party on plain attacks" in say(estimates["full"].basis)
    assert "skills" not in say(estimates["quick"].risk)


def test_the_sample_party_gets_no_such_warning(start_table):
    table = start_table("tower").do(met())
    assert "No skill of" not in table.log(language="en")
    assert "skills" not in table.voice(language="en")(estimated(table, 1)["full"].risk)
