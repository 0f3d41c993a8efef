"""Runs `tansaku export`, for a table's log, pieces and charts, or all of a table or a guild."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tansaku._cli.options import FILE, help_for, opened_saves, refusals_reported, say
from tansaku._cli.shell import quoted
from tansaku._cli.writing import write_new
from tansaku._wording import Phrase, Refusal, phrase, printable

if TYPE_CHECKING:
    from tansaku._engine.display import Block, Cell
    from tansaku._engine.seats import Seat
    from tansaku._tables.exports import ExportedFile, Exports
    from tansaku._tables.table import Table

_STDOUT = Path("-")


@click.command("export", help=help_for("export"))
@click.argument("table", required=False)
@click.argument("kind", required=False)
@click.argument("subject", nargs=-1)
@click.option("--format", "-f", "format_word", metavar="NAME", help=help_for("export_format"))
@click.option("--seat", metavar="NAME", help=help_for("export_seat"))
@click.option("--level", type=int, metavar="N", help=help_for("export_level"))
@click.option("--guild", metavar="NAME", help=help_for("export_guild"))
@click.option("--output", "-o", type=FILE, metavar="FILE", help=help_for("export_output"))
@click.option("--list", "listing", is_flag=True, help=help_for("export_list"))
@click.option("--force", is_flag=True, help=help_for("export_force"))
def export(
    table: str | None,
    kind: str | None,
    subject: tuple[str, ...],
    format_word: str | None,
    seat: str | None,
    level: int | None,
    guild: str | None,
    output: Path | None,
    listing: bool,
    force: bool,
) -> None:
    from tansaku._cli.screen import Screen
    from tansaku._tables.client import SeatClient
    from tansaku._tables.exports import whole_guild
    from tansaku._tables.opening import saved_table

    with opened_saves() as saves, saves.database.snapshot():
        if guild is not None:
            if table or format_word or seat:
                raise Refusal("exporting.guild_alone")
            return _deliver(whole_guild(saves, guild), output, force)
        if table is None:
            raise Refusal("exporting.which_table")
        saved = saves.require(table)
        opened = saved_table(saves, saved.id)
        with (
            refusals_reported(saved.game),
            SeatClient(opened, _seat(opened, seat), say.language).exports(level) as exports,
        ):
            if output and not output.is_dir():
                format_word = format_word or output.suffix or None
            if listing or not (kind or format_word or output):
                return Screen(exports.voice).show(
                    _each_of(exports, kind) if kind else _overview(exports, seat)
                )
            chosen = exports.find(kind, " ".join(subject)) if kind else exports.first_in(format_word or "")
            return _deliver(exports.write(chosen, format_word), output, force)


def _seat(table: "Table", name: str | None) -> "Seat":
    from tansaku._engine.seats import GM
    from tansaku._tables.seat_names import SPECTATOR, find_seat

    return GM if name is None else find_seat(table, name, SPECTATOR)


def _deliver(exported: "ExportedFile", output: Path | None, force: bool) -> None:
    is_text = isinstance(exported.content, str)
    if output == _STDOUT or (output is None and is_text):
        if not sys.stdout.isatty():
            sys.stdout.buffer.write(exported.data)  # a CSV's BOM and line ends stay as they are
            return
        if is_text:
            print(str(exported.content).removeprefix("\ufeff").rstrip("\n"))
            return
        output = None
    folder = output or Path()
    path = folder / exported.name if folder.is_dir() else folder
    file = printable(str(path))
    if not write_new(path, exported.data, force=force):
        raise Refusal("exporting.exists", file=file)
    print(say(phrase("exporting.written", file=file)))


def _command(*words: str) -> str:
    return " ".join(["tansaku export", *map(quoted, words)])


def _overview(exports: "Exports", seat: str | None) -> list["Block"]:
    from tansaku._engine.display import Grid, Toned

    table, seated = exports.table, ["--seat", seat] if seat else []
    rows: list[list[Cell]] = []
    for kind in exports.kinds:
        alike = [one for one in exports.available if one.kind == kind]
        subjects = [one.subject for one in alike if one.subject]
        formats = " ".join(dict.fromkeys(name for one in alike for name in one.writers))
        label = Phrase(f"export_kind.{kind}")
        counted = phrase("exporting.counted", kind=label, count=len(subjects)) if subjects else label
        rows.append([counted, formats, _command(table.name, kind, *subjects[:1], *seated)])
    if exports.seat.is_gm and (guild := table.guild):
        rows.append([phrase("exporting.guild"), "tansaku", _command("--guild", guild)])
    header = [Phrase(f"exporting.column_{column}") for column in ("what", "formats", "command")]
    replay = _command(table.name, "log", "--seat", seat or "party", "-o", "replay.html")
    hints = [phrase("exporting.hint_replay", command=replay), phrase("exporting.hint_list")]
    return [Grid(rows, header), *(Toned(hint, "quiet") for hint in hints)]


def _each_of(exports: "Exports", kind: str) -> list["Block"]:
    from tansaku._engine.display import Grid

    alike = exports.of_kind(kind)
    return [Grid([[one.subject or "-", one.label, " ".join(one.writers)] for one in alike])]
