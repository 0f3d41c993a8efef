"""Takes packs for a table that is being played, from its GM."""

from asyncio import to_thread
from typing import Annotated

from litestar import Router, post
from litestar.exceptions import PermissionDeniedException
from msgspec import Meta, Struct

from tansaku._formats.files.text_files import MAX_LIST_MB
from tansaku._tables.added_packs import ReadPacks, add_packs, read_over, require_addable
from tansaku._tables.packs import MOST_PACKS
from tansaku._web.lobby.packs import PacksChecked, packs_checked, uploads
from tansaku._web.lobby.party import File
from tansaku._web.requests import AnyRequest, Connection, link_of
from tansaku._wording import Language

LARGEST_BODY = 2 * MAX_LIST_MB * 2**20  # files are a third larger in base64


class PacksGiven(Struct, forbid_unknown_fields=True):
    packs: Annotated[list[File], Meta(min_length=1, max_length=MOST_PACKS)]


@post("/check", status_code=200, summary="Say what packs would change at this table (the GM)")
async def check_table_packs(request: AnyRequest, data: PacksGiven, lang: Language = "ja") -> PacksChecked:
    packs, link = await _read(request, data), link_of(request)
    if not packs.loaded.mistakes:
        await link.site.in_turn(link.table_id, lambda: require_addable(link.table, packs))
    return packs_checked(packs.loaded, link.client(lang).voice)


@post("/", status_code=200, summary="Add packs or enemy lists to this table (the GM)")
async def add_table_packs(request: AnyRequest, data: PacksGiven, lang: Language = "ja") -> PacksChecked:
    packs, link = await _read(request, data), link_of(request)  # the link may have ended meanwhile
    await link.site.in_turn(link.table_id, lambda: add_packs(link.table, packs))
    link.site.changed(link.table_id)
    return packs_checked(packs.loaded, link.client(lang).voice)


async def _read(request: AnyRequest, data: PacksGiven) -> ReadPacks:
    link = link_of(request)
    return await to_thread(lambda: read_over(link.table.game, link.table.content, uploads(data.packs)))


async def _only_the_gm(connection: Connection, _handler: object) -> None:
    if not link_of(connection).seat.is_gm:
        raise PermissionDeniedException


router = Router(
    "/api/table/packs",
    route_handlers=[check_table_packs, add_table_packs],
    guards=[_only_the_gm],
    request_max_body_size=LARGEST_BODY,
    tags=["table"],
)
