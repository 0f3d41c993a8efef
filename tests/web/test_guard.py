"""Host, Origin, headers, and the limits on size and rate."""

import asyncio
import http.client
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest
from click.testing import CliRunner
from serving import Seated, close_code, heard
from websockets.exceptions import InvalidStatus

from tansaku._cli.app import app
from tansaku._web.guard import SEAT_RATE, STRANGER_RATE, Guard, Rate, RateLimiter
from tansaku._web.listening import Address, as_browsers_write
from tansaku._web.live import MOST_SOCKETS_A_LINK
from tansaku._web.table_api import LARGEST_BODY


def status(server, **headers):
    return server.client.get("/words", headers=headers).status_code


def test_it_listens_on_loopback_and_knows_only_its_own_names(serve):
    server = serve()
    assert server.root.startswith("http://127.0.0.1:")
    assert [status(server, host=name) for name in ("localhost:1", "127.0.0.1", "[::1]:80")] == [200] * 3
    for name in ("other.example", "localhost.other.example", "192.0.2.1", "[", ""):
        assert status(server, host=name, **{"x-forwarded-host": "localhost"}) == 400, name


def test_on_every_interface_an_address_is_ours_but_a_name_is_not():
    assert [Address("0.0.0.0").is_ours(host) for host in ("192.0.2.1:8642", "other.example")] == [True, False]


def test_another_sites_page_is_refused(server, tower):
    seated = Seated(server, tower())
    assert status(server, origin=server.root) == 200
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", f"{server.root}.other.example"):
        assert status(server, origin=origin) == 403
        with pytest.raises(InvalidStatus, match="403"), seated.socket(origin=origin):
            pass
    with seated.socket(origin=server.root) as socket:
        assert heard(socket)["reset"]


def test_the_public_url_sets_the_host_the_origin_and_the_links(serve, tower):
    server = serve("--public-url", "https://Table.example:443/trpg/")
    assert status(server, host="table.example", origin="https://table.example") == 200
    assert status(server, origin="https://table.example") == 200  # a proxy that rewrites Host
    assert status(server, host="other.example") == 400
    links = Seated(server, tower()).get("/links").json()
    assert {link["url"].rpartition("/")[0] for link in links} == {"https://table.example/trpg/seat"}


def test_a_japanese_domain_is_matched_as_browsers_send_it():
    assert as_browsers_write("https://例え.example:8443") == "https://xn--r8jz45g.example:8443"


@pytest.mark.parametrize(
    "url",
    ["a.example", "ftp://a.example", "http://[", "http://a.example:x", "http://a.example?b", "http://:1"],
)
def test_a_bad_public_url_is_explained(url):
    result = CliRunner().invoke(app, ["serve", "--no-browser", "--port", "-1", "--public-url", url])
    assert (result.exit_code, "--public-url" in result.output) == (2, True)


def test_a_port_in_use_is_explained(server):
    result = CliRunner().invoke(app, ["serve", "--no-browser", "--port", str(server.port)])
    assert (result.exit_code, str(server.port) in result.output) == (2, True)


def test_every_reply_has_the_strict_headers(server, tower):
    paths = ("/", server.host_link, server.link(tower()), "/static/api.js", "/api/table", "/nowhere")
    replies = [*map(server.client.get, paths), server.client.get("/", headers={"host": "other.example"})]
    for reply in replies:
        policy = dict(part.split(maxsplit=1) for part in reply.headers["content-security-policy"].split(";"))
        assert (policy["default-src"], policy["frame-ancestors"]) == ("'none'", "'none'")
        assert set(" ".join(policy.values()).split()) <= {"'none'", "'self'", "data:"}
        assert reply.headers["referrer-policy"] == "no-referrer"
        assert reply.headers["x-content-type-options"] == "nosniff"
        assert reply.headers["cache-control"] == ("no-cache" if "static" in reply.url.path else "no-store")
        assert "access-control-allow-origin" not in reply.headers


def test_a_pages_files_are_kept_for_good_under_their_version_but_a_failure_is_not(server):
    [script] = re.findall(r'src="\.\.(/static-\w+/lobby/main.js)"', server.client.get(server.host_link).text)
    assert "immutable" in server.client.get(script).raise_for_status().headers["cache-control"]
    assert server.client.get(f"{script}.missing").headers["cache-control"] == "no-store"


def test_static_files_stay_in_their_folder(server):
    for path in ("/static/../app.py", "/static/%2e%2e/app.py", "/static/..%2fapp.py", "/static/%00"):
        with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
            connection.request("GET", path)
            assert connection.getresponse().status == 404, path


def test_a_large_or_malformed_request_is_refused_and_changes_nothing(server, tower):
    table = tower()
    seated, before = Seated(server, table), table.report()

    def posted(content):
        headers = {"authorization": f"bearer {seated.token}", "connection": "close"}
        return server.client.post("/api/table/lines", content=content, headers=headers).status_code

    large = b'{"line": "next"}' + b" " * LARGEST_BODY
    assert (posted(large), posted(iter([large]))) == (413, 413)
    for body in (b"", b"{", b"[]", b'{"line": 1}', b'{"line": "\\ud800"}', b'{"line": "\xff"}', b"[" * 9000):
        assert posted(body) == 400, body
    assert seated.send("say " + "a" * 2_000).json()["refused"] == "table.line_too_long"
    assert [seated.get("/log", **query).status_code for query in ({"count": 501}, {"lang": "x"})] == [400] * 2
    assert table.report() == before


def test_sockets_are_limited_in_number_and_in_what_they_take(server, tower):
    seated = Seated(server, tower())
    with ExitStack() as stack:
        sockets = [stack.enter_context(seated.socket()) for _ in range(MOST_SOCKETS_A_LINK)]
        assert all(heard(socket)["reset"] for socket in sockets)
        assert close_code(stack.enter_context(seated.socket())) == 4429
        sockets[0].send("a" * 2_000)
        assert close_code(sockets[0]) == 1009


def test_the_limiter_refills_at_its_rate_up_to_its_burst():
    now = 0.0
    limiter = RateLimiter(lambda: now)

    def allowed(key):
        return sum(limiter.allows(key, Rate(2, 5)) for _ in range(20))

    assert (allowed("a"), allowed("a"), allowed("b")) == (5, 0, 5)
    now = 1.5
    assert allowed("a") == 3
    now = 1_000
    assert allowed("a") == 5


def test_each_link_has_an_allowance_that_strangers_cannot_spend():
    async def answer(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b""})

    guard = Guard(answer, Address(), lambda token: token in ("alice", "boris"))
    guard.limiter = RateLimiter(lambda: 0)

    async def ask(tokens):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(guard)) as client:
            return [(await client.get(f"http://localhost/seat/{token}")).status_code for token in tokens]

    def statuses(tokens):
        with ThreadPoolExecutor(1) as thread:  # this one may have the browser's event loop
            return thread.submit(asyncio.run, ask(tokens)).result()

    strangers = [f"unknown{number}" for number in range(STRANGER_RATE.burst + 1)]
    assert statuses(strangers) == [200] * STRANGER_RATE.burst + [429]
    assert statuses(["alice"] * (SEAT_RATE.burst + 1)) == [200] * SEAT_RATE.burst + [429]
    assert statuses(["boris"]) == [200]
