"""The lobby's routes for who can reach the server."""

from litestar import get, put
from msgspec import Struct

from tansaku._web.lobby.requests import voice_for
from tansaku._web.requests import AnyRequest, site_of
from tansaku._web.sharing.reach import Reach
from tansaku._wording import phrase


class ReachWanted(Struct, forbid_unknown_fields=True):
    reach: Reach


class Shared(Struct):
    """Describes the way in. `url` is where seats' links lead, once that is beyond this computer."""

    reach: Reach
    url: str | None
    connected: bool
    moved: bool  # the tunnel was started again, at another address
    fixed: bool  # by `--host` or `--public-url`
    trouble: str | None
    needs_cloudflared: bool


def _described(request: AnyRequest) -> Shared:
    now = site_of(request).sharing
    trouble = voice_for(request)(now.trouble) if now.trouble else None
    missing = now.trouble == phrase("sharing.not_installed")
    return Shared(now.reach, now.address.public_url, now.connected, now.moved, now.fixed, trouble, missing)


@get("/sharing", summary="Who can reach the server")
async def show_sharing(request: AnyRequest) -> Shared:
    return _described(request)


@put("/sharing", summary="Open the server to this Wi-Fi or the internet, or close it again")
async def change_sharing(request: AnyRequest, data: ReachWanted) -> Shared:
    await site_of(request).sharing.change(data.reach, request.app.state["guarded"])
    return _described(request)


ROUTES = (show_sharing, change_sharing)
