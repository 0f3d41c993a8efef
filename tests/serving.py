"""Real servers on loopback, in a thread or in a process of their own, and calls to their API."""

import asyncio
import json
import os
import re
import socket
import subprocess
import threading
import warnings
from concurrent.futures import Future
from contextlib import closing

import httpx
import pytest
import uvicorn
from lagging import lag_app
from litestar.exceptions import LitestarDeprecationWarning
from programs import PROGRAM
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tansaku._engine.seats import GM
from tansaku._store.database import Database
from tansaku._store.links import Links
from tansaku._web.app import make_app
from tansaku._web.listening import Address, server_config
from tansaku._web.site import Site

WIFI = "127.0.0.2"  # a second loopback address stands for this computer's on the Wi-Fi


class _Reached:
    """Calls a server that is listening."""

    def _reach(self, host_link):
        found = re.search(r"((http://\S+:(\d+))/host/(\S+))", host_link)
        self.host_link, self.root, port, self.host_token = found.groups()
        self.port = int(port)
        # It speaks plain HTTP, and loading the certificates would take longer than most tests.
        self.client = httpx.Client(base_url=self.root, trust_env=False, timeout=30, verify=False)

    def link(self, table, seat=GM):
        return f"{self.root}/seat/{token_for(table, seat)}"

    def call(self, token, path, body=None, method=None, **query):
        headers = {"Authorization": f"Bearer {token}"}
        return self.client.request(
            method or ("POST" if body else "GET"), f"/api/{path}", json=body, params=query, headers=headers
        )


class Server(_Reached):
    """Runs `tansaku serve`, for tests of the process itself. It uses the `home` fixture's data folder."""

    def __init__(self, *options, port=0, stderr=None, **environment):
        self.options, self.stderr, self.environment = options, stderr, environment
        self.start(port)

    def start(self, port):
        command = [*PROGRAM, "serve", "--no-browser", "--port", str(port), *self.options]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=self.stderr,
            encoding="utf-8",
            env=os.environ | self.environment,
        )
        self._reach(self.process.stdout.readline() + self.process.stdout.readline())

    def stop(self):
        self.client.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.stop()
        self.start(self.port)


class ThreadServer(_Reached):
    """Runs the same application with the same settings in a thread, which starts far sooner."""

    def __init__(self, home):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        started = Future()
        # Litestar warns of each route's parameters, whose style changes in its next major version.
        with warnings.catch_warnings(action="ignore", category=LitestarDeprecationWarning):
            threading.Thread(target=asyncio.run, args=[self._serve(home, listener, started)]).start()
            self._reach(started.result(30))

    async def _serve(self, home, listener, started):
        """The save file is opened here, since an SQLite connection belongs to one thread."""
        try:
            with listener, closing(Database(home)) as database:
                database.sql.execute("PRAGMA synchronous = OFF")
                site = Site(database, Address(port=listener.getsockname()[1]))
                self.site, self.loop = site, asyncio.get_running_loop()
                config = server_config(make_app(site))
                config.app = lag_app(config.app)
                self._server = uvicorn.Server(config)
                started.set_result(f"http://127.0.0.1:{site.address.port}/host/{site.links.token(None)}")
                await self._server.serve([listener])
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    def stop(self):
        """Ask it to stop. It is not waited for, since uvicorn idles for a fifth of a second first."""
        self.client.close()
        if self.site.sharing.reach != "computer":  # its watching must not outlast the test's stand-ins
            asyncio.run_coroutine_threadsafe(self.site.sharing.close(), self.loop).result(30)
        self._server.should_exit = True


def token_for(table, seat=GM):
    return Links(table.database).token(table.table.journal.table_id, seat)


class Seated:
    """One seat's link, used as its page or a bot would."""

    def __init__(self, server, table, seat=GM):
        self.server, self.token = server, token_for(table, seat)

    def get(self, path="", **query):
        return self.server.call(self.token, f"table{path}", **query)

    def frame(self):
        return self.get().raise_for_status().json()

    def send(self, line, stamp=None):
        return self.server.call(self.token, "table/lines", {"line": line, "stamp": stamp})

    def play(self, move, stamp=None):
        """Send a listed move by its id."""
        return self.server.call(self.token, "table/lines", {"move": move["id"], "stamp": stamp})

    def do(self, script):
        for line in script.split(";"):
            reply = self.send(line.strip())
            assert reply.status_code == 200, (line, reply.text)

    def socket(self, query="", **options):
        address = f"ws://127.0.0.1:{self.server.port}/seat/{self.token}/live{query}"
        return connect(address, proxy=None, open_timeout=30, **options)


def heard(socket):
    return json.loads(socket.recv(30))


def changed(frame, listed):
    """The frame after a socket's `changes`. It is changed in place."""
    holder = {"frame": frame}
    for path, value in listed:
        *way, last = "frame", *path
        part = holder
        for key in way:
            part = part[key]
        part[last] = value
    return holder["frame"]


def frames_in(updates):
    frame = None
    for update in updates:
        yield (frame := update.get("frame") or changed(frame, update["changes"]))


def close_code(socket):
    """The socket must close without saying anything more."""
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(30)
    return closed.value.rcvd.code
