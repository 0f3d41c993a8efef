"""`tansaku serve`, and `tansaku start`, which is what a double click runs."""

import sys
import threading
import time
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tansaku._cli.backups import offer_last_backup
from tansaku._cli.options import help_for, refusals_reported, say
from tansaku._store.database import Database, data_folder
from tansaku._store.failures import DAMAGED, Failure
from tansaku._store.running_server import first_server, leave_link, left_link
from tansaku._wording import Refusal, phrase

if TYPE_CHECKING:
    import socket

    from tansaku._web.site import Site

_PATIENCE_SECONDS = 120  # for another Tansaku that is starting, perhaps for the first time


@click.command(help=help_for("serve"))
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help=help_for("host"))
@click.option("--port", default=8642, type=int, metavar="N", help=help_for("port"))
@click.option("--public-url", metavar="URL", help=help_for("public_url"))
@click.option("--no-browser", is_flag=True, help=help_for("no_browser"))
@click.option("--new-link", is_flag=True, help=help_for("new_link"))
def serve(host: str, port: int, public_url: str | None, no_browser: bool, new_link: bool) -> None:
    from tansaku._web.listening import Address, as_browsers_write, listen
    from tansaku._web.site import Site

    folder = data_folder()
    with refusals_reported(), closing(Database(folder)) as database, first_server(folder) as is_first:
        public_url = None if public_url is None else as_browsers_write(public_url)
        listener = listen(host, port)
        site = Site(database, Address(host, listener.getsockname()[1], public_url))
        if new_link:
            site.links.revoke(None)
        _run(site, listener, is_first=is_first, browser=not no_browser)


@click.command(help=help_for("start"))
@click.option("--no-browser", is_flag=True, help=help_for("no_browser"))
def start(no_browser: bool) -> None:
    folder, began = data_folder(), time.monotonic()
    with refusals_reported():
        while time.monotonic() - began < _PATIENCE_SECONDS:
            with first_server(folder) as is_first:
                if is_first:
                    return _start_first(folder, browser=not no_browser)
            if link := left_link(folder):
                print(say(phrase("serving.already", link=link)))
                if not no_browser:
                    webbrowser.open(link)
                return None
        raise Refusal("serving.other_hangs")


def _start_first(folder: Path, *, browser: bool) -> None:
    from tansaku._web.listening import Address, listen_on_a_free_port
    from tansaku._web.site import Site

    try:
        with closing(Database(folder)) as database, database.transaction():
            pass  # a transaction first checks the file
    except Failure as failure:
        if not (failure.cause == DAMAGED and sys.stdin.isatty() and offer_last_backup(folder)):
            raise
    with closing(Database(folder)) as database:
        listener = listen_on_a_free_port(Address.host, Address.port)
        _run(
            Site(database, Address(port=listener.getsockname()[1])), listener, is_first=True, browser=browser
        )


def _run(site: "Site", listener: "socket.socket", *, is_first: bool, browser: bool) -> None:
    """Say where the lobby is, open it, and serve."""
    from tansaku._web import server

    path, address = f"host/{site.links.token(None)}", site.address
    link = f"{address.local_url}/{path}"
    if is_first:
        leave_link(site.folder, link)
    print(say(phrase("serving.started", link=link)), flush=True)
    if address.public_url:
        print(say(phrase("serving.public", link=f"{address.public_url}/{path}")), flush=True)
    print(say(phrase("serving.keep_it")), flush=True)
    if browser:  # the socket is already listening, so the browser's request just waits its turn
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    server.serve(site, listener)
