"""`enemy_source=own`: encounters that draw only on the GM's lists and packs (T21)."""

from random import Random

import pytest
from tables import player
from tower.scripts import QUIET

from tansaku._engine.simulation import Simulation
from tansaku._formats.files.text_files import Upload
from tansaku._games.tower.content.effects import Encounter
from tansaku._games.tower.game import GAME as TOWER
from tansaku._games.tower.odds.combat_values import combat_values
from tansaku._games.tower.policy.autopilot import AUTOPILOT
from tansaku._games.tower.rules.exploration.encounters import kinds_to_draw

MEET = f"{QUIET}; chart encounter 9"


@pytest.fixture
def with_list(tower):
    def open_one(rows, *rules):
        packs = [Upload("list.csv", f"名前,レベル,階層,HP\n{rows}".encode())]
        return tower("enemy_source=own", *rules, packs=packs)

    return open_one


def met(table):
    return {(one["name"], one["level"]) for one in table.state["combat"]["enemies"].values()}


def simulation(table):
    now = table.table.now()
    return Simulation(AUTOPILOT, now.state, now.content, Random(0))


def test_t21_only_the_gms_enemies_come_and_the_odds_know_it(with_list, tower):
    table = with_list("泥,2,1,30\n王,40,1,300")
    assert combat_values(simulation(table), Encounter()) == {4: 1.0}
    assert combat_values(simulation(tower()), Encounter()) == {10: pytest.approx(1)}
    assert met(table.do(MEET)) == {("泥", 2)} and "自作" not in table.log()


def test_a_packs_own_enemies_count_and_those_that_it_only_changes_do_not(tower):
    ours = TOWER.built_in_content().strata[1].enemies[0]
    pack = f'[enemies.{ours}]\nglyph = "x"\n[enemies.bee]\nname = "蜂"\n[strata.1]\nenemies = ["...", "bee"]'
    table = tower("enemy_source=own", packs=[Upload("p.toml", pack.encode())])
    assert kinds_to_draw(simulation(table), 5, ()) == [("bee", 5)]


def test_where_none_fits_the_weakest_is_brought_down_to_the_level(with_list):
    table = with_list("王,40,1,376\n将,30,1,287").do(MEET)
    [(name, level)] = met(table)
    assert (name, level < 10, table.state["combat"]["enemies"]["e1"]["hp"]) == (
        "将",
        True,
        round(20 + 8.9 * level),
    )
    assert f"将（Lv30）をLv{level}に弱めて" in table.log()
    hidden = with_list("将,30,1,287", "identify=on").do(MEET)
    assert "Lv30" in hidden.log() and "Lv30" not in hidden.log(player("アリス"))


def test_a_stratum_with_none_borrows_and_a_table_with_none_uses_ours(with_list, tower):
    table = with_list("泥,2,3,30").do(MEET)
    assert met(table) == {("泥", 2)} and "ほかの階層の自作エネミー" in table.log()
    table = tower("enemy_source=own").do(MEET)
    assert met(table) == met(tower().do(MEET)) and "内蔵のエネミーを出します" in table.log()
