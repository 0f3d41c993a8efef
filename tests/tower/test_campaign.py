"""Guilds that last, and the town that they come home to."""

from datetime import date, timedelta

import pytest
from programs import run
from tables import PARTIES, player
from tower.scripts import QUIET

from tansaku._engine.seats import ONLOOKER
from tansaku._games.tower.rules.town import requests
from tansaku._store.saves import Saves

GUILD = "銀の翼"
DAY = date(2030, 4, 1)


def on(table, day):
    table.table.today = lambda: day
    return table


def cheapest_weapon(table):
    weapons = [i for i in table.table.content.items.values() if i.slot == "weapon" and i.stock == 1]
    return min((weapon for weapon in weapons if weapon.bonus.get("attack")), key=lambda item: item.value)


def levelled_sheet(tmp_path, level):
    sheet = tmp_path / f"level{level}.csv"
    sheet.write_text(
        (PARTIES / "tower.csv").read_text("utf-8").replace("アリス,5,60", f"アリス,{level},77"), "utf-8"
    )
    return sheet


def test_t27_a_guild_through_three_expeditions(tower):
    first = on(tower(guild=GUILD), DAY)
    request = next(
        r for _, _, r in requests.board(first.table.now().state, first.table.content) if r.goal.reach
    )
    first.do(f"accept {request.name.ja}; rig event 4; rig prize 5; rig treasure 6; next")
    first.do(f"set floor {request.goal.reach - 1}; set area 9; {QUIET}")
    assert (first.state["requests"], first.state["gold"]) == (
        [{"name": request.name.ja, "finished": True}],
        0,
    )
    first.do("win" if request.goal.reach == 5 else "status").do("revive; return")
    assert (first.state["gold"], first.state["xp"]["requests"]) == (request.gold, request.xp)
    loot = sum(item["value"] for item in first.state["items"])
    weapon = cheapest_weapon(first)
    first.do(f"sell loot; buy {weapon.name.ja} アリス")
    purse = request.gold + loot - 2 * weapon.value
    assert (first.state["gold"], first.state["items"], loot >= 1800) == (purse, [], True)

    second = on(tower(guild=GUILD, floor=5), DAY + timedelta(1))
    assert second.state["gold"] == purse
    assert second.state["party"]["アリス"]["xp"] == first.state["xp"]["total"]
    second.do("set アリス initiative 99; next; rig hit 6 5; rig evade 1 1; rig damage 3 4; attack e1")
    assert second.rolls("damage") == [7 + 18 + weapon.bonus["attack"]]
    second.do("win")
    assert on(tower(guild=GUILD, floor=5), DAY + timedelta(1)).do("next").state["combat"] is None
    second.do("undo")
    assert on(tower(guild=GUILD, floor=5), DAY + timedelta(1)).do("next").state["combat"]["kind"] == "boss"
    second.do("win; return")

    third = on(tower(guild=GUILD, floor=5), DAY + timedelta(30))
    assert third.do("next").state["combat"] is None
    assert on(third.do("return"), DAY + timedelta(31)).do("next").state["combat"]["kind"] == "boss"
    assert [trip.day for trip in third.table.now().state.annals.history] == [
        DAY + timedelta(n) for n in (0, 1, 30)
    ]
    assert third.state["highest_floor"] == 5


def test_t27_an_opened_stratum_can_be_started_from(tower):
    table = tower(guild=GUILD, floor=5)
    assert "not open yet" in table.refusal("start 2")
    table.do("next; win; return")
    later = tower(guild=GUILD).do(f"start 2; {QUIET}")
    assert (later.state["floor"], later.state["stratum"]) == (6, 2)


def test_t27_with_no_sheet_a_guild_brings_its_own_characters(tower):
    tower(guild=GUILD).do("set gold 77")
    table = tower(guild=GUILD, party=())
    assert (list(table.state["party"]), table.state["gold"]) == (["アリス", "ボリス", "クロエ", "ダン"], 77)


def test_t27_a_sheets_money_goes_into_the_purse_once(tower, tmp_path):
    one, two = tmp_path / "one.csv", tmp_path / "two.csv"
    one.write_text("名前,レベル,HP,所持金,所持品\n甲,1,30,100,縄\n", "utf-8")
    two.write_text("名前,レベル,HP,所持金,所持品\n甲,1,30,100,縄\n乙,1,30,20,\n", "utf-8")
    tower(guild=GUILD, party=[one])
    table = tower(guild=GUILD, party=[two])
    assert (table.state["gold"], len(table.state["items"])) == (120, 1)


def test_t27_one_table_at_a_time_has_the_guild_out(tower):
    home, away = tower(guild=GUILD), tower(name="遠征", guild=GUILD)
    away.do(f"set gold 500; {QUIET}")
    assert "遠征" in home.refusal("next")
    band = tower(guild=GUILD)
    assert (band.state["gold"], "別動隊" in band.log()) == (0, True)
    band.do(f"{QUIET}; set gold 9; return")
    away.do("set gold 800; return")
    assert home.do(QUIET).state["gold"] == 800
    assert "Another table" in away.refusal("undo")


def test_t27_deleting_a_table_frees_the_guild_as_it_set_out(tower):
    away = tower(name="遠征", guild=GUILD).do(f"set gold 500; {QUIET}; set gold 900")
    Saves(away.database).delete("遠征")
    table = tower(guild=GUILD)
    assert (table.state["gold"], "別動隊" in table.log()) == (500, False)


def test_t27_two_tables_cannot_spend_the_same_gold(tower):
    one, other = tower(guild=GUILD), tower(guild=GUILD)
    weapon = cheapest_weapon(one)
    one.do(f"set gold {2 * weapon.value}")
    other.do(f"buy {weapon.name.ja}")
    assert "the purse holds 0 G" in one.refusal(f"buy {weapon.name.ja}")


def test_t27_the_temple_registers_a_guild_with_what_it_has(tower):
    tower().do(f"set gold 40; guild {GUILD}")
    assert tower(guild=GUILD).state["gold"] == 40
    assert "already a guild" in tower().refusal(f"guild {GUILD}")


@pytest.mark.parametrize(("level", "after"), [(7, (7, 77, 200 - 50 - 60)), (4, (5, 60, 200))])
def test_t25_a_sheet_is_loaded_again_without_losing_what_is_owned(tower, tmp_path, level, after):
    tower(guild=GUILD).do("set アリス xp 200; give 暴食の血牙; equip アリス 暴食の血牙; give 縄")
    table = tower(guild=GUILD, party=[levelled_sheet(tmp_path, level)])
    alice = table.state["party"]["アリス"]
    assert (alice["level"], alice["max_hp"], alice["xp"]) == after
    assert (alice["gear"], len(table.state["items"])) == ({"enchantment": "暴食の血牙"}, 1)


def test_t25_a_saved_table_loads_its_sheets_again_in_town_only(tower, home, tmp_path):
    table = tower(name="卓").do(f"give 暴食の血牙; equip アリス 暴食の血牙; {QUIET}")
    assert "街にいるとき" in run("tables", "reload", "卓", levelled_sheet(tmp_path, 6)).stderr
    table.do("return")
    assert "レベル5 → 6" in run("tables", "reload", "卓", levelled_sheet(tmp_path, 6)).stdout
    assert (table.state["party"]["アリス"]["max_hp"], len(table.state["party"]["アリス"]["gear"])) == (77, 1)
    assert table.do("undo").state["party"]["アリス"]["max_hp"] == 60


def test_t25_the_sample_party_levels_up_along_the_scale(tower):
    table = tower(party=())
    assert "the next level takes 50" in table.refusal("levelup p1")
    table.do("set p1 xp 950; set p3 xp 950").do("; ".join(["levelup all"] * 10))
    warrior, _, mage, _ = table.state["party"].values()
    assert (warrior["level"], warrior["xp"]) == (15, 0)
    assert (warrior["max_hp"], warrior["max_mp"]) == pytest.approx((159, 96), rel=0.05)
    assert (mage["max_hp"], mage["max_mp"]) == pytest.approx((97, 158), rel=0.05)
    assert "覚えた" in table.log()
    assert "tables reload" in tower().refusal("levelup アリス")


def test_t26_the_shop_keeps_back_what_a_request_needs(tower):
    table = tower().do("request 牙集め 10 1 bring 牙 3; give 牙 2 100; give 石 1 7; sell loot")
    assert (table.state["gold"], [item["name"] for item in table.state["items"]]) == (7, ["牙", "牙"])
    assert table.do("give 牙 2 100").state["gold"] == 17
    assert len(table.state["items"]) == 1


def test_t26_the_shop_refuses_with_a_reason(tower):
    table = tower().do("give 暴食の血牙")
    assert "the purse holds 0 G" in table.refusal("buy 傷薬")
    assert "beyond any shop" in table.refusal("sell 暴食の血牙")
    assert "no loot" in table.refusal("sell loot")
    assert "spectator" in table.refusal("buy 傷薬", ONLOOKER)
    assert "done in town" in table.do(QUIET).refusal("buy 傷薬")


def test_t26_a_player_can_shop(tower):
    table = tower().do("set gold 1000").do("buy 傷薬 2", player("ダン"))
    assert [item["name"] for item in table.state["items"]] == ["傷薬", "傷薬"]
    assert "マイ・メロディ「" in table.log()


def test_t26_enemies_beaten_count_toward_a_request_across_expeditions(tower):
    table = tower().do("request 門番退治 300 4 beat 門番 3")
    table.do(f"{QUIET}; enemy add 門番 1 2; fight event; win; return")
    assert table.state["gold"] == 0
    table.do(f"{QUIET}; enemy add 門番 1; fight; choose quick; rig intrusion 6 6; choose suggest; return")
    assert (table.state["gold"], table.state["xp"]["requests"], table.state["requests"]) == (300, 4, [])


def test_t26_what_was_to_be_brought_must_come_home(tower):
    table = tower().do(f"request 届け物 300 4 bring 壺; {QUIET}; give 壺; discard 壺; return")
    assert (table.state["gold"], table.state["requests"]) == (0, [{"name": "届け物", "finished": False}])


def test_t26_the_gm_finishes_a_request_with_no_goal(tower):
    table = tower().do(f"request 人探し 50 2; {QUIET}; finish 人探し; return")
    assert (table.state["gold"], table.state["xp"]["requests"]) == (50, 2)


def test_t26_three_requests_at_once(tower):
    table = tower().do("accept 1; accept 2; accept 3")
    assert "At most 3" in table.refusal("accept 4")
    assert len(table.do(f"abandon {table.state['requests'][0]['name']}; accept 1").state["requests"]) == 3


def test_t26_requests_come_round_again_higher_up(tower):
    low, high = (tower(floor=floor).table.now() for floor in (1, 26))
    [first], [again] = (
        [r for _, _, r in requests.board(t.state, t.content) if r.goal.reach] for t in (low, high)
    )
    assert (again.name, again.goal.reach, again.gold) == (first.name, first.goal.reach + 25, first.gold * 6)
