"""Each of the tower's screens fits a phone, holds none of our ids, and satisfies axe-core."""

import pytest
from playwright.sync_api import expect
from tables import player
from tower.scripts import QUIET

pytestmark = pytest.mark.slow

LOOT = "give 苔むした牙 2 30; give 苔むした牙 1 200; give 暴食の血牙; give 古びた石板 1 0 3"
WOLVES = "enemy add 苔狼 5 3 initiative 1; enemy add 大鼠 3 initiative 0"


@pytest.fixture
def seats(server, visit, start_table):
    """`seats(script)` gives the table, and the GM's and Mina's pages."""

    def sit(script, *rules):
        table = start_table("tower", "金曜の天塔", rules=rules).do(script)
        return table, visit(server.link(table)), visit(server.link(table, player("ミナ")), "small")

    return sit


@pytest.fixture
def check(check_screen):
    """Checks a page once `ready` is on it. With `opened_by`, that is a dialog, which is closed afterwards."""

    def check_one(page, name, ready="dialog", opened_by=None):
        if opened_by:
            page.locator(opened_by).first.click()
        expect(page.locator(ready).last).to_be_visible()
        check_screen(page, f"tower-{name}")
        if opened_by:
            page.keyboard.press("Escape")

    return check_one


def test_the_town(seats, check):
    _, gm, mina = seats(f"accept 1; {QUIET}; {LOOT}; set gold 900; xp 60 名演技; tally; return")
    check(mina, "town", ".after-play")
    check(mina, "shop", opened_by="[data-door=shop]")
    check(gm, "shop-gm", opened_by="[data-door=shop]")
    check(gm, "temple", "dialog table", opened_by="[data-door=temple]")
    check(gm, "packs", opened_by=".packs")
    mina.locator("[data-door=tavern]").click()
    check(mina, "tavern")
    check(mina, "abandon", "dialog.question", opened_by="dialog >> text=取り下げる")


def test_exploring(seats, check):
    table, gm, mina = seats(
        f"{QUIET}; {LOOT}; set p1 hp 20; set p4 hp 0; effect p2 毒 hp -3; equip p2 暴食の血牙"
    )
    check(mina, "character", opened_by="[data-key='card/ミナ']")
    check(mina, "mending", opened_by="text=回復・アイテム")
    check(gm, "character-gm", opened_by="[data-key='card/ミナ']")
    table.do(WOLVES)
    check(gm, "lineup", ".lineup")
    gm.get_by_role("button", name="GMツール").click()
    check(gm, "gm-tools")
    check(gm, "takings", "dialog .after-play", opened_by="text=ここまでの成果")
    gm.keyboard.press("Escape")
    table.do("rig prize 6; chart prize")
    check(gm, "chest", "[data-prompt=chest]")
    table.do("choose inspect ミナ")
    check(mina, "fate", "[data-prompt=fate]")


def test_quick_combat(seats, check):
    table, gm, mina = seats(f"{QUIET}; {WOLVES}; fight")
    check(mina, "encounter", "[data-prompt=encounter]")
    table.do("choose quick; pay ミナ hp 9")
    check(mina, "payment", ".payment")
    table.do("pay ガルド hp 40")
    check(gm, "payment-gm", ".remainder.tone-danger")
    check(mina, "overpayment", "dialog.question", opened_by="[data-option=confirm]")


def test_a_fight(seats, check):
    table, gm, mina = seats(f"{QUIET}; set ミナ initiative 30; {WOLVES}; fight event", "fate=never")
    check(mina, "turn", ".powers")
    check(mina, "flight", "dialog.question", opened_by="[data-line=flee]")
    check(mina, "aiming", ".target", opened_by="[data-power=attack]")
    check(gm, "enemy", opened_by="[data-key='card/e2']")
    gm.locator("[data-key='card/e2']").click()
    check(gm, "enemy-sheet", "dialog table", opened_by="text=シートとスキルを見る")
    gm.keyboard.press("Escape")
    table.do("attack e1; pass; pass; pass")
    check(gm, "enemy-turn", ".next-step")
    check(mina, "waiting", ".prompt.waiting")


def test_an_event_and_the_foe(seats, check):
    table, gm, mina = seats("rig event 2; rig random 4 4; next", "open_events=supplement")
    check(gm, "event", ".prompt select")
    table.do(f"choose {table.pending['options'][-1]}; rig encounter 1 1; chart encounter")
    expect(mina.locator(".arrival")).to_be_visible()
    expect(mina.locator(".arrival")).to_have_count(0)
    check(mina, "foe", "[data-prompt=foe]")
    table.do("choose fight")
    check(gm, "foe-fight", "[data-fighter=e1]")
