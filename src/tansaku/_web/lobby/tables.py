"""The lobby's routes for tables: listing, making, opening, renaming, deleting, and their parties."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Literal

from litestar import delete, get, patch, post
from msgspec import Meta, Struct

from tansaku._engine.seats import GM, LEADER
from tansaku._tables.client import SeatClient
from tansaku._tables.games import installed_games, title_of
from tansaku._tables.host import LOBBY
from tansaku._tables.listing import Listing, listing
from tansaku._tables.opening import TableOptions, content_with, new_table, next_name, usual_preset
from tansaku._tables.reloading import Reloaded, present_party, reload_sheets
from tansaku._web.lobby.games import GameOffered, offered
from tansaku._web.lobby.options import own_options, with_game_options
from tansaku._web.lobby.packs import Packs, check_packs, starting_pack, uploads
from tansaku._web.lobby.party import Edited, File, Preview, preview, source_of
from tansaku._web.lobby.requests import NewName, Typed, game_for_request, saved_by_id, voice_for
from tansaku._web.replies import RequestId
from tansaku._web.requests import AnyRequest, site_of
from tansaku._web.shells import page_words
from tansaku._web.site import Site
from tansaku._wording import Language, Phrase, Voice

SeatName = Literal["gm", "leader"]


@with_game_options()
class NewTable(Struct, forbid_unknown_fields=True):
    """Describes a new table.

    With no sheet, the game picks the party. A leader's preset is `solo`, if the game has one.
    """

    game: Typed
    seat: SeatName = "leader"
    name: Typed | None = None
    preset: Typed | None = None
    rules: Annotated[list[Typed], Meta(max_length=100)] = []
    sheet: File | Edited | None = None
    packs: Packs = []
    request_id: RequestId | None = None


class PartyAsked(Struct, forbid_unknown_fields=True):
    game: Typed
    sheet: File | Edited | None = None
    packs: Packs = []


class SeatAsked(Struct, forbid_unknown_fields=True):
    seat: SeatName


class NewSheet(Struct, forbid_unknown_fields=True):
    sheet: File | Edited


class SheetTried(Struct, forbid_unknown_fields=True):
    sheet: File | Edited | None = None


class SheetsLoaded(Struct, omit_defaults=True):
    """Holds sentences, but for `unchanged`, which names those whose sheets match the record."""

    changed: list[str]
    ignored: list[str]
    unchanged: list[str]
    warnings: list[str]
    failed: list[str] = []  # the addresses that gave no sheet


def sheets_loaded(reloaded: Reloaded, voice: Voice, failures: Sequence[Phrase] = ()) -> SheetsLoaded:
    changes = reloaded.changes
    return SheetsLoaded(
        changed=list(map(voice, changes.changed)),
        ignored=list(map(voice, [*changes.skipped, *changes.ignored])),
        unchanged=changes.unchanged,
        warnings=list(map(voice, reloaded.warnings)),
        failed=list(map(voice, failures)),
    )


class Seated(Struct):
    id: int
    path: str  # from the server's root


async def _seated(site: Site, table_id: int, seat: SeatName) -> Seated:
    def seated() -> Seated:
        SeatClient(site.table(table_id), GM, "ja").stamp()  # so that the lobby can say if it is damaged
        return Seated(table_id, site.path_to(table_id, GM if seat == "gm" else LEADER))

    return await site.in_turn(table_id, seated)


@get("/", summary="The saved tables and the guilds")
async def list_saves(request: AnyRequest, lang: Language = "ja") -> Listing:
    site = site_of(request)

    def listed() -> Listing:
        with site.database.snapshot():
            return listing(site.saves, site.glance_at, lang)

    return await site.in_turn("listing", listed)


@get("/games", summary="The games, with their presets and switches")
async def list_games(lang: Language = "ja") -> list[GameOffered]:
    return [offered(game, lang) for game in installed_games()]


@post("/party", status_code=200, summary="Read a sheet, or the sample party, without making a table")
async def preview_party(request: AnyRequest, data: PartyAsked) -> Preview:
    game = game_for_request(request, data.game)
    content, _ = await asyncio.to_thread(content_with, game, uploads(data.packs))
    return await asyncio.to_thread(preview, game, data.sheet, voice_for(request), content)


@post("/tables", summary="Make a table, and take a seat at it")
async def make_table(request: AnyRequest, data: NewTable, lang: Language = "ja") -> Seated:
    site, game = site_of(request), game_for_request(request, data.game)
    options = TableOptions(
        language=lang,
        party=[source_of(data.sheet, game)] if data.sheet else (),
        preset=data.preset or usual_preset(game, has_gm=data.seat == "gm"),
        rules=data.rules,
        own=own_options(data),
        packs=uploads(data.packs),
    )
    stem = page_words(lang).get(f"ui_lobby_{game.id}.table_name") or title_of(game, lang)

    def make() -> int:
        return new_table(site.saves, game, data.name or next_name(site.saves, stem), options).id

    table_id = await site.in_turn(LOBBY, lambda: site.made_tables.once("host", data.request_id, make))
    site.changed()  # its guild's other tables
    return await _seated(site, table_id, data.seat)


@post("/tables/{table_id:int}/seat", status_code=200, summary="The GM's link to a table, or the leader's")
async def take_seat(request: AnyRequest, table_id: int, data: SeatAsked) -> Seated:
    site = site_of(request)
    return await _seated(site, saved_by_id(site, table_id).id, data.seat)


@patch("/tables/{table_id:int}", status_code=204, summary="Rename a table")
async def rename_table(request: AnyRequest, table_id: int, data: NewName) -> None:
    site = site_of(request)
    await site.in_turn(LOBBY, lambda: site.saves.rename(saved_by_id(site, table_id).name, data.name))
    site.changed(table_id)


@delete("/tables/{table_id:int}", summary="Delete a table, and end its links")
async def delete_table(request: AnyRequest, table_id: int) -> None:
    site = site_of(request)
    await site.in_turn(LOBBY, lambda: site.saves.delete(saved_by_id(site, table_id).name))
    site.forget(table_id)
    site.changed()


@post(
    "/tables/{table_id:int}/party", status_code=200, summary="A table's party, or a sheet as it would read it"
)
async def preview_table(request: AnyRequest, table_id: int, data: SheetTried) -> Preview:
    site = site_of(request)
    game = game_for_request(request, saved_by_id(site, table_id).game)

    def read() -> Preview:
        table, voice, sheet = site.table(table_id), voice_for(request), data.sheet
        if not sheet:
            with site.database.snapshot():
                grid = present_party(table, voice)
            sheet = Edited(grid.headings, grid.characters)
        return preview(game, sheet, voice, table.content)

    return await asyncio.to_thread(read)


@post("/tables/{table_id:int}/sheets", status_code=200, summary="Load a table's characters again")
async def reload_table(request: AnyRequest, table_id: int, data: NewSheet) -> SheetsLoaded:
    site = site_of(request)
    game = game_for_request(request, saved_by_id(site, table_id).game)
    reloaded = await site.in_turn(
        table_id, lambda: reload_sheets(site.table(table_id), [source_of(data.sheet, game)])
    )
    site.changed()
    return sheets_loaded(reloaded, voice_for(request))


ROUTES = (
    *(list_saves, list_games, preview_party, check_packs, starting_pack, make_table),
    *(take_seat, rename_table, delete_table, preview_table, reload_table),
)
