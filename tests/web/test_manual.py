"""The manual, as the server shows it."""

import re
from html import unescape
from urllib.parse import unquote, urljoin

import pytest
from manual import ROOT
from playwright.sync_api import expect

from tansaku._web.manual import manual_page


def test_each_page_is_served_and_all_that_it_leads_to_is_there(server):
    paths = [f"/manual/{file.name}" for file in (ROOT / "docs").glob("*.md")]
    pages = {path: server.client.get(path).raise_for_status().text for path in paths}
    files = set()
    for path, html in pages.items():
        assert "&lt;!--" not in re.sub(r"<code.*?</code>", "", html, flags=re.DOTALL), path
        for address in re.findall(r'<\w+ [^>]*(?:href|src)="(?!https?:)([^"]+)"', html):
            target, _, anchor = urljoin(path, unquote(unescape(address))).partition("#")
            files.add(target)
            assert not anchor or f'id="{anchor}"' in pages[target], (path, address)
    assert [file for file in files - pages.keys() if server.client.get(file).status_code != 200] == []


@pytest.mark.parametrize("page", sorted((ROOT / "docs").glob("*.md")), ids=lambda page: page.name)
def test_no_emphasis_is_left_as_asterisks(page):
    """Beside Japanese punctuation, Markdown may not take `**` for emphasis."""
    html = manual_page.fn(page.name).content
    assert "**" not in re.sub(r"<code.*?</code>", "", html, flags=re.DOTALL)


def test_nothing_else_is_served(server):
    names = ("LICENSE", "..%2FREADME.md", "..%5CREADME.md", "images/..%2F..%2Fpyproject.toml")
    assert {server.client.get(f"/manual/{name}").status_code for name in names} == {404}


def test_each_topic_that_a_page_links_to_exists():
    scripts = "".join(file.read_text("utf-8") for file in (ROOT / "src").rglob("*.js"))
    topics = set(re.findall(r'topic="([\w-]+)"', scripts))
    assert topics
    assert [topic for topic in topics if not (ROOT / "docs" / f"{topic}.ja.md").exists()] == []


def test_a_player_reads_it_on_a_phone_from_the_table(server, start_table, visit, check_screen):
    table = visit(server.link(start_table("tower")), "phone")
    table.get_by_role("button", name="メニュー").click()
    with table.context.expect_page() as opened:
        table.get_by_role("link", name="マニュアル").click()
    page = opened.value
    page.get_by_role("link", name="自分のキャラクターを持ち込む").first.click()
    expect(page.locator("h1")).to_have_text("自分のキャラクターを持ち込む")
    check_screen(page, "manual")
