"""The lobby's routes under one guard, and how their refusals are answered."""

from litestar import Response, Router

from tansaku._formats.files.text_files import MAX_MAP_MB
from tansaku._web.lobby import (
    addresses,
    backups,
    discord,
    guilds,
    options,
    sharing,
    simulations,
    tables,
    transfers,
)
from tansaku._web.lobby.requests import voice_for
from tansaku._web.refusals import refused
from tansaku._web.requests import AnyRequest, only_the_host
from tansaku._wording import Refusal

LARGEST_BODY = 2 * MAX_MAP_MB * 2**20  # a map, a sheet and packs, each a third larger in base64


def _refused(request: AnyRequest, refusal: Refusal) -> Response[dict[str, str]]:
    return refused(voice_for(request), refusal)


router = Router(
    "/api/lobby",
    route_handlers=[
        *tables.ROUTES,
        *addresses.ROUTES,
        *backups.ROUTES,
        *sharing.ROUTES,
        *discord.ROUTES,
        *guilds.ROUTES,
        *options.preview_routes(),
        *transfers.ROUTES,
        *simulations.ROUTES,
    ],
    guards=[only_the_host],
    exception_handlers={Refusal: _refused},
    request_max_body_size=LARGEST_BODY,
    tags=["lobby"],
)
