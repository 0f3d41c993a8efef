import pytest
from tables import player
from tower.scripts import ONLY_ALICE, QUIET, hero, item_names, place, pool, times

ALL_FAIL = times(4, "rig resist 1 2")
ONE_RESISTS = f"rig resist 3 3; {times(3, 'rig resist 1 2')}"
GUARDIAN = "rig event 4; rig prize 4; rig chest_1 1; rig gold 1 1"
CHEST = "rig event 4; rig prize 6; rig chest_1 1; rig gold 1 1"


def two_dice(total):
    return f"{total // 2} {total - total // 2}"


def levels(table):
    return [enemy["level"] for enemy in table.state["combat"]["enemies"].values()]


@pytest.mark.parametrize(
    ("face", "chart"), [(1, "encounter"), (2, "random"), (4, "prize"), (5, "recovery"), (6, "double")]
)
def test_t20_each_face_leads_to_its_chart(tower, face, chart):
    rolls = tower().do(f"rig event {face}; next").report()["rolls"]
    assert [roll["id"] for roll in rolls[:3]] == ["area_count", "event", chart]


def test_t20_two_sixes_give_nothing(tower):
    rolls = tower().do("rig event 6; rig double 6 6; next").report()["rolls"]
    assert [roll["id"] for roll in rolls] == ["area_count", "event", "double"]


def test_t20_the_second_event_waits_for_all_that_interrupts_the_first(tower):
    table = tower().do("rig event 6; rig double 1 4; rig encounter 4 5; rig prize 2; rig gold 2; next")
    assert table.do("rig intrusion 1 1; choose quick; choose suggest").state["gold"] == 0
    assert table.do("win").state["gold"] == 200


@pytest.mark.parametrize(
    ("row", "rigs", "count", "level", "bonus"),
    [
        (3, "rig count 5", 2, 3, 0),
        (4, "rig count 5", 5, 3, 0),
        (5, "rig count 1", 1, 5, 0),
        (6, "rig count 6", 6, 5, 0),
        (7, "rig kinds 3; rig count 6; rig count 1", 4, 5, 0),
        (8, "rig kinds 6; rig count 1; rig count 2; rig count 5", 8, 5, 0),
        (9, "", 1, 7, 0),
        (10, "rig count 6", 3, 7, 5),
        (11, "rig kinds 1; rig count 4", 2, 7, 10),
        (12, "", 1, 10, 18),
    ],
)
def test_t21_each_row(tower, row, rigs, count, level, bonus):
    table = tower(floor=11).do(f"rig event 1; rig encounter {two_dice(row)}; {rigs}; next")
    combat = table.state["combat"]
    assert (levels(table), combat["value"]) == ([level] * count, 2 * level * count + bonus)
    assert {enemy["mob"] for enemy in combat["enemies"].values()} == {row == 3}
    assert len(table.rolls("count")) == rigs.count("count")
    assert len({enemy["name"] for enemy in combat["enemies"].values()}) == max(rigs.count("count"), 1)


@pytest.mark.parametrize(("rule", "count"), [("down", 2), ("up", 3)])
def test_t21_halves(tower, rule, count):
    table = tower(f"halves={rule}").do("rig event 1; rig encounter 1 4; rig count 5; next")
    assert (table.rolls("count"), len(levels(table))) == ([count], count)


@pytest.mark.parametrize(("others", "level"), [(1, 1), (7, 4)])
def test_t21_the_mean_level_is_rounded_down_and_enemies_are_at_least_1(tower, others, level):
    table = tower().do("; ".join(f"set {name} level {others}" for name in ("ボリス", "クロエ", "ダン")))
    assert levels(table.do("rig event 1; rig encounter 2 2; rig count 1; next")) == [level]


def test_t21_random_levels_run_from_1_to_the_cap(tower):
    table, seen = tower("enemy_level=random").do(QUIET), set()
    for _ in range(25):
        seen |= {*levels(table.do("rig count 1; chart encounter 4"))}
        table.do("enemy remove e1")
    assert seen == {1, 2, 3}


@pytest.mark.parametrize("row", range(3, 12))
def test_t22_open_rows_are_only_narrated(tower, row):
    table = tower().do(QUIET)
    state, lines = table.state, len(table.report()["log"])
    table.do(f"rig random {two_dice(row)}; chart random")
    assert (table.state, table.pending) == (state, None)
    assert len(table.report()["log"]) >= lines + 2


def test_t22_footsteps_raise_the_value_by_three(tower):
    table = tower(floor=6).do("rig event 2; rig random 1 1; rig intrusion 4 4; next")
    assert table.rolls("intrusion", "target") == [5]


@pytest.mark.parametrize(("floor", "landing", "value"), [(1, 1, 2), (7, 6, 4), (6, 5, 3)])
def test_t22_the_pit(tower, floor, landing, value):
    table = tower("intrusion_step=floor", floor=floor).do("rig event 2; rig random 6 6; rig event 3; next")
    assert (place(table), table.state["intrusion"], table.state["scene"]) == ((landing, 1), value, 2)
    assert pool(table, "hp") == [60, 67, 45, 51]


def test_t23_one_success_resists_the_hoard(tower):
    table = tower().do(f"rig event 4; rig prize 1; {ONE_RESISTS}; next")
    assert (table.rolls("resist", "target"), table.rolls("ambush"), table.state["gold"]) == ([12] * 4, [], 0)
    assert "fakes" in table.log(language="en")


def test_t23_a_success_by_willpower_does_not_see_through_it(tower):
    table = tower().do(f"rig event 4; rig prize 1; {times(3, 'rig resist 1 2')}; rig resist 4 4; next")
    assert (table.rolls("ambush"), "fakes" in table.log(language="en")) == ([], False)


def test_t23_the_hoard_s_noise_can_bring_a_check(tower):
    table = tower().do(
        f"set intrusion 3; rig event 4; rig prize 1; {ALL_FAIL}; rig ambush 6; rig intrusion 1 2; next"
    )
    assert (table.rolls("intrusion", "target"), table.pending["id"]) == ([5], "foe")


def test_t23_gold_and_treasure_grow_with_the_stratum(tower):
    table = tower(floor=11).do(
        "rig event 6; rig double 4 4; rig prize 2; rig gold 4; rig prize 5; rig treasure 3; next"
    )
    assert table.state["gold"] == 1200
    assert [(item["value"], item["weight"]) for item in table.state["items"]] == [(900, 1)] * 3


@pytest.mark.parametrize(
    ("row", "ending", "won"),
    [
        (9, "choose fight; win", True),
        (9, "rig intrusion 1 1; choose quick; choose suggest", True),
        (2, "choose fight; win", True),
        (2, f"{times(4, 'rig hide 6 6')}; choose hide; chart encounter 9; choose fight; win", False),
        (9, f"choose fight; {ONLY_ALICE}; rig flee 6 6; flee; rig event 3; choose forward", False),
        (9, "choose fight; rig intrusion 1 1; cleanup; win", False),
    ],
)
def test_t23_a_guardian_s_chest_is_won_only_by_beating_it(tower, row, ending, won):
    table = tower().do(f"{GUARDIAN}; rig encounter {two_dice(row)}; next; {ending}")
    assert len(table.rolls("chest_1")) == won


def test_t23_players_cannot_tell_a_trapped_chest_from_a_safe_one(tower):
    seen = [tower().do(f"{CHEST}; rig trap {face}; next").report(player("ダン")) for face in (1, 2)]
    for part in ("state", "pending", "rolls", "log"):
        assert seen[0][part] == seen[1][part]
    assert seen[0]["pending"]["options"] == ["open", "inspect", "leave"]


@pytest.mark.parametrize(
    ("trap", "choices", "sprung", "opened"),
    [
        (1, "choose open", 1, 1),
        (2, "choose open", 0, 1),
        (1, "choose leave", 0, 0),
        (1, "rig find 6 6; choose inspect; rig disarm 6 6; choose disarm; choose open", 0, 1),
        (1, "rig find 6 6; choose inspect; rig disarm 1 1; choose disarm", 1, 1),
    ],
)
def test_t23_a_lone_chest(tower, trap, choices, sprung, opened):
    table = tower().do(f"{CHEST}; rig trap {trap}; next; {choices}")
    assert (len(table.rolls("harm")), len(table.rolls("chest_1"))) == (sprung, opened)
    assert (table.pending, table.state["intrusion"]) == (None, 1)


def test_t23_inspecting_takes_a_main_process(tower):
    table = tower().do(f"{CHEST}; rig trap 1; next; rig find 1 1; choose inspect ダン")
    assert "main process" in table.refusal("choose inspect ダン")


def test_t24_the_spring_s_foe_has_surprise(tower):
    table = tower().do(
        f"set ダン mp 0; set intrusion 3; rig event 5; rig recovery 1; {ALL_FAIL}; rig intrusion 1 2; next"
    )
    assert (table.rolls("intrusion", "target"), hero(table, "ダン")["mp"]) == ([6], 60)
    assert (table.state["combat"]["surprised"], table.pending) == (True, None)


@pytest.mark.parametrize(("choice", "hp", "targets"), [("drink", 60, [3]), ("leave", 9, [])])
def test_t24_one_success_makes_the_spring_a_choice(tower, choice, hp, targets):
    table = tower().do(f"set アリス hp 9; rig event 5; rig recovery 1; {ONE_RESISTS}; next")
    table.do(f"rig intrusion 4 4; choose {choice}")
    assert (hero(table)["hp"], table.rolls("intrusion", "target")) == (hp, targets)


def test_t24_a_herb_restores_one_die_as_a_major_action(tower):
    table = tower().do("set アリス hp 10; set アリス mp 10; rig event 5; rig recovery 2; rig herbs 4; next")
    assert [item["weight"] for item in table.state["items"]] == [1] * 4
    table.do(f"enemy add 影 1 initiative 0; fight event; rig heal 5; use {item_names(table)[0]}")
    assert sorted([hero(table)["hp"], hero(table)["mp"]]) == [10, 15]
    assert (len(item_names(table)), table.state["combat"]["turn"]) == (3, "クロエ")


@pytest.mark.parametrize(("row", "hp"), [(3, [10, 67, 45, 51]), (5, [19, 67, 45, 51])])
def test_t24_one_roll_serves_all(tower, row, hp):
    table = tower().do(
        f"damage アリス 50; damage all 10 mp; rig event 5; rig recovery {row}; rig heal 4 5; next"
    )
    assert (pool(table, "hp"), pool(table, "mp"), table.rolls("heal")) == (hp, [39, 43, 65, 59], [9])


@pytest.mark.parametrize(("start", "after"), [(0, 0), (6, 5)])
def test_t24_the_ward_lowers_the_value_without_a_check(tower, start, after):
    table = tower().do(f"set intrusion {start}; rig event 5; rig recovery 4; next")
    assert (table.state["intrusion"], table.rolls("intrusion")) == (after, [])


def test_t24_the_chapel_gives_each_a_point_up_to_the_maximum(tower):
    table = tower().do(
        "set アリス fate 0; set ボリス fate 4; set クロエ fate 8; rig event 5; rig recovery 6; next"
    )
    assert pool(table, "fate") == [1, 5, 8, 5]


def test_a_count_that_is_raised_to_its_minimum_says_so(tower):
    log = tower().do("rig event 1; rig encounter 3 4; rig kinds 3; rig count 1; rig count 2; next").log()
    assert "敵の種類【最低2】" in log
    assert log.count("、最低1】") == 1


@pytest.mark.parametrize(("faces", "times"), [("4 3", 0), ("3 4", 0), ("3 3", 1), ("3 6", 1)])
def test_t20_a_double_event_calls_the_area_empty_only_if_it_is(tower, faces, times):
    log = tower().do(f"rig event 6; rig double {faces}; rig prize 2; next").log()
    assert (log.count("ここには何もない"), log.count("片方は空振り")) == (times, 1 - times)
