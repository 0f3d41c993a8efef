"""Makes late all that a browser test might count on being quick, so that a missing wait fails every time.

TANSAKU_LAG gives the delay in seconds. Without it nothing is delayed.
"""

import asyncio
import os
from itertools import cycle

SECONDS = float(os.environ.get("TANSAKU_LAG", "0"))
_SOCKET_SHARES = (3, 0.5, 2)

_IN_THE_PAGE = """(lag) => {
  const later = setTimeout.bind(window);
  const pause = () => new Promise((resume) => later(resume, lag));
  addEventListener("hashchange", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    pause().then(() => dispatchEvent(new HashChangeEvent("hashchange", event)));
  });
  for (const [kind, name] of [[Blob, "arrayBuffer"], [FileReader, "readAsDataURL"]]) {
    const read = kind.prototype[name];
    kind.prototype[name] = function (...given) {
      return pause().then(() => read.apply(this, given));
    };
  }
  window.setTimeout = (action, wait = 0, ...given) => later(action, Math.max(wait, lag), ...given);
}"""


def lag_pages(context):
    """Delay a browser context's changes of screen, its reading of files and its short timers."""
    if SECONDS:
        context.add_init_script(f"({_IN_THE_PAGE})({SECONDS * 1000})")


def lag_app(app):
    """Return an application that takes each call to the API late, and sends each frame late.

    The sockets' delays differ, so that one page being up to date says nothing of another.
    """
    delays = cycle(SECONDS * share for share in _SOCKET_SHARES)

    async def serve(scope, receive, send):
        delay = next(delays) if scope["type"] == "websocket" else 0

        async def send_late(message):
            if message["type"] == "websocket.send":
                await asyncio.sleep(delay)
            await send(message)

        if scope.get("path", "").startswith("/api/"):
            await asyncio.sleep(SECONDS)
        await app(scope, receive, send_late)

    return serve if SECONDS else app
