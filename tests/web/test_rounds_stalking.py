"""A hidden monster in the browser: the GM plays it outside the order, and no player's page shows it."""

import re

from browsing import caught_up
from playwright.sync_api import expect
from rounds.page import ORDER, drawn, in_hand, next_step, press, select, tap
from tables import PARTIES, player

PARTY = [PARTIES / "rounds.csv"]
ALICE, BORIS = player("アリス"), player("ボリス")
OGRE = "creature 鬼 12 30 initiative -20"


def test_a_gm_stalks_while_the_players_turns_go_on(server, visit, start_table, tmp_path):
    table = start_table("rounds", party=PARTY, map=drawn(tmp_path), rules=["hidden_turns=between"])
    table.do(f"place p1 3,2; place p2 1,1; {OGRE} perception 20 at 8,2; {ORDER}; round")
    gm = visit(server.link(table))
    status = gm.locator("[data-aside=e1] .r-status")
    expect(status).to_have_text("未行動")
    select(gm, "e1")
    in_hand(gm, table, "e1")
    tap(gm, 6, 2)
    table.do("search", ALICE)
    next_step(gm, "ここへ静かに移動（10ft）")
    expect(status).to_have_text("行動済み")
    assert list(table.state["creatures"]["e1"]["at"]) == [6, 2]

    in_hand(gm, table, "e1")
    press(gm, "扉を開ける")
    expect(status).to_have_text("予約1件")
    press(gm, "予約を取り消す")
    expect(status).to_have_text("行動済み")
    in_hand(gm, table, "e1")
    press(gm, "扉を開ける")
    expect(status).to_have_text("予約1件")
    in_hand(gm, table, "e1")
    tap(gm, 4, 2)
    next_step(gm, "ここへ静かに移動（10ft）")
    expect(gm.locator(".bound")).to_be_attached()
    in_hand(gm, table, "e1")
    press(gm, "静かに探す")
    expect(status).to_have_text("予約3件")
    in_hand(gm, table, "e1")
    select(gm, "アリス")
    next_step(gm, "→ アリス")
    expect(status).to_have_text("予約4件")
    expect(gm.locator(".r-held")).to_contain_text("扉 5,2 → 移動 4,2 → ")
    assert "鬼" not in table.log(ALICE)

    gm.locator("[data-key=back]").click()
    expect(gm.locator(".r-budget h2")).to_have_text("アリスの手番")
    next_step(gm, "手番終了")
    expect(gm.locator(".r-budget h2")).to_have_text("ボリスの手番")
    assert "攻撃ロール" in table.log(ALICE)


def test_a_hidden_monster_is_played_while_a_player_is_asked(server, visit, start_table):
    table = start_table("rounds", party=PARTY, rules=["hidden_turns=between"])
    table.do(f"{OGRE}; creature 小鬼 1 1 initiative -20; reveal p1 e2; distance p1 e2 5; {ORDER}; round")
    gm = visit(server.link(table.do("rig attack 19").do("attack A", ALICE)))
    expect(gm.locator(".prompt")).to_be_visible()
    gm.locator("[data-aside=e1]").click()
    in_hand(gm, table, "e1")
    press(gm, "その場で隠れる")
    expect(gm.locator("[data-aside=e1] .r-status")).to_have_text("行動済み")
    gm.locator("[data-key=back]").click()
    expect(gm.locator(".prompt")).to_be_visible()


def test_a_hidden_turn_looks_like_the_wait_for_the_next(server, visit, start_table):
    table = start_table("rounds", party=PARTY, rules=["opening=declared"])
    table.do(f"creature 鬼 12 30 initiative 50; {ORDER}; round")
    page = visit(server.link(table, BORIS))
    expect(page.locator(".waiting")).to_have_text("アリスの手番開始の宣言を待っています……")

    def screen():
        return page.title(), re.sub(r'data-stamp="\w+"', "", page.locator("main").inner_html())

    during = screen()
    caught_up(page, table.do("end"), BORIS)
    assert (table.state["turn"], screen()) == ("アリス", during)


def test_a_player_copies_the_turns_last_line_and_never_nothing(server, visit, start_table):
    table = start_table("rounds", party=PARTY)
    page = visit(server.link(table, ALICE))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.do(f"creature 鬼 12 30 initiative 10; reveal p2 e1; {ORDER}; round").do("end", ALICE)
    line = page.locator('.entries [data-kind^="turn.closed"]')
    expect(line).to_have_text(re.compile("^手番終了! TE アリス → 次はボリス"))
    expect(line.locator(".copy")).to_be_attached()
    press(page, "直前の結果をコピー")
    expect(page.locator(".toast")).to_contain_text("コピーしました")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "TE アリス → 次はボリス" in copied

    nothing = {"log": [], "reply": [{"type": "paste", "text": {"text": ""}}]}
    page.route("**/api/table/lines*", lambda route: route.fulfill(json=nothing))
    press(page, "直前の結果をコピー")
    expect(page.locator(".toast")).to_have_text("コピーできる内容がまだありません。")
    assert page.evaluate("navigator.clipboard.readText()") == copied
