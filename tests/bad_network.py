"""A proxy on loopback, in front of a test's own server, that behaves as a poor connection does."""

import asyncio
import threading
from contextlib import suppress


class BadNetwork:
    """Delays all traffic by half the round trip each way.

    After `go_silent`, connections stay open but pass nothing, and those caught so never recover.
    """

    def __init__(self, server, round_trip=0.0):
        self.round_trip, self._upstream = round_trip, server.port
        self._silent = ()  # the directions that pass nothing
        self._lost = {"up": threading.Event(), "down": threading.Event()}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]

    def link(self, direct_link):
        return direct_link.replace(f":{self._upstream}/", f":{self.port}/", 1)

    def go_silent(self, *, replies_only=False):
        self._silent = ("down",) if replies_only else ("up", "down")

    def wait_for_loss(self, direction):
        """Wait until something has been lost on its way "up" to the server, or "down" to the page."""
        assert self._lost[direction].wait(30)

    def recover(self):
        self._silent = ()

    def stop(self):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _close(self):
        self._listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _carry(self, from_page, to_page):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._upstream)
            await asyncio.gather(
                self._pass("up", from_page, to_server), self._pass("down", from_server, to_page)
            )

    async def _pass(self, direction, reader, writer):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - self._loop.time())
                if not data:
                    return
                writer.write(data)

        delivering, lost, data = asyncio.create_task(deliver()), False, True
        try:
            while data:
                data = await reader.read(2**16)
                lost = lost or direction in self._silent
                if lost:
                    self._lost[direction].set()
                else:
                    on_the_way.put_nowait((self._loop.time() + self.round_trip / 2, data))
            await delivering
        finally:
            delivering.cancel()
            writer.close()
