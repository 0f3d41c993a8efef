"""Two players share out a quick combat at once, over a slow connection."""

import pytest
from playwright.sync_api import expect
from tables import player
from tower.scripts import QUIET, dummies, pool

pytestmark = pytest.mark.slow

PAYING = f"{QUIET}; {dummies(15, start='fight')}; choose quick; rig intrusion 6 6"


@pytest.fixture
def paying(tower, server, visit, network):
    """The table, Alice's phone at a 300 ms round trip, and Boris's page. The combat value is 30."""
    table = tower("odds=off").do(PAYING)
    alice = visit(network.link(server.link(table, player("アリス"))), "small")
    boris = visit(server.link(table, player("ボリス")))
    expect(alice.locator(".remainder")).to_have_text("残り 30")
    network.round_trip = 0.3
    return table, alice, boris


def box(page, name):
    return page.get_by_label(f"{name} HP", exact=True)


def offers(table):
    return {name: offer["hp"] for name, offer in table.state["combat"]["offers"].items()}


def test_ten_taps_count_ten_and_only_the_payment_is_logged(paying):
    table, alice, boris = paying
    before = table.log()
    plus = alice.get_by_label("アリス HP +").bounding_box()
    for _ in range(10):
        alice.touchscreen.tap(plus["x"] + 10, plus["y"] + 10)
    box(boris, "ボリス").fill("20")
    for page in (alice, boris):
        expect(page.locator(".remainder")).to_have_text("残り 0")
    assert (offers(table), table.log()) == ({"アリス": 10, "ボリス": 20}, before)
    alice.locator("[data-option=confirm]").click()
    expect(boris.locator(".entries")).to_contain_text("消耗：")
    assert pool(table, "hp")[:2] == [60 - 10, 67 - 20]


@pytest.mark.parametrize("digits", ["12", "１２"])
def test_another_seats_tap_between_two_digits_changes_neither(paying, digits):
    table, alice, boris = paying
    box(alice, "アリス").focus()
    alice.keyboard.type(digits[0])
    boris.get_by_label("ボリス HP +").click()
    expect(alice.locator(".remainder")).to_have_text("残り 28")
    alice.keyboard.type(digits[1])
    expect(boris.locator(".remainder")).to_have_text("残り 17")
    expect(box(alice, "アリス")).to_have_value(digits)
    assert offers(table) == {"アリス": 12, "ボリス": 1}


def test_an_overpayment_is_shown_asked_about_and_can_be_trimmed(paying):
    table, alice, boris = paying
    box(alice, "アリス").fill("9")
    box(boris, "ボリス").fill("40")
    expect(boris.locator(".remainder")).to_have_text("19 払いすぎ")
    boris.locator("[data-option=confirm]").click()
    expect(boris.locator("dialog")).to_contain_text("合計49点")
    boris.get_by_role("button", name="やめる", exact=True).click()
    boris.get_by_label("ボリス HP 戻す").click()
    expect(alice.locator(".remainder")).to_have_text("残り 0")
    assert offers(table) == {"アリス": 9, "ボリス": 21}


def test_a_payment_that_changed_on_its_way_is_not_taken(paying):
    table, alice, _ = paying
    table.do("pay ボリス hp 30")
    held = []
    alice.route("**/table/lines*", lambda route: held.append(route))
    with alice.expect_request("**/table/lines*"):
        alice.locator("[data-option=confirm]").click()
    table.do("pay ボリス hp 60")
    expect(alice.locator(".remainder")).to_have_text("30 払いすぎ")
    held[0].continue_()
    expect(alice.locator(".toast.refusal")).to_be_visible()
    assert pool(table, "hp")[1] == 67


def test_the_box_never_shows_more_than_can_be_paid(paying):
    table, alice, boris = paying
    box(alice, "アリス").fill("99")
    expect(box(alice, "アリス")).to_have_value("59")
    expect(boris.locator(".remainder")).to_have_text("29 払いすぎ")
    table.do("pay アリス hp 4")
    expect(box(alice, "アリス")).to_have_value("4")
