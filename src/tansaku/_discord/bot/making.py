"""Making a channel a table: a new one, or one that the host already has. And closing it again."""

import re

import discord
from msgspec import Struct

from tansaku._discord import text
from tansaku._discord.bot.visits import FAILURES, Visit
from tansaku._discord.custom_ids import CustomId
from tansaku._discord.posts import posts_of
from tansaku._engine.codec import decode, encode
from tansaku._engine.seats import GM, LEADER, Seat
from tansaku._engine.words import number_in
from tansaku._formats.files.text_files import MAX_CHARACTERS_MB, MAX_MAP_MB, Upload
from tansaku._store.channels import Button, Lane
from tansaku._store.saves import LONGEST_TABLE_NAME
from tansaku._tables.client import SeatClient
from tansaku._tables.game import AnyGame
from tansaku._tables.games import find_game, title_of
from tansaku._tables.host import LOBBY
from tansaku._tables.opening import TableOptions, making_table, next_name, usual_preset
from tansaku._tables.table import Table
from tansaku._wording import Forbidden, Language, Phrase, Refusal, Voice, fold, half_width, phrase, printable


class Making(Struct):
    """Holds all that a table was made from but its party."""

    game: str
    has_gm: bool
    language: Language
    settings: str
    file_name: str = ""
    file: bytes = b""


async def downloaded(attachment: discord.Attachment, most_mb: int) -> Upload:
    if attachment.size > most_mb * 2**20:
        raise Refusal("discord.file_too_large", file=printable(attachment.filename), most=most_mb)
    try:
        # Discord takes the Japanese out of a file's name, and keeps the name as its title.
        return Upload(printable(attachment.title or attachment.filename), await attachment.read())
    except FAILURES:
        raise Refusal("discord.not_downloaded", file=printable(attachment.filename)) from None


async def make_table(
    visit: Visit, making: Making, party: discord.Attachment | None, file: discord.Attachment | None
) -> None:
    game = find_game(making.game)
    visit.voice = Voice(game.catalogue, making.language)
    _require_free(visit)
    sheets = [await downloaded(party, MAX_CHARACTERS_MB)] if party else []
    if file:
        upload = await downloaded(file, MAX_MAP_MB)
        making.file_name, making.file = upload.name, upload.data
    stem = printable(getattr(visit.interaction.channel, "name", "")) or title_of(game, making.language)
    stem, saves = stem[: LONGEST_TABLE_NAME - 6], visit.host.saves

    def make() -> None:
        name = next_name(saves, stem) if saves.find(stem) else stem
        with making_table(saves, game, name, _options(making, sheets)) as table:
            _require_free(visit)  # a second command may have come while the files did
            _join(visit, table, GM if making.has_gm else LEADER, making.language, 0)
            if not sheets:
                visit.channels.change(visit.channel, making=encode(making))

    await visit.host.in_turn(LOBBY, make)
    await _welcome(visit, phrase("making.made" if sheets else "making.made_with_samples"))


async def open_saved(visit: Visit, code: str, language: Language) -> None:
    """Bring one of the host's tables to the channel, for whoever has its GM's or leader's link."""
    visit.voice = Voice(visit.voice.catalogue, language)
    token = half_width(code).strip().partition("?")[0].rpartition("/")[2]
    table_id, seat = visit.host.links.find(token) or (None, GM)
    if table_id is None or not seat.leads:
        raise Forbidden("making.wrong_code")
    table = visit.host.table(table_id)
    with visit.channels.database.transaction():
        _require_free(visit, table)
        # Its members must not move to a channel of someone who knows less than they do.
        members = visit.channels.members(old) if (old := visit.channels.of_table(table_id, "bot")) else []
        if not seat.is_gm and any(member.seat.is_gm for member in members):
            raise Forbidden("making.gm_moves")
        _join(visit, table, seat, language, SeatClient(table, seat, language).last_event_id())
        visit.channels.change(visit.channel, called=None)
    await _welcome(visit, phrase("making.opened"))


async def close_table(visit: Visit) -> None:
    channel = visit.channel
    if not visit.interaction.permissions.manage_channels:
        visit.require_leading()
    with visit.channels.database.transaction():
        visit.channels.remove(channel)
    said = phrase("making.closed", name=visit.table.name)
    if visit.relay.bot_sender:
        await visit.relay.bot_sender(channel, None, *posts_of(text.lines_of(visit.voice(said))))
    await visit.say(phrase("seating.done"))


def has_unused_samples(visit: Visit) -> bool:
    """Return whether the table has the sample party, none of whom has been taken or has played."""
    is_played = visit.host.saves.require(visit.table.name).lines
    return not is_played and visit.channels.making(visit.channel) is not None


def replace_sample_party(visit: Visit, sheet: Upload) -> None:
    """Make the table again, with a sheet for its party."""
    channel, old, saves = visit.channel, visit.table, visit.host.saves
    making, name = decode(visit.channels.making(channel) or b"", Making), old.name
    with making_table(saves, old.game, next_name(saves, old.game.id), _options(making, [sheet])) as table:
        visit.channels.move(channel, table.id)
    saves.delete(name)
    saves.rename(table.name, name)
    del visit.channel


async def greet(visit: Visit, user_id: int) -> None:
    """Try a new member's direct messages. Word that they are closed would later betray a secret."""
    channel = visit.channel
    [post] = posts_of([f"<#{channel.address}> {text.escaped(visit.voice(phrase('making.greeting')))}"])
    if (
        visit.relay.bot_sender
        and (await visit.relay.bot_sender(channel, user_id, post)).trouble == "forbidden"
    ):
        visit.announce(user_id, phrase("making.closed_messages"))


def _require_free(visit: Visit, table: Table | None = None) -> None:
    """Refuse a channel that has another table, or in which the bot could not play."""
    interaction = visit.interaction
    if (channel := visit.channels.in_discord(interaction.channel_id)) and not (
        table and table.id == channel.table_id
    ):
        raise Refusal("making.has_table")
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages", "attach_files")
    if missing := [
        Phrase(f"permission.{name}") for name in needed if not getattr(interaction.app_permissions, name)
    ]:
        raise Forbidden("making.no_permission", names=missing)


def _join(visit: Visit, table: Table, seat: Seat, language: Language, read_up_to: int) -> None:
    channel = visit.channels.join(table.id, "bot", str(visit.interaction.channel_id), language, read_up_to)
    visit.channels.seat(channel, visit.user_id, seat)
    voice = Voice(table.game.catalogue, language)
    lines = text.lines_of(
        voice(phrase("making.title", name=table.name, game=title_of(table.game, language))), "heading"
    )
    lines += text.lines_of(voice(phrase("making.invitation")))
    button = Button(voice(phrase("discord_button.join")), str(CustomId("join")), True)
    visit.channels.add_posts(Lane(channel.id), posts_of(lines, buttons=[button]))


async def _welcome(visit: Visit, said: Phrase) -> None:
    await greet(visit, visit.user_id)
    await visit.publish(is_present=True)
    await visit.say(said, *visit.trouble())


def _options(making: Making, party: list[Upload]) -> TableOptions:
    """Return the options that the lobby's form starts with, under the user's `KEY=VALUE` settings."""
    game = find_game(making.game)
    preset, rules, own = usual_preset(game, has_gm=making.has_gm), [*game.lobby_settings], dict[str, object]()
    for setting in filter(None, re.split(r"[\s,、]+", re.sub(r"\s*=\s*", "=", half_width(making.settings)))):
        key, _, value = setting.partition("=")
        if fold(key) in map(fold, game.catalogue.spellings("making_setting.preset")):
            preset = value
        elif chosen := _own_option(game, fold(key), value):
            own |= chosen
        else:
            rules.append(setting)
    if making.file_name:
        if not (option := next((one for one in game.options if one.kind == "file"), None)):
            raise Refusal("making.no_file")
        own[option.name] = Upload(making.file_name, making.file)
    return TableOptions(making.language, party, preset=preset, rules=rules, own=own)


def _own_option(game: AnyGame, key: str, value: str) -> dict[str, object] | None:
    """Read one of a game's own options. Nothing typed in Discord may name the host's files or records."""
    for option in game.options:
        entry = f"option_name.{option.name}"
        names = game.catalogue.spellings(entry) if entry in game.catalogue.entries else [option.name]
        if key not in map(fold, names):
            continue
        if option.kind == "number":
            return {option.name: value if (number := number_in(value)) is None else number}
        if fold(value) in option.words:
            return {option.name: fold(value)}
        if option.words:
            raise Refusal("making.which_word", option=option.name, known=list(option.words))
        raise Refusal("making.only_in_lobby", option=option.name)
    return None
