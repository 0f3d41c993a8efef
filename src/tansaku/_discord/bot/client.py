"""The connection to Discord: logging in, taking presses, and delivering posts."""

import logging
from collections.abc import Callable
from typing import Literal

import aiohttp
import discord
from discord import app_commands

from tansaku._discord.bot import presses, slash
from tansaku._discord.bot.components import buttons_view
from tansaku._discord.bot.visits import NEEDED
from tansaku._discord.bot_status import BotStatus
from tansaku._discord.outcomes import DELIVERED, DROPPED, Outcome
from tansaku._discord.relay import Relay
from tansaku._store.channels import Channel, Post

_OUTAGES = (OSError, TimeoutError, aiohttp.ClientError)
_INVALID_MESSAGE = 50_035

logging.getLogger("discord").setLevel(logging.WARNING)  # below that, it logs what it sends
logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


class Bot(discord.Client):
    """Keeps nothing of a table in memory. Its one intent is not privileged, and it reads no messages."""

    def __init__(self, relay: Relay, report: Callable[[BotStatus], None]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.relay, self._report = relay, report
        self.tree = app_commands.CommandTree(self)
        for command in slash.commands(relay):
            self.tree.add_command(command)

    async def serve(self, token: str) -> Literal["refused", "lost"]:
        """Run until it is cancelled, the token is refused, or Discord cannot be reached to log in."""
        try:
            await self.start(token)
        except discord.LoginFailure:
            return "refused"
        except discord.ConnectionClosed as closed:
            return "refused" if closed.code == 4004 else "lost"
        except (discord.DiscordException, *_OUTAGES):
            pass
        finally:
            self.relay.bot_sender = None
            await self.close()
        return "lost"

    async def setup_hook(self) -> None:
        """Register the commands. It runs once a login, and not after a reconnect."""
        await self.tree.set_translator(slash.Japanese())
        await self.tree.sync()

    async def on_ready(self) -> None:
        self.relay.bot_sender = self.deliver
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
            if error.code == _INVALID_MESSAGE:
                return DROPPED
            if error.status == 429 or error.status >= 500:
                return Outcome(False, "unreachable")
            return Outcome(False, "gone" if error.status == 404 and not user_id else "forbidden")
        except _OUTAGES:
            return Outcome(False, "unreachable")
        return DELIVERED
