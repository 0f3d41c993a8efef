import pytest
from tables import player
from tower.scripts import QUIET, dummies, hero, pool, times


def met(level, count=1):
    return f"{QUIET}; {dummies(level, count, start='fight')}"


def test_t14_the_value_follows_the_gm_but_not_the_fallen(tower):
    table = tower().do(f"{met(4, 2)}; enemy add 影 7")
    assert (table.state["combat"]["value"], table.state["phase"]) == (30, "explore")
    assert table.do("enemy remove e1").state["combat"]["value"] == 22
    combat = table.do("choose fight; damage e2 100").state["combat"]
    assert (combat["value"], "e1" in combat["engagements"]) == (22, False)


def test_t14_the_chart_s_bonus_counts_wherever_the_value_does(tower):
    table = tower(floor=6).do("rig event 1; rig encounter 6 6; next; enemy add 影 2")
    assert table.state["combat"]["value"] == 2 * 12 + 17
    assert table.do("rig intrusion 5 5; choose quick; choose suggest").state["intrusion"] == 2 + 2


def test_t14_a_line_up_is_no_combat_and_is_hidden_until_the_fight(tower):
    table = tower().do(f"{QUIET}; enemy add 伏兵 3")
    assert table.state["combat"] is None
    assert "伏兵" not in str(table.report(player("アリス")))
    assert table.do("fight").pending["options"] == ["quick", "fight"]


def test_t15_offers_must_cover_the_value(tower):
    table = tower().do(f"{met(6)}; choose quick; pay アリス hp 9; pay アリス hp 3; pay ダン mp 4")
    assert table.pending["options"] == ["confirm", "suggest", "fight"]
    assert "1 short" in table.refusal("choose confirm")
    table.do("pay クロエ hp 1; rig drop 3 4; rig intrusion 3 3; choose confirm")
    assert (pool(table, "hp"), pool(table, "mp")) == ([57, 67, 44, 51], [40, 44, 66, 56])
    assert (len(table.state["items"]), table.do("return").state["xp"]["enemies"]) == (1, 1)


def test_t15_nobody_offers_their_last_hp_or_another_s(tower):
    table = tower().do(f"{met(6)}; choose quick; pay アリス hp 59")
    assert "at most 59" in table.refusal("pay アリス hp 60")
    assert "40 MP" in table.refusal("pay アリス mp 41")
    assert "does not play アリス" in table.refusal("pay アリス hp 1", player("ダン"))


@pytest.mark.parametrize("level", [1, 7, 50, 319])
def test_t15_the_suggested_split_pays_the_value_and_fells_nobody(tower, level):
    table = tower().do(f"{met(level)}; choose quick; rig intrusion 6 6; choose suggest")
    assert 223 - sum(pool(table, "hp")) + 2 * (210 - sum(pool(table, "mp"))) == 2 * level
    assert min(pool(table, "hp")) >= 1


def test_t15_a_party_that_cannot_pay_fights(tower):
    table = tower().do(met(320))  # it can give 219 HP and 210 MP
    assert (table.pending, table.state["phase"]) == (None, "combat")


def test_t15_the_party_can_still_choose_to_fight_and_pays_nothing(tower):
    table = tower().do(f"{met(6)}; choose quick; pay アリス hp 12; choose fight")
    assert (table.state["phase"], hero(table)["hp"]) == ("combat", 60)


def test_t15_removing_every_enemy_withdraws_the_question(tower):
    table = tower().do(f"{met(6)}; enemy remove e1")
    assert (table.pending, table.state["combat"], table.rolls("intrusion")) == (None, None, [])


@pytest.mark.parametrize(
    ("rule", "level", "value", "targets"),
    [
        ("always", 10, 1, [1]),
        ("always", 11, 2, [2]),
        ("always", 45, 5, [5]),
        ("over", 10, 1, []),
        ("over", 20, 3, [3]),
    ],
)
def test_t16_the_rise_and_its_one_check(tower, rule, level, value, targets):
    table = tower(f"quick_check={rule}").do(met(level))
    table.do(f"{times(2, 'rig intrusion 5 5')}; choose quick; choose suggest")
    assert (table.state["intrusion"], table.rolls("intrusion", "target")) == (value, targets)


def test_t16_the_party_pays_and_collects_before_the_foe(tower):
    table = tower().do(
        f"{met(3)}; choose quick; pay ダン hp 6; rig drop 4 4; rig intrusion 1 1; choose confirm"
    )
    assert (hero(table, "ダン")["hp"], len(table.state["items"])) == (45, 1)
    assert (table.state["combat"]["kind"], table.state["combat"]["surprised"], table.pending) == (
        "foe",
        False,
        None,
    )


def test_t15_paying_too_much_is_shown_before_it_is_taken(tower):
    table = tower().do(f"{met(15)}; choose quick; pay アリス hp 9; pay ボリス hp 40")
    assert table.client().prompt().text == "戦闘変数30に対して合計49点。19点の払いすぎです"
    assert table.log().endswith("ボリスの負担：HP40・MP0（19点の払いすぎ）")
    assert pool(table.do("rig intrusion 6 6; choose confirm"), "hp")[:2] == [60 - 9, 67 - 40]


def test_t15_a_quiet_offer_leaves_only_the_payment_in_the_log(tower):
    table = tower().do(f"{met(2)}; choose quick")
    before = table.log()
    table.do("pay hp 1 quietly; pay hp 2 mp 1 quietly", player("アリス"))
    assert (table.log(), table.state["combat"]["offers"]) == (before, {"アリス": {"hp": 2, "mp": 1}})
    assert "消耗：アリス HP2 MP1" in table.do("choose confirm").log()
