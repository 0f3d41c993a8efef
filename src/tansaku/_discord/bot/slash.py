"""The slash commands, with their names and help in both languages."""

from contextlib import suppress
from io import BytesIO
from typing import Any

import discord
from discord import Attachment, Interaction, app_commands
from discord.app_commands import Choice, locale_str

from tansaku._discord import text
from tansaku._discord.bot import making, members, seating
from tansaku._discord.bot.components import ENTRIES_A_MENU, LONGEST_ENTRY
from tansaku._discord.bot.playing import completions, play
from tansaku._discord.bot.visits import Visit
from tansaku._discord.relay import Relay
from tansaku._formats.exportables import Exportable
from tansaku._tables.exports import Exports
from tansaku._tables.games import installed_games, title_of
from tansaku._wording import Catalogue, Language, Refusal, fold, phrase

_WORDS = Catalogue()


class Japanese(app_commands.Translator):
    async def translate(self, string: locale_str, locale: discord.Locale, _context: Any) -> str | None:
        return string.extras.get("ja") if locale == discord.Locale.japanese else None


def _word(key: str) -> locale_str:
    entry = _WORDS.entries[key]
    return locale_str(entry.en, ja=entry.ja)


def _command(name: str, callback: Any, *options: str) -> app_commands.Command[Any, ..., None]:
    app_commands.rename(**{one: _word(f"slash_option.{one}") for one in options})(callback)
    app_commands.describe(**{one: _word(f"slash_option_help.{one}") for one in options})(callback)
    return app_commands.Command(
        name=_word(f"slash.{name}"), description=_word(f"slash_help.{name}"), callback=callback
    )


def commands(relay: Relay) -> list[app_commands.Command[Any, ..., None] | app_commands.Group]:
    table = app_commands.Group(name=_word("slash.table"), description=_word("slash_help.table"))
    for command in (*_opening(relay), *_seats(relay), _export(relay)):
        table.add_command(command)
    both: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [_play(relay), table]
    for one in both:
        one.allowed_contexts = app_commands.AppCommandContext(guild=True)
        one.allowed_installs = app_commands.AppInstallationType(guild=True)
    return both


def _play(relay: Relay) -> app_commands.Command[Any, ..., None]:
    async def run(interaction: Interaction, line: str = "") -> None:
        async def work(visit: Visit) -> None:
            await play(
                visit,
                visit.seats_to_try,
                (lambda client: client.submit(line)) if line.strip() else None,
                line.strip(),
            )

        await Visit(relay, interaction).run(work)

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        visit = Visit(relay, interaction)
        with suppress(Refusal):
            return completions(visit.client(visit.member.seat), typed)
        return []

    command = _command("play", run, "line")
    command.autocomplete("line")(complete)
    return command


def _opening(relay: Relay) -> list[app_commands.Command[Any, ..., None]]:
    games = [
        Choice(name=locale_str(title_of(game, "en"), ja=title_of(game, "ja")), value=game.id)
        for game in installed_games()[:ENTRIES_A_MENU]
    ]
    languages = [Choice(name="日本語", value="ja"), Choice(name="English", value="en")]
    roles = [Choice(name=_word(f"slash_role.{role}"), value=role) for role in ("gm", "leader")]

    def chosen(visit: Visit, language: str) -> Language:
        return visit.voice.language if not language else "ja" if language == "ja" else "en"

    @app_commands.choices(game=games, role=roles, language=languages)
    async def new(
        interaction: Interaction,
        game: str,
        role: str = "gm",
        party: Attachment | None = None,
        file: Attachment | None = None,
        settings: str = "",
        language: str = "",
    ) -> None:
        visit = Visit(relay, interaction)
        wanted = making.Making(game, role == "gm", chosen(visit, language), settings)
        await visit.run(lambda visit: making.make_table(visit, wanted, party, file))

    @app_commands.choices(language=languages)
    async def open_saved(interaction: Interaction, code: str, language: str = "") -> None:
        await Visit(relay, interaction).run(
            lambda visit: making.open_saved(visit, code, chosen(visit, language))
        )

    async def close(interaction: Interaction) -> None:
        await Visit(relay, interaction).run(making.close_table)

    return [
        _command("new", new, "game", "role", "party", "file", "settings", "language"),
        _command("open", open_saved, "code", "language"),
        _command("close", close),
    ]


def _seats(relay: Relay) -> list[app_commands.Command[Any, ..., None]]:
    async def join(interaction: Interaction) -> None:
        await Visit(relay, interaction).run(seating.offer_seats)

    async def bring(interaction: Interaction, sheet: Attachment) -> None:
        await Visit(relay, interaction).run(lambda visit: seating.bring(visit, sheet))

    async def leave(interaction: Interaction, player: discord.User | None = None) -> None:
        await Visit(relay, interaction).run(lambda visit: members.leave(visit, player))

    async def link(interaction: Interaction) -> None:
        await Visit(relay, interaction).run(members.give_links)

    return [
        _command("join", join),
        _command("bring", bring, "sheet"),
        _command("leave", leave, "player"),
        _command("link", link),
    ]


def _export(relay: Relay) -> app_commands.Command[Any, ..., None]:
    def listed(exports: Exports) -> dict[str, tuple[Exportable, str]]:
        """Return each file by its name, which some clients send in place of a choice's value."""
        return {
            f"{text.shortened(exports.voice(one.label), LONGEST_ENTRY - 20)} ({written})": (one, written)
            for one in exports.available
            for written in one.writers
        }

    async def run(interaction: Interaction, what: str = "") -> None:
        async def work(visit: Visit) -> None:
            with visit.client(visit.own_members[0].seat).exports() as exports:
                export, written = listed(exports).get(what) or (exports.find(what or "log"), None)
                file = exports.write(export, written)
            if len(file.data) > interaction.filesize_limit:
                raise Refusal("discord.export_too_large", most=interaction.filesize_limit // 2**20)
            said = text.lines_of(visit.voice(phrase("discord.exported")))
            await visit.reply(said, file=discord.File(BytesIO(file.data), file.name))

        await Visit(relay, interaction).run(work)

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        visit = Visit(relay, interaction)
        with suppress(Refusal), visit.client(visit.own_members[0].seat).exports() as exports:
            names = [name for name in listed(exports) if fold(typed) in fold(name)]
            return [Choice(name=name, value=name) for name in names[:ENTRIES_A_MENU]]
        return []

    command = _command("export", run, "what")
    command.autocomplete("what")(complete)
    return command
