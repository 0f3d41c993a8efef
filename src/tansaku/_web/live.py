"""The socket that keeps a page up to date. It only speaks: lines are sent through the API."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from litestar import WebSocket, websocket
from litestar.exceptions import PermissionDeniedException, WebSocketDisconnect
from litestar.params import Parameter

from tansaku._web.feeds import LINK_ENDED, TOO_MANY, TRY_AGAIN, Feed, Watcher
from tansaku._web.requests import site_of
from tansaku._wording import Language, Refusal

AnySocket = WebSocket[Any, Any, Any]
MOST_SOCKETS_A_LINK = 50


@websocket("/seat/{token:str}/live")
async def live(
    socket: AnySocket,
    token: str,
    lang: Language = "ja",
    view_as: str | None = None,
    heartbeat: Annotated[int | None, Parameter(ge=1, le=3600)] = None,
    changes: bool = False,
) -> None:
    site = site_of(socket)
    await socket.accept()
    try:
        link = site.seat_link(token)
        client = await site.in_turn(link.table_id, partial(link.client, lang, view_as)) if link else None
    except PermissionDeniedException:
        link = client = None
    except Refusal:  # the page asks the API why
        await socket.close(TRY_AGAIN)
        return
    if not (link and client):
        await socket.close(LINK_ENDED)
        return
    feed = site.feed(link.table_id)
    if sum(other.token == token for other in feed.watchers) >= MOST_SOCKETS_A_LINK:
        await socket.close(TOO_MANY)
        return
    feed.watchers.append(watcher := Watcher(token, client, changes))
    tasks = [asyncio.create_task(_speak(socket, feed, watcher)), asyncio.create_task(_listen(socket))]
    if heartbeat:
        tasks.append(asyncio.create_task(_beat(socket, heartbeat)))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect):
            done.pop().result()
    finally:
        feed.watchers.remove(watcher)
        for task in tasks:
            task.cancel()


async def _listen(socket: AnySocket) -> None:
    """Wait until the page goes away, or says anything at all."""
    await socket.receive()


async def _beat(socket: AnySocket, seconds: int) -> None:
    """Show that the connection lives. It keeps its own time, so that it betrays no hidden move."""
    while True:
        await asyncio.sleep(seconds)
        await socket.send_json({"heartbeat": True})


async def _speak(socket: AnySocket, feed: Feed, watcher: Watcher) -> None:
    while isinstance(message := await feed.next_for(watcher), str):
        await socket.send_text(message)
    await socket.close(message)
