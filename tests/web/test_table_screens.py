"""The screens and dialogs that every game's table has."""

import pytest
from playwright.sync_api import expect
from serving import Seated
from tables import player
from tower.scripts import QUIET

from tansaku._engine.seats import ONLOOKER

pytestmark = pytest.mark.slow


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def shown(page, selector):
    expect(page.locator(f"dialog {selector}").last).to_be_visible()
    return page


@pytest.mark.parametrize("game", ["tower", "rounds"])
def test_the_gms_dialogs(server, visit, start_table, check_screen, game):
    page = visit(server.link(start_table(game).do("next" if game == "tower" else "round")))
    press(page, "GMツール")
    expect(page.locator("[data-form=rig] option").first).to_be_attached()
    check_screen(page, f"{game}-gm-tools-shared")
    press(page, "設定を見る・変える")
    check_screen(shown(page, ".switch"), f"{game}-switches")
    page.reload()
    press(page, "メニュー")
    check_screen(shown(page, ".command"), f"{game}-menu")
    page.reload()
    press(page, "書き出し")
    for place, tab in enumerate(shown(page, ".offers").locator("dialog [aria-pressed]").all()):
        tab.click()
        check_screen(page, f"{game}-exports-{place}")
    page.reload()
    press(page, "根拠")
    check_screen(shown(page, "table"), f"{game}-why")


def test_invitations(server, visit, tower, check_screen):
    page = visit(server.link(tower()))
    press(page, "招待")
    check_screen(shown(page, ".invitation"), "invitations")
    press(page, "作り直す")
    check_screen(shown(page, ".destroy"), "replace-link")
    press(page, "やめる")
    press(page, "QRコード")
    check_screen(shown(page, ".qr"), "qr")


def test_the_log_and_the_chat_box(server, visit, tower, check_screen):
    table = tower().do(f"{QUIET}; rule enemy_turns=gm; undo; say 始めます; secret 2D6; check all str 12")
    Seated(server, table, player("アリス")).do("say よろしくお願いします")
    for name, seat in (("gm", ()), ("player", (player("アリス"),)), ("spectator", (ONLOOKER,))):
        page = visit(server.link(table, *seat), "phone")
        page.locator(".tabs [data-tab=log]").tap()
        box = page.locator(".talk [name=text]")
        box.fill("/なにこれ")
        box.press("Enter")
        expect(page.locator(".talk .problem")).to_be_visible()
        check_screen(page, f"log-{name}")
    box.fill("/")
    expect(page.locator(".suggestions button").first).to_be_visible()
    check_screen(page, "log-suggestions")
    press(page, "メニュー")
    press(page, "ルール設定")
    check_screen(shown(page, ".rows .tone-heading"), "switches-read-only")


def test_a_link_that_does_not_work(server, visit, tower, check_screen):
    check_screen(visit(f"{server.root}/seat/wrong"), "closed")
    table = tower()
    page = visit(server.link(table, ONLOOKER))
    expect(page.locator(".board")).to_be_visible()
    server.call(Seated(server, table).token, "table/links/revoke", {"role": "party"})
    expect(page.locator(".notice")).to_contain_text("無効")
    check_screen(page, "link-ended")
