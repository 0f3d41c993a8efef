"""The odds that a tower table shows, against hand arithmetic and against the rules themselves."""

from random import Random

import pytest
from msgspec.structs import replace
from tables import PARTIES, player

from tansaku._engine.answering import Choose
from tansaku._engine.codec import clone
from tansaku._engine.seats import GM
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.rules.exploration.intrusion import meet_foe
from tansaku._games.tower.studies.foe_odds import foe_odds

QUIET = "rig area_count 1 1; rig event 3; next"
ENCOUNTER = "rig area_count 1 1; rig event 1; rig encounter 3 3; rig count 4; next"


@pytest.fixture
def tower(start_table):
    return start_table("tower", party=[PARTIES / "tower.csv"])


def odds(table, seat=GM):
    return {found.id: found.chance for found in table.client(seat).view().odds}


def test_the_next_check_is_at_the_value_that_moving_will_bring(start_table):
    assert odds(start_table("tower").do(QUIET))["intrusion"] == pytest.approx(30 / 36)
    second_stratum = start_table("tower", floor=6).do(QUIET)
    assert odds(second_stratum)["intrusion"] == pytest.approx(26 / 36)  # 2, 4, 6
    assert odds(second_stratum.do("rule threshold=exact"))["intrusion"] == pytest.approx(6 / 36)  # 10


def test_areas_already_seen_bring_only_the_rise(tower):
    tower.do(f"{QUIET}; rig event 3; rig event 3; rig event 3; rig event 3; next; next; next")
    tower.do("set intrusion 0; next; back; set intrusion 3")
    assert odds(tower)["stairs"] == 0
    assert odds(tower)["stay"] == pytest.approx(6 / 36)


def test_a_fresh_area_is_as_risky_as_the_first_of_a_climb(tower):
    now = tower.table.now()
    first_area = foe_odds(now.state, now.content, 1).by_area[0]
    tower.do(f"{QUIET}; rig event 3; rig event 3; rig event 3; next; next; next; set intrusion 0")
    assert odds(tower)["stairs"] == pytest.approx(first_area)


def test_the_odds_follow_the_party(tower):
    before = odds(tower.do(QUIET))["stairs"]
    for name in tower.state["party"]:
        tower.do(f"set {name} level 1")
    assert odds(tower)["stairs"] > before


def test_quick_combat_shows_the_check_after_it(tower):
    tower.do(f"set intrusion 2; {ENCOUNTER}")
    rise = tower.state["combat"]["value"] // tower.table.now().state.total_level
    assert rise == 2
    assert odds(tower) == {"intrusion": pytest.approx(30 / 36)}


def test_a_turn_shows_hitting_and_fleeing(tower):
    tower.do(f"{ENCOUNTER}; choose fight")
    while tower.state["combat"]["turn"] not in tower.state["party"]:
        tower.do("pass")
    assert odds(tower).keys() == {"hit", "flee", "intrusion"}


class Hiding(Simulation):
    points = "0"

    def answer(self, prompt, who):
        option = {"foe": "hide", "fate": self.points, "reroll": "keep"}[prompt.id]
        return Choose(option, who)


@pytest.mark.parametrize(("points", "shown"), [("0", "hide"), ("1", "hide_with_fate")])
def test_hiding_succeeds_as_often_as_it_says(tower, points, shown):
    now = tower.do(QUIET).table.now()
    hidden, generator = 0, Random(1)
    for _ in range(3_000):
        play = Hiding(now.game.autopilot, clone(replace(now.state, items=[])), now.content, generator)
        play.points = points
        meet_foe(play)
        hidden += play.state.combat is None
    assert hidden / 3_000 == pytest.approx(
        odds(tower.do("rig encounter 1 1; chart encounter"))[shown], abs=0.03
    )


def test_a_beaten_foe_leaves_nothing_to_fear(tower):
    assert odds(tower.do(f"{QUIET}; rig encounter 1 1; chart encounter; choose fight; win")) == {}


def test_a_hidden_trap_changes_no_odds(start_table):
    def seen(face):
        table = start_table("tower").do(f"{QUIET}; rig prize 6; rig trap {face}; chart prize")
        shown = table.client(player("ミナ"), "ja").view()
        return shown.odds, shown.prompt.asked

    assert seen(1) == seen(2)


def test_the_gm_can_turn_odds_off(tower):
    def chances():
        shown = tower.client(GM, "ja").view()
        options = [option for asked in shown.prompt.asked for option in asked.options]
        return [found.chance for found in (*shown.odds, *options) if found.chance is not None]

    tower.do(f"{QUIET}; odds; rig encounter 1 1; chart encounter")
    assert chances()
    assert not odds(tower.do("rule odds=off"))
    assert not chances()
    tower.do("choose hide")
    assert tower.pending["id"] == "fate"
    assert not chances()
    assert "Odds are off" in tower.refusal("odds")
    tower.do("auto")
