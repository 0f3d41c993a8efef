from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

from web.lobby_steps import choose_file, frame_of


def test_a_pack_is_mended_and_kept_by_the_table(server, visit):
    page = visit(f"{server.host_link}#new/tower", "phone")
    with page.expect_download() as started:
        page.get_by_role("button", name="ひな形を保存").click()
    starter = Path(started.value.path()).read_text("utf-8")
    choose_file(page, "パックを追加", "<b>.toml", starter.replace("value = 50", "valeu = 50"))
    expect(page.locator(".pack-mistakes")).to_contain_text("<b>.toml 19行目 items.salve.valeu")
    page.get_by_role("button", name="この卓で始める").click()
    expect(page.locator(".launch")).to_contain_text("パックに間違いがあります")
    with page.expect_response("**/lobby/party*") as previewed:
        choose_file(page, "パックを追加", "<b>.toml", starter)
    assert previewed.value.request.post_data_json["packs"]
    expect(page.locator(".pack-changes")).to_contain_text("雲の上の鐘楼")
    expect(page.locator(".pack-files li")).to_have_count(1)
    expect(page.locator(".packs .problem")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="このパーティ").click()
    expect(page.locator(".testing .pack-files")).to_contain_text("<b>.toml")
    page.go_back()
    page.get_by_role("button", name="この卓で始める").click()
    assert "はちみつ飴" in str(frame_of(server, page))


def test_the_preview_knows_a_packs_skills(server):
    pack = {"kind": "file", "name": "a", "data": b64encode(b'skills.a.name = "Zap"').decode()}
    sheet = {
        "kind": "cells",
        "headings": ["name", "level", "hp", "skills"],
        "characters": [[["A", "1", "9", "Zap"]]],
    }
    for packs in ([], [pack]):
        shown = server.call(
            server.host_token, "lobby/party", {"game": "tower", "sheet": sheet, "packs": packs}
        )
        assert any("Zap" in warning for warning in shown.json()["warnings"]) == (not packs)
