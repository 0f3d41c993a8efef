import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("part", ["tables SET content", "lines SET position"])
def test_a_damaged_tables_page_says_so_and_does_not_just_reconnect(tower, server, visit, home, part):
    link = server.link(tower())
    with closing(sqlite3.connect(home / "tansaku.sqlite3")) as sql, sql:
        sql.execute(f"UPDATE {part} = zeroblob(50)")
    expect(visit(link).locator(".notice")).to_contain_text("この卓だけを戻せます")
