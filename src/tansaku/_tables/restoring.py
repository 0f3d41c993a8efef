"""Brings one table back from a backup, beside all that is here."""

from tansaku._formats.files.text_files import Upload
from tansaku._store.backups import Backup, opened_backup
from tansaku._store.saves import Saves
from tansaku._tables.opening import saved_table
from tansaku._tables.transfer_writing import table_file
from tansaku._tables.transfers import take_in
from tansaku._wording import Phrase


def restore_table(saves: Saves, backup: Backup, name: str) -> list[Phrase]:
    """Import a table as a backup has it, and return what to say of that."""
    with opened_backup(backup) as earlier, earlier.database.snapshot():
        exported = table_file(saved_table(earlier, earlier.require(name).id))
    return take_in(saves, Upload(backup.path.name, exported), None)
