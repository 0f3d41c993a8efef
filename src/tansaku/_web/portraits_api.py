"""Serves the characters' portraits to every seat, and takes one from a seat that plays the character."""

from asyncio import to_thread

from litestar import Router, delete, get, put

from tansaku._tables import portraits
from tansaku._web.requests import AnyRequest, as_seat, link_of, only_seats, site_of
from tansaku._wording import Unreadable


@get("/", summary="The characters' portraits, as data URLs by name")
async def list_portraits(request: AnyRequest) -> dict[str, str]:
    return await as_seat(request, lambda _: portraits.data_urls(link_of(request).table), "ja")


@put(
    "/",
    status_code=204,
    summary=f"Set a portrait; the body is a PNG, JPEG, WebP or GIF of up to {portraits.LARGEST_MB} MB",
    request_max_body_size=None,  # `_limited_body` holds the limit, and can say it in the seat's language
)
async def set_portrait(request: AnyRequest, name: str) -> None:
    from tansaku._formats.portrait_pictures import make_portrait

    link = link_of(request)
    portraits.own_character(link.table, link.seat, name)  # before the body is read
    await _change(request, name, await to_thread(make_portrait, await _limited_body(request)))


@delete("/", summary="Take a character's portrait away")
async def remove_portrait(request: AnyRequest, name: str) -> None:
    await _change(request, name, None)


async def _change(request: AnyRequest, name: str, picture: bytes | None) -> None:
    link = link_of(request)  # it may have ended during an upload
    await link.site.in_turn(link.table_id, lambda: portraits.change(link.table, link.seat, name, picture))
    site_of(request).changed()  # its guild's other tables too


async def _limited_body(request: AnyRequest) -> bytes:
    """Read the body, and refuse as soon as it is known to be too large."""
    most, body = portraits.LARGEST_MB * 2**20, bytearray()
    too_large = Unreadable("portrait.too_large", megabytes=portraits.LARGEST_MB)
    if (request.content_length or 0) > most:
        raise too_large
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


router = Router(
    "/api/table/portraits",
    route_handlers=[list_portraits, set_portrait, remove_portrait],
    guards=[only_seats],
    tags=["table"],
)
