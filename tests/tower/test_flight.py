import pytest
from tower.scripts import ONLY_ALICE, QUIET, TIGER, dummies, place, pool, times

AWAY = f"{ONLY_ALICE}; rig flee 6 6; flee"


@pytest.mark.parametrize(
    ("level", "move", "target"), [(4, "", 0), (4, "engage e1", 0), (14, "", 8), (14, "engage e1", 16)]
)
def test_t18_the_target(tower, level, move, target):
    table = tower().do(f"{QUIET}; {dummies(level)}; {move}; rig flee 2 3; flee")
    assert (table.rolls("flee", "target"), table.rolls("flee")) == ([target], [14])


@pytest.mark.parametrize("preset", ["solo", "gentle"])
def test_t18_mercy_caps_the_target_against_the_foe_alone(tower, preset):
    table = tower(preset=preset).do(
        f"{QUIET}; {dummies(30)}; flee; win; {TIGER}; engage e1; rig flee 6 6; flee"
    )
    assert table.rolls("flee", "target") == [40, 17]


def test_t18_luck_is_used_where_it_is_better(tower):
    assert tower().do(f"{QUIET}; {dummies()}; set アリス move 1; rig flee 2 3; flee").rolls("flee") == [8]


def test_t18_a_fumble_fails_and_ends_the_turn(tower):
    combat = tower().do(f"{QUIET}; {dummies()}; rig flee 1 1; flee").state["combat"]
    assert (combat["escaped"], combat["turn"]) == ([], "クロエ")


def test_t18_the_direction_is_asked_when_the_last_has_escaped(tower):
    table = tower().do(f"{QUIET}; {dummies()}; {times(3, 'rig flee 3 3; flee')}")
    assert table.pending is None
    assert table.do("rig flee 3 3; flee").pending["options"] == ["forward", "back"]
    table.do("rig event 3; choose forward")
    assert (place(table), table.state["combat"], table.rolls("drop")) == ((1, 2), None, [])


def test_t18_those_who_escaped_take_the_fallen_along(tower):
    table = tower().do(f"{QUIET}; {dummies()}; rig flee 3 3; flee; damage ボリス クロエ ダン 99")
    assert pool(table.do("rig event 3; choose forward"), "hp") == [60, 1, 1, 1]


def test_t18_one_who_has_escaped_cannot_be_attacked(tower):
    table = tower().do(f"{QUIET}; {dummies()}; rig flee 3 3; flee; pass; pass; pass")
    assert "cannot be the target" in table.refusal("attack アリス")


def test_t18_forward_from_the_last_area_climbs(tower):
    table = tower().do(
        f"rig area_count 1 1; {QUIET}; set area 5; {dummies()}; {AWAY}; rig event 3; choose forward"
    )
    assert place(table) == (2, 1)


def test_t18_never_forward_past_an_unbeaten_boss(tower):
    table = tower(floor=5).do(f"set アリス initiative 99; next; {AWAY}")
    assert table.pending["options"] == ["back"]
    assert table.refusal("choose forward") == '"forward" will not do as an option. Choose from: back.'
    assert place(table.do("rig area_count 1 1; rig event 3; choose back")) == (4, 5)


def test_t18_nor_from_a_foe_before_the_boss(tower):
    table = tower(floor=5).do(f"set intrusion 4; rig intrusion 1 2; next; choose fight; {AWAY}")
    assert table.pending["options"] == ["back"]


def test_t18_a_fallen_boss_bars_nobody_who_flees_its_escort(tower):
    table = tower(floor=5).do(f"set アリス initiative 99; next; enemy add 手下 1; damage e1 9999; {AWAY}")
    table.do("rig event 3; choose forward")
    assert (place(table), table.do("return").state["xp"]["bosses"]) == ((6, 1), 10)


def test_t18_the_rest_of_the_event_is_gone(tower):
    table = tower().do("rig event 6; rig double 1 4; rig encounter 4 5; next; choose fight")
    table.do(f"{AWAY}; rig event 3; choose forward; back")
    assert (table.rolls("prize"), table.state["combat"]) == ([], None)
