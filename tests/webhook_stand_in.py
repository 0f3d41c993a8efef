"""A stand-in on loopback for a Discord webhook, or for the API's login and messages."""

import json
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "s3cr3t-part-of-the-address"


def eventually(read, seconds=60):
    """Return what `read` gives once that is true."""
    for _ in range(seconds * 50):
        if value := read():
            return value
        time.sleep(0.02)
    raise AssertionError("it never happened")


class StandIn(ThreadingHTTPServer):
    """Keeps what it accepts in `posts`. It gives the replies in `replies` first, and after those `usual`.

    A reply is a status, a body and headers. A status of None drops the connection.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{SECRET}"
        self.posts, self.tries, self.replies, self.usual = [], [], deque(), (200, {"id": "1"}, {})
        self.logins = 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    @property
    def texts(self):
        return [post["content"] for post in self.posts]

    def until(self, text):
        """Wait for a post with this in it, and return that."""
        return eventually(lambda: next((post for post in self.posts if text in post["content"]), None))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        stand_in, sent = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, body, headers = stand_in.replies.popleft() if stand_in.replies else stand_in.usual
        stand_in.tries.append((time.monotonic(), self.path))
        if status is None:
            return
        if status < 300:
            stand_in.posts.append(sent)
        self._reply(status, body, headers)

    def do_GET(self):
        """Answer a bot's login."""
        self.server.logins += 1
        status, body, headers = self.server.usual
        self._reply(status, body.get("author", {}), headers)

    def _reply(self, status, body, headers):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {
            "Content-Length": len(data),
            "Content-Type": "application/json",
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
