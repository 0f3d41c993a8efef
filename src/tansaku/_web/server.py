"""Runs the server until it is stopped."""

import signal
import socket
import sys
import threading
from contextlib import suppress

import uvicorn

from tansaku._tables.games import installed_games
from tansaku._web.app import make_app
from tansaku._web.collecting import put_off_long_collections
from tansaku._web.listening import server_config
from tansaku._web.site import Site


def serve(site: Site, listener: socket.socket) -> None:
    config = server_config(make_app(site))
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
