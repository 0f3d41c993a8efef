"""The programs and their options. Each imports what it needs only when it runs."""

import sys
from contextlib import suppress
from typing import Any

import click

from tansaku._cli.announcing import announce
from tansaku._cli.backups import backup, restore
from tansaku._cli.exporting import export
from tansaku._cli.game_flags import GameCommand, given, table_flags
from tansaku._cli.importing import import_file
from tansaku._cli.odds import odds
from tansaku._cli.options import FILE, SHEET, help_for, opened_saves, refusals_reported, say
from tansaku._cli.packs import add_pack, pack
from tansaku._cli.reloading import reload
from tansaku._cli.serving import serve, start
from tansaku._cli.simulating import simulate
from tansaku._wording import Phrase, Refusal, half_width, phrase


@click.group(
    help=help_for("tansaku"),
    context_settings={"token_normalize_func": half_width},
    invoke_without_command=True,
)
@click.version_option(package_name="tansaku", message="%(package)s %(version)s", help=help_for("version"))
@click.pass_context
def app(context: click.Context) -> None:
    if not context.invoked_subcommand:
        context.invoke(serve)


app.add_command(simulate)
app.add_command(serve)
app.add_command(start)


@app.command(help=help_for("play"), cls=GameCommand, flags_of=table_flags)
@click.argument("game")
@click.option("--party", type=SHEET, multiple=True, metavar="FILE", help=help_for("party"))
@click.option("--table", metavar="NAME", help=help_for("table"))
@click.option("--seed", type=int, metavar="N", help=help_for("seed"))
@click.option("--preset", default="standard", metavar="NAME", help=help_for("preset"))
@click.option("--rule", "rules", multiple=True, metavar="KEY=VALUE", help=help_for("rule"))
@click.option("--pack", "packs", type=FILE, multiple=True, metavar="FILE", help=help_for("packs"))
@click.option("--json", "as_json", is_flag=True, help=help_for("json"))
@click.option("--seat", metavar="NAME", help=help_for("seat"))
def play(game: str, table: str | None, as_json: bool, seat: str | None, **making: Any) -> None:
    from tansaku._cli.playing import play_table
    from tansaku._tables.fetching import fetch_whole_party
    from tansaku._tables.opening import TableOptions

    own = given(making, "option")
    with opened_saves(game) as saves:
        if table is None or not saves.find(table):  # a saved table keeps its own party
            making["party"] = tuple(fetch_whole_party(making["party"]))
        options = TableOptions(say.language, **making, own=own)
        all_accepted = play_table(saves, game, table, options, seat, as_json=as_json)
    sys.exit(0 if all_accepted else 1)


@app.command(help=help_for("roll"), context_settings={"ignore_unknown_options": True})
@click.argument("text", nargs=-1, required=True)
@click.option("--system", default="DiceBot", metavar="NAME", help=help_for("system"))
def roll(text: tuple[str, ...], system: str) -> None:
    from tansaku._dice import roll as roll_dice

    with refusals_reported():
        print(roll_dice(" ".join(text), system=system).text)


app.add_command(odds)
app.add_command(import_file)
app.add_command(export)
app.add_command(pack)
app.add_command(backup)
app.add_command(restore)


@app.group(help=help_for("tables"), invoke_without_command=True)
@click.pass_context
def tables(context: click.Context) -> None:
    if not context.invoked_subcommand:
        context.invoke(list_tables)


@tables.command("list", help=help_for("list"))
def list_tables() -> None:
    from tansaku._cli.screen import Screen
    from tansaku._engine.display import Cell, Grid

    with opened_saves() as saves:
        rows: list[list[Cell]] = [
            [saved.name, saved.game, saved.lines, saved.played_at[:16].replace("T", " ")]
            for saved in saves.all()
        ]
    header = [Phrase(f"tables.{column}") for column in ("name", "game", "lines", "played")]
    Screen(say).show([Grid(rows, header) if rows else phrase("tables.none")])


@tables.command(help=help_for("rename"))
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    with opened_saves() as saves:
        saves.rename(old, new)
        print(say(phrase("tables.renamed", old=old, new=saves.require(new).name)))


tables.add_command(reload)
tables.add_command(add_pack)
tables.add_command(announce)


@tables.command(help=help_for("delete"))
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help=help_for("yes"))
def delete(name: str, yes: bool) -> None:
    from tansaku._tables.listing import loss_on_deleting
    from tansaku._tables.opening import saved_table

    with opened_saves() as saves:
        saved = saves.require(name)
        name = saved.name
        with suppress(Refusal):  # a damaged table can still be deleted
            if loss := loss_on_deleting(saved_table(saves, saved.id), say.language):
                print(loss, file=sys.stderr)
        if not yes and sys.stdin.isatty():
            click.confirm(say(phrase("tables.confirm", name=name)), abort=True)
        saves.delete(name)
    print(say(phrase("tables.deleted", name=name)))
