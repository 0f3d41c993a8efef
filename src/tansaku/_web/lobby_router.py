"""The lobby's routes under one guard, and how their refusals are answered."""

from litestar import Response, Router

from tansaku._formats.files.text_files import MAX_MAP_MB
from tansaku._web import (
    lobby_addresses,
    lobby_api,
    lobby_backups,
    lobby_discord,
    lobby_guilds,
    lobby_options,
    lobby_sharing,
    lobby_simulations,
    lobby_transfers,
)
from tansaku._web.lobby_requests import voice_for
from tansaku._web.refusals import refused
from tansaku._web.site import only_the_host
from tansaku._web.table_api import AnyRequest
from tansaku._wording import Refusal

LARGEST_BODY = 2 * MAX_MAP_MB * 2**20  # a map, a sheet and packs, each a third larger in base64


def _refused(request: AnyRequest, refusal: Refusal) -> Response[dict[str, str]]:
    return refused(voice_for(request), refusal)


router = Router(
    "/api/lobby",
    route_handlers=[
        *lobby_api.ROUTES,
        *lobby_addresses.ROUTES,
        *lobby_backups.ROUTES,
        *lobby_sharing.ROUTES,
        *lobby_discord.ROUTES,
        *lobby_guilds.ROUTES,
        *lobby_options.preview_routes(),
        *lobby_transfers.ROUTES,
        *lobby_simulations.ROUTES,
    ],
    guards=[only_the_host],
    exception_handlers={Refusal: _refused},
    request_max_body_size=LARGEST_BODY,
    tags=["lobby"],
)
