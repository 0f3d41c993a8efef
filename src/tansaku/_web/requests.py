"""What every route asks of its request: the site, the link and the language, and a lane for its work."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.exceptions import NotAuthorizedException, PermissionDeniedException

from tansaku._engine.progress import WATCHED, Progress
from tansaku._tables.client import SeatClient
from tansaku._web.guard import bearer_token
from tansaku._web.site import SeatLink, Site
from tansaku._wording import Language

T = TypeVar("T")
AnyRequest = Request[Any, Any, Any]
Connection = ASGIConnection[Any, Any, Any, Any]


def language_of(request: AnyRequest) -> Language:
    """Return a request's language for a refusal, which may come before the query has been checked."""
    return "en" if request.query_params.get("lang") == "en" else "ja"


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state["site"]
    return site


def bearer_of(connection: Connection) -> str:
    token = bearer_token(connection.headers.get("authorization", ""))
    if not site_of(connection).links.find(token):
        raise NotAuthorizedException
    return token


def link_of(connection: Connection) -> SeatLink:
    if link := site_of(connection).seat_link(bearer_token(connection.headers.get("authorization", ""))):
        return link
    bearer_of(connection)  # it refuses a token that is no link at all
    raise PermissionDeniedException


def link_on_arrival(connection: Connection) -> SeatLink:
    """Return a request's link without looking it up again. It may have ended since."""
    if "link" not in connection.state:
        connection.state["link"] = link_of(connection)
    link: SeatLink = connection.state["link"]
    return link


async def as_seat(
    connection: Connection, work: Callable[[SeatClient], T], language: Language, view_as: str | None = None
) -> T:
    """Do work with the client of a request's seat, in its table's lane."""

    def seated() -> T:
        return work(link_of(connection).client(language, view_as))  # the link may have ended while it waited

    return await site_of(connection).in_turn(link_on_arrival(connection).table_id, seated)


async def with_progress(connection: Connection, lane: Hashable, work: Callable[[], T]) -> T:
    """Do work that may take long in a lane, and let the request's link ask how far it has come."""
    site, progress = site_of(connection), Progress()
    (shown := site.progress[bearer_of(connection)]).append(progress)
    WATCHED.set(progress)
    try:
        return await site.in_turn(lane, work)
    finally:
        shown.remove(progress)


async def only_seats(connection: Connection, _handler: object) -> None:
    """Refuse a request with no seat's link, before its body is read."""
    link_on_arrival(connection)


async def only_the_host(connection: Connection, _handler: object) -> None:
    if not site_of(connection).is_host(bearer_of(connection)):
        raise PermissionDeniedException
