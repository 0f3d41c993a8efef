"""Stands in for `cloudflared tunnel`, on loopback. It answers the two questions that the real one does.

A file called `behaviour`, in the folder that STAND_IN names, says what it does now: `up`, `down` or `fail`.
Each run adds its process id and its arguments to `runs` there, and takes its hostname from their number.
"""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

FAILURE = 'failed to request quick Tunnel: Post "https://api.tunnel.example/tunnel": no such host'


class StandIn:
    """Puts the program on PATH, alone, and lets a test steer it."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        folder.mkdir()
        (folder / "runs").touch()
        self.behave("up")
        monkeypatch.setenv("STAND_IN", str(folder))
        monkeypatch.setenv("PATH", str(folder))

    def install(self):
        program = self.folder / ("cloudflared.bat" if sys.platform == "win32" else "cloudflared")
        start, rest = ("@", "%*") if sys.platform == "win32" else ("#!/bin/sh\nexec ", '"$@"')
        program.write_text(f'{start}"{sys.executable}" "{__file__}" {rest}\n')
        program.chmod(0o755)

    def behave(self, how):
        (self.folder / "next").write_text(how)
        (self.folder / "next").replace(self.folder / "behaviour")

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]


def main(folder, arguments):
    with (folder / "runs").open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "arguments": arguments}), file=runs)
    hostname = f"run-{len((folder / 'runs').read_text().splitlines())}.tunnel.example"

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            is_up = (folder / "behaviour").read_text() == "up"
            self.send_response(503 if self.path == "/ready" and not is_up else 200)
            self.end_headers()
            self.wfile.write(json.dumps({"hostname": hostname}).encode())

        def log_message(self, *_):
            pass

    print("INF Requesting new quick Tunnel...", file=sys.stderr)
    host, port = arguments[arguments.index("--metrics") + 1].split(":")
    server = HTTPServer((host, int(port)), Metrics)
    server.timeout = 0.02
    while (folder / "behaviour").read_text() != "fail":
        server.handle_request()
    sys.exit(FAILURE)


if __name__ == "__main__":
    main(Path(os.environ["STAND_IN"]), sys.argv[1:])
