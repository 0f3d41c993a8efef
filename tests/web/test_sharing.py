"""Opening a running server to this Wi-Fi or through a tunnel. A second loopback address is the Wi-Fi's."""

import asyncio
import os
import re
import signal
import subprocess
import threading
from pathlib import Path
from socket import create_server

import httpx
import pytest
import segno
from cloudflared_stand_in import FAILURE, StandIn
from playwright.sync_api import expect
from serving import WIFI, Seated, heard, token_for
from tables import player
from webhook_stand_in import eventually
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tansaku._web import listening
from tansaku._web.sharing import tunnel, wifi
from tansaku._web.sharing.tunnel import find_cloudflared
from web.lobby_steps import press


@pytest.fixture(autouse=True)
def quick_watching(monkeypatch):
    monkeypatch.setattr(tunnel, "WATCH_SECONDS", 0.02)
    monkeypatch.setattr(wifi, "WATCH_SECONDS", 0.02)


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    """The program is looked for again, on a PATH that has only the stand-in."""
    monkeypatch.setattr(tunnel, "find_cloudflared", find_cloudflared)
    return StandIn(tmp_path / "道具 箱", monkeypatch)


def choose(server, reach):
    return server.call(server.host_token, "lobby/sharing", {"reach": reach}, "PUT")


def once(server, **wanted):
    """Wait until the server's sharing has these values, and return all of it."""

    def as_wanted():
        said = server.call(server.host_token, "lobby/sharing").json()
        return wanted.items() <= said.items() and said

    return eventually(as_wanted)


def first_link(seat):
    return seat.get("/links").json()[0]


def through(server, host):
    """Ask for the pages' words as a tunnel would pass the request on."""
    return server.client.get("/words", headers={"Host": host, "Origin": f"https://{host}"}).status_code


def is_running(run):
    try:
        os.kill(run["pid"], 0)
    except ProcessLookupError:
        return False
    return True


def test_a_friend_on_the_wifi_plays_until_it_is_closed(server, start_table):
    table = start_table("tower")
    gm, root = Seated(server, table), f"http://{WIFI}:{server.port}"
    with pytest.raises(httpx.ConnectError):
        server.client.get(root)

    choose(server, "wifi")
    once(server, reach="wifi", connected=True, url=root)
    link = first_link(gm)
    assert link["url"] == f"{root}/seat/{token_for(table, player(link['character']))}"
    assert link["qr"] == segno.make(link["url"], micro=False).svg_data_uri(scale=5, light="#fff")
    assert server.client.get(link["url"]).status_code == 200
    assert server.client.get(f"{root}/seat/guess").status_code == 403
    with connect(f"{link['url'].replace('http', 'ws', 1)}/live", proxy=None) as socket:
        heard(socket)
        gm.do("say ようこそ")
        assert "ようこそ" in str(heard(socket))
        assert choose(server, "computer").json()["url"] is None
        with pytest.raises(ConnectionClosed):
            heard(socket)
    with pytest.raises(httpx.ConnectError):
        server.client.get(root)
    assert first_link(gm)["url"].startswith(server.root)

    choose(server, "wifi")
    once(server, connected=True, url=root)


def test_another_network_is_not_let_in(server, monkeypatch):
    choose(server, "wifi")
    root = once(server, reach="wifi", connected=True)["url"]
    monkeypatch.setattr(listening, "network_address", lambda: "127.0.0.3")
    assert "ネットワークが変わった" in once(server, reach="computer", url=None)["trouble"]
    with pytest.raises(httpx.ConnectError):
        server.client.get(root)


def test_closing_it_while_it_closes_by_itself_still_cuts_friends_off(server, start_table, monkeypatch):
    token, closing = token_for(start_table("tower")), threading.Event()
    shut_down = wifi._SecondServer.shutdown

    async def interrupted(second, sockets):
        closed = asyncio.create_task(server.site.sharing.close())
        closing.set()
        await asyncio.wait([closed], timeout=1)
        await shut_down(second, sockets)

    monkeypatch.setattr(wifi._SecondServer, "shutdown", interrupted)
    choose(server, "wifi")
    once(server, reach="wifi", connected=True)
    with connect(f"ws://{WIFI}:{server.port}/seat/{token}/live", proxy=None) as socket:
        heard(socket)
        monkeypatch.setattr(listening, "network_address", lambda: None)
        assert closing.wait(30)
        with pytest.raises(ConnectionClosed):
            heard(socket)


def test_a_port_that_is_taken_on_the_wifi_is_passed_over(server):
    with create_server((WIFI, server.port)):
        choose(server, "wifi")
        root = once(server, reach="wifi", connected=True)["url"]
        assert root != f"http://{WIFI}:{server.port}"
        assert server.client.get(f"{root}/words").status_code == 200


def test_choosing_the_internet_without_cloudflared_leaves_the_wifi_open(server):
    choose(server, "wifi")
    root = once(server, reach="wifi", connected=True)["url"]
    said = choose(server, "internet").json()
    assert (said["needs_cloudflared"], said["reach"], said["url"]) == (True, "wifi", root)
    assert server.client.get(f"{root}/words").status_code == 200


def test_wifi_with_no_network_says_so(server, monkeypatch):
    monkeypatch.setattr(listening, "network_address", lambda: None)
    choose(server, "wifi")
    assert "ネットワークにつながっていません" in once(server, reach="computer")["trouble"]


def test_a_tunnel_gives_the_links_its_address_until_it_is_closed(server, start_table, cloudflared):
    gm = Seated(server, start_table("tower"))
    cloudflared.install()
    assert through(server, "run-1.tunnel.example") == 400
    choose(server, "internet")
    choose(server, "internet")  # a second click
    once(server, reach="internet", connected=True, url="https://run-1.tunnel.example", moved=False)
    [run] = cloudflared.runs
    assert run["arguments"][-2:] == ["--url", server.root]
    settings = Path(run["arguments"][run["arguments"].index("--config") + 1])
    assert "ingress" not in settings.read_text("utf-8")  # the user's own might lead anywhere
    assert first_link(gm)["url"].startswith("https://run-1.tunnel.example/seat/")
    assert [through(server, host) for host in ("run-1.tunnel.example", "other.tunnel.example")] == [200, 400]

    cloudflared.behave("down")
    once(server, connected=False, url="https://run-1.tunnel.example")
    cloudflared.behave("up")
    once(server, connected=True, moved=False)

    choose(server, "computer")
    assert not is_running(run)
    assert through(server, "run-1.tunnel.example") == 400


def test_a_tunnel_that_dies_is_started_again_but_not_for_ever(server, cloudflared):
    cloudflared.install()
    choose(server, "internet")
    for number in range(1, tunnel.MOST_RESTARTS + 2):
        once(server, connected=True, url=f"https://run-{number}.tunnel.example", moved=number > 1)
        assert through(server, f"run-{number - 1}.tunnel.example") == 400
        os.kill(cloudflared.runs[-1]["pid"], signal.SIGTERM)
    assert "公開できませんでした" in once(server, reach="computer", url=None)["trouble"]


def test_a_tunnel_that_fails_gives_its_reason(server, cloudflared):
    cloudflared.install()
    cloudflared.behave("fail")
    choose(server, "internet")
    assert once(server, reach="computer", needs_cloudflared=False)["trouble"].endswith(FAILURE)
    assert len(cloudflared.runs) == 1


def test_a_program_that_cannot_be_run_is_reported(server, cloudflared):
    cloudflared.install()
    Path(find_cloudflared()).write_bytes(b"half a download")
    choose(server, "internet")
    assert "公開できませんでした" in once(server, reach="computer")["trouble"]


def test_a_tunnel_that_stays_unconnected_is_stopped(server, cloudflared, monkeypatch):
    cloudflared.install()
    choose(server, "internet")
    once(server, reach="internet", connected=True)
    cloudflared.behave("down")
    monkeypatch.setattr(tunnel, "PATIENCE_SECONDS", 0.2)
    assert once(server, reach="computer")["trouble"]
    assert not any(map(is_running, cloudflared.runs))


def test_the_tunnel_prints_nothing_and_ends_with_the_server(serve, cloudflared):
    cloudflared.install()
    server = serve(stderr=subprocess.STDOUT)
    choose(server, "internet")
    once(server, reach="internet", connected=True)
    server.process.terminate()
    server.process.wait()
    assert not is_running(cloudflared.runs[0])
    assert "/ready" not in server.process.stdout.read()


def test_only_the_host_chooses(server, start_table):
    reply = server.call(token_for(start_table("tower")), "lobby/sharing", {"reach": "wifi"}, "PUT")
    assert reply.status_code == 403


def test_a_public_url_is_left_as_it_was_given(serve):
    server = serve("--public-url", "https://table.example")
    assert choose(server, "computer").status_code == 422
    once(server, fixed=True, reach="internet", url="https://table.example")


def test_the_host_invites_from_the_lobby_and_from_the_table(
    server, start_table, visit, cloudflared, check_screen
):
    start_table("tower")
    page = visit(server.host_link)
    page.get_by_role("radio", name="インターネット").click()
    expect(page.get_by_role("link", name="cloudflared-windows-amd64.exe")).to_be_visible()
    expect(page.get_by_role("radio", name="このパソコンだけ")).to_be_checked()
    check_screen(page, "sharing-without-cloudflared")

    cloudflared.install()
    page.locator(".saved").get_by_role("button", name="招待").click()
    dialog, link = page.get_by_role("dialog").first, page.locator(".invitation input").first
    dialog.get_by_role("radio", name="インターネット").click()
    expect(dialog).to_contain_text("席のリンクを知っている人なら、どこからでも入れます")
    expect(link).to_have_value(re.compile("run-1"))
    os.kill(cloudflared.runs[0]["pid"], signal.SIGTERM)
    expect(dialog).to_contain_text("新しいリンクを送り直してください")
    expect(link).to_have_value(re.compile("run-2"))
    check_screen(page, "sharing-by-tunnel")

    page.keyboard.press("Escape")
    page.locator(".saved .seats button").first.click()
    press(page.locator(".bar"), "招待")
    expect(dialog).to_contain_text("公開中")
    page.keyboard.press("Escape")
    os.kill(cloudflared.runs[1]["pid"], signal.SIGTERM)
    press(page.locator(".bar"), "招待し直す")
    expect(link).to_have_value(re.compile("run-3"))
    dialog.get_by_role("radio", name="同じ Wi-Fi").click()
    press(page, "切り替える")
    expect(link).to_have_value(re.compile(WIFI))
    phone = visit(link.input_value(), "phone")
    expect(phone.locator(".bar")).to_contain_text("ガルド")
