"""Writes a whole table or guild as one file."""

from tansaku._store import archives
from tansaku._store.archive_files import write_archive
from tansaku._store.database import Database
from tansaku._store.failures import DamagedRows
from tansaku._store.journal import Journal
from tansaku._store.ledger import has_records, recorders, registered_name, require_whole_records
from tansaku._store.saves import Saves
from tansaku._tables.opening import saved_table
from tansaku._tables.table import Table
from tansaku._wording import Refusal, fold, printable


def table_file(table: Table) -> bytes:
    """Write a table, with its seed. The caller holds a snapshot, here and for a guild."""
    guild = table.guild
    return _file(table.journal.database, None, [table.id], [fold(guild)] if guild else [])


def guild_file(saves: Saves, guild: str) -> bytes:
    """Write a guild's records, and every table that plays for it."""
    guild = printable(guild)
    if not has_records(saves.database, guild):
        raise Refusal("transfer.no_guild", name=guild)
    members = []
    for saved in saves.all():
        try:
            own = saved_table(saves, saved.id).guild
        except DamagedRows:
            if saved.id in recorders(saves.database, guild):
                raise
            continue
        if own and fold(own) == fold(guild):
            members.append(saved.id)
    return _file(saves.database, registered_name(saves.database, guild) or guild, members, [fold(guild)])


def _file(database: Database, guild: str | None, tables: list[int], guilds: list[str]) -> bytes:
    """Write a file, unless something in it is damaged, for which it would be refused where it arrives."""
    for table_id in tables:
        Journal(database, table_id).require_whole()
    for name in guilds:
        require_whole_records(database, name)
    return write_archive(archives.Dump(guild, archives.dump(database, tables, guilds)))
