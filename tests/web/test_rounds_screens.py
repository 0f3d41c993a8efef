"""Every screen and dialog of exploration rounds, at each size and in both themes."""

from pathlib import Path

import drawn_maps
import pytest
from playwright.sync_api import expect
from rounds.page import ORDER, drawn, fill, heroes, press, select, tap
from tables import player

pytestmark = pytest.mark.slow

FOES = "creature ゴブリン 13 11 count 2 initiative -20; creature 大グモ 14 26 size 2 initiative -20"
MONSTERS = """名前,脅威度,AC,HP,武器,命中,ダメージ
沼トカゲ,2,15,60,かみつき,+5,1d8+2
イモリ,0.5,11,9,爪,+3,1d4
"""


@pytest.fixture
def look_into(check_screen):
    """`look_into(page, name, *buttons)` checks the dialog that the buttons open, and closes it."""

    def look(page, name, *buttons):
        press(page, *buttons)
        expect(page.locator("dialog")).to_be_visible()
        check_screen(page, f"rounds-{name}")
        page.keyboard.press("Escape")

    return look


@pytest.fixture
def fight(start_table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the log names the list by the path that it was given
    Path("魔物.csv").write_text(MONSTERS, "utf-8")
    table = start_table("rounds", "廃坑", map=drawn(tmp_path), packs=[Path("魔物.csv")])
    table.do(f"{FOES}; place p1 3,2; place p2 2,3; place p3 1,1; place p4 1,1; place e1 4,3; place e2 4,1")
    table.do("place e3 8,3; reveal all; damage p2 9; condition p2 poisoned")
    return table.do("power p1 炎の息 dc dex 12 damage 2d6 fire range 30 targets 2 uses 1")


def test_a_players_screens(server, visit, fight, check_screen, look_into):
    first, second = heroes(fight)[:2]
    page = visit(server.link(fight, player(first)))
    expect(page.locator(".waiting")).to_be_visible()
    check_screen(page, "rounds-between")
    fight.do(f"{ORDER}; round")
    expect(page.locator(".r-budget")).to_be_visible()
    check_screen(page, "rounds-turn")
    look_into(page, "declarations", "構え・判定など")
    look_into(page, "targets", "ジャヴェリン")
    look_into(page, "several-targets", "炎の息")
    look_into(page, "flight", "逃走")
    tap(page, 5, 2)
    check_screen(page, "rounds-door")
    select(page, second)
    look_into(page, "sheet", "データ")
    look_into(page, "piece", "コマを書き出す")
    fight.do("set e1 hp 1; rig attack 19; attack e1")
    expect(page.locator(".prompt")).to_be_visible()
    check_screen(page, "rounds-knockout")


def test_the_gms_map_and_its_tools(server, visit, fight, check_screen, look_into):
    gm = visit(server.link(fight))
    look_into(gm, "new-map", "新しいマップ")
    fight.do(f"set e3 initiative 50; {ORDER}; round")
    expect(gm.locator(".r-secret")).to_be_visible()
    check_screen(gm, "rounds-gm")
    look_into(gm, "hidden-turns", "止めずに進めるには")
    look_into(gm, "sight", "発見状況")
    select(gm, "e1")
    check_screen(gm, "rounds-gm-selected")
    look_into(gm, "editor", "HP・状態")
    press(gm, "マップを描く")
    check_screen(gm, "rounds-drawing")


def test_the_gms_forms(server, visit, fight, check_screen, look_into):
    gm = visit(server.link(fight))
    press(gm, "敵を出す", "イモリ")
    expect(gm.locator("[data-about] table").first).to_be_visible()
    check_screen(gm, "rounds-bestiary")
    look_into(gm, "wanderer", "ワンダリング")
    press(gm, "敵を出す", "自作")
    fill(gm, "bring_on", name="見張り", manner="thrown", poison="2d6", condition="poisoned")
    look_into(gm, "own-creature")
    select(gm, "e1")
    look_into(gm, "new-power", "武器や技を足す")


def test_the_screens_with_no_map(server, visit, start_table, check_screen, look_into):
    table = start_table("rounds", "廃坑", rules=["enemy_turns=auto"])
    gm = visit(server.link(table))
    expect(gm.locator(".r-calm")).to_be_visible()
    check_screen(gm, "rounds-calm")
    table.do(f"{FOES}; reveal all; distance p1 e1 5; cover p1 e2 half; damage e3 99; {ORDER}; round")
    expect(gm.locator(".r-budget")).to_be_visible()
    check_screen(gm, "rounds-lanes")
    look_into(gm, "distances", "発見状況・距離")
    select(gm, "e3")
    look_into(gm, "editor-dead", "HP・状態")


def test_the_lobbys_map_picker(server, visit, tmp_path, check_screen):
    page = visit(f"{server.host_link}#new/rounds")
    page.get_by_role("radio", name="自作マップ").check()
    rooms = drawn_maps.saved(drawn_maps.two_rooms(painted=True, lights=[{}]), tmp_path)
    page.locator("button:has-text('マップのファイルを選ぶ') + input").set_input_files(rooms)
    page.locator("[data-map-preview] svg").scroll_into_view_if_needed()
    check_screen(page, "rounds-map-picker")
