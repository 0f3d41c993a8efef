"""Sheets' addresses in the lobby: its API, and its screens."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from web.lobby_steps import paste, press, wait_for_a_seat


def lobby(server, path, body=None):
    return server.call(server.host_token, f"lobby{path}", body)


def table_from(server, *addresses):
    files = lobby(server, "/addresses", {"game": "tower", "text": "\n".join(addresses)}).json()["files"]
    sheet = {"kind": "cells", "headings": [], "characters": [], "added": files}
    return lobby(server, "/tables", {"game": "tower", "seat": "gm", "sheet": sheet}).raise_for_status().json()


def test_only_the_host_fetches_and_only_what_was_shown(server, site):
    rin, sheet = site.character("a", "リン"), site.put("/p.csv", "名前,レベル,HP\nトウカ,1,9".encode())
    made = table_from(server, rin, sheet)
    table, gm = f"/tables/{made['id']}", made["path"].rpartition("/")[2]
    site.asked.clear()
    assert lobby(server, f"{table}/addresses").json() == [
        {"address": rin, "characters": ["リン"]},
        {"address": sheet, "characters": ["トウカ"]},
    ]
    agreed = {"addresses": [rin, sheet]}
    assert server.call(gm, "lobby/addresses", {"game": "tower", "text": rin}).status_code == 403
    assert server.call(gm, f"lobby{table}/addresses").status_code == 403
    assert server.call(gm, f"lobby{table}/refresh", agreed).status_code == 403
    assert lobby(server, f"{table}/refresh", {"addresses": [rin]}).status_code == 409
    assert lobby(server, "/addresses", {"game": "tower", "text": "リン"}).status_code == 422
    assert site.asked == []

    site.character("a", "リン", level="5")
    del site.pages["/p.csv"]
    outcome = lobby(server, f"{table}/refresh", agreed).json()
    assert "リン" in outcome["changed"][0]
    assert [said.startswith(f"トウカ ← {sheet}") for said in outcome["failed"]] == [True]


def test_the_server_answers_while_a_site_keeps_it_waiting(server, site):
    reached, released = threading.Event(), threading.Event()

    def slow(handler):
        reached.set()
        released.wait(30)
        handler.reply("名前,レベル,HP\nリン,1,9".encode())

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(lobby, server, "/addresses", {"game": "tower", "text": site.put("/slow", slow)})
        assert reached.wait(30)
        assert lobby(server, "").status_code == 200
        assert not waiting.done()
        released.set()
        assert len(waiting.result().json()["files"]) == 1


@pytest.mark.slow
def test_a_party_is_pasted_edited_and_refreshed(server, site, visit, check_screen):
    rin, touka, gone = (
        site.character("a", "リン"),
        site.character("b", "トウカ"),
        f"{site.root}/ar2e/?id=gone",
    )
    page = visit(f"{server.host_link}#new/tower")
    press(page, "URLから読み込む")
    page.get_by_role("dialog").get_by_role("textbox").fill(f"リン {rin}\n{gone}")
    press(page, "読み込む")
    expect(page.locator("dialog .problem")).to_contain_text(f"{gone} ：シートが見つかりません")
    check_screen(page, "addresses-pasted")
    page.keyboard.press("Escape")
    page.reload()
    expect(page.locator(".member h3")).to_have_text(["リン"])
    paste(page, touka)
    expect(page.locator(".member h3")).to_have_text(["リン", "トウカ"])
    page.locator(".party").scroll_into_view_if_needed()
    check_screen(page, "addresses-party")
    page.get_by_role("button", name="編集").first.click()
    expect(page.get_by_label("シートURL")).to_have_value(rin)
    page.keyboard.press("Escape")
    press(page, "この卓で始める")
    wait_for_a_seat(page)

    site.character("a", "リン", level="5", hpTotal="60")
    site.remove("b")
    site.asked.clear()
    page.goto(server.host_link)
    page.get_by_role("button", name="シートを読み直す").click()
    expect(page.locator(".addresses li")).to_have_text([f"リン {rin}", f"トウカ {touka}"])
    check_screen(page, "addresses-known")
    assert site.asked == []
    press(page, "URLから全員を更新")
    outcome = page.get_by_role("dialog", name="シートを反映しました")
    expect(outcome).to_contain_text("HP 52 → 60")
    expect(outcome).to_contain_text(f"トウカ ← {touka}")
    check_screen(page, "addresses-refreshed")
