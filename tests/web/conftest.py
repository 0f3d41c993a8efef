import os
import shutil

import pytest
from bad_network import BadNetwork
from browsing import close
from lagging import lag_pages
from screens import SIZES, faults_of
from serving import WIFI, Server, ThreadServer

from tansaku._web import listening
from tansaku._web.sharing import tunnel

PATIENCE_MS = 15_000
CHROMIUM_FLAGS = [
    "--disable-quic",
    "--no-proxy-server",
    # These only save time: otherwise each context draws through an emulated GPU, and loads an address bar.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
]


@pytest.fixture(autouse=True)
def no_way_out(monkeypatch):
    """Whatever a test presses, its `server` shares only on loopback, and finds no real cloudflared."""
    monkeypatch.setattr(listening, "network_address", lambda: WIFI)
    monkeypatch.setattr(tunnel, "find_cloudflared", lambda: None)


@pytest.fixture
def serve(home):
    """`serve("--public-url", ...)` starts a server's process, which is stopped afterwards."""
    started = []

    def start(*options, **more):
        started.append(Server(*options, **more))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def server(home):
    started = ThreadServer(home)
    yield started
    started.stop()


@pytest.fixture
def network(server):
    """A proxy before `server`, which is sound until a test sets `round_trip` or calls `go_silent`."""
    proxy = BadNetwork(server)
    yield proxy
    proxy.stop()


@pytest.fixture
def check_screen():
    """`check_screen(page, name)` checks what the page shows now. All the faults are reported at the end."""
    faults = []
    yield lambda page, name: faults.extend(faults_of(page, name))
    assert not faults, "\n".join(faults)


@pytest.fixture(scope="package")  # any longer, and its event loop would get in the way of other tests
def browser():
    from playwright.sync_api import expect, sync_playwright

    names = (
        os.environ.get("TANSAKU_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
        "msedge",
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH, or in TANSAKU_CHROMIUM")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser, request):
    """Opens a link in a context of its own. A script error, or a request to another host, fails the test."""
    contexts, faults = [], []
    # Animations take time to draw, so only the long play-throughs have them.
    motion = "no-preference" if request.node.get_closest_marker("slow") else "reduce"

    def open_page(url, size="desk", locale="ja-JP", theme="dark", clock=False):
        contexts.append(
            browser.new_context(
                viewport=SIZES[size],
                locale=locale,
                color_scheme=theme,
                reduced_motion=motion,
                has_touch=size != "desk",
            )
        )
        lag_pages(contexts[-1])
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        origin = "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        page.on("request", lambda asked: asked.url.startswith((origin, "data:")) or faults.append(asked.url))
        if clock:
            page.clock.install()
        if page.goto(url).ok and "/seat/" in url:  # a page that drew late would never see the table change
            page.locator(".table-page[data-stamp], .notice:not([hidden])").first.wait_for()
        return page

    yield open_page
    for context in contexts:
        close(context)
    assert not faults
