"""The application: its routes, its OpenAPI description, and how a refusal is answered."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version

from litestar import Litestar, Response
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.logging import LoggingConfig
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from tansaku._web import (
    exports_api,
    live,
    packs_api,
    pages,
    palettes_api,
    portraits_api,
    progress_api,
    table_api,
)
from tansaku._web.collecting import collect_in_lulls
from tansaku._web.guard import Guard
from tansaku._web.lobby.router import router as lobby_router
from tansaku._web.lobby.simulation_jobs import running_jobs
from tansaku._web.refusals import refused
from tansaku._web.requests import AnyRequest, language_of, link_of
from tansaku._web.site import Site
from tansaku._wording import Catalogue, Refusal, Voice


def _refused(request: AnyRequest, refusal: Refusal) -> Response[dict[str, str]]:
    voice = Voice(Catalogue(), language_of(request))
    with suppress(HTTPException, Refusal):
        voice = link_of(request).client(voice.language).voice
    return refused(voice, refusal)


def _rejected(_request: AnyRequest, error: HTTPException) -> Response[dict[str, object]]:
    """Answer a bad request as JSON.

    Litestar's own answer would be labelled as whatever file the route gives.
    """
    said: dict[str, object] = {"status_code": error.status_code, "detail": error.detail}
    said |= {"extra": error.extra} if error.extra else {}
    return Response(said, status_code=error.status_code, headers=error.headers)


def _too_deep(_request: AnyRequest, _error: RecursionError) -> Response[dict[str, str]]:
    return Response({"detail": "The JSON is nested too deeply"}, status_code=400)


def make_app(site: Site) -> Guard:
    @asynccontextmanager
    async def following(_app: Litestar) -> AsyncIterator[None]:
        collecting = collect_in_lulls(lambda: site.lanes.begun)
        work = (site.follow_other_processes(), site.keep_deadlines(), site.keep_backups(), site.relay.run())
        tasks = list(map(asyncio.create_task, (*work, collecting)))
        site.bot.start()
        yield
        await site.sharing.close()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await site.bot.stop()
        site.lanes.close()

    openapi = OpenAPIConfig(
        title="Tansaku",
        version=version("tansaku"),
        description="The token is the last part of a seat's link, or of the host's. "
        "A line that cannot be accepted gets 422, or 409 if its stamp is stale, with a Refused.",
        path="/api",
        render_plugins=[JsonRenderPlugin()],  # the other documentation pages load from a CDN
        components=Components(security_schemes={"link": SecurityScheme(type="http", scheme="bearer")}),
        security=[{"link": []}],
    )
    app = Litestar(
        route_handlers=[
            pages.router,
            table_api.router,
            exports_api.router,
            packs_api.router,
            portraits_api.router,
            palettes_api.router,
            lobby_router,
            progress_api.show_progress,
            live.live,
        ],
        state=State({"site": site}),
        exception_handlers={Refusal: _refused, HTTPException: _rejected, RecursionError: _too_deep},
        lifespan=[following, running_jobs],
        openapi_config=openapi,
        # Litestar would have every library's chatter printed, and the host's link scroll away under it.
        logging_config=LoggingConfig(root={"handlers": ["queue_listener"], "level": "WARNING"}),
    )
    guarded = app.state["guarded"] = Guard(app, site.address, site.is_link)  # for a second listener
    return guarded
