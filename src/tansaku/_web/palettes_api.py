"""Serves a character's chat palette to a seat that plays it, and takes an edited one."""

from litestar import Router, get, put
from msgspec import Struct

from tansaku._formats.pieces.palettes import LONGEST_PALETTE
from tansaku._tables.client import Reply
from tansaku._tables.palettes import PaletteView
from tansaku._web.requests import AnyRequest, as_seat, link_of, only_seats, site_of
from tansaku._wording import Language

LARGEST_BODY = 16 * LONGEST_PALETTE  # JSON may take twelve bytes for a character


class PaletteText(Struct, forbid_unknown_fields=True):
    text: str


@get("/", summary="A character's chat palette: its text, and its lines under their headings")
async def show_palette(request: AnyRequest, name: str, lang: Language = "ja") -> PaletteView:
    return await as_seat(request, lambda client: client.palette(name), lang)


@put("/", summary="Replace a character's chat palette")
async def keep_palette(request: AnyRequest, name: str, data: PaletteText, lang: Language = "ja") -> Reply:
    table_id = link_of(request).table_id
    reply = await as_seat(request, lambda client: client.keep_palette(name, data.text), lang)
    site_of(request).changed(table_id)
    return reply


router = Router(
    "/api/table/palette",
    route_handlers=[show_palette, keep_palette],
    guards=[only_seats],
    request_max_body_size=LARGEST_BODY,
    tags=["table"],
)
