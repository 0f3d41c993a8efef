"""Guilds and saved tables in the lobby: what its pages say is what happens."""

import pytest
from playwright.sync_api import expect

from web.lobby_steps import guild_table, press, seen_at_the_table, tables, upload_sheet

pytestmark = pytest.mark.slow

TRIO = "名前,レベル,HP,MP\nアリス,5,60,40\nアレン,5,67,44\nクロエ,5,45,66"


def guilds(server):
    return server.call(server.host_token, "lobby").json()["guilds"]


def test_a_new_tables_party_is_picked_from_the_roster(server, visit):
    guild_table(server, TRIO)
    guild_table(server, "名前,レベル,HP\nダン,2,30\nエマ,2,30", name="土曜卓")
    page = visit(server.host_link, "small")
    page.get_by_role("link", name="このギルドで遊ぶ").click()
    expect(page.locator(".going h3")).to_have_text(["ダン", "エマ"])
    for name in ("ダン", "エマ"):
        page.get_by_label(f"{name}：連れていく").uncheck()
    press(page, "この卓で始める")
    expect(page.get_by_role("alert")).to_contain_text("まだ誰もいません")
    page.get_by_label("アレン：連れていく").check()
    upload_sheet(page, "名前,レベル,HP\nナギ,1,20\nアリス,4,20")
    expect(page.get_by_text("アリスのシートは、ギルドの記録よりレベルが低い")).to_be_visible()
    page.reload()
    press(page, "この卓で始める")
    party = seen_at_the_table(server, page)["party"]
    assert {name: hero["hp"] for name, hero in party.items()} == {"アレン": 67, "ナギ": 20, "アリス": 60}


def test_testing_this_party_sends_the_guilds_picks(server, visit):
    guild_table(server, TRIO)
    page = visit(f"{server.host_link}#new/tower?guild=暁の翼")
    page.get_by_label("アレン：連れていく").uncheck()
    page.get_by_role("link", name="このパーティーを試す").click()
    page.get_by_label("全員のレベル").fill("9999")
    expect(page.locator(".going h3")).to_have_text(["アリス", "クロエ"])
    with page.expect_request(lambda asked: asked.method == "POST" and "simulations" in asked.url) as sent:
        press(page, "試してみる")
    asked = sent.value.post_data_json
    assert (asked["guild"], asked["members"], asked["sheet"]) == ("暁の翼", ["アリス", "クロエ"], None)
    page.get_by_role("combobox", name="ギルド").select_option(label="ギルドなし")
    expect(page.locator(".member h3").first).to_have_text("ガルド")


def test_reloading_starts_from_the_party_and_says_what_it_took_and_left(server, visit):
    token = guild_table(server, TRIO)
    page = visit(server.host_link, "small")
    press(page, "金曜卓：シートを読み直す")
    expect(page.locator(".member h3")).to_have_text(["アリス", "アレン", "クロエ"])
    press(page, "この内容で更新する")
    expect(page.get_by_role("alert")).to_contain_text("まだ何も変えていません")
    upload_sheet(page, "名前,レベル,HP\nアリス,4,20")
    expect(page.locator(".imported")).to_be_visible()
    press(page, "この内容で更新する")
    expect(page.get_by_role("alert")).to_contain_text("アリス")
    press(page, "アレン：編集")
    page.get_by_label("HP *").fill("70")
    press(page, "決定")
    expect(page.locator(".member").nth(1)).to_contain_text("HP 70")
    page.keyboard.press("Escape")
    press(page, "金曜卓：シートを読み直す")
    press(page, "この内容で更新する")
    outcome = page.get_by_role("dialog", name="シートを反映しました")
    expect(outcome.locator(".sentences").first).to_contain_text("アレン")
    expect(outcome.locator(".sentences.tone-warning")).to_contain_text("アリス")
    expect(outcome).to_contain_text("変更なし：クロエ")
    party = server.call(token, "table").json()["state"]["party"]
    assert [hero["hp"] for hero in party.values()] == [60, 70, 45]


def test_reloading_cannot_pass_twelve_characters(server, visit):
    guild_table(server, TRIO)
    page = visit(server.host_link)
    press(page, "金曜卓：シートを読み直す")
    upload_sheet(page, "名前,レベル,HP\n" + "\n".join(f"新人{number},1,20" for number in range(10)))
    expect(page.locator(".party").get_by_role("alert")).to_contain_text("12")
    press(page, "この内容で更新する")
    expect(page.locator("footer").get_by_role("alert")).to_contain_text("12")
    assert len(tables(server)[0]["characters"]) == 3


def test_deleting_a_table_that_has_set_out_since_says_what_is_lost(server, visit):
    token = guild_table(server, TRIO)
    page = visit(server.host_link)
    press(page, "金曜卓：削除")
    expect(page.get_by_role("dialog")).to_contain_text("記録は残ります")
    press(page, "やめる")
    server.call(token, "table/lines", {"line": "next"}).raise_for_status()
    press(page, "金曜卓：削除")
    expect(page.locator("dialog .tone-warning")).to_have_text(tables(server)[0]["loss"])
    expect(page.get_by_role("dialog")).not_to_contain_text("記録は残ります")


def test_a_guild_is_renamed_and_deleted(server, visit):
    guild_table(server, TRIO)
    guild_table(server, "名前,レベル,HP\nダン,2,30", name="土曜卓")
    guild_table(server, TRIO, name="日曜卓", guild="宵の星")
    server.call(server.host_token, "lobby/tables/1", method="DELETE")
    page = visit(f"{server.host_link}#new/tower?guild=暁の翼")
    page.get_by_role("link", name="ロビーへ").click()
    press(page, "暁の翼：名前を変える")
    page.get_by_label("ギルドの名前").fill("宵の星")
    press(page, "変更")
    expect(page.get_by_role("alert")).to_contain_text("宵の星")
    page.get_by_label("ギルドの名前").fill("Dawn Wings")
    page.get_by_role("button", name="変更").dblclick()
    expect(page.locator(".saved", has_text="土曜卓")).to_contain_text("Dawn Wings")
    page.get_by_role("link", name="天塔の卓を立てる").click()
    expect(page.locator(".setup").get_by_label("ギルド", exact=True)).to_have_value("Dawn Wings")

    page.go_back()
    press(page, "Dawn Wings：削除")
    expect(page.get_by_role("dialog")).to_contain_text("アリス、アレン、クロエ は失われます")
    expect(page.get_by_role("dialog")).to_contain_text("卓（土曜卓）は残ります")
    press(page, "削除する")
    expect(page.locator(".guild h3")).to_have_text(["宵の星"])
    assert [guild["name"] for guild in guilds(server)] == ["宵の星"]
    assert len(tables(server)) == 2
