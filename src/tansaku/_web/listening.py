"""Where the server listens, and with which settings."""

import ipaddress
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

import uvicorn
from litestar.types import ASGIApp

from tansaku._wording import Refusal

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


@dataclass
class Address:
    """Holds where the server listens, and where friends reach it if that is elsewhere."""

    host: str = "127.0.0.1"
    port: int = 8642
    public_url: str | None = None

    @property
    def is_private(self) -> bool:
        return self.host.lower() in _LOOPBACK_NAMES

    @property
    def local_url(self) -> str:
        """Return the URL to print.

        Links take the address at which the host opens the lobby, so on every interface that is the LAN's.
        """
        host = (network_address() or "127.0.0.1") if self._is_everywhere else self.host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def is_ours(self, host_header: str) -> bool:
        """Return whether a Host header names us.

        On every interface any bare IP address does: DNS rebinding needs a name.
        """
        with suppress(ValueError):
            name = urlsplit(f"//{host_header}").hostname or ""
            if name in (*_LOOPBACK_NAMES, self.host.lower(), urlsplit(self.public_url or "").hostname):
                return True
            return bool(ipaddress.ip_address(name)) and self._is_everywhere
        return False

    def is_our_page(self, origin: str, host_header: str) -> bool:
        public = urlsplit(self.public_url or "")
        own = {f"http://{host_header}", f"https://{host_header}", f"{public.scheme}://{public.netloc}"}
        return origin.lower() in {page.lower() for page in own}

    @property
    def _is_everywhere(self) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(self.host).is_unspecified
        return False


def network_address() -> str | None:
    """Return this computer's address on the network by which it goes out, if it has one."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # it only picks a route: nothing is sent, and the address is nobody's
        return str(probe.getsockname()[0])
    return None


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


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # the printed link is IPv4
    try:
        if not host:  # as from an unset shell variable, and it would mean every interface
            raise ValueError("--host ADDRESS")
        listener = socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    except (OSError, OverflowError, TypeError, ValueError) as error:
        raise Refusal("serving.cannot_listen", host=host, port=port, cause=str(error)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_on_a_free_port(host: str, wanted: int) -> socket.socket:
    """Listen on a port or the next that is free, so that links stay the same from day to day."""
    for port in range(wanted, wanted + 10):
        with suppress(Refusal):
            return listen(host, port)
    return listen(host, 0)  # Windows may have reserved a hundred in a row


def server_config(app: ASGIApp, lifespan: Literal["auto", "off"] = "auto") -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan=lifespan,
        log_level="warning",
        access_log=False,  # an address holds its seat's link
        http="h11",  # it bounds a request's headers; httptools, if installed, would not
        proxy_headers=False,
        server_header=False,
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
