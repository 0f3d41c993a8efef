"""Each character's bag and purse, beside the party's (T38)."""

import pytest
from tables import player
from tower.scripts import QUIET, dummies, hero, item_names, pool

from tansaku._engine.seats import ONLOOKER
from tansaku._formats.files.text_files import Upload

ALICE = player("アリス")


def bag(table, name="アリス"):
    return [item["name"] for item in hero(table, name)["bag"]]


def purses(table):
    return [table.state["gold"], *pool(table, "gold")]


def sheet(rows="アリス,1,30,500,傷薬×2\nボリス,1,30,70,縄"):
    return Upload("sheet.csv", f"名前,レベル,HP,所持金,所持品\n{rows}\n".encode())


def said(table, line):
    blocks = table.client().submit(line).reply
    cells = [cell for block in blocks for row in block.rows for cell in row]
    return "\n".join(part.text for part in [*(block.text for block in blocks if block.text), *cells])


def test_t38_items_move_among_the_stock_and_the_bags_and_undo_takes_it_back(tower):
    table = tower().do("give 牙 3 30; give 牙 1 200; hand party アリス 牙 worth 30 all")
    table.do("受け渡し　ボリス　牙　２", ALICE).do("hand party 牙", ALICE)
    assert (item_names(table), bag(table), bag(table, "ボリス")) == (["牙"] * 2, [], ["牙"] * 2)
    assert "アリスからボリスへ：牙×2（各30G）" in table.log()
    assert hero(table.do("undo"))["bag"] == [{"name": "牙", "value": 30, "weight": 1}]
    assert table.reopened().state == table.state


@pytest.mark.parametrize("amount", ["1200", "１，２００Ｇ", "1,200 G", "gold 1200", "所持金 全部"])
def test_an_amount_is_read_as_people_write_it(tower, amount):
    assert purses(tower().do(f"set gold 1200; hand 共有 クロエ {amount}")) == [0, 0, 0, 1200, 0]


def test_a_split_leaves_what_does_not_divide(tower):
    table = tower().do("set gold 1003; split 402")
    assert purses(table) == [603, 100, 100, 100, 100]
    assert purses(table.do("山分け")) == [3, 250, 250, 250, 250]
    assert "too little" in table.refusal("split")


def test_what_cannot_be_handed_over_is_refused(tower):
    table = tower().do("set gold 50; set ボリス gold 9; give 牙; give to ボリス 縄")
    for line, cause in {
        "hand party アリス 51": "has only 50 G",
        "hand party アリス -5": "-5",
        "hand party アリス 牙 2": "2",
        "hand アリス 牙": "the same",
        "hand ボリス 牙": "アリス's bag is empty",
        "hand ボリス gold all": "no money",
        "hand ボリス アリス 縄": "does not play ボリス",
        "hand party ボリス 5": "does not play ボリス",
        "sell own ボリス 縄": "does not play ボリス",
        "buy own ボリス 傷薬": "does not play ボリス",
        "discard own ボリス 縄": "does not play ボリス",
        "discard 牙": "Only the GM or the leader",
        "split": "Only the GM or the leader",
    }.items():
        assert cause in table.refusal(line, ALICE), line
    assert "spectator" in table.refusal("hand party アリス 5", ONLOOKER)


def test_in_a_fight_handing_over_is_the_minor_action_within_an_engagement(tower):
    table = tower().do(f"give to アリス 牙 3; give to クロエ 縄; {QUIET}; {dummies()}")
    table.refusal("hand クロエ アリス 縄")
    table.refusal("split")
    table.do("hand ボリス 牙", ALICE)
    assert "minor action is spent" in table.refusal("hand ボリス 牙", ALICE)
    assert "apart" in table.do("undo; engage e1").refusal("hand ボリス 牙", ALICE)
    assert bag(table.do("undo; set クロエ hp 0; hand クロエ アリス 縄")) == [*["牙"] * 3, "縄"]


def test_a_player_buys_sells_and_discards_their_own(tower):
    table = tower().do("set gold 1; give 牙 1 7; give to アリス 牙 2 500; give own アリス 石 2")
    table.do("sell own loot; 買う 自腹 傷薬 2; sell own 傷薬; discard own 石", ALICE)
    value = hero(table)["bag"][-1]["value"]
    assert (purses(table)[:2], bag(table), item_names(table)) == (
        [1, 1000 - 3 * value],
        ["石", "傷薬"],
        ["牙"],
    )
    assert "ボリス has 0 G" in table.refusal("buy own ボリス 傷薬")


def test_gear_comes_from_the_bag_first_and_what_it_replaces_goes_there(tower):
    table = tower().do(
        "set アリス gold 9000; give 森番の斧; buy own アリス 森番の斧 アリス; give to アリス 森番の斧"
    )
    assert (bag(table.do("equip アリス 森番の斧")), item_names(table)) == (["森番の斧"], ["森番の斧"])
    assert len(bag(table.do("unequip アリス own 森番の斧"))) == 2
    assert item_names(table.do("equip アリス party 森番の斧")) == []
    assert item_names(table.do("unequip アリス 森番の斧")) == ["森番の斧"]


def test_names_that_begin_like_the_keywords_are_still_items(tower):
    table = tower().do(
        "give to do list; give Own goal 1 5; give アリス 人形; give 100; hand party アリス 100"
    )
    assert (item_names(table.do("sell Own goal", ALICE)), bag(table)) == (
        ["to do list", "アリス 人形"],
        ["100"],
    )


def test_a_bag_counts_in_the_partys_load_and_against_its_owners_capacity(tower):
    table = tower().do("set アリス capacity 5; set アリス gold 80; give 縄; give to アリス 岩 2 0 3")
    assert (table.state["load"], hero(table)["load"], hero(table)["capacity"]) == (7, 6, 5)
    assert table.log().endswith("アリスの持ち物が重すぎる（重量 6/5）。")
    for line in ("status", "sheet アリス", "items"):
        assert "80G　重量 6/5" in said(table, line)
    assert "岩" in said(table, "sheet アリス") and "岩" in said(table, "items")


def test_a_request_takes_from_the_stock_and_then_from_bags(tower):
    table = tower().do(
        "request 牙集め 100 1 bring 牙 3; give 牙 1 90; give to アリス 牙 1 30; give to アリス 玉 1 5"
    )
    assert bag(table.do("sell own アリス loot")) == ["牙"]
    table.do("give to ボリス 牙 2 40")
    assert (item_names(table), bag(table), bag(table, "ボリス"), table.state["gold"]) == ([], [], ["牙"], 100)


def test_moving_things_in_the_tower_changes_neither_the_takings_nor_the_loot(tower):
    table = tower().do(f"set gold 400; set ダン gold 50; {QUIET}; give 牙 1 30; set gold 500")
    shown = table.do("hand party ダン 牙; split; return").client().view().board["after_play"]
    assert (shown["gold"], shown["loot"]) == (100, "戦利品：牙（30G）　計30G相当")


def test_a_sheets_belongings_go_to_the_party_or_by_the_switch_to_their_owner(tower):
    shared, personal = tower(party=[sheet()]), tower("belongings=personal", party=[sheet()])
    assert (purses(shared), item_names(shared), bag(shared)) == ([570, 0, 0], ["傷薬", "傷薬", "縄"], [])
    assert (purses(personal), item_names(personal), bag(personal)) == ([0, 500, 70], [], ["傷薬", "傷薬"])
    assert bag(personal.do("give 暴食の血牙; equip p1 暴食の血牙; unequip p1 暴食の血牙"))[-1] == "暴食の血牙"


def test_bags_follow_the_roster_and_outlast_a_newer_sheet(tower):
    first = tower("belongings=personal", party=[sheet()], guild="暁").do("hand アリス ボリス 100")
    second = tower("belongings=personal", party=[sheet("アリス,2,40,999,石\nエマ,1,30,8,笛")], guild="暁")
    assert (hero(second)["level"], purses(second)) == (2, [0, 400, 8])
    assert (bag(second), bag(second, "エマ")) == (["傷薬", "傷薬"], ["笛"])
    second.do("hand アリス party 傷薬")
    assert (bag(first), item_names(first), purses(first)) == (["傷薬"], ["傷薬"], [0, 400, 170])


@pytest.mark.parametrize("name", ["own", "Party hat"])
def test_gear_may_be_named_like_a_place(tower, name):
    pack = f'[items.hat]\nname = "{name}"\nslot = "accessory"\nvalue = 1\nstock = 1\n'
    table = tower(packs=[Upload("hat.toml", pack.encode())]).do(
        f"set gold 2; buy {name} p1; unequip p1 {name}"
    )
    table.do(f"equip p1 {name}; unequip p1 own {name}; equip p1 own {name}")
    assert hero(table)["gear"] == {"accessory": name}
