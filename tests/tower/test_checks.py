import pytest
from tower.scripts import QUIET, dummies, hero, pool


@pytest.mark.parametrize(
    ("faces", "target", "success"),
    [("2 3", 11, True), ("2 2", 11, False), ("6 6", 99, True), ("6 5", 99, False), ("1 1", 2, False)],
)
def test_t1_a_check_meets_its_target_unless_critical_or_fumble(tower, faces, target, success):
    table = tower().do(f"rig check {faces}; check アリス sen {target}")
    assert table.rolls("check") == [sum(map(int, faces.split())) + 6]
    assert table.rolls("check", "success") == [success]


@pytest.mark.parametrize(
    ("faces", "target", "success"), [("6 1 6", 99, True), ("1 1 2", 5, True), ("1 1 1", 5, False)]
)
def test_t1_with_three_dice_two_sixes_are_enough_but_two_ones_are_not(tower, faces, target, success):
    table = tower().do(f"rig check {faces}; check アリス sen {target} fate 1")
    assert table.rolls("check", "success") == [success]


def test_t2_fate_is_limited_by_luck_by_the_sheet_and_by_what_is_left(tower):
    table = tower("fate=ask").do("check アリス sen 10")
    assert table.pending["options"] == ["0", "1", "2", "3"]
    assert "Choose from: 0, 1, 2, 3." in table.refusal("choose 4")
    assert table.do("set アリス fate_limit 4").pending["options"] == ["0", "1", "2", "3", "4"]
    assert table.do("set アリス fate 1").pending["options"] == ["0", "1"]


def test_t2_a_reroll_is_of_the_same_dice_and_comes_once(tower):
    table = tower("fate=ask").do("rig check 1 2 2 2; rig check 2 2 2 3; check アリス sen 30; choose 2")
    assert [table.pending[part] for part in ("id", "options", "who")] == [
        "reroll",
        ["keep", "reroll"],
        ["アリス"],
    ]
    table.do("choose reroll")
    assert table.rolls("check") == [13, 15]
    assert (table.pending, hero(table)["fate"]) == (None, 2)


def test_t2_keeping_a_failure_costs_nothing(tower):
    table = tower("fate=ask").do("rig check 1 2; check アリス sen 30; choose 0; choose keep")
    assert (table.rolls("check"), hero(table)["fate"]) == ([9], 5)


def test_t2_without_fate_only_a_choice_of_ability_is_asked(tower):
    table = tower("fate=ask").do("set アリス fate 0; rig check 1 2; check アリス sen 30")
    assert table.pending is None
    table.do("rig check 3 4; check アリス sen luk 30; choose 0 luk")
    assert (table.rolls("check"), table.pending) == ([9, 10], None)


@pytest.mark.parametrize("rule", ["fate=never", "fate=auto"])
def test_t2_unasked_each_uses_the_better_ability(tower, rule):
    table = tower(rule).do("rig check 2 3; rig check 2 3; rig check 2 3; rig check 2 3; check all luk sen 2")
    assert (table.rolls("check"), table.pending) == ([11, 8, 10, 9], None)


def test_t2_auto_spends_fate_on_a_dangerous_check(tower):
    table = tower("fate=auto").do(f"{QUIET}; enemy add 門番 1; fight event; set intrusion 11; intrude")
    spent_on_dice = len(table.rolls("intrusion", "faces")[0]) - 2
    assert spent_on_dice > 0
    assert hero(table)["fate"] == 5 - spent_on_dice - (len(table.rolls("intrusion")) - 1)


def test_t2_a_group_waits_for_each_answer(tower):
    table = tower("fate=ask").do("check all sen 2; choose 2 クロエ")
    assert table.pending["who"] == ["アリス", "ボリス", "ダン"]
    table.do("choose 0")
    assert [len(faces) for faces in table.rolls("check", "faces")] == [2, 2, 4, 2]
    assert pool(table, "fate") == [5, 5, 3, 5]


def test_t2_a_command_carries_its_fate(tower):
    table = tower("fate=ask").do(dummies())
    assert "at most 3" in table.refusal("attack e1 fate 4")
    table.do("rig hit 4 4 4; rig evade 1 2; attack e1 fate 1")
    assert (table.rolls("hit"), hero(table)["fate"], table.pending) == ([18], 4, None)


def test_t2_a_missed_attack_is_rerolled_against_the_same_evasion(tower):
    table = tower("fate=ask").do(dummies())
    table.do("rig hit 1 2; rig evade 3 3; rig hit 3 3; attack e1; choose 0; choose reroll")
    assert (table.rolls("hit"), table.rolls("evade"), len(table.rolls("damage"))) == ([9, 12], [11], 1)


def test_t2_a_standing_order_never_to_ask(tower):
    table = tower("fate=ask").do("ask アリス never; rig check 1 2; check アリス sen 30")
    assert (table.pending, table.rolls("check")) == (None, [9])
    assert table.do("ask アリス always; check アリス sen 30").pending["id"] == "fate"


def test_t2_a_standing_order_to_ask_below_a_chance(tower):
    table = tower("fate=ask").do("ask アリス below 50; rig check 4 4; check アリス sen 13")  # 58%
    assert table.pending is None
    assert table.do("check アリス sen 14").pending["id"] == "fate"  # 42%


def test_t2_a_skill_adds_to_a_check_for_its_cost(tower):
    table = tower("fate=ask", party=()).do(
        f"{QUIET}; set ミナ mp 10; lookout ミナ; rig intrusion 2 3; intrude"
    )
    table.do("choose 0 soft_step")
    assert (table.rolls("intrusion"), hero(table, "ミナ")["mp"]) == ([7], 7)


def test_t2_a_fight_that_the_gm_decides_during_a_check_ends_with_it(tower):
    table = tower("fate=ask").do(f"{dummies()}; rig check 5 5; check アリス sen 2; damage e1 100; choose 0")
    assert table.state["combat"] is None


@pytest.mark.parametrize(
    ("order", "spends"), [("always", True), ("below 60", True), ("below 1", False), ("never", False)]
)
def test_t2_the_built_in_player_spends_no_fate_past_a_standing_order(tower, order, spends):
    table = tower("fate=auto").do(f"{QUIET}; ask all {order}")
    before = sum(hero["fate"] for hero in table.state["party"].values())
    table.do("set intrusion 9; rig intrusion 1 2; intrude; choose hide")
    assert (sum(hero["fate"] for hero in table.state["party"].values()) < before) == spends
