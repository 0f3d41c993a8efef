"""Nothing typed is lost, a press acts once and on what it showed, and a costly one asks."""

import pytest
from playwright.sync_api import expect
from tables import player
from tower.scripts import QUIET, dummies, enemy, hero, item_names

pytestmark = pytest.mark.slow

FIGHT = f"{QUIET}; {dummies(count=2)}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def row(page, text):
    return page.locator("dialog li", has_text=text).last


def values(table):
    return [item["value"] for item in table.state["items"]]


def test_the_gms_half_typed_damage_outlasts_chat_an_update_escape_and_a_reload(server, visit, tower):
    table = tower().do(FIGHT)
    gm, alice = visit(server.link(table)), visit(server.link(table, player("アリス")))
    card, form = gm.locator("[data-key='card/e2']"), gm.locator("[data-form='damage/e2']")
    card.click()
    form.get_by_label("種別").select_option("physical")
    form.get_by_label("点数かダイス").press_sequentially("2d6")
    alice.locator(".talk [name=text]").fill("いくよ")
    alice.keyboard.press("Enter")
    button(alice, "パス").click()
    expect(gm.locator(".dock h2")).to_have_text("クロエの手番")
    gm.keyboard.type(" + 3")
    gm.keyboard.press("Escape")
    gm.reload()
    card.click()
    expect(form.get_by_label("点数かダイス")).to_have_value("2d6 + 3")
    table.do("rig damage 5 5")
    form.get_by_role("button").click()
    expect(alice.locator("[data-fighter='e2']")).to_contain_text(f"{100 - (13 - 8)}/100")
    expect(form.get_by_label("点数かダイス")).to_have_value("")
    expect(form.get_by_label("種別")).to_have_value("physical")


def test_a_double_click_deals_damage_once(server, visit, tower, network):
    table = tower().do(FIGHT)
    gm = visit(network.link(server.link(table)))
    gm.locator("[data-key='card/e1']").click()
    network.round_trip = 0.3
    gm.get_by_label("点数かダイス").first.fill("５")
    button(gm, "ダメージ").dblclick()
    gm.keyboard.press("Enter")
    expect(gm.locator(".toast")).to_be_visible()
    assert enemy(table)["hp"] == 95


def test_forms_take_a_name_with_a_number_in_it(server, visit, tower):
    table = tower().do(FIGHT)
    gm = visit(server.link(table))
    button(gm, "GMツール").click()
    gm.get_by_label("アイテム", exact=True).fill("鍵　２")
    button(gm, "渡す").click()
    gm.get_by_label("敵の名前").fill("ゴブリン 2")
    button(gm, "敵を足す").click()
    expect(gm.locator("[data-fighter='e3']")).to_contain_text("ゴブリン 2")
    assert (enemy(table, "e3")["level"], item_names(table)) == (5, ["鍵 ２"])


def test_two_seats_sell_the_rows_that_they_tap_and_a_double_tap_sells_one(server, visit, tower, network):
    table = tower().do("give 牙 1 30; give 牙 1 200; give 牙 1 500; give 牙 1 900")
    alice = visit(network.link(server.link(table, player("アリス"))), "small")
    boris = visit(server.link(table, player("ボリス")))
    for page in (alice, boris):
        page.locator("[data-door=shop]").click()
    network.round_trip = 0.3
    row(alice, "900 G").get_by_role("button").click()
    row(boris, "200 G").get_by_role("button").dblclick(delay=60)
    for page in (alice, boris):
        expect(page.locator("dialog .purse")).to_have_text("所持金 1,100 G")
    assert values(table) == [30, 500]


def test_another_seats_sale_moves_no_row(server, visit, tower):
    table = tower().do("give 牙 1 30; give 牙 1 200; give 牙 1 500")
    page = visit(server.link(table, player("アリス")), "small")
    page.locator("[data-door=shop]").click()
    aimed_at = row(page, "200 G").get_by_role("button")
    aimed_at.hover()
    place = aimed_at.bounding_box()
    table.do("sell 牙 worth 30; sell 牙 worth 500", player("ボリス"))
    expect(page.locator("dialog .gone")).to_have_count(2)
    assert aimed_at.bounding_box() == place


def test_a_double_click_takes_off_one_piece_of_gear(server, visit, tower):
    table = tower().do("set gold 9000; give 暴食の血牙; equip アリス 暴食の血牙")
    ware = next(one for one in table.client().view().board["town"]["stock"] if one["slot"])
    page = visit(server.link(table.do(f"buy {ware['name']} アリス"), player("アリス")))
    page.locator("[data-key='card/アリス']").click()
    button(page, "外す").first.dblclick(delay=100)
    expect(page.locator(".wares li:not(.gone)")).to_have_count(1)
    assert list(hero(table)["gear"].values()) == [ware["name"]]


def test_dropping_asks_first_and_drops_that_row_whatever_has_moved_meanwhile(server, visit, tower):
    table = tower().do("give 牙 1 10; give 牙 1 30; give 牙 1 200")
    gm = visit(server.link(table))
    gm.locator(".packs").click()
    row(gm, "200 G").get_by_role("button", name="捨てる").click()
    expect(gm.locator("dialog.question")).to_contain_text("牙（200 G）")
    table.do("sell 牙", player("アリス"))
    expect(gm.locator(".wares li:not(.gone)")).to_have_count(2)
    gm.locator(".destroy").click()
    expect(gm.locator(".wares li:not(.gone)")).to_have_count(1)
    assert values(table) == [30]


@pytest.mark.parametrize(
    ("script", "opener", "line", "logged"),
    [
        (FIGHT, None, "flee", "逃走"),
        (f"{FIGHT}; set e1 hp 1; set e2 hp 1", None, "auto fight", "アリスの攻撃"),
        (FIGHT, "text=GMツール", "lose", "街に戻った"),
        (FIGHT, "[data-key='card/e1']", "enemy remove e1", "案山子Aを取り除いた"),
        (QUIET, None, "return", "街に戻った"),
        ("request 頼み 1 1", "[data-door=tavern]", "abandon 頼み 1", "取り下げ"),
    ],
    ids=["flee", "auto", "lose", "remove", "return", "abandon"],
)
def test_a_costly_move_asks_first(server, visit, tower, script, opener, line, logged):
    table = tower().do(script)
    gm, before = visit(server.link(table)), table.log()
    if opener:
        gm.locator(opener).click()
    gm.locator(f"[data-line='{line}']").click()
    button(gm, "やめる").click()
    gm.locator(f"[data-line='{line}']").click()
    assert table.log() == before and logged not in before
    gm.locator(".destroy").click()
    expect(gm.locator(".entries")).to_contain_text(logged)


def test_a_question_goes_away_when_another_seat_takes_the_turn(server, visit, tower):
    table = tower().do(FIGHT)
    gm, alice = visit(server.link(table)), visit(server.link(table, player("アリス")), "small")
    gm.locator("[data-line=flee]").click()
    expect(gm.locator("dialog")).to_contain_text("アリスは逃走を試みますか")
    button(alice, "パス").click()
    expect(gm.locator("dialog")).to_have_count(0)


def test_a_chests_button_has_the_chance_of_whoever_will_roll(server, visit, tower):
    table = tower().do("set ボリス sen 0; rig event 4; rig prize 6; next")
    gm, boris = visit(server.link(table)), visit(server.link(table, player("ボリス")), "small")
    chance = "[data-option=inspect] .chance"
    expect(boris.locator(chance)).to_have_text("8%")
    expect(gm.locator(chance)).to_have_text("83%")
    gm.get_by_label("行う人").select_option("ボリス")
    expect(gm.locator(chance)).to_have_text("8%")
    gm.locator(chance).click()
    expect(boris.locator("[data-option=inspect]")).to_be_disabled()
    assert table.rolls("find", "who") == ["ボリス"]


def test_the_sheet_keeps_its_totals_once_the_gm_has_given_them_out(server, visit, tower):
    table = tower(floor=3).do(f"{QUIET}; give 牙 1 30")
    gm, alice = visit(server.link(table)), visit(server.link(table, player("アリス")), "small")
    for page in (gm, alice):
        page.locator(".packs").click()
        button(page, "ここまでの成果").click()
    gm.get_by_role("button", name="経験点を配る").dblclick()
    expect(alice.locator(".takings")).to_contain_text("うち15点は配布済み")
    table.do("return")
    expect(alice.locator(".board .xp-total b")).to_have_text("15")
    expect(alice.locator(".board .takings")).to_contain_text("戦利品：牙（30G）")
    assert hero(table)["xp"] == 15


def test_alike_names_are_told_apart_and_a_short_phone_shows_the_fight(server, visit, tower, tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text("名前,レベル,HP,行動値\nアリス,5,30,9\nアレン,5,30,8\n", "utf-8")
    page = visit(server.link(tower(party=[sheet]).do(FIGHT), player("アリス")), "small")
    expect(page.locator(".ally .face")).to_have_text(["アリ", "アレ"])
    expect(page.locator(".hostile .who b")).to_have_text(["案山子A", "案山子B"])
    for part in (
        ".order",
        "[data-fighter=e2] .meter",
        ".party-health",
        "[data-power=attack]",
        "[data-line=pass]",
    ):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
