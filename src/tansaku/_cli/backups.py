"""`tansaku backup` and `tansaku restore`."""

import sys
from pathlib import Path

import click

from tansaku._cli.options import FILE, help_for, refusals_reported, say
from tansaku._store import backups
from tansaku._store.database import data_folder
from tansaku._wording import phrase, printable


@click.command(help=help_for("backup"))
@click.argument("file", type=FILE, required=False)
@click.option("--force", is_flag=True, help=help_for("backup_force"))
def backup(file: Path | None, force: bool) -> None:
    with refusals_reported():
        written, contents = backups.back_up(data_folder(), file, force=force)
    print(say(phrase("backup.written", file=printable(str(written)), count=len(contents.sound))))
    _warn_of(contents.damaged)


@click.command(help=help_for("restore"))
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    with refusals_reported():
        _warn_of(_restore(data_folder(), file))


def offer_last_backup(folder: Path) -> bool:
    """Offer to replace a damaged save file with the latest sound backup, and return whether that was done."""
    last = backups.last_sound_backup(folder)
    if not (last and click.confirm(say(phrase("backup.offer_last", when=f"{last.made_at:%Y-%m-%d %H:%M}")))):
        return False
    _restore(folder, last.path)
    return True


def _restore(folder: Path, file: Path) -> list[str]:
    """Restore a backup and say so. Return the names of its damaged tables."""
    kept, contents = backups.restore(folder, file)
    print(say(phrase("backup.restored", count=len(contents.sound))))
    if kept:
        print(say(phrase("backup.kept", file=printable(str(kept)))))
    return contents.damaged


def _warn_of(damaged: list[str]) -> None:
    if damaged:
        print(say(phrase("backup.damaged_tables", names=damaged)), file=sys.stderr)
        sys.exit(1)
