"""Backups as the lobby shows them."""

import pytest
from playwright.sync_api import expect
from serving import token_for
from webhook_stand_in import eventually

from tansaku._store.backups import back_up
from tansaku._store.saves import Saves
from tansaku._web import site
from web.lobby_steps import press, tables


@pytest.fixture
def quick_looks(monkeypatch):
    monkeypatch.setattr(site, "BACKUP_SECONDS", 0.02)


def backups_once(server, field):
    return eventually(lambda: server.call(server.host_token, "lobby/backups").json()[field])


def test_a_deleted_table_comes_back_from_a_backup_that_nobody_asked_for(
    start_table, quick_looks, request, visit, check_screen
):
    table = start_table("tower", name="金曜卓").do("say 消える前の一言")
    server = request.getfixturevalue("server")
    assert [one["kind"] for one in backups_once(server, "backups")] == ["auto"]
    Saves(table.database).delete("金曜卓")

    page = visit(server.host_link, "phone")
    press(page, "バックアップから卓を戻す")
    button = page.get_by_role("button", name="この卓を戻す")
    button.wait_for()
    check_screen(page, "restoring-a-table")
    button.click()
    expect(page.get_by_role("dialog")).to_contain_text("続きから遊べます")
    page.keyboard.press("Escape")
    page.locator(".saved .seats button").first.click()
    expect(page.locator(".table-page")).to_contain_text("消える前の一言")


def test_restoring_replaces_nothing(server, start_table):
    table = start_table("tower", name="金曜卓")
    server.call(server.host_token, "lobby/backups", method="POST").raise_for_status()
    [backup] = backups_once(server, "backups")
    table.do("next")
    path = f"lobby/backups/{backup['name']}"
    assert [one["name"] for one in server.call(server.host_token, path).json()] == ["金曜卓"]
    server.call(server.host_token, f"{path}/restore", {"table": "金曜卓"}).raise_for_status()
    assert {one["name"]: one["lines"] for one in tables(server)} == {"金曜卓": 1, "金曜卓-2": 0}


def test_only_the_host_reads_a_backup_and_only_a_listed_one(server, start_table, home):
    token = token_for(start_table("tower"))
    written, _ = back_up(home, None)
    assert server.call(token, f"lobby/backups/{written.name}").status_code == 403
    assert (
        "もうありません" in server.call(server.host_token, "lobby/backups/tansaku.sqlite3").json()["message"]
    )


def test_the_lobby_is_told_when_backups_fail(start_table, home, quick_looks, request):
    start_table("tower")
    (home / "backups").write_text("a file where the folder should be")
    assert "backups" in backups_once(request.getfixturevalue("server"), "trouble")
