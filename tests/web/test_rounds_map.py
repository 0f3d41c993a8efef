"""The rounds' map in a browser: doors, tokens, the camera, and a small phone."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect
from rounds.page import ORDER, button, drawn, heroes, next_step, on_screen, press, select, tap
from tables import PARTIES, player

HALL = ["#" * 16, "#" + "." * 12 + "#.#", "#" + "." * 12 + "+.#", "#" + "." * 12 + "#.#", "#" * 16]
PLAIN = ["." * 60] * 60


@pytest.fixture
def on_map(start_table, tmp_path):
    return lambda rows, script, **more: start_table("rounds", map=drawn(tmp_path, rows), **more).do(script)


def place_of(table, who):
    return list(table.state["creatures"][who]["at"])


def test_a_tapped_door_is_walked_to_opened_and_closed(server, visit, on_map):
    table = on_map(HALL, f"place p1 3,2; {ORDER}; round")
    first = heroes(table)[0]
    page = visit(server.link(table, player(first)))
    tap(page, 13, 2)
    next_step(page, "扉へ向かう（30ftまで）")
    expect(page.locator(".r-part.feet")).to_contain_text("移動0ft")
    next_step(page, "早足")
    next_step(page, "扉の前まで移動（15ft）")
    next_step(page, "扉を開ける")
    expect(page.locator(".leaf.open")).to_have_count(1)
    assert place_of(table, first) == [12, 2]
    tap(page, 13, 2)
    expect(page.locator(".next-step")).to_contain_text("ここへ静かに移動")
    press(page, "扉を閉める")
    expect(page.locator(".leaf.open")).to_have_count(0)


@pytest.mark.slow
def test_taps_on_a_slow_line_make_one_move(server, network, visit, on_map):
    table = on_map(HALL, f"place p1 12,2; {ORDER}; round")
    page = visit(network.link(server.link(table, player(heroes(table)[0]))))
    door = on_screen(page, 13, 2)
    network.round_trip = 0.3
    page.mouse.click(*door, click_count=4)
    expect(page.locator(".leaf.open")).to_have_count(1)
    expect(page.locator(".cursor")).to_have_count(0)
    assert page.locator(".toast").count() == 0  # with no wait, since a toast passes by itself
    assert (table.log().count("扉を"), place_of(table, heroes(table)[0])) == (1, [12, 2])


def test_tokens_on_one_square_are_each_seen_and_tapped(server, visit, on_map):
    foes = "creature 鬼 12 9 at 6,2; creature 群れ 12 9 swarm 10 at 8,1; reveal all; damage e1 9"
    table = on_map(HALL, f"{foes}; place p1 6,2; place p2 6,2; place p3 8,1")
    first, second, third, _ = heroes(table)
    gm = visit(server.link(table))
    for who in (first, second, "e1", third):
        gm.locator(f'[data-token="{who}"] .body').click(force=True)
        expect(gm.locator(f'[data-card="{who}"] > button')).to_have_attribute("aria-pressed", "true")
        on_top = """(body) => {
            const { x, y, width, height } = body.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2).closest(".token").dataset.token;
        }"""
        assert gm.locator(f'[data-token="{who}"] .body').evaluate(on_top) == who
    press(gm, "同じマス：群れ")
    expect(gm.locator("[data-card=e2] > button")).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_names_that_begin_alike_differ_and_a_portrait_replaces_the_letters(server, visit, on_map, tmp_path):
    sheet = (PARTIES / "rounds.csv").read_text("utf-8").replace("ボリス", "アレン")
    (tmp_path / "party.csv").write_text(sheet, "utf-8")
    page = visit(server.link(on_map(HALL, "", party=[tmp_path / "party.csv"]), player("アリス")))
    expect(page.locator(".token > text")).to_have_text(["アリ", "アレ"])
    expect(page.locator("[data-card=アレン] .r-badge")).to_have_attribute("data-letters", "アレ")

    Image.new("RGB", (40, 40), "teal").save(face := BytesIO(), "PNG")
    press(page, "メニュー")
    file = {"name": "face.png", "mimeType": "image/png", "buffer": face.getvalue()}
    page.locator("dialog [type=file]").set_input_files(file)
    expect(page.locator("[data-token=アリス] .portrait, [data-card=アリス] .r-badge img")).to_have_count(2)
    expect(page.locator(".token > text")).to_have_text(["アレ"])


@pytest.mark.slow
def test_the_map_goes_to_a_monster_only_for_those_who_have_found_it(server, visit, on_map):
    table = on_map(
        PLAIN, f"place p1 3,3; place p2 4,3; creature 鬼 12 9 initiative -30 at 40,30; {ORDER}; round"
    )
    one, other = (visit(server.link(table, player(name)), "small") for name in heroes(table)[:2])
    gm, still = visit(server.link(table)), on_screen(other, 4, 3)
    expect(gm.locator("[data-token=e1]")).not_to_be_in_viewport()
    next_step(one, "静かに探す")
    expect(one.locator("[data-token=A] .body")).to_be_in_viewport(ratio=1)
    expect(gm.locator("[data-token=e1] .body")).to_be_in_viewport(ratio=1)
    expect(other.locator(".log")).to_contain_text("静かに探す")
    assert (on_screen(other, 4, 3), other.locator(".token.foe").count()) == (still, 0)


@pytest.mark.slow
def test_a_monster_found_while_a_phone_shows_the_log_is_in_view_afterwards(server, visit, on_map):
    table = on_map(PLAIN, "place p1 3,3; creature 鬼 12 9 at 40,30")
    page = visit(server.link(table, player(heroes(table)[0])), "phone")
    press(page, "ログ")
    table.do("reveal p1 e1")
    expect(page.locator("[data-token=A]")).to_be_attached()
    press(page, "盤面")
    expect(page.locator("[data-token=A] .body")).to_be_in_viewport(ratio=1)


def test_a_small_phone_shows_the_order_the_map_and_hp_together(server, visit, on_map):
    table = on_map(HALL, f"creature 鬼 12 9 count 8 initiative 50; {ORDER}; round")
    gm = visit(server.link(table), "small")
    for part in (".r-order [aria-current=true]", ".r-map", ".r-card:first-child .meter", ".next-step"):
        expect(gm.locator(part)).to_be_in_viewport(ratio=0.99)
    top, stage, cards = (gm.locator(part).bounding_box() for part in (".r-top", ".r-map", ".r-cards"))
    assert (
        top["y"] + top["height"] <= stage["y"] < stage["y"] + 120 < stage["y"] + stage["height"] <= cards["y"]
    )


@pytest.mark.slow
def test_the_ground_is_not_worked_out_again_until_it_changes(server, visit, on_map):
    table = on_map(PLAIN, "place p1 3,3")
    gm = visit(server.link(table))
    expect(gm.locator(".floor")).to_be_attached()
    gm.evaluate("""() => {
        const { matchAll } = String.prototype;
        window.rowsRead = 0;
        String.prototype.matchAll = function (pattern) {
            window.rowsRead += this.length === 60;
            return matchAll.call(this, pattern);
        };
    }""")
    tap(gm, 5, 5)
    table.do("damage p1 1")
    expect(gm.locator(".log")).to_contain_text("1点のダメージ")
    assert gm.evaluate("rowsRead") == 0
    table.do("draw 5,5 half")
    expect(gm.locator(".crate")).to_be_attached()
    assert gm.evaluate("rowsRead") > 0


@pytest.mark.slow
def test_a_players_turn_does_not_take_the_token_out_of_the_gms_hand(server, visit, on_map):
    table = on_map(HALL, f"creature 鬼 12 9 initiative -30 at 9,1; {ORDER}; round")
    gm, one = visit(server.link(table)), visit(server.link(table, player(heroes(table)[0])))
    select(gm, "e1")
    press(gm, "コマを置き直す")
    button(one, "手番終了").click()
    expect(gm.locator(".r-budget")).to_contain_text(heroes(table)[1])
    tap(gm, 10, 3)
    expect(gm.locator(".editing")).to_have_count(0)
    assert place_of(table, "e1") == [10, 3]


@pytest.mark.slow
def test_a_drag_pans_and_with_the_brush_draws_without_gaps(server, visit, on_map):
    table = on_map(PLAIN, "place p1 30,30")
    gm = visit(server.link(table))

    def drag(start, end):
        end = on_screen(gm, *end)
        gm.mouse.move(*on_screen(gm, *start))
        gm.mouse.down()
        gm.mouse.move(*end)
        gm.mouse.up()
        return end

    assert drag((32, 31), (28, 29)) == pytest.approx(on_screen(gm, 32, 31), abs=1)
    expect(gm.locator(".cursor")).to_have_count(0)
    press(gm, "マップを描く")
    gm.mouse.dblclick(*on_screen(gm, 37, 33))
    drag((31, 33), (36, 33))
    expect(gm.locator(".wall")).to_have_attribute("d", "M31 33h7v1h-7z")
    assert table.log().count("壁にした") == 2


def test_a_tapped_square_can_be_let_go_and_is_once_a_foe_is_put_there(server, visit, on_map):
    table = on_map(HALL, f"place p1 3,2; {ORDER}; round")
    gm, step = visit(server.link(table), "small"), "ここへ静かに移動"
    tap(gm, 4, 2)
    expect(gm.locator(".next-step")).to_contain_text(step)
    press(gm, "選択をやめる")
    expect(button(gm, "構え・判定など")).to_be_attached()
    tap(gm, 4, 2)
    press(gm, "敵を出す", "自作")
    for label, text in (("名前", "伏兵"), ("AC", "12"), ("HP", "9")):
        gm.locator("dialog").get_by_label(label, exact=True).fill(text)
    gm.get_by_role("button", name="出す", exact=True).click()
    expect(gm.locator("dialog")).to_have_count(0)
    expect(gm.locator(".next-step")).not_to_contain_text(step)
    assert place_of(table, "e1") == [4, 2]


def test_a_token_keeps_its_size_on_a_corpse(server, visit, on_map):
    table = on_map(HALL, "creature 鬼 12 9 at 6,2; reveal all; damage e1 9; place p1 6,2; place p2 3,2")
    gm = visit(server.link(table))
    on_it, apart, corpse = (
        gm.locator(f'[data-token="{who}"] .body').bounding_box()["width"]
        for who in (*heroes(table)[:2], "e1")
    )
    assert corpse < on_it == pytest.approx(apart, abs=0.5)


def test_the_gm_places_the_whole_party_with_one_tap(server, visit, start_table, tmp_path):
    table = start_table("rounds", map=drawn(tmp_path))
    gm = visit(server.link(table))
    press(gm, "一行を置き直す")
    expect(gm.locator(".r-hint")).to_have_text("一行を置くマスをタップ")
    tap(gm, 7, 3)
    expect(button(gm, "一行を置き直す")).to_have_attribute("aria-pressed", "false")
    assert [table.state["creatures"][who]["at"][0] > 5 for who in heroes(table)] == [True] * 4
