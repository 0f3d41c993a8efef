"""The bot in simcord's Discord, with users who type, press and read as people would.

Only logging in is replaced: the runner is given a token, and all that follows is the product's own.
"""

import asyncio
import re
from weakref import WeakKeyDictionary, ref

import discord
import simcord
from simcord.backend.serializers import message_payload
from simcord.interactions import base_payload
from tables import PlayedTable

from tansaku._discord.bot.client import Bot
from tansaku._store.database import data_folder
from tansaku._web.listening import Address
from tansaku._web.site import Site

TOKEN = "simulated-bot-id.simulated.not-a-real-secret"
_WORLDS = WeakKeyDictionary()  # by their event loop


async def _log_in(bot, _token):
    await _WORLDS[asyncio.get_running_loop()]().attach(bot)


class World:
    """One server with one channel. With `server`, the bot runs in that thread, and otherwise in this one."""

    def __init__(self, monkeypatch, database=None, server=None):
        monkeypatch.setattr(Bot, "start", _log_in)
        self.env, self.database, self.server, self.users = None, database, server, {}
        self.loop = server.loop if server else asyncio.new_event_loop()
        self.run(self._start())
        self.guild = self.call(self.env.create_guild)
        self.channel = self.call(self.guild.create_text_channel, "金曜の卓")

    def run(self, work):
        if self.server:
            return asyncio.run_coroutine_threadsafe(work, self.loop).result(120)
        return self.loop.run_until_complete(work)

    def call(self, function, *args, **more):
        async def called():
            return function(*args, **more)

        return self.run(called())

    async def attach(self, bot):
        self.env = self.env or simcord.Env(bot, approved_intents=discord.Intents.default(), settle_timeout=60)
        self.env.bot = bot
        await self.env.start()
        self._attached.set()
        try:
            await asyncio.Event().wait()
        finally:
            await self.env.shutdown()

    async def _start(self):
        _WORLDS[self.loop] = ref(self)
        self._attached = asyncio.Event()
        self.site = self.server.site if self.server else Site(self.database, Address())
        self._relaying = None if self.server else asyncio.create_task(self.site.relay.run())
        if self.site.relay.channels.token():
            self.site.bot.start()
        else:
            await self.site.bot.use_token(TOKEN)
        await asyncio.wait_for(self._attached.wait(), 60)

    async def _stop(self):
        await self.site.bot.stop()
        if self._relaying:
            self._relaying.cancel()
            await asyncio.wait([self._relaying])
            await asyncio.sleep(0)

    def restart(self, meanwhile=lambda: None):
        """Stop, and start again with nothing but the save."""
        self.run(self._stop())
        meanwhile()
        self.run(self._start())
        self.settle()

    def close(self):
        if self.loop.is_closed():
            return
        self.run(self._stop())
        if not self.server:
            self.loop.run_until_complete(self.loop.shutdown_default_executor())
            self.loop.close()
        self.env.raise_errors()

    def settle(self):
        """Wait until all that can be delivered has been."""

        async def settled():
            self.site.changed()
            for _ in range(60_000):
                await asyncio.sleep(0.001)
                waiting, deliveries = self.site.relay.channels.waiting(), self.site.relay.deliveries
                tried = (deliveries[lane] for lane in waiting)
                is_busy = self.site.relay._stirred.is_set() or self.site.relay.is_looking
                if not is_busy and all(one.resting.is_set() for one in tried):
                    return await self.env.settle()
            raise TimeoutError("posts are still on their way")

        self.run(settled())

    def user(self, name, **permissions):
        def add():
            roles = (
                [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
                if permissions
                else []
            )
            return self.guild.add_member(self.env.create_user(name), roles=roles)

        self.users[name] = User(self, self.call(add))
        return self.users[name]

    def messages(self):
        """What everyone reads in the channel."""
        return [one for one in self.call(self.channel.history) if not one.flags.ephemeral]

    def text(self, start=0):
        return "\n".join(unescaped(message.content) for message in self.messages()[start:])

    def pinged(self, start=0):
        """The names of the users whom messages have notified, in order."""
        names, path = (
            {str(user.id): name for name, user in self.users.items()},
            f"/channels/{self.channel.id}/messages",
        )
        sent = [one.json for one in self.env.http_requests if (one.method, one.path) == ("POST", path)]
        return [names[str(user)] for one in sent[start:] for user in one["allowed_mentions"].get("users", ())]

    def saved(self):
        """The game and the name of the channel's table."""
        table_id = self.call(self.site.relay.channels.in_discord, self.channel.id).table_id
        table = self.call(self.site.table, table_id)
        return table.game.id, self.call(lambda: table.name)

    def table(self):
        """The channel's table, to look at or to play from elsewhere."""
        return PlayedTable(self.database or data_folder(), *self.saved())

    def file_of(self, message):
        return self.env.backend.cdn.get(message.attachments[0].url)

    def refuse(self, method, path, **how):
        self.call(self.env.inject_error, method, path, **how)

    def mend(self):
        self.env.backend.faults.clear()


def unescaped(text):
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


def controls_of(message):
    return [control for row in message.components for control in row.children]


def labels_of(message):
    """Each button's label, and each entry's of the menus."""
    return [one.label for control in controls_of(message) for one in getattr(control, "options", [control])]


class User:
    def __init__(self, world, actor):
        self.world, self.actor, self.id = world, actor, actor.id
        self.form = None

    def _did(self, work):
        """Return the text of the private replies that it brought."""
        before = {message.id for message in self.replies()}
        self.result = self.world.run(work)
        self.form = self.result.modal
        self.world.settle()
        return "\n".join(unescaped(one.content) for one in self.replies() if one.id not in before)

    def slash(self, name, **options):
        return self._did(self.actor.slash(self.world.channel, name, **options))

    def play(self, line=None):
        return self.slash("play", **({"line": line} if line else {}))

    def completions(self, typed, name="play", option="line"):
        return self.world.run(self.actor.autocomplete(self.world.channel, name, option, typed))

    def seen(self):
        return self.world.call(self.world.channel.history, viewer=self.actor)

    def replies(self):
        return [message for message in self.seen() if message.flags.ephemeral]

    def direct(self):
        return self.world.call(lambda: self.actor.user.dm_channel.history(viewer=self.actor.user))

    def direct_text(self):
        return "\n".join(unescaped(message.content) for message in self.direct())

    def close_direct_messages(self):
        dm = self.world.call(lambda: self.actor.user.dm_channel.id)
        self.world.refuse("POST", f"/channels/{dm}/messages", status=403, code=50007, times=None)

    def with_label(self, label):
        """The latest message in the channel that has a control whose label begins so."""
        return next(
            one for one in reversed(self.seen()) if any(its.startswith(label) for its in labels_of(one))
        )

    def press(self, label, message=None):
        """Press a button, or pick from a menu, by how its label begins."""
        message = message or self.with_label(label)
        actor = self.actor if message.guild else self.actor.user
        for control in controls_of(message):
            for entry in getattr(control, "options", ()):
                if entry.label.startswith(label):
                    return self._did(actor.select(message, [entry.value], custom_id=control.custom_id))
            if isinstance(control, discord.Button) and control.label.startswith(label):
                return self._did(actor.click(message, custom_id=control.custom_id))
        raise AssertionError(f"{label!r} is not among {labels_of(message)}: {message.content}")

    def press_twice(self, label, message):
        """Press a button, and have a second press arrive before the bot has seen the first."""
        backend, world = self.world.env.backend, self.world

        def double(record):
            stop()
            [button] = [one for one in controls_of(message) if getattr(one, "label", "") == label]
            second, payload = base_payload(
                backend,
                type=record.type,
                channel_id=world.channel.id,
                guild_id=world.guild.id,
                user_id=self.id,
                data={"custom_id": button.custom_id, "component_type": 2},
            )
            second.source_message_id = message.id
            shown = message_payload(backend, backend.get_message(world.channel.id, message.id))
            backend.emit("INTERACTION_CREATE", payload | {"message": dict(shown)})

        stop = world.env._register_dispatch_observer(double)
        return self.press(label, message)

    def fill(self, text):
        return self._did(self.actor.submit_modal(self.result, {"text": text}))

    def take(self, character, gm):
        self.slash("table join")
        self.press(character, self.replies()[-1])
        gm.press("承認する")
        return self
