"""Estimates arrive on the buttons by themselves."""

import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from serving import Seated
from tables import player
from tower.scripts import QUIET, dummies

MET = f"{QUIET}; {dummies(5, 1, 'hp 1', start='fight')}"


@pytest.mark.slow
def test_they_fill_the_buttons_and_leave_a_half_typed_offer_alone(tower, server, visit):
    table = tower().do(f"{MET}; choose quick")
    page = visit(server.link(table, player("アリス")), "phone")
    offer = page.get_by_label("アリス HP", exact=True)
    offer.press_sequentially("7")
    expect(page.locator(".remainder")).to_have_text("残り 3")
    for option in ("suggest", "fight"):
        expect(page.locator(f"[data-option={option}]")).to_contain_text("回による推定", timeout=60_000)
    expect(page.locator("[data-option=fight]")).to_contain_text("ラウンド")
    expect(offer).to_have_value("7")
    expect(offer).to_be_focused()

    table.do("undo; undo")
    expect(page.locator("[data-option=quick]")).to_contain_text("回による推定", timeout=60_000)
    quick, full = Seated(server, table).get("/estimates", lang="en").json()  # another seat has them at once
    assert (quick["option"], full["option"]) == ("quick", "fight")
    assert quick["estimate"]["cost"].startswith("On average HP -")

    table.do("rule odds=off")
    expect(page.locator("[data-option=quick] .estimate")).to_be_hidden()
    assert Seated(server, table).get("/estimates").json() == []


def test_the_route_answers_before_the_work_is_done_and_only_to_a_seat(tower, server):
    waiting = [{"option": option, "estimate": None} for option in ("quick", "fight")]
    assert Seated(server, tower().do(MET)).get("/estimates").json() == waiting
    assert server.call("no-such-link", "table/estimates").status_code == 401


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_server_stopped_during_an_estimate_ends_cleanly(tower, serve, stop):
    server = serve(stderr=subprocess.PIPE)
    waiting = Seated(server, tower().do(MET)).get("/estimates").json()
    assert [option["estimate"] for option in waiting] == [None, None]
    server.process.send_signal(stop)
    _, complaints = server.process.communicate(timeout=30)
    assert (server.process.returncode, complaints) == (0, "")
