"""Keeps every table's channels up to date: it queues their posts, and delivers them in order."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from tansaku._discord.outcomes import DROPPED, Outcome, trouble_with
from tansaku._discord.posts import collect
from tansaku._discord.webhooks import WebhookSender
from tansaku._store.channels import Channel, Channels, Lane, Post, Trouble
from tansaku._tables.host import Host
from tansaku._wording import Catalogue, Phrase, Refusal, Voice, phrase, preferred_language

FIRST_RETRY, LAST_RETRY = 0.5, 30.0  # seconds, doubling, while Discord cannot be reached
RETRY_FORBIDDEN = 120.0  # Discord bans an address that is refused too often

_POSTING = "posting"

BotSender = Callable[[Channel, int | None, Post], Awaitable[Outcome]]


@dataclass
class Delivery:
    """Holds the work on one lane. Whoever has `lock` may deliver its posts."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    retry: asyncio.Event = field(default_factory=asyncio.Event)  # ends a wait that Discord did not ask for
    resting: asyncio.Event = field(default_factory=asyncio.Event)  # nothing more goes out for now
    task: asyncio.Task[None] | None = None


def tell_host(what: Phrase) -> None:
    logging.getLogger(__name__).warning(Voice(Catalogue(), preferred_language(), gm=True)(what))


class Relay:
    def __init__(self, host: Host) -> None:
        self.host, self.channels = host, Channels(host.saves.database)
        self.bot_sender: BotSender | None = None  # while a bot is logged in
        self.deliveries: defaultdict[Lane, Delivery] = defaultdict(Delivery)
        self._webhooks, self._stirred = WebhookSender(), asyncio.Event()
        self.is_looking = False
        self._changed: set[int | None] = set()

    def wake(self, table_id: int | None = None) -> None:
        """Have one table looked at, or all."""
        self._changed.add(table_id)
        self._stirred.set()

    async def catch_up(self, channel_id: int, present: int | None = None) -> None:
        """Collect a channel's posts off the event loop, since a panel of a large map takes a while."""
        await self.host.in_turn(_POSTING, lambda: self.collect(channel_id, present))

    def collect(self, channel_id: int, present: int | None = None) -> None:
        with self.channels.database.transaction():
            if channel := self.channels.by_id(channel_id):
                collect(self.channels, self.host.table(channel.table_id), channel, present)

    def retry(self, lane: Lane) -> None:
        """Have a lane's posts tried now, since what held them up may have been mended."""
        self.deliveries[lane].retry.set()
        self._stirred.set()

    async def flush(self, lane: Lane, patience: float) -> None:
        """Try a lane's posts now, and wait a little for them, so that what is sent next stands below them."""
        if self.channels.posts(lane, 1):
            delivery = self.deliveries[lane]
            delivery.resting.clear()
            self.retry(lane)
            with suppress(TimeoutError):
                await asyncio.wait_for(delivery.resting.wait(), patience)

    async def run(self) -> None:
        self.wake()
        try:
            while await self._stirred.wait():
                self._stirred.clear()
                self.is_looking = True
                with suppress(Refusal):  # the save cannot be read just now, and the next change tries again
                    await self._look()
                self.is_looking = False
        finally:
            for delivery in self.deliveries.values():
                if delivery.task:
                    delivery.task.cancel()
            await self._webhooks.close()

    async def _look(self) -> None:
        channels, changed, self._changed = self.channels.all(), self._changed, set()
        for channel in channels:
            if changed & {None, channel.table_id}:
                with suppress(Refusal):  # one damaged table must not silence the others
                    await self.catch_up(channel.id)
        for lane in self.channels.waiting() if channels else ():
            delivery = self.deliveries[lane]
            if not delivery.task or delivery.task.done():
                delivery.resting.clear()
                delivery.task = asyncio.create_task(self._deliver(lane, delivery))

    async def _deliver(self, lane: Lane, delivery: Delivery) -> None:
        delay = FIRST_RETRY
        while True:
            delivery.retry.clear()
            try:
                async with delivery.lock:
                    outcome = await self._send_next(lane)
            except Refusal:
                outcome = Outcome(False, "unreachable")
            if not (outcome and outcome.is_done):
                delivery.resting.set()
            if not outcome or outcome.trouble == "gone":
                return
            await asyncio.sleep(outcome.pause)
            if outcome.is_done or not outcome.trouble:
                delay = FIRST_RETRY
                continue
            with suppress(TimeoutError):
                patience = RETRY_FORBIDDEN if outcome.trouble == "forbidden" else delay
                await asyncio.wait_for(delivery.retry.wait(), patience)
            delay = min(delay * 2, LAST_RETRY)

    async def _send_next(self, lane: Lane) -> Outcome | None:
        """Try the oldest post. Return None if there is none, or nowhere to send it."""
        channel, posts = self.channels.by_id(lane.channel_id), self.channels.posts(lane, 1)
        if not (channel and posts) or channel.trouble == "gone":
            return None
        [(post_id, post)] = posts.items()
        if channel.kind == "webhook":
            outcome = await self._webhooks.send(channel.address, post)
        elif self.bot_sender:
            outcome = await self.bot_sender(channel, lane.user_id, post)
        else:
            return None
        with self.channels.database.transaction():
            now = self.channels.by_id(channel.id)
            if outcome.is_done:
                self.channels.drop_post(post_id)
            elif not now or now.address != channel.address:  # what went wrong there is no longer news
                return Outcome(False)
            if now and not lane.user_id and (outcome.is_done or outcome.trouble):
                self._keep_trouble(now, outcome.trouble, again=outcome == DROPPED)
        return outcome

    def _keep_trouble(self, channel: Channel, trouble: Trouble | None, *, again: bool) -> None:
        if trouble != channel.trouble:
            self.channels.change(channel, trouble=trouble)
        if trouble and (again or trouble != channel.trouble):
            name = self.host.table(channel.table_id).name
            tell_host(phrase("announce.trouble", name=name, trouble=trouble_with(channel.kind, trouble)))
