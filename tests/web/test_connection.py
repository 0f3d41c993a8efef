"""A connection that falls silent or loses replies is noticed and caught up, and nothing is done twice."""

import pytest
from playwright.sync_api import expect
from serving import Seated, heard
from tables import player

from tansaku._web.replies import KEPT_FOR_A_LINK
from web.lobby_steps import tables

ALICE = player("アリス")


def hp_lost(table):
    alice = table.state["party"]["アリス"]
    return alice["max_hp"] - alice["hp"]


def test_only_a_socket_that_asks_for_a_heartbeat_gets_one(server, tower):
    seated = Seated(server, tower())
    with seated.socket() as plain, seated.socket("?heartbeat=1") as beating:
        assert heard(plain)["reset"] and heard(beating)["reset"]
        assert heard(beating) == {"heartbeat": True}
        seated.do("say やあ")
        assert heard(plain)["log"][0]["text"] == "GM：やあ"


@pytest.mark.parametrize(
    ("path", "body"), [("lines", {"line": "damage p1 5"}), ("chat", {"text": "/damage p1 5"})]
)
def test_a_request_that_is_sent_again_gets_its_reply_and_plays_nothing(server, tower, path, body):
    table = tower()
    token = Seated(server, table).token
    first, again, other = (server.call(token, f"table/{path}", body | {"request_id": one}) for one in "aab")
    assert first.json() == again.json() != other.json()
    assert hp_lost(table) == 10


def test_one_seats_request_id_never_gives_another_seats_reply(server, tower):
    table = tower()
    for seat, line in ((Seated(server, table), "secret 内緒"), (Seated(server, table, ALICE), "say やあ")):
        reply = server.call(seat.token, "table/lines", {"line": line, "request_id": "same"})
    assert [entry["text"] for entry in reply.json()["log"]] == ["アリス：やあ"]


def test_only_recent_replies_are_kept(server, tower):
    table = tower()
    token = Seated(server, table).token
    for number in [*range(KEPT_FOR_A_LINK + 1), 1, 0]:
        server.call(token, "table/lines", {"line": f"say 第{number}声", "request_id": str(number)})
    assert (table.log().count("第1声"), table.log().count("第0声")) == (1, 2)


@pytest.fixture
def phone(server, network, visit, tower):
    """Alice's table and page, behind the proxy. The page's clock can be moved on."""
    table = tower()
    page = visit(network.link(server.link(table, ALICE)), "phone", clock=True)
    expect(page.locator(".board")).to_be_visible()
    return table, page


def test_a_silent_connection_is_noticed_and_then_caught_up(server, network, phone):
    table, page = phone
    network.go_silent()
    Seated(server, table).do("say 聞こえる？")
    expect(page.locator(".notice")).to_be_hidden()
    page.clock.fast_forward(11_000)
    # The page's clock runs on, so the usual wait would be long enough for the silence by itself.
    expect(page.locator(".notice")).to_contain_text("つなぎ直しています", timeout=5_000)
    assert "聞こえる？" not in page.locator(".latest").inner_text()

    network.recover()
    page.clock.fast_forward(11_000)
    expect(page.locator(".latest")).to_contain_text("聞こえる？")
    expect(page.locator(".notice")).to_be_hidden()


def test_a_phone_that_wakes_catches_up_before_any_timer_runs(server, network, phone):
    table, page = phone
    network.go_silent()
    Seated(server, table).do("say 起きて")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 600)
    network.wait_for_loss("down")
    network.recover()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".latest")).to_contain_text("起きて")


def test_a_move_whose_reply_is_lost_is_played_once_however_often_it_is_sent(server, network, visit, tower):
    table = tower()
    gm, alice = visit(network.link(server.link(table)), clock=True), visit(server.link(table, ALICE))
    box = gm.locator(".talk [name=text]")
    box.fill("/damage p1 5")
    network.go_silent(replies_only=True)
    with gm.expect_request("**/table/chat*"):
        box.press("Enter")
    expect(alice.locator(".entries")).to_contain_text("60 → 55")
    for _ in range(2):
        with gm.expect_request("**/table/chat*"):
            gm.clock.fast_forward(6_500)
    gm.clock.fast_forward(6_500)
    expect(gm.locator(".talk .problem")).to_contain_text("返事がありません")

    network.recover()
    box.press("Enter")
    expect(gm.locator(".talk:not(:has(.outbox)) [name=text]")).to_have_value("")
    assert hp_lost(table) == 5


def test_a_table_whose_making_got_no_reply_is_made_once(server, network, visit):
    page = visit(network.link(server.host_link), clock=True)
    expect(page.get_by_role("button", name="すぐ遊ぶ")).to_be_visible()
    network.go_silent(replies_only=True)
    page.get_by_role("button", name="すぐ遊ぶ").click()
    network.wait_for_loss("down")
    assert len(tables(server)) == 1
    network.recover()
    page.clock.fast_forward(6_500)
    expect(page.locator(".board")).to_be_visible()
    assert len(tables(server)) == 1
