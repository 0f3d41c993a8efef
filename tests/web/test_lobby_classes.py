import pytest
from playwright.sync_api import expect

from web.lobby_steps import press, tables, wait_for_a_seat


@pytest.mark.slow
def test_a_wizard_is_made_on_a_phone_and_later_gains_a_level(server, visit):
    page = visit(f"{server.host_link}#new/rounds", "phone")
    press(page, "キャラクターを追加")
    form = page.get_by_role("dialog")
    form.get_by_label("名前 *").fill("アリス")
    press(form, "ウィザード")
    form.get_by_label("レベル", exact=True).fill("５")
    form.get_by_text("3レベル", exact=True).click()
    expect(form.get_by_role("checkbox", name="リヴィヴィファイ")).to_have_count(0)
    form.get_by_role("checkbox", name="ファイアーボール").check()
    form.get_by_label("名前で探して追加").fill("まじっくみ")
    form.get_by_label("名前で探して追加").press("Enter")
    expect(form.get_by_label("準備呪文")).to_have_value("ファイアーボール、マジック・ミサイル")
    assert page.evaluate("document.querySelector('dialog').scrollWidth <= innerWidth")
    press(form, "決定")
    card = page.locator(".member", has_text="アリス")
    expect(card).to_contain_text("スロット 4/3/2")
    expect(card).to_contain_text("呪文（2）")
    press(page, "この卓で始める")
    wait_for_a_seat(page)

    page.goto(server.host_link)
    [table] = tables(server)
    press(page, f"{table['name']}：シートを読み直す")
    press(page, "アリス：編集")
    form = page.get_by_role("dialog").last
    form.get_by_label("レベル", exact=True).fill("6")
    press(form, "決定")
    press(page, "この内容で更新する")
    expect(page.get_by_role("dialog")).to_contain_text("レベル 5 → 6、最大HP 32 → 38")
    expect(page.get_by_role("dialog")).not_to_contain_text("ブラム：")
