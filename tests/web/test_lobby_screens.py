"""Each screen and dialog of the lobby fits a phone, holds none of our ids, and satisfies axe-core."""

import pytest
from playwright.sync_api import expect

from web.lobby_steps import choose_file, guild_table, press, upload_sheet

pytestmark = pytest.mark.slow

PARTY = (
    "名前,レベル,HP,MP,メインクラス\nアリス,5,60,40,シーフ\nアレン,5,67,44,ウォーリア\nクロエ,5,45,66,メイジ"
)


@pytest.fixture
def check_dialog(check_screen):
    def check(page, button, name):
        page.get_by_role("button", name=button).first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        check_screen(page, name)
        page.keyboard.press("Escape")

    return check


def scroll_to(page, selector):
    """Pin a part of a long screen to the top, at whatever size its picture is taken."""
    page.locator(selector).first.evaluate(
        "part => (onresize = () => part.scrollIntoView({ behavior: 'instant' }))()"
    )


def test_the_home_screen_and_its_dialogs(server, visit, check_screen, check_dialog):
    guild_table(server, PARTY, "next", name="遠征卓", guild="宵の星")
    guild_table(server, PARTY)
    page = visit(server.host_link)
    expect(page.locator(".guild")).to_have_count(2)
    check_screen(page, "lobby-home")
    scroll_to(page, ".guild")
    check_screen(page, "lobby-guilds")
    check_dialog(page, "金曜卓：名前を変える", "lobby-rename")
    check_dialog(page, "遠征卓：削除", "lobby-delete-table")
    check_dialog(page, "暁の翼：削除", "lobby-delete-guild")
    check_dialog(page, "暁の翼：名前を変える", "lobby-rename-guild")
    press(page, "金曜卓：シートを読み直す")
    upload_sheet(page, "名前,レベル,HP\nアリス,4,20\nアレン,6,72")
    expect(page.locator(".imported")).to_be_visible()
    check_screen(page, "lobby-reload")
    press(page, "この内容で更新する")
    expect(page.get_by_role("button", name="確認した")).to_be_visible()
    check_screen(page, "lobby-reloaded")
    press(page, "確認した")
    exported = server.call(server.host_token, "lobby/guilds/file", name="暁の翼").content
    page.locator(".transfer input").set_input_files(
        {"name": "暁.tansaku", "mimeType": "", "buffer": exported}
    )
    expect(page.get_by_role("dialog")).to_contain_text("読み込みました")
    check_screen(page, "lobby-opened")


@pytest.mark.parametrize("game", ["tower", "rounds"])
def test_setting_up(server, visit, check_screen, check_dialog, game):
    page = visit(f"{server.host_link}#new/{game}")
    expect(page.locator(".member")).to_have_count(4)
    check_screen(page, f"lobby-{game}-setup")
    check_dialog(page, "貼り付ける", "lobby-paste")
    check_dialog(page, "：編集", f"lobby-{game}-character")
    upload_sheet(page, "name,level,current hp,max hp,趣味\nナギ,2,20,30,釣り")
    expect(page.locator(".member")).to_have_count(1)
    check_dialog(page, "：編集", f"lobby-{game}-uploaded-character")
    choose_file(page, "シートを読み込む", "敵.csv", "名前,レベル,HP,ドロップ品,脅威度\nゴブリン,1,9,牙,1")
    expect(page.locator(".party").get_by_role("alert")).to_be_visible()
    scroll_to(page, ".party")
    check_screen(page, f"lobby-{game}-sheets")
    choose_file(page, "パックを追加", "自作.toml", "これは = = パック")
    expect(page.locator(".pack-mistakes")).to_be_visible()
    scroll_to(page, ".packs")
    check_screen(page, f"lobby-{game}-packs")
    page.get_by_text("細かいルール設定").click()
    scroll_to(page, ".switches")
    check_screen(page, f"lobby-{game}-switches")


def test_a_simulation_under_way(server, visit, check_screen):
    page = visit(f"{server.host_link}#test/tower")
    page.get_by_label("試行回数").fill("5000")
    press(page, "試してみる")
    stop = page.get_by_role("button", name="止めて結果を見る")
    expect(stop).to_be_visible()
    scroll_to(page, "progress")
    check_screen(page, "lobby-running")
    stop.click()


def test_a_guilds_roster(server, visit, check_screen, check_dialog):
    guild_table(server, PARTY)
    page = visit(f"{server.host_link}#new/tower?guild=暁の翼")
    page.get_by_label("アレン：連れていく").uncheck()
    press(page, "キャラクターを追加")
    page.get_by_label("名前 *").fill("ナギ")
    page.keyboard.press("Escape")
    scroll_to(page, ".step:has(.roster)")
    check_screen(page, "lobby-roster")
    check_dialog(page, "この卓で始める", "lobby-unsaved")


def test_the_question_before_a_party_is_thrown_away(server, visit, check_dialog):
    page = visit(f"{server.host_link}#new/tower")
    press(page, "ガルド：外す")
    expect(page.locator(".member")).to_have_count(3)
    check_dialog(page, "サンプル", "lobby-discard")


@pytest.mark.parametrize(("game", "varied"), [("tower", "自動操作の性格"), ("rounds", "捕まえられる距離")])
def test_a_simulation_and_its_results(server, visit, check_screen, game, varied):
    page = visit(f"{server.host_link}#test/{game}")
    page.get_by_label("比べる項目を追加").select_option(label=varied)
    page.get_by_label("試行回数").fill("4")
    scroll_to(page, ".step:has(.varied)")
    check_screen(page, f"lobby-{game}-test")
    press(page, "試してみる")
    expect(page.get_by_role("heading", name="結果", exact=True)).to_be_visible(timeout=90_000)
    scroll_to(page, ".results")
    check_screen(page, f"lobby-{game}-results")
    scroll_to(page, ".results section:has(.findings)")
    check_screen(page, f"lobby-{game}-figures")


def test_a_comparison_that_stops_when_it_is_sure(server, visit, check_screen):
    page = visit(f"{server.host_link}#test/tower")
    page.get_by_label("エリア数").fill("5")
    page.get_by_label("比べる項目を追加").select_option("intrusion_step")
    page.get_by_label("許せる誤差").fill("たぶん")
    press(page, "試してみる")
    expect(page.get_by_role("alert")).to_contain_text("0.1〜50%")
    page.get_by_label("許せる誤差").fill("５％")
    scroll_to(page, ".step:has([name=within])")
    check_screen(page, "lobby-within")
    press(page, "試してみる")
    expect(page.get_by_text("1,000回で、条件どうしの差の誤差がすべて±5%以内")).to_be_visible(timeout=90_000)
    expect(page.get_by_role("table", name="との差")).to_contain_text("pt*")
    scroll_to(page, ".results section:has(.findings)")
    check_screen(page, "lobby-differences")
