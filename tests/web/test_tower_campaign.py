"""The solo campaign on a phone, from Play now."""

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from tables import player
from tower.solo import SET_OUT, beat_boss, only_ways

from tansaku._engine.seats import LEADER
from web.lobby_steps import press, seen_at_the_table

pytestmark = pytest.mark.slow


def test_play_now_makes_a_character_with_a_portrait_and_sets_out(server, visit, check_screen):
    page = visit(server.host_link, "phone")
    press(page, "すぐ遊ぶ")
    assert seen_at_the_table(server, page)["rules"]["story"] == "on"
    press(page, "自分のキャラクターを作る")
    form = page.get_by_role("dialog")
    form.get_by_label("名前").fill("<b>風の ツバキ")
    press(form, "顔4")
    press(form.get_by_role("group", name="メインクラス"), "メイジ")
    press(form.get_by_role("group", name="サポートクラス"), "バード")
    form.locator(".lesson", has_text="行進曲").click()
    check_screen(page, "campaign-recruiting")
    press(form, "仲間にする")
    card = page.locator(".fighter", has_text="<b>風の ツバキ")
    expect(card.locator("img")).to_have_count(1)
    party = seen_at_the_table(server, page)["party"]
    assert list(party) == ["ガルド", "ミナ", "<b>風の ツバキ", "セト"]
    assert list(party["<b>風の ツバキ"]["skills"]) == ["焔の矢", "行進曲"]
    press(page, "天塔の1階へ出発")
    expect(page.locator(".dock .tip").first).to_contain_text("乱入変数は")


def test_the_leader_takes_a_way_that_a_player_sees_too(server, visit, start_table, tmp_path, check_screen):
    table = start_table("tower", preset="campaign", packs=only_ways(tmp_path, "stillness", "camp")).do(
        f"set ミナ sen 11; {SET_OUT}"
    )
    leader, mina = (visit(server.link(table, seat), "small") for seat in (LEADER, player("ミナ")))
    expect(mina.locator(".way", has_text="野営地")).to_contain_text("83%")
    expect(mina.locator(".way:enabled")).to_have_count(0)
    check_screen(leader, "campaign-fork")
    leader.locator(".way", has_text="静かな道").click()
    expect(mina.locator(".scene")).to_contain_text("エリア 2/")
    assert table.state["intrusion"] == 1


def test_a_clearing_is_told_and_its_levels_and_gold_are_spent(server, visit, start_table, check_screen):
    table = start_table("tower", preset="campaign", rules=["fate=never"]).do(
        f"ask all reactions off; {SET_OUT}"
    )
    page = visit(server.link(table, LEADER), "phone")
    beat_boss(table, 5)
    expect(page.locator("dialog.narration")).to_contain_text("初踏破")
    check_screen(page, "campaign-scene")
    press(page, "続ける")
    caught_up(page, table, LEADER)
    page.locator(".dock .primary", has_text="街へ帰る").click()
    press(page, "続ける")
    table.do("set gold 9000")
    caught_up(page, table, LEADER)
    page.locator("[data-door=temple]").click()
    page.get_by_role("button", name="レベルアップ", exact=True).first.click()
    expect(page.locator(".offers .lesson")).to_have_count(3)
    check_screen(page, "campaign-temple")
    page.locator(".offers .lesson").first.click()
    expect(page.locator(".offers")).to_contain_text("あと3個")
    press(page.locator("dialog li", has_text="まかない当番"), "寄進")
    expect(page.locator("dialog li", has_text="まかない当番")).to_contain_text("SL2")
    press(page, "閉じる")
    page.locator("[data-door=shop]").click()
    press(page.get_by_role("dialog"), "ルチア")
    expect(page.locator("dialog .wares").first).not_to_contain_text("閂の大槌")
    press(page.locator("dialog li", has_text="禁書の巻物"), "買って装備")
    expect(page.get_by_role("dialog")).to_contain_text("装備中：禁書の巻物")
    check_screen(page, "campaign-shop")


def test_the_ending_is_shown_on_coming_home(server, visit, start_table, check_screen):
    table = start_table("tower", preset="campaign", rules=["fate=never"], floor=24)
    beat_boss(table.do(f"ask all reactions off; rig intrusion 6 6; {SET_OUT}"), 25)
    page = visit(server.link(table, LEADER), "phone")
    page.locator(".dock .primary", has_text="街へ帰る").click()
    expect(page.locator("dialog.narration")).to_contain_text("エピローグ")
    check_screen(page, "campaign-ending")
    expect(page.locator("dialog.narration")).to_contain_text("――完。")
