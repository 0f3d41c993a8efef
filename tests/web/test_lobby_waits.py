"""A table that is started while its files are still being read has all of them."""

import threading

import pytest
from playwright.sync_api import expect

from web.lobby_steps import choose_file, frame_of, paste, press, seen_at_the_table, tables, upload_sheet

pytestmark = pytest.mark.slow

START = "この卓で始める"
HOLD_FILES = """() => {
  const { promise, resolve } = Promise.withResolvers();
  const read = Blob.prototype.arrayBuffer;
  Blob.prototype.arrayBuffer = function () { return promise.then(() => read.call(this)); };
  window.releaseFiles = resolve;
}"""


@pytest.fixture
def setup_of(server, visit):
    """Opens a game's setup screen, on which no file is read until `releaseFiles()`."""

    def open_one(game):
        page = visit(f"{server.host_link}#new/{game}")
        expect(page.locator(".member").first).to_be_visible()
        page.evaluate(HOLD_FILES)
        return page

    return open_one


def start_early(page):
    start = page.locator(".launch button")
    start.click()
    expect(start).to_have_attribute("aria-busy", "true")
    page.evaluate("releaseFiles()")


def test_a_pack_is_waited_for(server, setup_of):
    page = setup_of("tower")
    choose_file(
        page, "パックを追加", "pack.toml", server.call(server.host_token, "lobby/packs/tower").json()["text"]
    )
    start_early(page)
    assert "はちみつ飴" in str(frame_of(server, page))


def test_a_map_is_waited_for(server, setup_of):
    rows = ["#########", "#.......#", "#########"]
    page = setup_of("rounds")
    page.locator("input[type=radio][value=gm]").check()
    page.locator("input[type=radio][value=own]").check()
    choose_file(page, "マップのファイルを選ぶ", "map.txt", "\n".join(rows))
    start_early(page)
    assert frame_of(server, page)["board"]["map"]["rows"] == rows


def test_a_pasted_address_is_waited_for(server, site, setup_of):
    released = threading.Event()

    def slow(handler):
        released.wait(30)
        handler.reply("名前,レベル,HP\nリン,1,9".encode())

    page = setup_of("tower")
    paste(page, site.put("/slow", slow))
    start_early(page)
    released.set()
    assert list(seen_at_the_table(server, page)["party"]) == ["リン"]


def test_a_sheet_that_turns_out_unreadable_stops_the_start(server, setup_of):
    page = setup_of("tower")
    upload_sheet(page, "")
    start_early(page)
    expect(page.locator(".launch")).to_contain_text("読み込めなかったものがある")
    assert tables(server) == []
    press(page, START)
    assert "ガルド" in seen_at_the_table(server, page)["party"]
