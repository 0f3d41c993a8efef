"""One command or press, from the acknowledgement to the last reply. Every reply is for its user alone."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import discord

from tansaku._discord import text
from tansaku._discord.outcomes import trouble_with
from tansaku._discord.relay import Relay
from tansaku._engine.seats import Seat
from tansaku._store.channels import Channel, Lane, Member
from tansaku._tables.client import SeatClient, explain_to
from tansaku._tables.table import Table
from tansaku._wording import Atom, Catalogue, Forbidden, Language, Phrase, Refusal, Stale, Voice, phrase

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_PATIENCE = 2.0  # seconds for the channel's posts, before a reply goes ahead of them
_MOST_MESSAGES, _MOST_PRIVATE_POSTS = 5, 20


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
    def member(self) -> Member:
        """Return the user's seat to act from: the control's, an awaited character's, or else the first."""
        own = self.own_members
        if self._member_id:
            return next((one for one in own if one.id == self._member_id), own[0])
        awaited = (one for one in own if one.seat.character and self.client(one.seat).wait().mine)
        return own[0] if len(own) == 1 else next(awaited, own[0])

    def require_leading(self) -> None:
        if not self.own_members[0].seat.leads:
            raise Forbidden("discord.leader_only")

    def client(self, seat: Seat) -> SeatClient:
        return SeatClient(self.table, seat, self.channel.language)

    async def run(self, work: Callable[["Visit"], Awaitable[None]], *, at_once: bool = False) -> None:
        """Acknowledge, and only then do the work: Discord allows three seconds, and a move may take longer.

        If it is too late for that, the user has been told that the press failed, so nothing is done.
        Work that opens a form has to be done `at_once`, as the form is its acknowledgement.
        """
        try:
            if not at_once:
                self._is_thinking = self.interaction.type == discord.InteractionType.application_command
                await self.interaction.response.defer(ephemeral=True, thinking=self._is_thinking)
            try:
                await work(self)
            except Refusal as refusal:
                await self.reply(self.refused(refusal))
            except discord.HTTPException:
                raise
            except Exception:
                await self.say(phrase("discord.failed"))
                raise
        except discord.HTTPException as error:  # such as a reply after the fifteen minutes that it may take
            logging.getLogger(__name__).warning(
                "Discord refused a reply: %s, code %s", error.status, error.code
            )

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
            pages[1 : 1 - _MOST_MESSAGES] = []
            pages.insert(1, text.escaped(self.voice(phrase("discord.cut"))))
        for page in pages[:-1]:
            await self._send(page)
        if pages:
            await self._send(pages[-1], view, file)

    async def publish(self, *, is_present: bool = False) -> None:
        """Have the browsers and the channel show what was done. `is_present` spares the user a call."""
        self.relay.collect(self.channel.id, self.user_id if is_present else None)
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
