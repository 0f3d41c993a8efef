"""Light in the browser: each seat's map, the GM's brush, and the flames that characters carry."""

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from rounds.page import ORDER, drawn, fill, next_step, press, select, shade_at, tap
from tables import PARTIES, player

CORRIDOR = ["#" * 16, *["#" + "." * 14 + "#"] * 3, "#" * 16]
ALICE = player("アリス")


@pytest.fixture
def table(start_table, tmp_path):
    started = start_table("rounds", party=[PARTIES / "rounds.csv"], map=drawn(tmp_path, CORRIDOR))
    return started.do("place p1 1,2; place p2 1,1")


def test_a_gm_lights_the_scene_and_a_player_sees_by_that_light(server, visit, table):
    table.do("round; end; end; creature 鬼 12 9 at 12,2")
    gm, alice = visit(server.link(table)), visit(server.link(table, ALICE))
    press(gm, "明るさ")
    gm.get_by_role("radio", name="暗闇 明かりか").check()
    expect(gm.locator(".r-light")).to_have_text("暗闇")
    press(gm, "マスごとに塗る")
    expect(gm.locator("dialog")).to_have_count(0)
    tap(gm, 2, 2)
    expect(gm.locator(".lamp")).to_have_count(1)
    press(gm, "薄暗い")
    tap(gm, 12, 2)
    expect(gm.locator(".log")).to_contain_text("「薄暗い」にした")
    assert [shade_at(gm, x, 2) for x in (6, 7, 11, 12)] == ["", "dim", "dark", "dim"]
    caught_up(alice, table, ALICE)
    expect(alice.locator(".r-light")).to_have_text("暗闇")
    assert [shade_at(alice, x, 2) for x in (6, 7, 11)] == ["", "dim", "remembered"]
    assert alice.locator(".lamp, .r-lens").count() == 0

    press(gm, "描き終える", "発見状況")
    expect(gm.locator(".r-gloom")).to_have_text(["薄暗い", "薄暗い"])
    gm.keyboard.press("Escape")
    select(gm, "アリス")
    press(gm, "HP・状態")
    fill(gm, "senses/p1", darkvision="60").click()
    expect(gm.locator(".log")).to_contain_text("暗視 0 → 60")
    caught_up(alice, table, ALICE)
    assert [shade_at(alice, x, 2) for x in (7, 11)] == ["", "dim"]


def test_a_player_handles_a_flame_on_a_phone(server, visit, table):
    page = visit(server.link(table.do("light dark"), ALICE), "small")
    chip = page.locator("[data-card=アリス] .r-flame")

    def handle(name):
        page.locator("[data-torch]").click()
        press(page, name)
        expect(page.locator("dialog")).to_have_count(0)

    handle("覆い付きランタン")
    handle("覆いを下ろす")
    expect(chip).to_have_text("あと360分（覆ったランタン）")
    handle("投光式ランタン")
    handle("→")
    assert "ランタンを 2,2 へ向けた" in table.log()
    handle("松明")
    table.do("round; end; end;" * 5)
    expect(chip).to_have_text("消えかけ あと10分（松明）")
    expect(page.locator("[data-token=アリス] .flame.low")).to_have_text("10")
    handle("消す")
    expect(page.locator(".token .flame")).to_have_count(0)


def test_a_player_in_the_dark_heads_for_a_square_unseen(server, visit, start_table):
    table = start_table("rounds", party=[PARTIES / "rounds.csv"])
    table.do(f"light dark; newmap blank 12 12; place p1 3,5; place p2 1,1; {ORDER}; round")
    page = visit(server.link(table, ALICE), "small")
    expect(page.locator(".r-hint")).to_contain_text("手探り")
    tap(page, 7, 5)
    next_step(page, "手探りで向かう（30ftまで）")
    expect(page.locator(".r-part.feet")).to_contain_text("移動15ft")
    assert table.state["creatures"]["アリス"]["at"][0] == 6
