"""Serves sheets' addresses in the lobby. Only these routes reach other sites, and each waits in a thread."""

from asyncio import to_thread
from typing import Annotated

from litestar import get, post
from msgspec import Meta, Struct

from tansaku._formats.files.addresses import Fetched, SheetAddress, addresses_in, shown_address
from tansaku._tables.fetching import fetch_sheets
from tansaku._tables.party_files import read_grid
from tansaku._tables.reloading import party_addresses, reload_sheets, sheet_fetcher
from tansaku._web.lobby.party import File
from tansaku._web.lobby.requests import Typed, game_for_request, saved_by_id, voice_for
from tansaku._web.lobby.tables import SheetsLoaded, sheets_loaded
from tansaku._web.requests import AnyRequest, site_of
from tansaku._wording import Refusal, Stale, Unreadable


class AddressesPasted(Struct, forbid_unknown_fields=True):
    game: Typed
    text: Annotated[str, Meta(max_length=20_000)]


class SheetsFetched(Struct):
    """Holds files to send as any others, and a sentence for each address that gave no sheet."""

    files: list[File]
    failed: list[str]


class KnownAddress(Struct):
    address: str
    characters: list[str]


class AddressesAgreed(Struct, forbid_unknown_fields=True):
    """Holds the addresses as the host was shown them."""

    addresses: Annotated[list[Typed], Meta(max_length=100)]


@post("/addresses", status_code=200, summary="Fetch the sheets at the https addresses in a text")
async def fetch_addresses(request: AnyRequest, data: AddressesPasted) -> SheetsFetched:
    game, voice = game_for_request(request, data.game), voice_for(request)
    if not (addresses := list(map(SheetAddress, addresses_in(data.text)))):
        raise Unreadable("address.none_given")
    fetched = await to_thread(fetch_sheets, addresses, lambda source: read_grid(source, game, voice))
    if not fetched.sources:
        raise fetched.refusal()
    files = [File.of_fetched(source) for source in fetched.sources if isinstance(source, Fetched)]
    return SheetsFetched(files, list(map(voice, fetched.failures)))


@get("/tables/{table_id:int}/addresses", summary="The addresses that a table's characters came from")
async def list_addresses(request: AnyRequest, table_id: int) -> list[KnownAddress]:
    known = _addresses_of(request, table_id)
    return [KnownAddress(shown_address(one.text), list(one.characters)) for one in known]


@post("/tables/{table_id:int}/refresh", status_code=200, summary="Load the characters again from those")
async def refresh_table(request: AnyRequest, table_id: int, data: AddressesAgreed) -> SheetsLoaded:
    site = site_of(request)
    if not (addresses := _addresses_of(request, table_id)):
        raise Refusal("address.none_known")
    if [shown_address(one.text) for one in addresses] != data.addresses:
        raise Stale("address.changed_since")
    table = site.table(table_id)
    fetched = await to_thread(sheet_fetcher(table), addresses)
    try:
        reloaded = await site.in_turn(table_id, lambda: reload_sheets(table, fetched.sources))
    except Refusal as refusal:
        if not fetched.failures:
            raise
        raise fetched._replace(failures=[*fetched.failures, refusal.reason]).refusal() from None
    site.changed()
    return sheets_loaded(reloaded, voice_for(request), fetched.failures)


def _addresses_of(request: AnyRequest, table_id: int) -> list[SheetAddress]:
    site = site_of(request)
    game_for_request(request, saved_by_id(site, table_id).game)
    with site.database.snapshot():
        return party_addresses(site.table(table_id), voice_for(request))


ROUTES = (fetch_addresses, list_addresses, refresh_table)
