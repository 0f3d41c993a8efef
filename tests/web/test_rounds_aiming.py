"""Aiming an area on the rounds' map with a finger or a keyboard, and what then lies on the map."""

import pytest
from playwright.sync_api import expect
from rounds.page import button, drawn, next_step, on_screen, press, ready_to_aim, tap
from rounds.scripts import ALICE, BORIS, initiative, of
from tables import PARTIES, player

CAVE = [
    "################",
    "#.....~~.......#",
    "#.....~~~...o..#",
    "#..............#",
    "...............#",
    "#..............#",
    "#..O.......##..#",
    "#..........##..#",
    "################",
]
FOES = "creature 鬼 12 60 at 9,4; creature 鬼 12 60 at 10,3; reveal all; creature 影 12 60 at 9,5"
SPELLS = "learn p1 fireball web burning-hands misty-step pass-without-trace"
SLOTS = "set p1 slots 2 2; set p1 slots 3 2"


@pytest.fixture
def table(start_table, tmp_path):
    table = start_table("rounds", map=drawn(tmp_path, CAVE), party=[PARTIES / "rounds.csv"])
    return table.do(f"place p1 2,4; place p2 7,4; {FOES}; {SPELLS}; {SLOTS}; {initiative(20, 10, 3, 2, 1)}")


def start(page, spell):
    press(page, "呪文")
    page.locator(f'[data-power$="{spell}"]').click()
    page.locator("dialog").last.locator(".primary").click()
    expect(page.locator("dialog")).to_have_count(0)
    ready_to_aim(page)


def touch(page, *strokes):
    """Put a finger down for each stroke, move them together through their squares, and lift them."""
    screen = page.context.new_cdp_session(page)
    moments = [[on_screen(page, *square) for square in squares] for squares in zip(*strokes, strict=True)]
    for number, points in enumerate(moments):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        kind = "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_r29_an_area_is_aimed_with_a_finger_and_confirmed_on_a_small_phone(server, visit, table):
    page = visit(server.link(table, player(ALICE)), "small")
    start(page, "fireball")
    expect(page.locator(".next-step")).to_be_disabled()
    before = page.locator(".r-map").bounding_box()
    touch(page, [(8, 4)])
    expect(page.locator(".r-caught li")).to_have_count(3)
    expect(page.locator(".r-caught .ally")).to_contain_text(BORIS)
    expect(page.locator(".next-step")).to_contain_text("味方を巻き込みます")
    touch(page, [(8, 4), (10, 4), (12, 4)])
    expect(page.locator(".r-caught li")).to_have_count(2)
    expect(page.locator(".sights")).to_have_count(2)
    for part in (".r-map", ".next-step"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".r-map").bounding_box() == before and before["height"] > 250
    assert table.rolls("damage") == []
    page.locator(".next-step").tap()
    expect(page.locator(".aimed")).to_have_count(0)
    assert [of(table, who, "hp") < 60 for who in ("e1", "e2", "e3")] == [True] * 3
    assert of(table, BORIS, "hp") == 12


@pytest.mark.slow
def test_r29_two_fingers_pan_and_leave_the_aim_alone(server, visit, table):
    page = visit(server.link(table, player(ALICE)), "small")
    start(page, "fireball")
    touch(page, [(8, 4)])
    expect(page.locator(".next-step")).to_be_enabled()
    before = on_screen(page, 8, 4)
    touch(page, [(9, 2), (7, 2)], [(9, 6), (7, 6)])
    expect(page.locator(".crosshair")).to_have_attribute("transform", "translate(8,4)")
    assert on_screen(page, 8, 4)[0] < before[0]


@pytest.mark.slow
def test_r29_an_aim_is_moved_cancelled_and_confirmed_by_keys(server, visit, table):
    page = visit(server.link(table, player(ALICE)))
    start(page, "misty-step")
    page.keyboard.press("Escape")
    expect(page.locator(".r-aiming")).to_have_count(0)
    start(page, "misty-step")
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".r-caught")).to_contain_text("7,4 には別のクリーチャーがいます")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".r-caught")).to_contain_text("7,3 へ（25ft）")
    assert of(table, ALICE, "at") == [2, 4]
    page.keyboard.press("Enter")
    expect(page.locator(".r-aiming")).to_have_count(0)
    assert of(table, ALICE, "at") == [7, 3]


@pytest.mark.slow
def test_r29_an_aim_ends_when_it_is_cancelled_or_the_turn_does(server, visit, table):
    page = visit(server.link(table, player(ALICE)))
    start(page, "pass-without-trace")
    expect(page.locator(".next-step")).to_be_enabled()
    press(page, "やめる")
    expect(button(page, "呪文")).to_be_visible()
    start(page, "burning-hands")
    table.do("end")
    expect(page.locator(".r-aiming, .aimed")).to_have_count(0)
    assert of(table, ALICE, "slots") == {"2": 2, "3": 2}


@pytest.mark.slow
def test_r29_the_screens_of_aiming_and_of_a_lasting_area(server, visit, table, check_screen):
    page = visit(server.link(table, player(ALICE)), "small")
    start(page, "web")
    check_screen(page, "rounds-aim-start")
    tap(page, 9, 4)
    expect(page.locator(".r-caught li")).to_have_count(3)
    check_screen(page, "rounds-aim")
    next_step(page, "ウェブ")
    expect(page.locator(".zone-name")).to_have_text("ウェブ")
    check_screen(page, "rounds-zone")


@pytest.mark.slow
def test_r33_the_gm_paints_difficult_terrain(server, visit, table):
    page = visit(server.link(table))
    press(page, "マップを描く", "移動困難")
    tap(page, 3, 4)
    press(page, "描き終える")
    expect(page.locator(".rough")).to_have_attribute("d", "M6 1h2v1h-2zM6 2h3v1h-3zM3 4h1v1h-1z")
    tap(page, 3, 4)
    expect(page.locator(".r-hint")).to_have_text("3,4 · 移動困難 · 10ft")
