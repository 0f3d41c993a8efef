"""Fetches https addresses, within limits of size and time. Import it only to fetch: httpx is slow to load.

Private and loopback hosts are treated as any other: no request is sent to a server until it has shown a
certificate that this machine trusts.
"""

import asyncio
import ssl
import zlib
from collections.abc import Sequence
from concurrent.futures import Future
from importlib.metadata import version
from threading import Thread

import httpx

from tansaku._formats.files.addresses import checked_address, shown_address
from tansaku._wording import Refusal, Unreadable

MOST_MB = 5
MOST_SECONDS = 15.0
MOST_REDIRECTS = 3

_NEVER_BY_PROXY = dict.fromkeys(("all://localhost", "all://127.0.0.1", "all://[::1]"))
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


def download_all(addresses: Sequence[str]) -> list[bytes | Refusal]:
    """Fetch checked addresses side by side, and return what each gave or why it failed.

    The work has a thread of its own, so that a name server that hangs cannot outlast the limit, and the
    caller's thread may have an event loop.
    """
    done = Future[list[bytes | Refusal]]()

    async def work() -> None:
        try:
            done.set_result(await asyncio.gather(*map(_outcome, addresses)))
        except Exception as error:
            done.set_exception(error)

    Thread(target=asyncio.run, args=[work()], daemon=True).start()
    return done.result()


async def _outcome(address: str) -> bytes | Refusal:
    try:
        async with new_client() as client, asyncio.timeout(MOST_SECONDS):
            return await _follow(client, address)
    except Refusal as refusal:
        return refusal
    except TimeoutError:
        return Unreadable("address.too_slow", seconds=f"{MOST_SECONDS:g}")
    except (httpx.InvalidURL, UnicodeError):
        return Unreadable("address.malformed")
    except (httpx.ConnectError, httpx.ProxyError, ssl.SSLError) as error:
        return _not_connected(error)
    except (httpx.HTTPError, zlib.error):
        return Unreadable("address.broken")


def new_client() -> httpx.AsyncClient:
    """Return a client that follows SSL_CERT_FILE and HTTPS_PROXY."""
    headers = {"User-Agent": f"Tansaku/{version('tansaku')}", "Accept-Encoding": "gzip"}
    try:
        return httpx.AsyncClient(headers=headers, timeout=None, mounts=_NEVER_BY_PROXY)
    except (OSError, ValueError, ImportError, httpx.InvalidURL):
        raise Unreadable("address.bad_settings") from None


def _not_connected(error: BaseException | None) -> Refusal:
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            return Unreadable("address.certificate")
        error = error.__cause__ or error.__context__
    return Unreadable("address.unreachable")


async def _follow(client: httpx.AsyncClient, address: str) -> bytes:
    for _ in range(1 + MOST_REDIRECTS):
        async with client.stream("GET", address) as reply:
            if not reply.next_request:
                _require_success(reply.status_code)
                return await _body(reply)
            address = str(reply.next_request.url)
        try:
            checked_address(address)
        except Unreadable as refusal:
            raise Unreadable("address.bad_redirect", to=shown_address(address), why=refusal.reason) from None
    raise Unreadable("address.many_redirects", most=MOST_REDIRECTS)


def _require_success(status: int) -> None:
    if status in (404, 410):
        raise Unreadable("address.not_found", status=status)
    if status in (401, 403):
        raise Unreadable("address.forbidden", status=status)
    if status != 200:
        raise Unreadable("address.site_error", status=status)


async def _body(reply: httpx.Response) -> bytes:
    """Read a reply. It is inflated here, since httpx would inflate each chunk whole, however large."""
    most, body, received = MOST_MB * 2**20, bytearray(), 0
    encoding = reply.headers.get("Content-Encoding", "").lower()
    inflater = None if encoding in ("", "identity", "none") else zlib.decompressobj(_GZIP_OR_ZLIB)
    async for chunk in reply.aiter_raw():
        received += len(chunk)
        body += inflater.decompress(chunk, most + 1 - len(body)) if inflater else chunk
        if max(received, len(body)) > most:
            raise Unreadable("address.too_large", megabytes=MOST_MB)
    if inflater and not inflater.eof:
        raise Unreadable("address.broken")
    if not body.strip():
        raise Unreadable("address.empty")
    return bytes(body)
