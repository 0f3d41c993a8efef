"""Whole tables and guilds as files, out and in. They hold the seed, so these are the host's."""

from collections.abc import Callable
from functools import partial

from litestar import Response, get, post

from tansaku._formats.files.text_files import Upload
from tansaku._store.archive_files import MAX_ARCHIVE_MB
from tansaku._tables.exports import ExportedFile, whole_guild, whole_table
from tansaku._tables.host import LOBBY
from tansaku._tables.transfers import take_in
from tansaku._web.exports_api import attachment
from tansaku._web.lobby.requests import saved_by_id, voice_for
from tansaku._web.requests import AnyRequest, site_of, with_progress

_BYTES = "application/octet-stream"


@get("/tables/{table_id:int}/file", summary="A whole table as one file", media_type=_BYTES)
async def export_table(request: AnyRequest, table_id: int) -> Response[bytes]:
    site = site_of(request)
    return await _exported(request, lambda: whole_table(site.table(saved_by_id(site, table_id).id)))


@get("/guilds/file", summary="A guild and its tables as one file", media_type=_BYTES)
async def export_guild(request: AnyRequest, name: str) -> Response[bytes]:
    return await _exported(request, lambda: whole_guild(site_of(request).saves, name))


async def _exported(request: AnyRequest, write: Callable[[], ExportedFile]) -> Response[bytes]:
    def export() -> ExportedFile:
        with site_of(request).database.snapshot():
            return write()

    return attachment(await with_progress(request, "exports", export))


@post(
    "/transfers",
    summary="Open an exported table or guild; the body is the file",
    request_max_body_size=MAX_ARCHIVE_MB * 2**20,
)
async def open_transfer(request: AnyRequest, file: str = "-") -> list[str]:
    upload = Upload(file, await request.body())
    said = await with_progress(request, LOBBY, partial(take_in, site_of(request).saves, upload, None))
    return list(map(voice_for(request), said))


ROUTES = (export_table, export_guild, open_transfer)
