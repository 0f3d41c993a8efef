"""The tables of the `tansaku` programs and their options, as `--help` words them."""

from collections.abc import Iterator

import click

from tansaku._cli.app import app
from tansaku._cli.game_flags import GameCommand
from tansaku._wording import Language
from tools.manual.markdown import plain, table, word


def programs(language: Language) -> str:
    rows = [[f"`{_usage(name, command)}`", plain(command.help or "")] for name, command in _programs(app)]
    return table(language, ["program", "does"], rows)


def options(language: Language) -> str:
    """Return a heading and a table for each program that has options."""
    parts = []
    for name, command in _programs(app):
        if isinstance(command, GameCommand):
            command.add_every_game()
        if rows := [_row(language, one) for one in command.params if isinstance(one, click.Option)]:
            parts += [f"### {name}", table(language, ["option", "does"], rows)]
    return "\n\n".join(parts)


def _programs(group: click.Group, name: str = "tansaku") -> Iterator[tuple[str, click.Command]]:
    for inner, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from _programs(command, f"{name} {inner}")
        else:
            yield f"{name} {inner}", command


def _usage(name: str, command: click.Command) -> str:
    context = click.Context(command)
    pieces = [piece for one in command.params for piece in one.get_usage_pieces(context)]
    return " ".join([name, *filter(None, pieces)])


def _row(language: Language, option: click.Option) -> list[str]:
    flags = ", ".join(f"`{flag} {option.metavar}`" if option.metavar else f"`{flag}`" for flag in option.opts)
    does = plain(option.help or "")
    if not option.is_flag and isinstance(option.default, str | int):
        stop = "。" if language == "ja" else ". "
        does = f"{does.rstrip('.。')}{stop}{word(language, 'by_default')} `{option.default}`"
    return [flags, does]
