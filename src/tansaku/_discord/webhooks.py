"""A table's webhook: setting it up, and posting to it. Its address is a secret, and is in no message."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from tansaku._discord.outcomes import DELIVERED, DROPPED, FILTERED, Outcome
from tansaku._engine.seats import GM
from tansaku._store.channels import Channel, Channels, Post
from tansaku._tables.client import SeatClient
from tansaku._tables.seat_names import find_seat
from tansaku._tables.table import Table
from tansaku._wording import Language, Refusal, Unreadable, fold, half_width

if TYPE_CHECKING:
    import httpx

_LONGEST_ADDRESS = 2_000
_USER_ID = re.compile(r"(?:<@!?)?([1-9][0-9]{0,18})>?")
_NO_PREVIEWS = 1 << 2
_PATIENCE, _LONGEST_PAUSE = 20, 3_600.0  # seconds


def checked_address(text: str) -> str:
    address = half_width(text).strip().strip("<>\"'")
    with suppress(ValueError):
        parts = urlsplit(address)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if is_whole and len(address) <= _LONGEST_ADDRESS and address.isprintable() and " " not in address:
            return address
    raise Unreadable("announce.no_address")


def announce(
    channels: Channels, table: Table, address: str | None, mentions: Mapping[str, str], language: Language
) -> Channel:
    """Give a table a webhook, or with no address keep the one it has. The caller holds a transaction.

    `mentions` has a user's id by a seat's name. An empty id ends that seat's, and other seats keep theirs.
    """
    users = {find_seat(table, name): _user_id(user) for name, user in mentions.items()}
    if address is not None:
        from_here = SeatClient(table, GM, language).last_event_id()
        channels.join(table.id, "webhook", checked_address(address), language, from_here)
    if not (channel := channels.of_table(table.id, "webhook")):
        raise Refusal("announce.none", name=table.name)
    for member in channels.members(channel):
        if member.seat in users:
            channels.unseat(member)
    for seat, user_id in users.items():
        if user_id:
            channels.seat(channel, user_id, seat)
    return channel


def _user_id(text: str) -> int | None:
    if not fold(text):
        return None
    if not (found := _USER_ID.fullmatch(fold(text))) or int(found[1]) >= 2**63:
        raise Unreadable("announce.no_user_id")
    return int(found[1])


class WebhookSender:
    """Posts to webhooks, over connections that it keeps until it is closed."""

    def __init__(self) -> None:
        self._client: httpx.AsyncClient | None = None

    async def send(self, address: str, post: Post) -> Outcome:
        import httpx

        from tansaku._formats.files.downloads import new_client

        logging.getLogger("httpx").setLevel(logging.WARNING)  # below that, it logs each address
        mentions = {"parse": [], "users": list(map(str, post.mentions))}
        message = {"content": post.text, "allowed_mentions": mentions, "flags": _NO_PREVIEWS}
        try:
            if not self._client:
                self._client = new_client()
                # Discord requires this form.
                self._client.headers["User-Agent"] = f"DiscordBot (Tansaku, {version('tansaku')})"
            # Without `wait`, Discord reports success even for a message that it fails to save.
            url = httpx.URL(address).copy_set_param("wait", "true")
            return _outcome_of(await self._client.post(url, json=message, timeout=_PATIENCE))
        except (httpx.InvalidURL, UnicodeError):
            return Outcome(False, "gone")
        except (httpx.HTTPError, OSError, Refusal):
            return Outcome(False, "unreachable")

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()


def _outcome_of(reply: "httpx.Response") -> Outcome:
    status, headers, said = reply.status_code, reply.headers, dict[str, Any]()
    with suppress(ValueError, TypeError):
        said = dict(reply.json())
    if reply.is_success:
        is_spent = headers.get("x-ratelimit-remaining") == "0"
        return (
            Outcome(True, pause=_seconds(headers.get("x-ratelimit-reset-after"))) if is_spent else DELIVERED
        )
    if status == 429:
        return Outcome(False, pause=_seconds(said.get("retry_after", headers.get("retry-after"))))
    if status in (401, 404, 410):
        return Outcome(False, "gone")
    if said.get("code") in FILTERED:
        return DROPPED
    return Outcome(False, "unreachable" if status >= 500 or status == 408 else "forbidden")


def _seconds(given: Any) -> float:
    with suppress(ValueError, TypeError):
        if (seconds := float(given)) >= 0:
            return min(max(seconds, 0.05), _LONGEST_PAUSE)
    return 1
