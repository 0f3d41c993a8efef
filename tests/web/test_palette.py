"""The chat palette beside the chat box, on a phone and at a desk."""

import pytest
from formats.piece_files import read
from playwright.sync_api import expect
from tables import player
from tower.test_chat_palettes import piece

from web.lobby_steps import press, seen_at_the_table

pytestmark = pytest.mark.slow


@pytest.fixture
def table(start_table):
    return start_table("tower", party=[piece(), piece("", "ボリス")])


def line(page, text):
    return page.locator(".palette li").filter(has_text=text).first.get_by_role("button")


def last_entry(page):
    return page.locator(".log .entry").last


def test_a_player_taps_and_edits_lines_on_a_phone(server, visit, table, check_screen):
    page = visit(server.link(table, player("アリス")), "small")
    page.locator(".tabs [data-tab=log]").click()
    page.locator("[data-key=palette]").click()
    expect(page.locator(".palette summary")).to_have_text(["判定", "技"])
    line(page, "力比べ").first.click()
    expect(last_entry(page)).to_contain_text("力比べ(5+1) (5+1+2D6)")
    line(page, ":MP-").first.click()
    expect(last_entry(page)).to_contain_text("アリスのMP 20 → 16")
    expect(last_entry(page)).to_be_in_viewport()
    line(page, "力比べ").last.click()
    box = page.locator(".talk [name=text]")
    expect(box).to_have_value("{腕}+2D 力比べ({腕})")
    box.fill("：ＨＰー５")
    box.press("Enter")
    expect(last_entry(page)).to_contain_text("アリスのHP 40 → 35")
    table.client().keep_palette("アリス", "■判定\n" + "".join(f"{n}+2D 【筋力】判定{n}\n" for n in range(12)))
    page.locator(".palette input").fill("判定１")
    expect(page.locator(".palette li")).to_have_count(3)
    check_screen(page, "palette")


def test_a_player_pastes_a_palette(server, visit, table, check_screen):
    page = visit(server.link(table, player("ボリス")), "small")
    page.locator(".tabs [data-tab=log]").click()
    page.locator("[data-key=palette]").click()
    expect(page.locator(".palette")).to_contain_text("まだ行がありません")
    page.locator("[data-key=edit-palette]").click()
    page.locator("dialog textarea").fill("//甲={乙}\n//乙={甲}")
    press(page, "保存")
    expect(page.locator("dialog .problem")).to_contain_text("甲")
    check_screen(page, "palette-editor")
    page.locator("dialog textarea").fill("■<b>台詞\n" + f"<i>{'長い台詞。' * 60}\n" * 20)
    press(page, "保存")
    expect(page.locator(".palette summary")).to_have_text("<b>台詞")
    expect(page.locator(".palette li")).to_have_count(20)
    check_screen(page, "palette-long")


def test_the_gm_uses_the_speakers_palette_and_no_line_is_a_command(server, visit, table):
    page = visit(server.link(table.do("set アリス hp 7")))
    page.locator("[data-key=palette]").click()
    page.locator(".palette").get_by_role("button", name="アリス").click()
    line(page, "/undo").first.click()
    expect(last_entry(page)).to_contain_text("/undo")
    line(page, "/undo").last.click()
    page.locator(".talk [name=text]").press("Enter")
    expect(page.locator(".log .entry").filter(has_text="/undo")).to_have_count(2)
    assert table.state["party"]["アリス"]["hp"] == 7
    table.client().keep_palette("アリス", "■技\n:MP-3\n2D6+{筋力} 力比べ")
    expect(page.locator(".palette li")).to_have_count(2)


def test_the_lobby_brings_a_pasted_pieces_palette_to_the_table(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    press(page, "貼り付ける")
    page.locator("dialog textarea").fill(piece().data.decode())
    page.locator("dialog footer .primary").click()
    page.get_by_role("button", name="アリス：編集").click()
    expect(page.get_by_label("チャットパレット")).to_have_value("\n".join(read(piece().data)[0][0].palette))
    press(page, "決定")
    page.locator(".launch button").click()
    assert "アリス" in seen_at_the_table(server, page)["party"]
    page.keyboard.press("Escape")
    page.locator("[data-key=palette]").click()
    page.locator(".palette").get_by_role("button", name="アリス").click()
    expect(page.locator(".palette li")).to_have_count(7)
