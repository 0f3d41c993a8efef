"""Runs `tansaku tables reload`, which loads a table's characters again from files or addresses."""

import sys
from typing import TYPE_CHECKING

import click

from tansaku._cli.options import SHEET, help_for, opened_saves, refusals_reported, say
from tansaku._cli.shell import with_wildcards
from tansaku._wording import Refusal, Voice, phrase

if TYPE_CHECKING:
    from tansaku._formats.files.addresses import SheetAddress
    from tansaku._tables.fetching import Given
    from tansaku._tables.table import Table


@click.command(help=help_for("reload"))
@click.argument("name")
@click.argument("sheets", type=SHEET, nargs=-1, callback=with_wildcards)
@click.option("--refresh", is_flag=True, help=help_for("reload_refresh"))
@click.option("--yes", "-y", is_flag=True, help=help_for("reload_yes"))
def reload(name: str, sheets: tuple["Given", ...], refresh: bool, yes: bool) -> None:
    from tansaku._cli.screen import Screen
    from tansaku._tables.log_views import log_entry
    from tansaku._tables.opening import saved_table
    from tansaku._tables.reloading import reload_sheets, sheet_fetcher

    with opened_saves() as saves:
        if bool(sheets) == refresh:
            raise Refusal("reload_program.sheets_or_refresh")
        saved = saves.require(name)
        with refusals_reported(saved.game):
            table = saved_table(saves, saved.id)
            voice = Voice(table.game.catalogue, say.language, gm=True)
            fetched = sheet_fetcher(table)(sheets or _agreed_addresses(table, voice, ask=not yes))
            for failure in fetched.failures:
                print(voice(failure), file=sys.stderr)
            events = reload_sheets(table, fetched.sources).events
            Screen(say).show_log([log_entry(event, voice) for event in events])
    sys.exit(1 if fetched.failures else 0)


def _agreed_addresses(table: "Table", voice: Voice, *, ask: bool) -> list["SheetAddress"]:
    """Show the addresses before they are fetched, since they may have come in somebody else's file."""
    from tansaku._formats.files.addresses import shown_address
    from tansaku._tables.reloading import party_addresses

    if not (addresses := party_addresses(table, voice)):
        raise Refusal("address.none_known")
    for one in addresses:
        said = phrase("reload_program.address", names=list(one.characters), address=shown_address(one.text))
        print(voice(said), flush=True)
    if ask and sys.stdin.isatty():
        click.confirm(voice(phrase("reload_program.confirm")), default=True, abort=True)
    return addresses
