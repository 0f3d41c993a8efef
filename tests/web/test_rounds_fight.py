"""Four casters and their GM fight goblins, a mage and a young dragon on small phones, by taps alone.

The test rigs dice and places tokens, as a GM might beforehand. Every move is made on a page.
"""

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from rounds.page import aim_at, drawn, next_step, pick_power, press, ready_to_aim, select, submit, tap, use_it
from rounds.scripts import initiative, of
from tables import PARTIES, player

from tansaku._engine.seats import GM

pytestmark = pytest.mark.slow

WIZARD, CLERIC, PALADIN, ROGUE = HEROES = "アリス", "ボリス", "クロエ", "ダン"
MAGE, DRAGON = "e3", "e4"
HALL = ["#" * 18, *["#" + "." * 16 + "#"] * 10, "#" * 18]
PLACES = {
    "p1": "2,5",
    "p2": "3,6",
    "p3": "5,3",
    "p4": "5,5",
    "e1": "9,8",
    "e2": "10,8",
    "e3": "12,2",
    "e4": "6,3",
}
MOST_TAPS = 400


def aim_on_the_map(page, x, y):
    use_it(page)
    ready_to_aim(page)
    tap(page, x, y)


def standing(table, names):
    return [who for who in names if of(table, who, "hp") and of(table, who, "presence") == "here"]


def bring_on(gm, name, count):
    press(gm, "敵を出す")
    gm.get_by_role("searchbox").fill(name)
    expect(gm.locator(".r-bestiary [aria-pressed=true] b")).to_have_text(name)
    submit(gm, "spawn", count=count)


def test_a_whole_fight(server, visit, start_table, tmp_path):
    table = start_table("rounds", party=[PARTIES / "adventurers.csv"], map=drawn(tmp_path, HALL))
    gm = visit(server.link(table), "small", theme="light")
    pages = {name: visit(server.link(table, player(name)), "small") for name in HEROES}
    wizard, cleric, paladin, rogue = pages.values()
    seats = {player(name): page for name, page in pages.items()} | {GM: gm}

    def prepare(script):
        table.do(script)
        for seat, page in seats.items():
            caught_up(page, table, seat)

    def play(button):
        """Press a button once it has come, and wait until every page shows what it did."""
        button.wait_for()
        prepare("")
        before = table.client().stamp()
        button.click()
        expect(gm.locator(".table-page")).not_to_have_attribute("data-stamp", before)
        prepare("")

    def answer(page, option):
        play(page.locator(f'.prompt [data-option="{option}"]'))

    def end_turn(page):
        play(page.locator(".r-main button", has_text="手番終了"))

    for name, count in (("ゴブリン", "2"), ("メイジ", "1"), ("ヤング・ホワイト・ドラゴン", "1")):
        bring_on(gm, name, count)
    prepare("; ".join(f"place {who} {square}" for who, square in PLACES.items()))
    press(gm, "発見状況", "全員を発見済みにする", "閉じる")
    expect(wizard.locator(".r-card.foe")).to_have_count(4)
    prepare(initiative(20, 19, 18, 13, 1, 1, 10, 8).removesuffix("; round"))
    next_step(gm, "探検ラウンド1")

    # The mage lets the Fireball go, and both goblins fall to it.
    expect(wizard.locator(".r-budget")).to_be_visible()
    prepare("rig damage 4 4 4 4 4 4 4 4")
    pick_power(wizard, "ファイアーボール")
    aim_on_the_map(wizard, 9, 9)
    expect(wizard.locator(".r-caught li")).to_have_count(2)
    next_step(wizard, "ファイアーボール")
    answer(gm, "skip")
    expect(wizard.locator(".r-card.out")).to_have_count(2)
    end_turn(wizard)

    pick_power(cleric, "ブレス")
    aim_at(cleric, CLERIC, PALADIN, ROGUE)
    use_it(cleric)
    answer(gm, "skip")
    expect(paladin.locator(f"[data-card={PALADIN}]")).to_contain_text("ブレス")
    end_turn(cleric)

    prepare("rig attack 15; rig damage 5; rig extra 4 4 4; rig attack 15; rig damage 5")
    next_step(paladin, "ロングソード")
    answer(paladin, "divine-smite-2")
    expect(paladin.locator("[data-card=D]")).to_contain_text("112/133")
    next_step(paladin, "ロングソード")
    answer(paladin, "skip")
    end_turn(paladin)

    prepare("rig attack 15; rig damage 6; rig sneak_attack 3 3 3")
    next_step(rogue, "レイピア")
    expect(rogue.locator("[data-card=D]")).to_contain_text("84/133")
    end_turn(rogue)

    # The wizard counters the mage's own Fireball.
    expect(gm.locator(".r-budget")).to_contain_text("メイジ")
    pick_power(gm, "ファイアーボール")
    aim_on_the_map(gm, 3, 5)
    next_step(gm, "ファイアーボール")
    answer(wizard, "counterspell")
    answer(gm, "skip")
    expect(wizard.locator(".log")).to_contain_text("打ち消された")
    expect(wizard.locator("[data-card=C] .r-slots")).to_have_count(0)
    end_turn(gm)

    expect(gm.locator(".r-budget")).to_contain_text("ドラゴン")
    prepare("rig attack 19; rig damage 5 5; rig damage 4")
    select(gm, ROGUE)
    next_step(gm, "噛みつき")
    answer(rogue, "uncanny-dodge")
    expect(rogue.locator(f"[data-card={ROGUE}]")).to_contain_text("29/38")
    assert [of(table, who, "slots") for who in (WIZARD, PALADIN)] == [
        {"1": 4, "2": 3, "3": 0},
        {"1": 4, "2": 1},
    ]

    # From here on, whoever the table waits for presses the first thing that is offered.
    for _ in range(MOST_TAPS):
        if not (standing(table, HEROES) and standing(table, (MAGE, DRAGON))):
            break
        seat = next((one for one in seats if table.client(one).view().awaited), GM)
        play(seats[seat].locator(".next-step, .prompt .option").first)
    else:
        pytest.fail("the fight did not end")
