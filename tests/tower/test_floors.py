import pytest
from tower.scripts import QUIET, hero, place, times


@pytest.mark.parametrize(("floor", "stratum"), [(1, 1), (5, 1), (6, 2), (10, 2), (11, 3), (501, 101)])
def test_t3_five_floors_make_a_stratum(tower, floor, stratum):
    table = tower(floor=floor).do(f"rig intrusion 6 6; {QUIET}")
    assert (table.state["stratum"], table.state["intrusion"]) == (stratum, stratum)


@pytest.mark.parametrize(
    ("floor", "faces", "areas"),
    [(6, "4 4", 5), (6, "4 5", 7), (11, "6 6", 7), (21, "5 6", 9), (36, "6 6", 9), (41, "6 6", 9)],
)
def test_t4_the_count_of_areas(tower, floor, faces, areas):
    assert (
        tower(floor=floor).do(f"rig area_count {faces}; rig intrusion 6 6; {QUIET}").state["areas"] == areas
    )


def test_t4_a_floor_is_rolled_anew_on_each_arrival(tower):
    table = tower().do(f"rig area_count 1 2; {QUIET}; set area 5; {QUIET}")
    assert place(table) == (2, 1)
    table.do("rig area_count 6 6; rig event 3; back")
    assert (place(table), table.state["areas"], len(table.rolls("event"))) == ((1, 7), 7, 3)


def test_t5_the_stairs_open_when_the_boss_is_beaten(tower):
    table = tower(floor=10).do("next")
    assert (table.state["combat"]["kind"], table.state["areas"], table.pending) == ("boss", 1, None)
    assert table.rolls("area_count") == table.rolls("event") == []
    assert "A fight is on" in table.refusal("next")
    assert place(table.do(f"win; rig intrusion 6 6; {QUIET}")) == (11, 1)


def test_t5_a_boss_that_the_gm_removes_is_not_beaten(tower):
    table = tower(floor=5).do("next; enemy remove e1; next")
    assert (place(table), table.state["combat"]["kind"]) == ((5, 1), "boss")


def test_t5_the_gm_can_put_another_in_the_boss_s_place(tower):
    table = tower(floor=5).do("next; enemy add 影 8; enemy remove e1; win; return")
    assert table.state["xp"]["bosses"] == 10


def test_t5_a_boss_floor_keeps_its_one_area(tower):
    assert tower(floor=5).do("next; win; chart area_count").state["areas"] == 1


def test_t6_only_entering_an_area_starts_a_scene(tower):
    table = tower().do(f"{QUIET}; enemy add 影 1; fight event; win; stay")
    assert table.state["scene"] == 1
    assert table.do(f"{QUIET}; back").state["scene"] == 3


def test_t7_the_foe_comes_before_the_boss(tower):
    table = tower(floor=5).do("set intrusion 4; rig intrusion 1 2; next")
    assert (table.pending["id"], table.state["combat"]) == ("foe", None)
    assert table.do("choose fight; win").state["combat"]["kind"] == "boss"


def test_t7_the_event_follows_a_beaten_foe(tower):
    table = tower().do("set intrusion 4; rig intrusion 1 2; rig event 3; next; choose fight")
    assert table.rolls("event") == []
    assert table.do("win").rolls("event") == [3]


@pytest.mark.parametrize(
    ("options", "value"), [({}, 4), ({"preset": "literal"}, 2), ({"preset": "gentle"}, 2)]
)
def test_t7_by_floor_only_arrivals_raise_the_value(tower, options, value):
    table = tower(**options).do(f"rig area_count 1 1; {times(2, QUIET)}; back; set area 5; {QUIET}")
    assert (place(table), table.state["intrusion"]) == ((2, 1), value)


def test_t8_staying_raises_the_value_even_by_floor(tower):
    assert tower("intrusion_step=floor", floor=6).do(f"{QUIET}; stay").state["intrusion"] == 4


@pytest.mark.parametrize("renewal", ["stay", QUIET])
def test_t8_one_main_process_until_the_next_round(tower, renewal):
    table = tower().do(f"{QUIET}; act ダン 祈る")
    assert "main process" in table.refusal("act ダン また祈る")
    assert not hero(table.do(renewal), "ダン")["acted"]


def test_t8_an_area_rolls_its_event_once(tower):
    table = tower().do(f"{times(2, QUIET)}; back; next")
    assert (place(table), len(table.rolls("event")), table.state["intrusion"]) == ((1, 2), 2, 4)


def test_t8_back_from_the_first_area_is_town(tower):
    table = tower().do(f"{QUIET}; back")
    assert (table.state["phase"], table.state["xp"]["total"]) == ("town", 5)
    for line in ("back", "stay", "return"):
        assert "in town" in table.refusal(line)


def test_t8_going_down_uses_the_lower_stratum(tower):
    table = tower(floor=6).do(f"{QUIET}; back")
    assert (place(table), table.state["intrusion"], table.state["combat"]["kind"]) == ((5, 1), 3, "boss")
