"""The host's routes that rename and delete a guild. Its name is in the query, since it may hold a slash."""

from litestar import delete, patch

from tansaku._tables import guilds
from tansaku._tables.games import ledger_game
from tansaku._tables.host import LOBBY
from tansaku._web.lobby.requests import NewName, game_for_request
from tansaku._web.requests import AnyRequest, site_of, with_progress


@patch("/guilds", status_code=204, summary="Rename a guild")
async def rename_guild(request: AnyRequest, name: str, data: NewName) -> None:
    if game := ledger_game():
        game_for_request(request, game.id)  # a bad name is refused in its words
    site = site_of(request)
    await with_progress(request, LOBBY, lambda: guilds.rename_guild(site.saves, name, data.name))
    site.changed()


@delete("/guilds", summary="Delete a guild. Its tables go on without one")
async def delete_guild(request: AnyRequest, name: str) -> None:
    site = site_of(request)
    await with_progress(request, LOBBY, lambda: guilds.delete_guild(site.saves, name))
    site.changed()


ROUTES = (rename_guild, delete_guild)
