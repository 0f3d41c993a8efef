from datetime import date

import pytest
from tower.scripts import QUIET, TIGER, dummies, hero, place, pool


def on(table, day):
    table.table.today = lambda: day
    return table


def test_t25_the_lines_of_experience(tower):
    table = tower(floor=10).do("next; set e1 level 12")
    table.do("; ".join(f"enemy remove {escort}" for escort in list(table.state["combat"]["enemies"])[1:]))
    table.do("win; xp request 7 薬草集め; xp 2 進行役")
    assert table.do(f"{dummies(3)}; win").state["xp"] is None
    xp = table.do("return").state["xp"]
    assert xp == {"floors": 50, "bosses": 20, "requests": 7, "enemies": 3, "extra": 2, "total": 82}


@pytest.mark.parametrize(("rule", "points"), [("highest", 15), ("last", 10)])
def test_t25_which_floor_counts(tower, rule, points):
    table = tower(f"xp_floor={rule}", floor=3).do(f"{QUIET}; rig event 3; back; return")
    assert table.state["xp"]["floors"] == points


def test_t25_a_tally_counts_nothing_twice_and_loses_no_remainder(tower):
    table = tower(floor=5).do(f"next; set e1 level 7; win; tally; {QUIET}; {dummies(5)}; win; return")
    xp = table.state["xp"]
    assert (xp["floors"], xp["bosses"], xp["enemies"]) == (5, 0, 2)


def test_t25_each_expedition_starts_afresh(tower):
    table = tower().do(f"{TIGER}; win; return; {QUIET}")
    assert (table.state["xp"], table.state["scene"]) == (None, 1)
    assert table.do("return").state["xp"]["total"] == 5


def test_t25_the_gm_adds_a_line_in_town(tower):
    assert tower().do(f"{QUIET}; return; xp 3 会場の手配").state["xp"]["total"] == 8


def test_t26_town_restores_the_party_and_keeps_its_takings(tower):
    table = tower().do(
        f"{QUIET}; damage all 9; damage all 9 mp; damage all 2 fate; set gold 70; give 石; return"
    )
    assert (pool(table, "hp"), pool(table, "mp"), pool(table, "fate")) == (
        [60, 67, 45, 51],
        [40, 44, 66, 60],
        [5] * 4,
    )
    assert (table.state["intrusion"], table.state["gold"], len(table.state["items"])) == (0, 70, 1)


def test_t26_leaving_town_changes_nothing_and_starts_from_the_same_floor(tower):
    table = tower(floor=3).do(
        f"{QUIET}; rig event 3; back; return; set アリス hp 4; set intrusion 2; {QUIET}"
    )
    assert (place(table), hero(table)["hp"], table.state["intrusion"]) == ((3, 1), 4, 3)


def test_t26_there_is_no_return_from_a_fight(tower):
    assert "fight is on" in tower().do(TIGER).refusal("return")


@pytest.mark.parametrize(
    ("rules", "day", "phase"),
    [
        ([], date(2030, 1, 30), "explore"),
        ([], date(2030, 1, 31), "combat"),
        (["boss_days=2"], date(2030, 1, 2), "explore"),
        (["boss_days=2"], date(2030, 1, 3), "combat"),
        (["boss_days=0"], date(2030, 1, 1), "combat"),
    ],
)
def test_t27_the_boss_stays_away_from_all_the_guild_s_tables(tower, rules, day, phase):
    on(tower(*rules, floor=5, guild="暁"), date(2030, 1, 1)).do("next; win")
    assert on(tower(*rules, floor=5, guild="暁"), day).do("next").state["phase"] == phase


def test_t27_an_absent_boss_leaves_the_stairs_open_and_gives_nothing(tower):
    table = tower(floor=5, guild="暁").do(f"next; win; return; next; {QUIET}")
    assert (place(table), table.do("return").state["xp"]["bosses"]) == ((6, 1), 0)


def test_t27_other_guilds_and_strata_keep_their_bosses(tower):
    tower(floor=5, guild="暁").do("next; win")
    for options in ({"floor": 5, "guild": "宵"}, {"floor": 5}, {"floor": 10, "guild": "暁"}):
        assert tower(**options).do("next").state["phase"] == "combat"


@pytest.mark.parametrize("line", ["revive", "undo"])
def test_t27_the_gm_can_take_a_victory_back(tower, line):
    tower(floor=5, guild="暁").do(f"next; win; {line}")
    assert tower(floor=5, guild="暁").do("next").state["phase"] == "combat"


def test_t27_without_a_guild_it_is_away_for_the_expedition(tower):
    table = tower(floor=5).do(f"next; win; {QUIET}; back")
    assert (place(table), table.state["combat"]) == ((5, 1), None)
    assert table.do("return; next").state["phase"] == "combat"


def test_t27_a_boss_that_returns_during_a_foe_fight_shuts_the_stairs(tower):
    on(tower(floor=5, guild="暁"), date(2030, 1, 1)).do("next; win")
    table = on(tower(floor=5, guild="暁"), date(2030, 1, 30))
    table.do("set アリス initiative 99; set intrusion 4; rig intrusion 1 2; next; choose fight")
    on(table, date(2030, 1, 31)).do("win; damage ボリス クロエ ダン 99; rig flee 6 6; flee")
    assert table.pending["options"] == ["back"]


def test_t8_a_reopened_table_remembers_fate_main_processes_and_its_prompt(tower, home):
    table = tower("fate=ask").do(f"{QUIET}; act ダン 祈る; rig check 1 2 2; check アリス sen 30; choose 1")
    again = table.reopened()
    assert again.report() == table.report()
    assert (hero(again)["fate"], hero(again, "ダン")["acted"], again.pending["id"]) == (4, True, "reroll")
    again.close()
