from pathlib import Path

import pytest
from playwright.sync_api import expect

from web.lobby_steps import press, tables, wait_for_a_seat

SCRIPT = "<script>alert(1)</script>"


def test_a_newcomer_is_in_the_first_area_in_two_clicks(server, visit):
    page = visit(server.host_link, "phone")
    expect(page.get_by_role("button", name="すぐ遊ぶ")).to_be_in_viewport()
    press(page, "すぐ遊ぶ")
    wait_for_a_seat(page)
    seat = server.call(server.host_token, "lobby/tables/1/seat", {"seat": "leader"}).json()
    assert page.url.endswith(seat["path"])
    assert [(table["game"], table["has_gm"]) for table in tables(server)] == [("tower", False)]
    press(page, "天塔の1階へ出発")
    expect(page.locator(".scene")).to_contain_text("エリア 1/")


def test_a_party_is_edited_downloaded_and_played(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    press(page, "ミナ：外す")
    expect(page.locator(".member")).to_have_count(3)
    press(page, "キャラクターを追加")
    form = page.get_by_role("dialog")
    for label, value in {"名前 *": "=1+1", "レベル *": "2", "HP *": "たくさん"}.items():
        form.get_by_label(label, exact=True).fill(value)
    form.get_by_label("スキルを一覧から追加").select_option("横なぎ")
    press(form, "決定")
    expect(form.get_by_role("alert")).to_contain_text("たくさん")
    form.get_by_label("HP *").fill("30")
    press(form, "決定")
    expect(page.get_by_role("button", name="キャラクターを追加")).to_be_focused()
    with page.expect_download() as started:
        press(page, "CSVで保存")
    last = Path(started.value.path()).read_text("utf-8-sig").splitlines()[-1]
    assert last.startswith("'=1+1,2,") and last.endswith("横なぎ")
    page.get_by_role("radio", name="GMをする").check()
    press(page, "この卓で始める")
    wait_for_a_seat(page)
    [table] = tables(server)
    assert (table["characters"], table["has_gm"]) == (["ガルド", "ルチア", "セト", "=1+1"], True)


@pytest.mark.slow
def test_a_pasted_party_gains_a_weapon_and_enters_a_pasted_map(server, visit):
    page = visit(f"{server.host_link}#new/rounds", "phone", "en-GB", "light")
    press(page, "Paste")
    page.get_by_role("dialog").get_by_role("textbox").fill(
        "name\tlevel\tHP\tweapon\thobby\nBram\t3\t28\tAxe\t1"
    )
    press(page, "Read it")
    expect(page.locator(".warnings")).to_contain_text("hobby")
    press(page, "Edit: Bram")
    press(page, "+ Add a weapon or spell")
    expect(page.locator(".power[open] input").first).to_be_focused()
    expect(page.get_by_label("power", exact=True)).to_have_count(0)  # a second name would be ignored
    page.keyboard.type("Sling")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Edit: Bram")
    expect(page.locator(".power summary")).to_have_text(["Axe", "Sling"])
    press(page, "Cancel")
    page.get_by_role("radio", name="Your own").check()
    page.get_by_label("Paste a map").fill("..?")
    press(page, "Enter the dungeon")
    expect(page.locator(".launch").get_by_role("alert")).to_contain_text("line 1")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_label("Paste a map").fill("....\n....")
    press(page, "Enter the dungeon")
    wait_for_a_seat(page)
    assert tables(server)[0]["characters"] == ["Bram"]


def test_saved_tables_and_guilds_show_markup_as_text(server, visit):
    server.call(server.host_token, "lobby/tables", {"game": "tower", "name": SCRIPT, "guild": SCRIPT})
    page = visit(server.host_link)
    expect(page.locator(".saved h3, .guild h3")).to_have_text([SCRIPT, SCRIPT])
    press(page, f"{SCRIPT}：シートを読み直す")
    sheet = f"名前,レベル,HP\n{SCRIPT},7,50".encode("cp932")
    page.locator("dialog [type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    expect(page.locator(".member h3").last).to_have_text(SCRIPT)
    press(page, "この内容で更新する")
    press(page, "確認した")
    expect(page.locator(".guild .faces")).to_contain_text(f"{SCRIPT}Lv7")
    assert page.locator("body script").count() == 0
    press(page.locator(".saved"), f"{SCRIPT}：名前を変える")
    expect(page.get_by_label("卓の名前")).to_be_focused()
    page.keyboard.type("金曜卓\n")
    press(page, "金曜卓：削除")
    press(page, "やめる")
    assert len(tables(server)) == 1
    press(page, "金曜卓：削除")
    press(page, "削除する")
    expect(page.locator(".saved")).to_have_count(0)
    page.get_by_role("link", name="このギルドで遊ぶ").click()
    expect(page.locator(".setup").get_by_label("ギルド", exact=True)).to_have_value(SCRIPT)
    expect(page.locator(".member")).to_have_count(5)
