"""Runs `tansaku import`, which previews characters and other files, or opens an exported table or guild."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tansaku._cli.options import FILE, SHEET, help_for, opened_saves, refusals_reported, say
from tansaku._cli.shell import with_wildcards
from tansaku._cli.writing import write_new
from tansaku._wording import Refusal, Voice, phrase, printable

if TYPE_CHECKING:
    from tansaku._formats.files.text_files import Source
    from tansaku._tables.fetching import Given


@click.command("import", help=help_for("import"))
@click.argument("files", type=SHEET, nargs=-1, required=True, callback=with_wildcards)
@click.option("--json", "as_json", is_flag=True, help=help_for("import_json"))
@click.option("--to", type=FILE, metavar="FILE.csv", help=help_for("import_to"))
@click.option("--force", is_flag=True, help=help_for("import_force"))
@click.option("--game", metavar="NAME", help=help_for("import_game"))
@click.option("--name", metavar="NAME", help=help_for("import_name"))
def import_file(
    files: tuple["Given", ...],
    as_json: bool,
    to: Path | None,
    force: bool,
    game: str | None,
    name: str | None,
) -> None:
    from tansaku._cli.screen import Screen
    from tansaku._engine.display import Toned
    from tansaku._tables.fetching import fetch_whole_party
    from tansaku._tables.imports import ImportedFiles
    from tansaku._tables.transfers import is_transfer

    with refusals_reported():
        sources = fetch_whole_party(files)
        if any(map(is_transfer, sources)):
            if len(sources) > 1 or to:
                raise Refusal("importing.transfer_alone")
            _open_transfer(sources[0], name, as_json=as_json)
            return
        if name is not None:
            raise Refusal("importing.name_unused")
        read = ImportedFiles(sources, game)
    with refusals_reported(read.game.id):
        report = read.report(say.language)
        if to:
            _save(read.party_csv(say.language), to, force=force)
    if as_json:
        print(json.dumps(report.data, ensure_ascii=False))
        return
    remarks = [Toned(warning, "warning") for warning in report.warnings]
    if to:
        remarks.append(Toned(phrase("importing.saved", file=printable(str(to)), game=read.game.id), "good"))
    elif read.party:
        remarks.append(Toned(phrase("importing.use_party", game=read.game.id), "quiet"))
    Screen(Voice(read.game.catalogue, say.language, gm=True)).show([*report.blocks, "", *remarks])


def _open_transfer(file: "Source", name: str | None, *, as_json: bool) -> None:
    from tansaku._tables.transfers import take_in

    with opened_saves() as saves:
        said = list(map(say, take_in(saves, file, name)))
    data = {"characters": [], "warnings": [], "opened": said}
    print(json.dumps(data, ensure_ascii=False) if as_json else "\n".join(said))


def _save(sheet: str, path: Path, *, force: bool) -> None:
    file = printable(str(path))
    if path.suffix.lower() != ".csv":
        raise Refusal("importing.not_csv", file=file)
    if not write_new(path, sheet.encode(), force=force):
        raise Refusal("exporting.exists", file=file)
