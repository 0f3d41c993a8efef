"""The socket that keeps a page up to date. It only speaks: lines are sent through the API."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from litestar import WebSocket, websocket
from litestar.exceptions import PermissionDeniedException, WebSocketDisconnect
from litestar.params import Parameter

from tansaku._engine.codec import encode
from tansaku._tables.client import SeatClient
from tansaku._web.site import site_of
from tansaku._wording import Language, Refusal

AnySocket = WebSocket[Any, Any, Any]
LINK_ENDED, TOO_MANY, TRY_AGAIN = 4401, 4429, 1013
MOST_SOCKETS_A_LINK = 50


@websocket("/seat/{token:str}/live")
async def live(
    socket: AnySocket,
    token: str,
    lang: Language = "ja",
    view_as: str | None = None,
    heartbeat: Annotated[int | None, Parameter(ge=1, le=3600)] = None,
) -> None:
    site = site_of(socket)
    await socket.accept()
    try:
        link = site.seat_link(token)
        client = link and link.client(lang, view_as)
    except PermissionDeniedException:
        link = client = None
    except Refusal:  # the page asks the API why
        await socket.close(TRY_AGAIN)
        return
    if not (link and client):
        await socket.close(LINK_ENDED)
        return
    watching = site.watchers[link.table.id]
    if list(watching.values()).count(token) >= MOST_SOCKETS_A_LINK:
        await socket.close(TOO_MANY)
        return
    stirred = asyncio.Event()
    stirred.set()
    watching[stirred] = token
    tasks = [
        asyncio.create_task(_speak(socket, token, client, stirred)),
        asyncio.create_task(_listen(socket)),
    ]
    if heartbeat:
        tasks.append(asyncio.create_task(_beat(socket, heartbeat)))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect):
            done.pop().result()
    finally:
        del watching[stirred]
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


async def _speak(socket: AnySocket, token: str, client: SeatClient, stirred: asyncio.Event) -> None:
    """Send the seat's updates.

    A slow phone holds up only its own socket, and then gets all that it missed as one update.
    """
    while await stirred.wait():
        stirred.clear()
        try:
            if not site_of(socket).links.find(token):
                break
            update = client.updates()
        except Refusal:  # if the table was deleted, its link has ended by the next try
            await socket.close(TRY_AGAIN)
            return
        if update:
            await socket.send_text(encode(update).decode())
    await socket.close(LINK_ENDED)
