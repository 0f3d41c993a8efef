"""Every screen and dialog of exploration rounds, at each size and in both themes."""

import drawn_maps
import pytest
from playwright.sync_api import expect
from rounds.page import ORDER, aim_at, drawn, fill, heroes, in_hand, pick_power, press, select, tap
from rounds.scripts import initiative
from tables import PARTIES, player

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
        expect(page.locator("dialog").last).to_be_visible()
        expect(page.get_by_text("読み込んでいます")).to_have_count(0)
        check_screen(page, f"rounds-{name}")
        page.keyboard.press("Escape")

    return look


@pytest.fixture
def fight(start_table, tmp_path):
    (monsters := tmp_path / "魔物.csv").write_text(MONSTERS, "utf-8")
    table = start_table("rounds", "廃坑", map=drawn(tmp_path), packs=[monsters])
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
    look_into(gm, "hidden-turns", "未発見の敵の手番")
    look_into(gm, "light", "明るさ")
    look_into(gm, "sight", "発見状況")
    select(gm, "e1")
    check_screen(gm, "rounds-gm-selected")
    look_into(gm, "editor", "HP・状態")
    press(gm, "マップを描く")
    check_screen(gm, "rounds-drawing")


def test_a_stalk_by_torchlight(server, visit, fight, check_screen, look_into):
    first = player(heroes(fight)[0])
    fight.do(
        "rule hidden_turns=between; rule opening=declared; light dark; light 9,1 torch; torch p1 bullseye"
    )
    fight.do(f"creature 影 12 9 initiative -20 at 6,2; {ORDER}; round; for e4 扉")
    page = visit(server.link(fight, first))
    expect(page.locator(".r-opening")).to_be_visible()
    check_screen(page, "rounds-opening")
    look_into(page, "flames", "明かり")
    gm = visit(server.link(fight))
    select(gm, "e4")
    in_hand(gm, fight, "e4")
    check_screen(gm, "rounds-stalk")


def test_the_gms_forms(server, visit, fight, check_screen, look_into):
    gm = visit(server.link(fight))
    press(gm, "敵を出す")
    gm.get_by_role("searchbox").fill("イモリ")
    expect(gm.locator("[data-about] table").first).to_be_visible()
    check_screen(gm, "rounds-bestiary")
    look_into(gm, "wanderer", "ワンダリング")
    press(gm, "敵を出す", "自作")
    fill(gm, "bring_on", name="見張り", manner="thrown", poison="2d6", condition="poisoned")
    look_into(gm, "own-creature")
    select(gm, "e1")
    look_into(gm, "new-power", "武器や技を足す")
    press(gm, "武器や技を足す")
    fill(gm, "power/e1", effect="save", shape="cone")
    look_into(gm, "new-area-power")
    press(gm, "HP・状態", "効果を付ける", "修正を増やす")
    fill(gm, "effect/e1", unit="minutes", new_save="con", **{"on/0": "damage", "on/1": "taken"})
    look_into(gm, "new-effect")


@pytest.fixture
def casters(start_table):
    table = start_table("rounds", "廃坑", party=[PARTIES / "adventurers.csv"])
    table.do("spawn goblin 2; spawn adult-white-dragon; order e3 all never; reveal all; damage p2 9")
    table.do("; ".join(f"set e{number} initiative -20; distance p1 e{number} 5" for number in (1, 2, 3)))
    return table.do("item p1 add ポーション・オヴ・ヒーリング 2; item p1 add ロープ; set p1 initiative 20")


def test_a_casters_picker(server, visit, casters, check_screen, look_into):
    page = visit(server.link(casters, player("アリス")))
    pick_power(page, "ディテクト・マジック")
    look_into(page, "casting-unusable")
    page.keyboard.press("Escape")
    casters.do(f"{ORDER}; round; effect p1 泉の加護 ac +1 speed +10 10 minutes")
    expect(page.locator(".r-effect")).to_be_visible()
    check_screen(page, "rounds-caster")
    look_into(page, "ready", "待機")
    look_into(page, "picker", "呪文")
    for name, spell in {
        "darts": "マジック・ミサイル",
        "area": "ウェブ",
        "teleport": "ミスティ・ステップ",
    }.items():
        pick_power(page, spell)
        aim_at(page, *(["A", "B"] if name != "teleport" else []))
        look_into(page, f"casting-{name}")
        page.keyboard.press("Escape")
    casters.do("ready fireball 扉が開いたら; end")
    look_into(page, "picker-readied", "待機した行動をする")


def test_the_sheets_tabs(server, visit, casters, check_screen, look_into):
    gm = visit(server.link(casters))
    select(gm, "アリス")
    tabs = {"figures": "データ", "supplies": "回数", "orders": "方針", "spellbook": "呪文の準備"}
    for name, tab in (tabs | {"belongings": "持ち物", "growth": "成長"}).items():
        look_into(gm, f"sheet-{name}", "データ", tab)
    look_into(gm, "potion", "データ", "持ち物", "使う・渡す")
    gm.keyboard.press("Escape")
    select(gm, "e3")
    look_into(gm, "sheet-monster", "データ")


def test_the_prompts_of_reactions(server, visit, casters, check_screen, look_into):
    page, gm = visit(server.link(casters, player("アリス"))), visit(server.link(casters))
    casters.do(f"distance p3 e3 5; {initiative(20, 19, 18, 1)}; cast web e1; order e3 all ask")
    look_into(gm, "areas", "範囲に入る者")
    casters.do("end")
    expect(gm.locator(".r-aimed")).to_be_visible()
    check_screen(gm, "rounds-legendary")
    casters.do("order e3 all never; end; rig attack 19; attack e3")
    expect(gm.locator("[data-prompt=on_hit] .r-line")).to_be_visible()
    check_screen(gm, "rounds-on-hit")
    casters.do("choose skip; rig attack 2; react e3 use tail-attack p1")
    expect(page.locator(".r-moment .r-line")).to_be_visible()
    check_screen(page, "rounds-reaction")
    look_into(page, "orders", "方針")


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
