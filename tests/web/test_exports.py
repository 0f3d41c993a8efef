"""Exports through the API, and by clicking: the clipboard, downloads, and a table carried in."""

import io
import json
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from serving import Seated
from tables import player

from tansaku._engine.seats import LEADER
from web.lobby_steps import press

ALICE = player("アリス")
AS_ON_PLAIN_HTTP = "delete Navigator.prototype.clipboard"


def downloaded(page, scope, name):
    with page.expect_download() as coming:
        press(scope, name)
    return coming.value.suggested_filename, Path(coming.value.path()).read_bytes()


def clipboard(page):
    """Read in a page of its own, since the table's may have no clipboard API."""
    expect(page.locator(".toast")).to_contain_text("コピーしました")
    page.context.grant_permissions(["clipboard-read"])
    reader = page.context.new_page()
    reader.goto("/".join(page.url.split("/")[:3]))
    text = reader.evaluate("navigator.clipboard.readText()")
    reader.close()
    page.context.clear_permissions()  # granting one denies all others
    page.evaluate("document.querySelector('.toast')?.remove()")
    return text


def test_a_seat_gets_its_own_view_and_no_other(server, tower):
    table = tower().do("secret 内緒の話")
    gm, alice, leader = Seated(server, table), Seated(server, table, ALICE), Seated(server, table, LEADER)
    assert "内緒の話" in gm.get("/exports/log").text
    assert gm.get("/exports/log", view_as="アリス").text == alice.get("/exports/log").text
    assert "内緒の話" not in alice.get("/exports/log").text + gm.get("/exports/log", as_party=True).text
    assert gm.get("/exports/table").status_code == 200
    for seat in (alice, leader):
        assert "table" not in [offer["kind"] for offer in seat.get("/exports").json()]
        assert seat.get("/exports/table").json()["refused"] == "export.no_kind"
        assert seat.get("/exports/log", view_as="ダン").status_code == 403
        assert seat.get("/exports/log", as_party=True).status_code == 403
    for seat in (gm, alice):
        for path, method in (("tables/1/file", "GET"), ("guilds/file", "GET"), ("transfers", "POST")):
            assert server.call(seat.token, f"lobby/{path}", method=method, name="x").status_code == 403


def test_any_name_makes_a_sound_header(server, tower):
    reply = Seated(server, tower(name='a"; b=\\../卓🐉%0d')).get("/exports/log", format="html")
    plain, encoded = reply.headers["content-disposition"].split("; filename*=UTF-8''")
    assert plain == 'attachment; filename="a__b__..___0d-_-GM.html"'
    assert unquote(encoded) == "a_; b=_.._卓🐉_0d-ログ-GM.html"
    assert reply.headers["content-type"] == "text/html; charset=utf-8"


@pytest.mark.parametrize("script", ["", AS_ON_PLAIN_HTTP], ids=["secure", "plain"])
@pytest.mark.slow
def test_one_click_copies_and_another_downloads(server, visit, tower, script):
    table = tower(name="卓").do("rig event 3; next; secret 内緒の話; return")
    page = visit(server.link(table))
    page.evaluate(script)
    press(page, "アフタープレイ：チャット用にコピー")
    assert clipboard(page).startswith("【アフタープレイ】卓\n")
    press(page, "書き出し")
    dialog = page.get_by_role("dialog")
    name, replay = downloaded(page, dialog, "ログ：HTML")
    assert name == "卓-ログ-パーティー.html" and "内緒の話" not in replay.decode()
    dialog.get_by_label("誰の視点で").select_option(label="GM（秘密あり）")
    assert "内緒の話" in downloaded(page, dialog, "ログ：テキスト")[1].decode()
    assert downloaded(page, dialog, "アフタープレイ：CSV")[1].startswith("\ufeff卓,".encode())


@pytest.mark.parametrize("script", ["", AS_ON_PLAIN_HTTP], ids=["secure", "plain"])
@pytest.mark.slow
def test_a_piece_or_chart_is_one_click_from_the_clipboard(server, visit, tower, script):
    table = tower()
    page = visit(server.link(table))
    page.evaluate(script)
    press(page, "書き出し")
    dialog = page.get_by_role("dialog")
    press(dialog, "エネミー")
    dialog.get_by_role("searchbox").fill("苔おおかみ")
    dialog.get_by_label("エネミーのレベル").fill("12")
    expect(dialog.locator(".offers b")).to_have_text(["苔オオカミ（Lv12）"])
    press(dialog, "苔オオカミ（Lv12）：ココフォリア用にコピー")
    copied = clipboard(page)
    assert json.loads(copied)["data"]["name"] == "苔オオカミ"
    asked = [
        Seated(server, table).get("/exports/enemy", subject="苔オオカミ", level=n).json() for n in (12, 1)
    ]
    assert asked[0] == json.loads(copied) != asked[1]
    press(dialog, "チャート")
    press(dialog, "イベント決定チャート：表をコピー")
    assert clipboard(page).splitlines()[:2] == ["イベント決定チャート", "1D6"]


def test_a_players_card_gives_its_piece(server, visit, tower):
    page = visit(server.link(tower(), ALICE), "phone")
    page.locator('[data-key="card/アリス"]').click()
    press(page, "アリス：ココフォリア用にコピー")
    assert json.loads(clipboard(page))["data"]["name"] == "アリス"
    name, data = downloaded(page, page, "アリス：ユドナリウム用")
    assert name == "アリス.zip" and zipfile.ZipFile(io.BytesIO(data)).namelist()


def test_text_that_the_browser_will_not_copy_is_shown(server, visit, tower):
    page = visit(server.link(tower().do("rig event 3; next; return"), ALICE), "phone")
    page.evaluate(f"{AS_ON_PLAIN_HTTP}; document.execCommand = () => false")
    press(page, "アフタープレイ：チャット用にコピー")
    assert "経験点の合計" in page.get_by_role("dialog").get_by_role("textbox").input_value()


def test_the_lobby_exports_and_opens_files(server, visit, tower):
    tower(name="卓", guild="銀の翼").do("rig event 3; next")
    page = visit(server.host_link)
    exporting = page.locator(".saved").get_by_role("button", name="書き出し").get_attribute("aria-label")
    name, table = downloaded(page, page, exporting)
    exporting = page.locator(".guild").get_by_role("button", name="書き出し").get_attribute("aria-label")
    assert (name, downloaded(page, page, exporting)[0]) == ("卓.tansaku", "銀の翼-guild.tansaku")

    def open_file(data):
        page.locator(".transfer input").set_input_files({"name": name, "mimeType": "", "buffer": data})

    open_file(table[:-9])
    expect(page.locator(".transfer .problem")).to_contain_text("卓.tansaku は壊れているか")
    open_file(table)
    expect(page.get_by_role("dialog")).to_contain_text("別のギルド「銀の翼-2」")
    expect(page.locator(".saved h3")).to_have_text(["卓-2", "卓"])
