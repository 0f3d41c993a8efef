"""Keeps the bot logged in for as long as the server runs and has a token."""

import asyncio
import re
from importlib import import_module
from importlib.util import find_spec

from tansaku._discord.bot_status import BotStatus
from tansaku._discord.relay import Relay, tell_host
from tansaku._wording import Refusal, Unreadable, half_width, phrase

FIRST_RETRY, LAST_RETRY = 2.0, 300.0  # seconds, doubling
_TOKEN = re.compile(r"[\w-]{10,100}\.[\w-]{3,20}\.[\w-]{10,200}", re.ASCII)


class Runner:
    def __init__(self, relay: Relay) -> None:
        self.relay = relay
        self.status = BotStatus("off")
        self._task: asyncio.Task[None] | None = None

    async def use_token(self, typed: str | None) -> None:
        """Keep a token and log in with it, or with None forget it and log out."""
        token = typed and half_width(typed).strip().strip("\"'").removeprefix("Bot ")
        if token is not None and not _TOKEN.fullmatch(token):
            raise Unreadable("bot.no_token")
        if token and not _is_installed():
            raise Refusal("bot.missing")
        with self.relay.channels.database.transaction():
            self.relay.channels.keep_token(token)
        await self.stop()
        self.start()

    def start(self) -> None:
        token = self.relay.channels.token()
        self.status = BotStatus("missing" if not _is_installed() else "connecting" if token else "off")
        if token and self.status.state == "missing":
            tell_host(phrase("bot.missing"))
        elif token:
            self._task = asyncio.create_task(self._stay_online(token))

    async def stop(self) -> None:
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])

    async def _stay_online(self, token: str) -> None:
        """Log in, and again after an outage. Once it is in, discord.py mends its own connection."""
        await asyncio.to_thread(import_module, "tansaku._discord.bot.client")  # it would hold up every table
        from tansaku._discord.bot.client import Bot

        delay = FIRST_RETRY
        while cause := await (bot := Bot(self.relay, self._set_status)).serve(token):
            if bot.was_online:  # only then: Discord resets the token of a bot that logs in too often
                delay = FIRST_RETRY
            if delay == FIRST_RETRY:
                tell_host(phrase("bot.unreachable", cause=cause))
            self.status = BotStatus("unreachable")
            await asyncio.sleep(delay)
            delay = min(delay * 2, LAST_RETRY)
        self.status = BotStatus("refused")
        tell_host(phrase("bot.refused"))

    def _set_status(self, status: BotStatus) -> None:
        self.status = status


def _is_installed() -> bool:
    return find_spec("discord") is not None
