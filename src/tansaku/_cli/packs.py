"""Runs `tansaku pack`, which starts a pack, checks one, or prints content to copy; and `tables add-pack`."""

import sys
from pathlib import Path

import click

from tansaku._cli.options import FILE, help_for, opened_saves, refusals_reported, say
from tansaku._cli.shell import with_wildcards
from tansaku._cli.writing import write_new
from tansaku._wording import Phrase, Refusal, Voice, fold, phrase, printable


@click.group("pack", help=help_for("pack"))
def pack() -> None: ...


@pack.command(help=help_for("pack_new"))
@click.argument("words", nargs=-1, metavar="[GAME] [FILE]")
def new(words: tuple[str, ...]) -> None:
    from tansaku._tables.file_owners import file_games
    from tansaku._tables.games import find_game
    from tansaku._tables.packs import starter

    game, names = _game_first(words)
    with refusals_reported():
        chosen = find_game(names[0] if len(names) > 1 and not game else game or file_games()[0].id)
        if len(names) > 1:
            raise Refusal("pack.extra_word", word=printable(names[1]))
        path = Path(names[0] if names else f"{chosen.id}-pack.toml")
        file = printable(str(path))
        if not write_new(path, starter(chosen, say.language).encode()):
            raise Refusal("pack.exists", file=file)
    click.echo(say(phrase("pack.written", file=file, game=chosen.id)))


@pack.command(help=help_for("pack_check"))
@click.argument("files", type=FILE, nargs=-1, required=True, metavar="FILE...", callback=with_wildcards)
@click.option("--game", metavar="GAME", help=help_for("pack_game"))
def check(files: tuple[Path, ...], game: str | None) -> None:
    from tansaku._tables.games import find_game
    from tansaku._tables.packs import game_for, load_packs

    with refusals_reported():
        chosen = find_game(game) if game else game_for(files)
        loaded = load_packs(chosen, files)
    voice = Voice(chosen.catalogue, say.language, gm=True)
    for said in (*loaded.warnings, *loaded.mistakes):
        click.echo(voice(said), err=True)
    if loaded.mistakes:
        sys.exit(2)
    for said in (phrase("pack.sound", game=chosen.id), *loaded.changes()):
        click.echo(voice(said))


@pack.command(help=help_for("pack_show"))
@click.argument("words", nargs=-1, metavar="[GAME] [SECTION [ID]]")
@click.option("--pack", "packs", type=FILE, multiple=True, metavar="FILE", help=help_for("packs"))
def show(words: tuple[str, ...], packs: tuple[Path, ...]) -> None:
    from tansaku._cli.screen import Screen
    from tansaku._engine.display import Grid
    from tansaku._formats.packs.browsing import entry_in, section_in
    from tansaku._formats.packs.draft import sections_of
    from tansaku._tables.file_owners import file_games
    from tansaku._tables.games import find_game
    from tansaku._tables.packs import game_with_sections, load_packs

    game, names = _game_first(words)
    section, _, name = ".".join([*names[:1], " ".join(names[1:])]).strip(".").partition(".")
    game = game or (game_with_sections([fold(section)]) or file_games()[0]).id
    with refusals_reported(game):
        loaded = load_packs(chosen := find_game(game), packs)
        loaded.require_valid()
        content, screen = loaded.content, Screen(Voice(chosen.catalogue, say.language, gm=True))
        if name:
            rules = chosen.file_formats.packs.rules
            click.echo(entry_in(content, rules, section, name, say.language), nl=False)
        elif section:
            entries = section_in(content, section).items()
            screen.show([Grid([[key, getattr(entry, "name", "")] for key, entry in entries])])
        else:
            sections = sections_of(type(content))
            screen.show([Grid([[key, Phrase(f"pack_section.{key}")] for key in sections])])


@click.command("add-pack", help=help_for("add_pack"))
@click.argument("name")
@click.argument("files", type=FILE, nargs=-1, required=True, metavar="FILE...", callback=with_wildcards)
def add_pack(name: str, files: tuple[Path, ...]) -> None:
    from tansaku._cli.screen import Screen
    from tansaku._tables.added_packs import add_packs, read_over
    from tansaku._tables.log_views import log_entry
    from tansaku._tables.opening import saved_table

    with opened_saves() as saves:
        saved = saves.require(name)
        with refusals_reported(saved.game):
            table = saved_table(saves, saved.id)
            events = add_packs(table, read_over(table.game, table.content, files))
    voice = Voice(table.game.catalogue, say.language, gm=True)
    Screen(say).show_log([log_entry(event, voice) for event in events])


def _game_first(words: tuple[str, ...]) -> tuple[str | None, tuple[str, ...]]:
    from tansaku._tables.games import is_game

    return (fold(words[0]), words[1:]) if words and is_game(words[0]) else (None, words)
