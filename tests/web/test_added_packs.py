"""Adding a pack at a table that is being served."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect
from programs import run
from serving import Seated, heard
from tables import GAMES, player

from tansaku._engine.seats import LEADER
from tansaku._tables.packs import starter
from web.lobby_steps import choose_file, press

HONEY = '[items.honey]\nname = "はちみつ"\nvalue = 40\nstock = 1'


def test_only_the_gm_adds_one_and_open_seats_hear_of_it(server, tower, tmp_path):
    table = tower(name="卓")
    gm, leader = Seated(server, table), Seated(server, table, LEADER)
    body = {"packs": [{"kind": "file", "name": "a.toml", "data": b64encode(HONEY.encode()).decode()}]}
    for seat in (leader, Seated(server, table, player(table.table.characters[0]))):
        for path in ("table/packs", "table/packs/check"):
            assert server.call(seat.token, path, body).status_code == 403
    assert "はちみつ" in server.call(gm.token, "table/packs/check", body).json()["changes"][0]
    with leader.socket() as socket:
        assert "はちみつ" not in str(heard(socket))
        server.call(gm.token, "table/packs", body).raise_for_status()
        assert "はちみつ" in str(heard(socket)["frame"])
        assert server.call(gm.token, "table/packs", body).json()["refused"] == "added_pack.no_change"
        (pack := tmp_path / "b.toml").write_text('items.honey.name = "水あめ"', "utf-8")
        run("tables", "add-pack", "卓", pack)
        assert "水あめ" in str(heard(socket)["frame"])


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_pack_is_mended_and_added_from_the_gm_s_tools(server, start_table, visit, check_screen, game):
    table = start_table(game)
    page, pack = visit(server.link(table)), starter(table.table.game, "ja")
    press(page, "GMツール")
    press(page, "パックを追加")
    choose_file(page, "ファイルを選ぶ", "自作.toml", pack.replace("name =", "nmae =", 1))
    expect(page.locator(".pack-mistakes")).to_contain_text("行目")
    expect(page.get_by_role("button", name="この卓に追加する")).to_have_count(0)
    choose_file(page, "ファイルを選ぶ", "自作.toml", pack)
    expect(page.locator(".pack-changes")).to_contain_text("追加")
    check_screen(page, f"{game}-add-pack")
    assert table.table.content == table.table.game.built_in_content()
    press(page, "この卓に追加する")
    expect(page.get_by_text("追加したファイル：自作.toml").first).to_be_attached()
    assert table.table.content != table.table.game.built_in_content()
