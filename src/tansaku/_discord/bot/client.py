"""The connection to Discord: logging in, taking presses, and delivering posts."""

import logging
from collections.abc import Callable
from typing import Any

import aiohttp
import discord
import httpx
from discord import app_commands

from tansaku._discord.bot import presses, slash
from tansaku._discord.bot.components import buttons_view
from tansaku._discord.bot.visits import FAILURES, NEEDED, cause_of
from tansaku._discord.bot_status import BotStatus
from tansaku._discord.outcomes import DELIVERED, DROPPED, FILTERED, INVALID, Outcome
from tansaku._discord.relay import Relay
from tansaku._store.channels import Channel, Post

_PASSING = (40_003, 40_004)  # direct messages are opened too fast, or sending is disabled for now
_NOISE = ("voice will NOT", "Attempting a reconnect")

logging.getLogger("discord").setLevel(logging.WARNING)  # below that, it logs what it sends
logging.getLogger("discord.client").addFilter(
    lambda record: not any(one in record.getMessage() for one in _NOISE)
)


class Bot(discord.Client):
    """Keeps nothing of a table in memory. Its one intent is not privileged, and it reads no messages."""

    def __init__(self, relay: Relay, report: Callable[[BotStatus], None]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # Python on macOS may have no certificates of its own, and httpx brings them.
            connector=aiohttp.TCPConnector(limit=0, ssl=httpx.create_ssl_context()),
        )
        self.relay, self._report = relay, report
        self.was_online = False
        self.tree = app_commands.CommandTree(self)
        for command in slash.commands(relay):
            self.tree.add_command(command)

    async def serve(self, token: str) -> str | None:
        """Run until the connection is lost, and return the cause, or None if the token is refused."""
        try:
            await self.start(token)
        except Exception as error:  # a first connection that fails ends in an AttributeError
            is_refused = isinstance(error, discord.LoginFailure) or getattr(error, "code", None) == 4004
            return None if is_refused else cause_of(error)
        finally:
            self.relay.bot_sender = None
            await self.close()
        return "closed"

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if not self.is_closed():  # one that is stopped just after logging in still announces that it is ready
            super().dispatch(event, *args, **kwargs)

    async def setup_hook(self) -> None:
        """Register the commands. It runs once a login, and not after a reconnect."""
        await self.tree.set_translator(slash.Japanese())
        await self.tree.sync()

    async def on_ready(self) -> None:
        self.relay.bot_sender, self.was_online = self.deliver, True
        self.relay.wake()
        assert self.user
        assert self.application
        invitation = discord.utils.oauth_url(self.application.id, permissions=NEEDED)
        self._report(
            BotStatus("online", self.user.name, invitation, self.application.bot_public, len(self.guilds))
        )

    async def on_resumed(self) -> None:
        await self.on_ready()

    async def on_guild_join(self, _guild: discord.Guild) -> None:
        await self.on_ready()

    async def on_disconnect(self) -> None:
        self._report(BotStatus("connecting"))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await presses.take(self.relay, interaction)

    async def deliver(self, channel: Channel, user_id: int | None, post: Post) -> Outcome:
        """Send a post to its channel, or to one user. discord.py waits out the rate limits."""
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=list(map(discord.Object, post.mentions))
        )
        try:
            reader = (
                await self.create_dm(discord.Object(user_id))
                if user_id
                else self.get_partial_messageable(int(channel.address))
            )
            await reader.send(
                post.text,
                view=buttons_view(post.buttons),
                allowed_mentions=mentions,
                suppress_embeds=True,
                nonce=post.nonce,
            )
        except discord.HTTPException as error:
            if error.code in (*FILTERED, INVALID):
                return DROPPED
            if error.status in (401, 429) or error.status >= 500 or error.code in _PASSING:
                return Outcome(False, "unreachable")
            return Outcome(False, "gone" if error.status == 404 and not user_id else "forbidden")
        except FAILURES:
            return Outcome(False, "unreachable")
        return DELIVERED
