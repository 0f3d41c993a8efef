"""Nobody waits unknowingly: whom the table waits for, and how a page says so."""

from playwright.sync_api import expect
from serving import Seated
from tables import PARTIES, player
from tower.scripts import QUIET, dummies

from tansaku._engine.seats import GM, LEADER, ONLOOKER

ALICE = player("アリス")
SEATS = {"GM": GM, "leader": LEADER, "onlooker": ONLOOKER, "アリス": ALICE, "ボリス": player("ボリス")}
IN_THE_BACKGROUND = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  const start = OscillatorNode.prototype.start;
  window.notes = 0;
  OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
  const { prototype } = ServiceWorkerRegistration;
  const show = prototype.showNotification;
  window.shown = [];
  prototype.showNotification = async function (title, more) {
    await show.call(this, title, more);
    window.shown.push(title);
  };
}"""


def awaited(table):
    return [name for name, seat in SEATS.items() if table.client(seat).view().awaited]


def test_the_table_waits_for_whoever_has_the_next_step(start_table, tower):
    asking = start_table("tower", party=[PARTIES / "tower.csv"]).do(QUIET)
    assert awaited(asking) == ["GM", "leader"]
    assert awaited(asking.do("check all str 12")) == ["leader", "アリス", "ボリス"]
    assert awaited(asking.do("choose 0 p1")) == ["leader", "ボリス"]
    assert awaited(tower().do(f"{QUIET}; {dummies()}")) == ["leader", "アリス"]
    enemy_first = tower("enemy_turns=gm").do(f"{QUIET}; {dummies(1, 3, 'initiative 99 damage 2D')}")
    assert "GM" in awaited(enemy_first) and "アリス" not in awaited(enemy_first)


def test_a_phone_has_a_badge_on_the_tab_that_is_out_of_sight(server, visit, tower):
    table = tower().do(QUIET)
    page, gm = visit(server.link(table, ALICE), "small"), Seated(server, table)
    board, log = (page.locator(f".tabs [data-tab={tab}]") for tab in ("board", "log"))
    expect(board).to_be_visible()
    gm.do("say 準備はいい？; say 行くよ")
    expect(log.locator(".badge")).to_have_text("2")
    log.tap()
    expect(page.locator(".badge")).to_have_count(0)
    assert "●" not in page.title()

    gm.do(dummies())
    expect(board.locator(".badge")).to_have_text("あなたの番")
    assert page.title().startswith("● あなたの番")
    Seated(server, table, ALICE).do("pass")
    expect(page.locator(".badge")).to_have_count(0)
    assert "●" not in page.title()


def test_a_tab_in_the_background_rings_and_notifies_once_asked_to(server, visit, tower):
    table = tower(name="夜の卓").do(QUIET)
    page, gm = visit(server.link(table, ALICE)), Seated(server, table)
    page.context.grant_permissions(["notifications"])
    page.get_by_role("button", name="メニュー").click()
    page.evaluate(IN_THE_BACKGROUND)
    gm.do(dummies())
    page.wait_for_function("() => document.title.includes('●')")
    assert (page.evaluate("notes"), page.evaluate("shown")) == (0, [])

    gm.do("win")
    page.wait_for_function("() => !document.title.includes('●')")
    page.get_by_label("音を鳴らす").check()
    page.get_by_label("通知を出す").check()
    page.wait_for_function("() => localStorage.notification === 'on'")
    tried = page.evaluate("notes")
    gm.do(dummies())
    page.wait_for_function("() => shown.length > 0")
    assert (page.evaluate("shown"), page.evaluate("notes")) == (["夜の卓"], 2 * tried)
    assert tried > 0
