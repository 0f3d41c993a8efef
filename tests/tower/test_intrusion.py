import pytest
from tower.scripts import ONLY_ALICE, QUIET, TIGER, dummies, enemy, hero, pool, times

CAUGHT = "set intrusion 9; rig intrusion 1 2; intrude"


@pytest.mark.parametrize(
    ("threshold", "start", "rise", "targets"),
    [
        ("cross", 3, 1, []),
        ("cross", 3, 2, [5]),
        ("cross", 5, 4, []),
        ("cross", 5, 0, []),
        ("cross", 7, -2, []),
        ("cross", 4, 13, [17]),
        ("exact", 4, 13, []),
        ("exact", 4, 11, [15]),
        ("exact", 7, -2, []),
    ],
)
def test_t9_a_rise_gives_at_most_one_check(tower, threshold, start, rise, targets):
    table = tower(f"threshold={threshold}").do(
        f"{QUIET}; set intrusion {start}; rig intrusion 6 6; raise {rise}"
    )
    assert (table.rolls("intrusion", "target"), table.state["intrusion"]) == (targets, start + rise)


def test_t9_the_literal_preset_needs_the_multiple_itself(tower):
    assert tower(preset="literal").do(f"{QUIET}; raise 5").rolls("intrusion") == []


def test_t9_the_value_stops_at_zero(tower):
    assert tower().do(f"{QUIET}; raise -9").state["intrusion"] == 0


def test_t9_setting_the_value_brings_no_check(tower):
    assert tower().do(f"{QUIET}; set intrusion 10").rolls("intrusion") == []


@pytest.mark.parametrize(
    ("value", "faces", "after"), [(7, "3 4", 7), (8, "3 4", 0), (2, "1 1", 0), (40, "6 6", 40)]
)
def test_t10_a_failure_brings_the_foe_and_clears_the_value(tower, value, faces, after):
    table = tower().do(f"{QUIET}; set intrusion {value}; rig intrusion {faces}; intrude")
    assert (table.state["intrusion"], bool(table.pending)) == (after, after == 0)


def test_t10_the_lookout_rolls_or_the_gm(tower):
    check = "rig intrusion 3 3; intrude"
    table = tower().do(
        f"{QUIET}; {check}; lookout クロエ; {check}; set クロエ hp 0; {check}; lookout gm; {check}"
    )
    assert table.rolls("intrusion", "who") == ["アリス", "クロエ", "アリス", None]


def test_t10_the_fate_prompt_can_name_another(tower):
    table = tower("fate=ask").do(f"{QUIET}; rig intrusion 2 2 2 2 2 2; intrude; choose 4 ダン")
    assert (table.rolls("intrusion", "who"), pool(table, "fate")) == (["ダン"], [5, 5, 5, 1])


def test_t10_a_lookout_who_spends_their_last_fate_is_relieved(tower):
    table = tower("fate=ask").do(
        f"{QUIET}; set アリス fate 1; rig intrusion 3 3 3; intrude; choose 1; intrude"
    )
    assert table.pending["who"] == ["ダン"]


def test_t10_a_lookout_with_no_fate_is_not_asked(tower):
    table = tower("fate=ask").do(f"{QUIET}; set アリス fate 0; rig intrusion 3 3; intrude")
    assert (table.rolls("intrusion", "who"), table.pending) == (["アリス"], None)


@pytest.mark.parametrize(
    ("faces", "hidden"),
    [
        (["4 4", "1 2", "1 2", "5 5"], True),
        (["4 4", "1 2", "1 2", "4 5"], False),
        (["1 1", "6 6", "6 6", "6 6"], False),
    ],
)
def test_t11_half_must_hide_and_none_fumble(tower, faces, hidden):
    table = tower(floor=6).do(f"{QUIET}; {CAUGHT}")
    assert table.pending["options"] == ["hide", "fight"]
    table.do("; ".join(f"rig hide {pair}" for pair in faces) + "; choose hide")
    assert table.rolls("hide", "target") == [14] * 4
    assert table.state["phase"] == ("explore" if hidden else "combat")


def test_t11_a_fumble_can_be_rerolled(tower):
    table = tower("fate=ask").do(f"{QUIET}; lookout gm; {CAUGHT}; rig hide 1 1; {times(4, 'rig hide 5 5')}")
    assert table.do("choose hide; choose 0; choose reroll").state["combat"] is None


def test_t12_only_those_already_beaten_give_anything(tower):
    table = tower().do(f"{QUIET}; {dummies(8, 3)}; damage e2 100; {CAUGHT}")
    combat = table.state["combat"]
    assert (combat["kind"], list(combat["enemies"]), combat["round"], table.pending) == (
        "foe",
        ["e1"],
        1,
        None,
    )
    assert len(table.rolls("drop")) == 1
    assert table.do("lose").state["xp"]["enemies"] == 2


def test_t12_an_interrupted_boss_keeps_its_wounds(tower):
    table = tower(floor=5).do(f"next; set e1 hp 7; {CAUGHT}; win")
    assert table.state["combat"] is None
    table.do("next")
    assert (table.state["combat"]["kind"], enemy(table)["hp"], table.state["scene"]) == ("boss", 7, 1)


def test_t12_the_boss_is_still_wounded_after_a_flight_from_the_foe(tower):
    table = tower(floor=5).do(f"next; set アリス initiative 99; set e1 hp 7; {CAUGHT}; {ONLY_ALICE}")
    table.do("rig flee 6 6; flee; rig event 3; choose back; next")
    assert enemy(table)["hp"] == 7


def test_t12_the_boss_has_healed_by_the_next_expedition(tower):
    table = tower(floor=5).do(f"next; set e1 hp 7; {CAUGHT}; lose; next")
    assert enemy(table)["hp"] == enemy(table)["max_hp"]


def test_t12_a_boss_s_escort_leaves(tower):
    table = tower(floor=5).do(f"next; enemy add 手下 4 2; damage e2 999; {CAUGHT}")
    assert table.rolls("drop", "who") == ["e2"]
    assert list(table.do("win; next").state["combat"]["enemies"]) == ["e1"]


def test_t12_a_boss_that_fell_before_the_foe_came_is_beaten(tower):
    table = tower(floor=5).do(f"next; enemy add 手下 4; damage e1 9999; {CAUGHT}; win; {QUIET}")
    assert table.state["floor"] == 6


def test_t13_after_the_foe_the_value_rises_without_checks(tower):
    table = tower().do(f"{TIGER}; win; raise 12; intrude; {dummies()}; cleanup; win")
    assert (table.state["intrusion"], table.rolls("intrusion")) == (13, [])


@pytest.mark.parametrize("call", ["rig encounter 1 1; chart encounter", "rig ambush 1; chart ambush"])
def test_t13_a_chart_that_calls_it_only_clears_the_value(tower, call):
    table = tower().do(f"{TIGER}; win; set intrusion 8; {call}")
    assert (table.state["intrusion"], table.state["combat"], table.pending) == (0, None, None)


def test_t13_another_stratum_has_its_own_foe(tower):
    table = tower().do(f"{TIGER}; win; set floor 6; rig intrusion 4 4; raise 5")
    assert table.rolls("intrusion", "target") == [5]


@pytest.mark.parametrize(
    ("rule", "guild", "checks"), [("expedition", "暁", 1), ("guild", "暁", 0), ("guild", None, 1)]
)
def test_t13_how_long_it_stays_beaten(tower, rule, guild, checks):
    table = tower(f"foe_defeat={rule}", guild=guild)
    table.do(f"{TIGER}; win; return; {QUIET}; rig intrusion 4 4; raise 4")
    assert len(table.rolls("intrusion")) == checks


def test_t13_a_fallen_foe_is_beaten_though_the_party_flees_from_the_rest(tower):
    table = tower().do(f"{TIGER}; enemy add 影 1; damage e1 999; {ONLY_ALICE}; rig flee 6 6; flee")
    table.do("rig event 3; choose forward; raise 9")
    assert (table.rolls("intrusion"), hero(table, "ダン")["hp"]) == ([], 1)
