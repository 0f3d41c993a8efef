"""One command or press, from the acknowledgement to the last reply. Every reply is for its user alone."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

import aiohttp
import discord

from tansaku._discord import calls, text
from tansaku._discord.outcomes import trouble_with
from tansaku._discord.posts import posts_of
from tansaku._discord.relay import Relay
from tansaku._engine.seats import Seat
from tansaku._store.channels import Channel, Lane, Member
from tansaku._tables.client import SeatClient, explain_to
from tansaku._tables.table import Table
from tansaku._wording import Atom, Catalogue, Forbidden, Language, Phrase, Refusal, Stale, Voice, phrase

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
# How a press is acknowledged: unseen, with a sign that it takes a while, or by the form that it opens.
Manner = Literal["quiet", "thinking", "form"]
_PATIENCE = 2.0  # seconds for the channel's posts, before a reply goes ahead of them
_MOST_MESSAGES, _MOST_PRIVATE_POSTS = 5, 20


def cause_of(error: Exception) -> str:
    """Name a failure without its text, which may hold an address with a token in it."""
    codes = [getattr(error, name, None) for name in ("status", "code")]
    return " ".join([type(error).__name__, *(str(code) for code in codes if isinstance(code, int))])


class Visit:
    def __init__(self, relay: Relay, interaction: discord.Interaction, member_id: int = 0) -> None:
        """`member_id` is from a control that one member was given, which also works in a direct message."""
        self.relay, self.channels, self.host = relay, relay.channels, relay.host
        self.interaction, self.user_id, self._member_id = interaction, interaction.user.id, member_id
        self._is_thinking = False
        language: Language = "ja" if interaction.locale == discord.Locale.japanese else "en"
        self.voice = Voice(Catalogue(), language)  # and the table's own, once that is known

    @cached_property
    def channel(self) -> Channel:
        if self._member_id:
            member = self.channels.member(self._member_id)
            channel = (
                self.channels.by_id(member.channel_id) if member and member.user_id == self.user_id else None
            )
        else:
            channel = self.channels.in_discord(self.interaction.channel_id)
        if not channel:
            raise Stale("discord.seat_gone") if self._member_id else Refusal("discord.no_table")
        self.voice = Voice(self.host.table(channel.table_id).game.catalogue, channel.language)
        return channel

    @property
    def table(self) -> Table:
        return self.host.table(self.channel.table_id)

    @property
    def own_members(self) -> list[Member]:
        """List the user's seats at this table, the one that knows most first."""
        if not (own := [one for one in self.channels.members(self.channel) if one.user_id == self.user_id]):
            raise Forbidden("discord.not_seated")
        return own

    @property
    def seats_to_try(self) -> list[Member]:
        """List the user's seats in the order that a line is meant for.

        That is the control's own, then an awaited character's, the GM's, other characters' and the leader's.
        """

        def rank(member: Member) -> tuple[bool, ...]:
            seat = member.seat
            is_awaited = len(own) > 1 and seat.character in self.client(seat).wait().who
            return member.id != self._member_id, not is_awaited, not seat.is_gm, seat.leads

        return sorted(own := self.own_members, key=rank)

    @property
    def member(self) -> Member:
        return self.seats_to_try[0]

    def is_awaited(self, member: Member) -> bool:
        return member in calls.awaited(self.client(member.seat).wait(), self.channels.members(self.channel))

    def require_leading(self) -> None:
        if not self.own_members[0].seat.leads:
            raise Forbidden("discord.leader_only")

    def client(self, seat: Seat) -> SeatClient:
        return SeatClient(self.table, seat, self.channel.language)

    async def run(self, work: Callable[["Visit"], Awaitable[None]], manner: Manner = "quiet") -> None:
        """Acknowledge, and only then do the work: Discord allows three seconds, and a move may take longer.

        If it is too late for that, the user has been told that the press failed, so nothing is done.
        """
        try:
            if manner != "form":
                is_command = self.interaction.type == discord.InteractionType.application_command
                self._is_thinking = is_command or manner == "thinking"
                await self.interaction.response.defer(ephemeral=True, thinking=self._is_thinking)
            try:
                await work(self)
            except Refusal as refusal:
                await self.reply(self.refused(refusal))
            except FAILURES:
                raise
            except Exception:
                await self.say(phrase("discord.failed"))
                raise
        except FAILURES as error:  # as after the fifteen minutes that a reply may take
            logging.getLogger(__name__).warning("A reply did not reach Discord: %s", cause_of(error))

    def refused(self, refusal: Refusal) -> list[str]:
        if not refusal.message:
            explain_to(self.voice, refusal)
        return text.lines_of(f"⚠ {refusal.message}")

    async def say(self, *said: Atom) -> None:
        await self.reply([line for one in said for line in text.lines_of(self.voice(one))])

    async def reply(
        self, lines: Sequence[str], view: discord.ui.View | None = None, file: discord.File | None = None
    ) -> None:
        """Send some lines, with any controls and file under the last of them."""
        pages = text.pages(lines)
        if len(pages) > _MOST_MESSAGES:
            pages[1 : 2 - _MOST_MESSAGES] = [text.escaped(self.voice(phrase("discord.cut")))]
        for page in pages[:-1]:
            await self._send(page)
        if pages:
            await self._send(pages[-1], view, file)

    def announce(self, user_id: int, said: Phrase) -> None:
        """Queue a line about a user for the channel. It notifies them, unless it is their own doing."""
        line, others = f"{text.mention(user_id)} {text.escaped(self.voice(said))}", {user_id} - {self.user_id}
        with self.channels.database.transaction():
            self.channels.add_posts(Lane(self.channel.id), posts_of([line], [*others]))

    async def publish(self, *, is_present: bool = False) -> None:
        """Have the browsers and the channel show what was done. `is_present` spares the user a call."""
        await self.relay.catch_up(self.channel.id, self.user_id if is_present else None)
        self.host.changed(self.channel.table_id)
        await self.relay.flush(Lane(self.channel.id), _PATIENCE)

    async def hand_over_own_posts(self) -> None:
        """Show what waits for this user, whose direct messages may be closed. Hold the lane's lock."""
        while posts := self.channels.posts(Lane(self.channel.id, self.user_id), _MOST_PRIVATE_POSTS):
            lines = [line for post in posts.values() for line in post.text.split("\n")]
            headings = {lines[0]} if lines[0].startswith("-# <#") else set()
            for page in text.pages([*headings, *(line for line in lines if line not in headings)]):
                await self._send(page)
            with self.channels.database.transaction():
                for post_id in posts:
                    self.channels.drop_post(post_id)

    async def forget_panel(self) -> None:
        """Remove the private message that was pressed. A doubled press finds it gone."""
        with suppress(discord.NotFound):
            await self.interaction.delete_original_response()

    def trouble(self) -> list[Phrase]:
        """Return what keeps posts from the channel, if anything does."""
        channel = self.channels.by_id(self.channel.id)
        return [trouble_with(channel.kind, channel.trouble)] if channel and channel.trouble else []

    async def _send(
        self, page: str, view: discord.ui.View | None = None, file: discord.File | None = None
    ) -> None:
        interaction, files = self.interaction, [file] if file else []
        extras: dict[str, Any] = {"view": view} if view else {}
        if self._is_thinking:
            self._is_thinking = False
            await interaction.edit_original_response(content=page, attachments=files, **extras)
        else:
            send = (
                interaction.followup.send
                if interaction.response.is_done()
                else interaction.response.send_message
            )
            await send(page, ephemeral=True, suppress_embeds=True, files=files, **extras)
