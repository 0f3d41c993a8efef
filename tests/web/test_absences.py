"""Play over days in the browser: plans, the deadline, and what was missed."""

from playwright.sync_api import expect
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, BORIS_FIRST, MELEE
from tables import PARTIES, player

from web.lobby_steps import press


def test_a_turn_is_left_in_the_browser_and_its_player_comes_back_to_what_happened(
    server, visit, check_screen, start_table, monkeypatch
):
    table = start_table("rounds", party=[PARTIES / "rounds.csv"]).do(f"{MELEE}; {ALICE_FIRST}")
    gm = visit(server.link(table))
    gm.get_by_role("button", name="メニュー").click()
    gm.get_by_role("button", name="予約・期限").click()
    gm.get_by_label("持ち時間").fill("２４時間")
    gm.get_by_role("button", name="期限を決める").click()
    expect(gm.get_by_label("何時間前")).to_have_value("6時間")
    link = server.link(table, player(BORIS))
    page = visit(link, "phone")
    page.get_by_role("button", name="メニュー").click()
    page.get_by_role("button", name="予約・期限").click()
    page.get_by_label("ボリスの次の手番").fill("探す\n攻撃 A")
    page.get_by_role("button", name="予約する").click()
    expect(page.locator(".log")).to_contain_text("予約しました：探す; 攻撃 A")
    check_screen(page, "orders")
    monkeypatch.setattr("tansaku._tables.table.time", lambda: 1_700_000_000)
    table.do("end")
    page = visit(link, "phone")
    expect(page.locator(".absence")).to_contain_text("件の出来事")
    check_screen(page, "missed")
    page.get_by_role("button", name="読む").click()
    expect(page.get_by_role("dialog")).to_contain_text("ボリスは予約どおりに動きます")
    table.do(f"end; {ALICE_FIRST}")
    expect(visit(server.link(table, player(ALICE)), "small").locator(".absence")).to_contain_text(
        "いまの期限"
    )


def test_a_plan_that_has_begun_is_withdrawn_by_an_empty_form(server, visit, start_table):
    table = start_table("rounds", party=[PARTIES / "rounds.csv"]).do(f"{MELEE}; {BORIS_FIRST}")
    table.client(player(ALICE)).submit("plan move away A 30; dodge")
    assert table.do("end").pending["who"] == ["e1"]
    page = visit(server.link(table, player(ALICE)))
    for button in ("メニュー", "予約・期限", "予約する"):
        press(page, button)
    expect(page.locator(".toast")).to_have_text("保存しました。")
    assert (table.do("choose skip").state["turn"], table.state["budget"]["action"]) == (ALICE, True)
