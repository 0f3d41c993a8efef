"""The outermost layer: our Host and Origin, how fast anyone may ask, and every reply's headers.

No address is trusted. A tunnel's visitors arrive from loopback too, so only links give access.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from tansaku._web.listening import Address

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",  # a page's address is its seat's link
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_OBJECTIONS = {
    400: b"Unknown Host: see --public-url",
    403: b"Foreign Origin",
    429: b"Too many requests",
}
_MOST_BUCKETS = 10_000


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


@dataclass(frozen=True)
class Rate:
    a_second: float
    burst: int


SEAT_RATE = Rate(15, 90)
STRANGER_RATE = Rate(100, 2_000)  # pages' files too, and one address may be a whole tunnel


class RateLimiter:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, key: str, rate: Rate) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(key, (rate.burst, now))
        left = min(left + (now - then) * rate.a_second, rate.burst)
        self._buckets[key] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1


def _caching(path: str, status: int) -> str:
    if path.startswith("/static-") and status == 200:
        return "max-age=31536000, immutable"
    return "no-cache" if path.startswith("/static/") else "no-store"


class Guard:
    def __init__(self, app: ASGIApp, address: Address, is_link: Callable[[str], bool]) -> None:
        self.app, self.address, self.is_link = app, address, is_link
        self.limiter = RateLimiter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = {**_HEADERS, "cache-control": _caching(path, message["status"])}
                message["headers"] = [
                    *message["headers"],
                    *((k.encode(), v.encode()) for k, v in added.items()),
                ]
            await send(message)

        status = self._objection(scope) if scope["type"] in ("http", "websocket") else None
        if not status:
            await self.app(scope, receive, with_headers)
        elif scope["type"] == ScopeType.WEBSOCKET:
            await send({"type": "websocket.close", "code": 4000 + status, "reason": None})
        else:
            headers = [(b"content-type", b"text/plain")]
            if status == 429:
                headers.append((b"retry-after", b"1"))
            await with_headers({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": _OBJECTIONS[status], "more_body": False})

    def _objection(self, scope: Scope) -> int | None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        host = headers.get("host", "")
        if not self.address.is_ours(host):
            return 400
        if "origin" in headers and not self.address.is_our_page(headers["origin"], host):
            return 403
        # Each link has its own allowance, so a stranger's flood cannot lock a seat out of the API.
        for token in (
            bearer_token(headers.get("authorization", "")),
            *scope["path"].split("/")[2:3],
        ):
            if token and self.is_link(token):
                return None if self.limiter.allows(token, SEAT_RATE) else 429
        client = scope["client"][0] if scope["client"] else ""
        return None if self.limiter.allows(client, STRANGER_RATE) else 429
