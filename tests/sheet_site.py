"""An https site on loopback that stands in for a sheet's, with a throwaway certificate."""

import json
import socket
import ssl
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import trustme

SHEETS = Path(__file__).parent / "formats" / "characters"


@cache
def _certificates():
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1", "localhost").configure_cert(context)
    return authority, context


def ytsheet(name, **changes):
    sheet = json.loads((SHEETS / "ytsheet.json").read_text("utf-8"))
    return json.dumps(sheet | {"characterName": name, "namePlate": name} | changes).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        site.asked.append(self.path)
        page = site.pages.get(self.path)
        if callable(page):
            page(self)
        else:
            self.reply(page or b"", 404 if page is None else 200)

    def reply(self, body=b"", status=200, headers=()):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 20

    def __init__(self, site, host, port):
        self.site, self.address_family = site, socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _Handler)
        self.socket = _certificates()[1].wrap_socket(self.socket, True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def handle_error(self, *_):
        """A client that hangs up is what several tests are about."""


class SheetSite:
    """`pages` holds each path's bytes, or a function of the handler. `asked` lists the paths requested."""

    def __init__(self):
        self.pages, self.asked = {}, []
        self.servers = [_Server(self, "127.0.0.1", 0)]
        self.port = self.servers[0].server_address[1]
        self.root = f"https://127.0.0.1:{self.port}"
        with suppress(OSError):  # localhost may mean this too
            self.servers.append(_Server(self, "::1", self.port))

    def put(self, path, page):
        self.pages[path] = page
        return self.root + path

    def character(self, key, name, **changes):
        """Publish a ゆとシート character, and return the address of its page."""
        self.pages[f"/ar2e/?id={key}&mode=json"] = ytsheet(name, **changes)
        return f"{self.root}/ar2e/?id={key}"

    def remove(self, key):
        del self.pages[f"/ar2e/?id={key}&mode=json"]


@contextmanager
def trusted_site(folder, monkeypatch):
    _certificates()[0].cert_pem.write_to_path(trusted := folder / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    site = SheetSite()
    try:
        yield site
    finally:
        for server in site.servers:
            server.shutdown()
            server.server_close()
