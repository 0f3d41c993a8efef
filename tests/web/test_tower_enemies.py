"""Identification and bad statuses, from a phone and the GM's desk."""

import pytest
from playwright.sync_api import expect
from tables import player
from tower.scripts import QUIET, dummies, hero

from tansaku._formats.files.text_files import Upload

pytestmark = pytest.mark.slow


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_a_player_identifies_an_enemy_and_the_gm_reveals_another(server, visit, tower, check_screen):
    table = tower("identify=on").do(f"{QUIET}; enemy add 狼 3 element fire initiative 1; {dummies(count=2)}")
    table.do("damage e2 7; rig identify 5 6")
    gm, boris = visit(server.link(table)), visit(server.link(table, player("ボリス")), "small")
    wolf, dummy = (boris.locator(f"[data-fighter={who}]") for who in ("e1", "e2"))
    expect(dummy).to_contain_text("負傷")
    expect(wolf).to_contain_text("無傷")
    expect(boris.locator("body")).not_to_contain_text("null")
    check_screen(boris, "tower-unidentified")
    dummy.get_by_text("識別する").click()
    expect(dummy).to_contain_text("93")
    expect(boris.locator("[data-fighter=e3]")).to_contain_text("100")
    wolf.locator(".who").click()
    expect(boris.locator("dialog")).not_to_contain_text("属性")
    check_screen(boris, "tower-unidentified-dialog")
    gm.locator("[data-fighter=e1] .who").click()
    check_screen(gm, "tower-enemy-dialog")
    button(gm, "データを公開").click()
    expect(boris.locator("dialog")).to_contain_text("属性 火")


def test_the_gm_fills_in_a_mark_and_its_player_takes_it_off(server, visit, tower, check_screen):
    table = tower().do(f"{QUIET}; {dummies(count=2)}")
    gm, alice = visit(server.link(table)), visit(server.link(table, player("アリス")), "small")
    button(gm, "GMツール").click()
    gm.get_by_text("バッドステータスの効果を決める").click()
    forms = gm.locator(".ailments")
    forms.get_by_label("修正値").fill("－１Ｄ")
    forms.get_by_label("修正値").press("Enter")
    expect(forms.get_by_role("status").first).to_contain_text("あらゆる判定-1D6")
    forms.scroll_into_view_if_needed()
    check_screen(gm, "tower-ailments")
    gm.keyboard.press("Escape")
    gm.locator("[data-fighter='アリス'] .who").click()
    for name, strength, shown in (("毒", "2", "毒(2)"), ("放心", "", "放心"), ("逆上", "", "逆上")):
        gm.get_by_label("バッドステータス").select_option(label=name)
        gm.get_by_label("強度").fill(strength)
        button(gm, "与える").click()
        expect(alice.locator("[data-fighter='アリス']")).to_contain_text(shown)
    check_screen(gm, "tower-inflict")
    alice.locator("[data-fighter='アリス'] .who").click()
    expect(alice.locator("[data-status] button")).to_have_count(1)
    check_screen(alice, "tower-own-marks")
    button(alice, "［放心］を回復").click()
    button(gm, "［逆上］を回復").click()
    expect(alice.locator("[data-status]")).to_have_count(1)
    assert hero(table)["statuses"] == ["毒(2)"]


def test_the_gm_declares_a_listed_enemys_skill_with_a_figure(server, visit, tower):
    listed = "名前,レベル,行動値,エネミースキル\n沼蛇,4,1,《ぬめる鱗》：つかもうとした手がすべる。"
    table = tower(packs=[Upload("list.csv", listed.encode())]).do(f"{QUIET}; enemy add 沼蛇; fight event")
    gm = visit(server.link(table))
    gm.locator("[data-fighter=e1] .who").click()
    button(gm, "スキルを使う").click()
    expect(gm.locator("[data-skill='ぬめる鱗']")).to_contain_text("手がすべる")
    gm.locator("[data-skill='ぬめる鱗'] [data-key=use]").click()
    gm.locator("[data-target='ダン']").click()
    expect(gm.locator("[data-target='ダン']")).to_have_attribute("aria-pressed", "true")
    if gm.locator("[data-target=e1]").get_attribute("aria-pressed") == "true":
        gm.locator("[data-target=e1]").click()
    gm.get_by_label("数値を足す…").select_option("damage")
    gm.locator("[data-figure=damage]").fill("9")
    gm.locator("[data-key=send]").click()
    expect(gm.locator("[data-fighter='ダン']")).to_contain_text("42/51")
