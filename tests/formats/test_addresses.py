"""Reading an address, and fetching it within limits. Only the tests' own site is ever asked."""

import gzip
import socket
import time
import tracemalloc

import pytest
import trustme

from tansaku._formats.files import downloads
from tansaku._formats.files.addresses import SheetAddress, addresses_in, own_address
from tansaku._games.tower.formats.characters.site_addresses import data_address
from tansaku._tables.fetching import fetch_sheets
from tansaku._wording import Catalogue, Refusal, Voice

HOKANJO = "https://charasheet.vampire-blood.net"
GZIP = {"Content-Encoding": "gzip"}


def fetched(address):
    sources, failures = fetch_sheets([SheetAddress(address)])
    assert not failures
    return sources[0].data


def failure(address):
    sources, [said] = fetch_sheets([SheetAddress(address)])
    assert not sources
    return Voice(Catalogue(), "ja")(said)


def redirect(to):
    return lambda handler: handler.reply(status=302, headers={"Location": to})


@pytest.mark.parametrize(
    ("page", "data"),
    [
        ("https://a.example/ytsheet/ar2e/?id=X1", "https://a.example/ytsheet/ar2e/?id=X1&mode=json"),
        ("https://a.example:8/ar2e/?mode=edit&id=X#top", "https://a.example:8/ar2e/?mode=json&id=X"),
        (
            "https://a.example/ar2e/index.cgi?id=X&mode=json",
            "https://a.example/ar2e/index.cgi?id=X&mode=json",
        ),
        *((f"{HOKANJO}/123{end}", f"{HOKANJO}/123.js") for end in ("", ".html", "#top", ".html#top", "?s=1")),
        (f"{HOKANJO}/m{'0a' * 16}", f"{HOKANJO}/m{'0a' * 16}.js"),
        (f"{HOKANJO}/123.js", None),
        ("https://a.example/ar2e/", None),
        ("https://a.example/party?id=1", None),
        ("https://a.example/party.html", None),
    ],
)
def test_a_page_leads_to_its_data(page, data):
    assert data_address(page) == data


def test_addresses_are_found_in_a_chat():
    one, two, three = (f"https://a.example/{name}" for name in ("?id=1", "2", "3?u=https://b.example"))
    text = f"リン：<{one}>\n\nトウカ　ｈｔｔｐｓ：／／a.example/２、{one},{three}。"
    assert addresses_in(text) == [one, two, three]


@pytest.mark.parametrize("written", ["None", "http://a.example/", "https://u:p@a.example/", "https://["])
def test_a_file_s_own_address_is_dropped_unless_it_could_be_fetched(written):
    assert own_address(written) == ""


def test_loopback_needs_only_a_trusted_certificate(site, monkeypatch):
    site.put("/a", lambda handler: handler.reply(gzip.compress(b"sheet"), headers=GZIP))
    with socket.create_server(("127.0.0.1", 0)) as silent_proxy:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{silent_proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        assert fetched(f" <{site.root}/a> ") == fetched(f"HTTPS://localhost:{site.port}/a") == b"sheet"


def test_no_request_goes_to_a_site_that_is_not_trusted(site, tmp_path, monkeypatch):
    trustme.CA().cert_pem.write_to_path(other := tmp_path / "other.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(other))
    assert "証明書を確認できない" in failure(site.put("/a", b"sheet"))
    other.unlink()
    assert "設定" in failure(f"{site.root}/a")
    assert site.asked == []


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://127.0.0.1:{port}/a", "https:// で始まるURLだけ"),
        ("https://gm:secret@127.0.0.1:{port}/a", "パスワード"),
        ("https://127.0.0.1:{port}x/a", "URLの形"),
        ("https:///a", "URLの形"),
        ("https://127.0.0.1:{port}/" + "a" * 500, "500文字"),
    ],
    ids=["http", "password", "port", "no host", "long"],
)
def test_a_bad_address_is_refused_whether_given_or_redirected_to(site, address, cause):
    address = address.format(port=site.port)
    assert cause in (said := failure(address))
    assert "secret" not in said
    assert site.asked == []
    if cause != "URLの形":
        assert cause in (said := failure(site.put("/moved", redirect(address))))
        assert "転送" in said
        assert "secret" not in said
        assert site.asked == ["/moved"]


def test_only_a_few_redirects_are_followed(site):
    site.put("/hop0", b"sheet")
    hops = [site.put(f"/hop{number + 1}", redirect(f"/hop{number}")) for number in range(4)]
    assert fetched(hops[2]) == b"sheet"
    assert "3回まで" in failure(hops[3])


@pytest.mark.parametrize(
    ("body", "status", "headers", "cause"),
    [
        (b"", 404, {}, "見つかりません（404）"),
        (b"", 403, {}, "公開設定"),
        (b"", 503, {}, "エラーを返しました（503）"),
        (b"", 302, {}, "エラーを返しました（302）"),
        (b" ", 200, {}, "空でした"),
        (b"half", 200, {"Content-Length": 9}, "途中で切れた"),
        (b"not gzip", 200, GZIP, "壊れています"),
        (gzip.compress(b"sheet", mtime=0)[:-6], 200, GZIP, "途中で切れた"),
    ],
)
def test_a_bad_reply_is_named_with_its_address(site, body, status, headers, cause):
    address = site.put("/a", lambda handler: handler.reply(body, status, headers))
    assert cause in (said := failure(address))
    assert said.startswith(address)


def test_a_closed_port(site):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "接続できません" in failure(f"https://127.0.0.1:{closed.getsockname()[1]}/")


def test_the_size_is_limited_before_and_after_decompression(site, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_MB", 1)
    assert len(fetched(site.put("/most", b"x" * 2**20))) == 2**20
    assert "1MBまで" in failure(site.put("/more", b"x" * (2**20 + 1)))
    packed = gzip.compress(bytes(30 * 2**20))
    tracemalloc.start()
    try:
        assert "1MBまで" in failure(site.put("/packed", lambda handler: handler.reply(packed, headers=GZIP)))
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**20
    finally:
        tracemalloc.stop()


def test_a_slow_drip_runs_out_of_time(site, monkeypatch):
    def drip(handler):
        handler.reply(headers={"Content-Length": 100_000})  # it would take half an hour
        for _ in range(100_000):
            handler.wfile.write(b"x")
            time.sleep(0.02)

    monkeypatch.setattr(downloads, "MOST_SECONDS", 0.3)
    assert "0.3秒" in failure(site.put("/drip", drip))


def test_too_many_addresses_are_refused_before_any_is_fetched(site):
    with pytest.raises(Refusal, match="too_many"):
        fetch_sheets([SheetAddress(f"{site.root}/page{number}") for number in range(13)])
    assert site.asked == []
