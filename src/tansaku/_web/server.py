"""`tansaku serve`: listening, saying where, and opening the browser."""

import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

import uvicorn

from tansaku._store.database import Database
from tansaku._tables.games import installed_games
from tansaku._web.app import make_app
from tansaku._web.collecting import put_off_long_collections
from tansaku._web.guard import Address
from tansaku._web.site import Site
from tansaku._wording import Refusal, Voice, phrase


def serve(database: Database, address: Address, voice: Voice, *, browser: bool, new_link: bool) -> None:
    if address.public_url is not None:
        address = replace(address, public_url=as_browsers_write(address.public_url))
    listener = _listen(address)
    address = replace(address, port=listener.getsockname()[1])
    site = Site(database, address)
    if new_link:
        site.links.revoke(None)
    path = f"host/{site.links.token(None)}"
    local = f"{address.local_url}/{path}"
    print(voice(phrase("serving.started", link=local)), flush=True)
    if address.public_url:
        print(voice(phrase("serving.public", link=f"{address.public_url}/{path}")), flush=True)
    print(voice(phrase("serving.keep_it")), flush=True)
    if browser:  # the socket is already listening, so the browser's request just waits its turn
        threading.Thread(target=webbrowser.open, args=[local], daemon=True).start()
    config = server_config(site)
    put_off_long_collections()
    # Beside a long move, another table waits this long for the interpreter after each call to the system.
    sys.setswitchinterval(0.0001)
    threading.Thread(target=_warm_up, daemon=True).start()
    # uvicorn raises the signal again once it has stopped, and SIGTERM's default would skip all cleaning up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _warm_up() -> None:
    """Load what some table's move would otherwise wait for."""
    for game in installed_games():
        with suppress(Exception):  # that move can say what is wrong
            game.built_in_content()
            game.warm_up()


def server_config(site: Site) -> uvicorn.Config:
    return uvicorn.Config(
        make_app(site),
        log_level="warning",
        access_log=False,  # an address holds its seat's link
        http="h11",  # it bounds a request's headers; httptools, if installed, would not
        proxy_headers=False,
        server_header=False,
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )


def as_browsers_write(url: str) -> str:
    """Return a URL as browsers send it.

    Host and Origin arrive in lower-case ASCII, with no default port, so the public URL must match that.
    """
    with suppress(ValueError):
        parts = urlsplit(url)
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if usual and parts.hostname and not (parts.query or parts.fragment or "@" in parts.netloc):
            name = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
            port = "" if parts.port in (None, usual) else f":{parts.port}"
            return f"{parts.scheme}://{name}{port}{parts.path.rstrip('/')}"
    raise Refusal("serving.bad_url", url=url)


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    both = address.host == "::" and socket.has_dualstack_ipv6()  # the printed link is IPv4
    try:
        if not address.host:  # as from an unset shell variable, and it would mean every interface
            raise ValueError("--host ADDRESS")
        listener = socket.create_server(
            (address.host, address.port), family=family, backlog=1024, dualstack_ipv6=both
        )
    except (OSError, OverflowError, TypeError, ValueError) as error:
        raise Refusal(
            "serving.cannot_listen", host=address.host, port=address.port, cause=str(error)
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
