"""The lobby's routes for Discord: the bot's token, and each table's webhook. Neither is ever given back."""

from typing import Annotated

from litestar import delete, get, put
from msgspec import Meta, Struct

from tansaku._discord import text, webhooks
from tansaku._discord.bot_status import BotStatus
from tansaku._discord.outcomes import trouble_with
from tansaku._discord.posts import posts_of
from tansaku._engine.seats import GM, LEADER
from tansaku._store.channels import Kind, Lane
from tansaku._web.lobby.requests import Typed, game_for_request, saved_by_id, voice_for
from tansaku._web.requests import AnyRequest, site_of
from tansaku._wording import Language, phrase


class NewToken(Struct, forbid_unknown_fields=True):
    token: Typed


class NewWebhook(Struct, forbid_unknown_fields=True):
    """Holds an address, or none to keep the present one, and a user's id by a character's name or `gm`."""

    url: Annotated[str, Meta(max_length=2_000)] | None = None
    mentions: Annotated[dict[Typed, Typed], Meta(max_length=100)] = {}


class ChannelListed(Struct):
    """Describes a table's webhook or its bot's channel. `mentions` has users' ids, as `NewWebhook` does."""

    table: int
    kind: Kind
    waiting: int
    trouble: str | None
    mentions: dict[str, str]


class DiscordListing(Struct):
    bot: BotStatus
    channels: list[ChannelListed]


@get("/discord", summary="How the bot and each table's channels stand")
async def show_discord(request: AnyRequest) -> DiscordListing:
    site, voice = site_of(request), voice_for(request)
    channels = site.relay.channels
    waiting = channels.waiting()
    return DiscordListing(
        site.bot.status,
        [
            ChannelListed(
                one.table_id,
                one.kind,
                waiting.get(Lane(one.id), 0),
                voice(trouble_with(one.kind, one.trouble)) if one.trouble else None,
                {
                    member.seat.character or ("gm" if member.seat.is_gm else "leader"): str(member.user_id)
                    for member in channels.members(one)
                },
            )
            for one in channels.all()
        ],
    )


@put("/discord/token", status_code=204, summary="Give the bot its token, and start it")
async def keep_token(request: AnyRequest, data: NewToken) -> None:
    await site_of(request).bot.use_token(data.token)


@delete("/discord/token", summary="Stop the bot, and forget its token")
async def forget_token(request: AnyRequest) -> None:
    await site_of(request).bot.use_token(None)


@put("/tables/{table_id:int}/webhook", status_code=204, summary="Post a table's public lines to a webhook")
async def keep_webhook(request: AnyRequest, table_id: int, data: NewWebhook, lang: Language = "ja") -> None:
    site = site_of(request)
    game_for_request(request, saved_by_id(site, table_id).game)
    table, channels = site.table(table_id), site.relay.channels
    with site.database.transaction():
        channel = webhooks.announce(channels, table, data.url, data.mentions, lang)
        if data.url:  # so that the host sees at once whether it works
            hello = voice_for(request)(phrase("announce.hello", name=table.name))
            channels.add_posts(Lane(channel.id), posts_of(text.lines_of(hello)))
    site.relay.retry(Lane(channel.id))
    site.changed(table_id)


@delete(
    "/tables/{table_id:int}/channels/{kind:str}", summary="Part a table from its webhook or its bot's channel"
)
async def remove_channel(request: AnyRequest, table_id: int, kind: Kind) -> None:
    site = site_of(request)
    with site.database.transaction():
        if channel := site.relay.channels.of_table(table_id, kind):
            site.relay.channels.remove(channel)


@get("/tables/{table_id:int}/code", summary="The code with which `/table open` brings a table to a channel")
async def show_code(request: AnyRequest, table_id: int) -> str:
    site = site_of(request)
    table = site.table(saved_by_id(site, table_id).id)
    return site.links.token(table_id, GM if table.has_gm else LEADER)


ROUTES = (show_discord, keep_token, forget_token, keep_webhook, remove_channel, show_code)
