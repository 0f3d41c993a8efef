"""Bags, purses and each player's own after-play lines, from a phone and the GM's desk."""

import pytest
from playwright.sync_api import expect
from tables import player
from tower.scripts import QUIET, hero, item_names, pool

pytestmark = pytest.mark.slow


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_a_player_takes_wears_and_hands_on_items_and_money(server, visit, tower, check_screen):
    table = tower().do("set gold 1003; give 森番の斧; give 苔むした牙 2 30; give to アリス 古びた石板 1 0 30")
    gm, alice = visit(server.link(table)), visit(server.link(table, player("アリス")), "small")
    for page in (gm, alice):
        page.locator(".packs").click()
    own = alice.locator("[data-bag='アリス']")
    for name in ("森番の斧", "苔むした牙"):
        button(alice.locator("dialog li", has_text=name), "受け取る").click()
        expect(own).to_contain_text(name)
    check_screen(gm, "tower-bags-gm")
    own.scroll_into_view_if_needed()
    check_screen(alice, "tower-bags")
    button(own, "装備").click()
    own.locator("li", has_text="苔むした牙").get_by_label("渡す").select_option(label="ボリス")
    expect(gm.locator("[data-bag='ボリス']")).to_contain_text("苔むした牙")
    expect(alice.locator("[data-bag='ボリス'] :is(button, select)")).to_have_count(0)
    button(own.locator("li", has_text="古びた石板"), "捨てる").click()
    alice.locator(".destroy").click()
    expect(gm.locator("[data-bag='アリス'] li.gone", has_text="古びた石板")).to_be_visible()
    button(gm, "山分け（ひとり250 G）").click()
    gm.locator(".destroy").click()
    expect(own).to_contain_text("250 G")
    alice.get_by_label("渡す人").select_option("アリス")
    alice.get_by_label("受け取る人").select_option("ダン")
    alice.get_by_label("金額").fill("５０")
    button(alice, "お金を移す").dblclick()
    expect(own).to_contain_text("200 G")
    assert (pool(table, "gold"), item_names(table)) == ([200, 250, 250, 300], ["苔むした牙"])
    assert (hero(table)["bag"], hero(table)["gear"]) == ([], {"weapon": "森番の斧"})


def test_the_gm_gives_to_a_character_who_shops_with_their_own(server, visit, tower, check_screen):
    table = tower()
    gm, alice = visit(server.link(table)), visit(server.link(table, player("アリス")), "small")
    button(gm, "GMツール").click()
    gift = gm.locator("[data-form=give]")
    gift.locator("[name=name]").fill("紅玉")
    gift.locator("[name=value]").fill("900")
    gift.get_by_label("受け取る人").select_option("アリス")
    button(gift, "渡す").click()
    alice.locator("[data-door=shop]").click()
    alice.get_by_label("使う財布と荷物").select_option("アリス")
    button(alice, "戦利品をまとめて売る（900 G）").click()
    expect(alice.locator("dialog .purse")).to_have_text("所持金 900 G")
    button(alice, "買う").first.click()
    expect(button(alice.locator("dialog li:not(.gone)"), "売る")).to_be_visible()
    check_screen(alice, "tower-shop-own")
    [bought] = hero(table)["bag"]
    assert (hero(table)["gold"], table.state["gold"], item_names(table)) == (900 - 2 * bought["value"], 0, [])


def test_the_gm_ticks_types_and_removes_lines(server, visit, tower, check_screen):
    table = tower().do(f"{QUIET}; return")
    gm, alice = visit(server.link(table)), visit(server.link(table, player("アリス")), "small")
    total = alice.locator("[data-total='アリス']")
    gm.get_by_text("個別の経験点を付ける").click()
    gm.locator("[data-merit=stayed]").get_by_label("全員").check()
    gm.locator("[data-merit=role_play]").get_by_label("アリス").check()
    gm.get_by_label("理由").fill("<b>名推理</b>")
    button(gm, "経験点を足す").click()
    expect(total).to_contain_text("合計 8点")
    expect(total).to_contain_text("<b>名推理</b> +1")
    button(gm.locator("[data-total='アリス']"), "削除").click()
    gm.locator("[data-merit=stayed]").get_by_label("ダン").uncheck()
    expect(alice.locator("[data-total='ダン']")).to_contain_text("合計 5点")
    assert pool(table, "xp") == [7, 6, 6, 5]
    table.do("xp ボリス 2 差し入れ")
    total.scroll_into_view_if_needed()
    check_screen(gm, "tower-merits-gm")
    check_screen(alice, "tower-merits")
