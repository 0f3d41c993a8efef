"""Says how far a link's long request has come, so that its page can show that."""

from litestar import get
from msgspec import Struct

from tansaku._web.requests import AnyRequest, bearer_of, site_of


class Working(Struct):
    """Holds a percentage, or null if no work of this link's can give one."""

    percent: int | None


@get("/api/progress", summary="How far this link's export or import has come", tags=["table", "lobby"])
async def show_progress(request: AnyRequest) -> Working:
    known = [
        one.done for one in site_of(request).progress.get(bearer_of(request), ()) if one.done is not None
    ]
    return Working(int(100 * min(known)) if known else None)
