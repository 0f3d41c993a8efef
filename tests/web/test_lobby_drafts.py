"""The lobby loses nothing that was typed or chosen, and does nothing twice."""

import pytest
from playwright.sync_api import expect

from web.lobby_steps import choose_file, press, seen_at_the_table, tables, upload_sheet, wait_for_a_seat

pytestmark = pytest.mark.slow

PACK = '[skills.hiking]\nname = "山歩き"'


def test_a_setup_survives_another_screen_a_reload_and_the_language_button(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    press(page, "一から作る")
    press(page, "キャラクターを追加")
    for label, value in {"名前 *": "ナギ", "レベル *": "２", "HP *": "30", "スキル": "山歩き"}.items():
        page.get_by_label(label, exact=True).fill(value)
    press(page, "決定")
    upload_sheet(page, "名前,レベル,HP\nソラ,3,40")
    choose_file(page, "パックを追加", "山.toml", PACK)
    page.get_by_role("radio", name="GMをする").check()
    page.get_by_role("radio", name="やさしめ").check()
    page.get_by_text("細かいルール設定").click()
    page.get_by_label("確率の表示").select_option(label="伏せる")
    page.get_by_label("ボスの不在期間").fill("１２")
    for label, value in {"卓の名前": "金曜卓", "ギルド": "暁の翼", "開始階": "３"}.items():
        page.get_by_label(label, exact=True).fill(value)
    expect(page.locator(".pack-changes")).to_contain_text("山歩き")

    page.get_by_role("link", name="ロビーへ").click()
    page.get_by_role("link", name="天塔の卓を立てる").click()
    page.reload()
    press(page, "English")
    expect(page.locator(".member h3")).to_have_text(["ナギ", "ソラ"])
    expect(page.locator(".imported")).to_have_text("ソラ: party sheet (party.csv)")
    with page.expect_request("**/lobby/tables*") as sent:
        press(page, "Begin the climb")
    asked = sent.value.post_data_json
    assert (asked["preset"], asked["floor"]) == ("gentle", 3)
    assert asked["rules"] == ["odds=off", "boss_days=12"]
    assert [pack["name"] for pack in asked["packs"]] == ["山.toml"]
    assert list(seen_at_the_table(server, page)["party"]) == ["ナギ", "ソラ"]
    [table] = tables(server)
    assert (table["name"], table["guild"], table["has_gm"]) == ("金曜卓", "暁の翼", True)

    page.goto(f"{server.host_link}#new/tower")
    expect(page.locator(".member")).to_have_count(4)
    expect(page.get_by_label("Table name")).to_have_value("")


def test_a_half_filled_form_survives_esc_and_is_not_left_behind_unawares(server, visit):
    page = visit(f"{server.host_link}#new/tower", "small")
    press(page, "ルチア：編集")
    page.get_by_label("MP", exact=True).fill("99")
    page.keyboard.press("Escape")
    press(page, "ガルド：外す")
    press(page, "キャラクターを追加")
    page.get_by_label("名前 *").fill("ナギ")
    page.reload()
    press(page, "この卓で始める")
    expect(page.get_by_role("dialog")).to_contain_text("ルチア、新しいキャラクターの入力は")
    press(page, "やめる")
    assert tables(server) == []

    page.get_by_role("button", name="キャラクターを追加").click()
    expect(page.get_by_label("名前 *")).to_have_value("ナギ")
    press(page, "やめる")
    press(page, "ルチア：編集")
    press(page, "決定")
    expect(page.get_by_text("書きかけ")).to_have_count(0)
    press(page, "この卓で始める")
    assert seen_at_the_table(server, page)["party"]["ルチア"]["mp"] == 99


def test_a_corrected_figure_of_an_uploaded_sheet_reaches_the_table(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    upload_sheet(page, "名前,レベル,現在HP,最大HP,現在MP,最大MP\nナギ,6,50,58,61,61")
    expect(page.locator(".member h3")).to_have_text(["ナギ"])
    page.reload()
    press(page, "ナギ：編集")
    expect(page.get_by_label("MP", exact=True)).to_have_value("61")
    page.get_by_label("MP", exact=True).fill("55")
    press(page, "決定")
    press(page, "この卓で始める")
    hero = seen_at_the_table(server, page)["party"]["ナギ"]
    assert (hero["hp"], hero["mp"]) == (50, 55)


def test_a_map_survives_a_reload(server, visit):
    page = visit(f"{server.host_link}#new/rounds")
    page.get_by_role("radio", name="自作マップ").check()
    choose_file(page, "マップのファイルを選ぶ", "広間.txt", ".....\n.....\n.....")
    expect(page.get_by_text("広間.txt を使います")).to_be_visible()
    page.reload()
    expect(page.get_by_text("5×3マス")).to_be_visible()


def test_a_simulations_settings_survive_a_reload(server, visit):
    page = visit(f"{server.host_link}#test/tower")
    page.get_by_label("エリア数").fill("４")
    page.get_by_label("試行回数").fill("１,０００")
    page.get_by_label("全員のレベル").fill("9999")
    page.get_by_label("比べる項目を追加").select_option(label="フェイトの使用")
    page.get_by_role("checkbox", name="たずねる").uncheck()
    page.reload()
    with page.expect_request(lambda asked: asked.method == "POST" and "simulations" in asked.url) as sent:
        press(page, "試してみる")
    asked = sent.value.post_data_json
    assert (asked["scope"], asked["runs"], asked["vary"]) == ({"areas": 4}, 1000, ["fate=auto,never"])


def test_enter_in_a_field_does_not_start_the_table(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    page.get_by_label("卓の名前").press_sequentially("金曜\n卓")
    page.get_by_label("開始階").press("Enter")
    page.get_by_label("ギルド", exact=True).fill("暁の翼")
    page.get_by_role("button", name="この卓で始める").press("Enter")
    wait_for_a_seat(page)
    assert [(table["name"], table["guild"]) for table in tables(server)] == [("金曜卓", "暁の翼")]


def test_a_bad_number_in_a_closed_section_is_shown(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    page.get_by_text("細かいルール設定").click()
    page.get_by_label("ボスの不在期間").fill("たくさん")
    page.reload()
    press(page, "この卓で始める")
    expect(page.get_by_label("ボスの不在期間")).to_be_focused()


@pytest.mark.parametrize(("screen", "button"), [("", "すぐ遊ぶ"), ("#new/tower", "この卓で始める")])
def test_pressing_again_on_a_slow_connection_makes_one_table(server, network, visit, screen, button):
    page = visit(network.link(server.host_link) + screen)
    page.get_by_role("button", name=button).focus()
    network.round_trip = 0.3
    # It is pressed all the while, until the table's page takes the lobby's place.
    page.evaluate("(button => setInterval(() => button.click(), 20))(document.activeElement)")
    wait_for_a_seat(page)
    assert len(tables(server)) == 1


def test_quick_changes_to_a_party_on_a_slow_connection_each_count_once(server, network, visit):
    page = visit(f"{network.link(server.host_link)}#new/tower")
    expect(page.locator(".member")).to_have_count(4)
    network.round_trip = 0.3
    page.get_by_role("button", name="ガルド：外す").dblclick()
    press(page, "ルチア：外す")
    press(page, "キャラクターを追加")
    for label, value in {"名前 *": "ナギ", "レベル *": "2", "HP *": "30"}.items():
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_role("button", name="決定").dblclick()
    expect(page.locator(".member h3")).to_have_text(["ミナ", "セト", "ナギ"])
    expect(page.get_by_role("alert")).to_have_count(0)
