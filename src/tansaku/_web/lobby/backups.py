"""The lobby's routes for backups: listing them, making one, and bringing one table back from one."""

from litestar import get, post
from msgspec import Struct

from tansaku._store import files
from tansaku._store.backups import back_up, find_backup, listed_backups, opened_backup
from tansaku._store.saves import SavedTable
from tansaku._tables.host import LOBBY
from tansaku._tables.restoring import restore_table
from tansaku._web.lobby.requests import Typed, voice_for
from tansaku._web.requests import AnyRequest, site_of, with_progress
from tansaku._web.site import BACKUPS
from tansaku._wording import phrase, printable


class BackupListed(Struct):
    name: str
    kind: str
    made_at: str


class Backups(Struct):
    """Lists the backups, the latest first. `trouble` says why the last automatic one failed, if it did."""

    folder: str
    backups: list[BackupListed]
    trouble: str | None


class TableWanted(Struct, forbid_unknown_fields=True):
    table: Typed


@get("/backups", summary="The backups in the data folder")
async def list_backups(request: AnyRequest) -> Backups:
    site = site_of(request)
    return Backups(
        printable(str(site.folder / files.BACKUPS)),
        [
            BackupListed(one.path.name, one.kind, one.made_at.isoformat())
            for one in listed_backups(site.folder)
        ],
        voice_for(request)(site.backup_trouble) if site.backup_trouble else None,
    )


@post("/backups", summary="Make a backup now, which is kept until it is deleted by hand")
async def make_backup(request: AnyRequest) -> list[str]:
    site = site_of(request)
    written, contents = await site.in_turn(BACKUPS, lambda: back_up(site.folder, None))
    said = [phrase("backup.written", file=printable(str(written)), count=len(contents.sound))]
    if contents.damaged:
        said.append(phrase("backup.damaged_tables", names=contents.damaged))
    return list(map(voice_for(request), said))


@get("/backups/{name:str}", summary="The tables in a backup")
async def list_backed_up_tables(request: AnyRequest, name: str) -> list[SavedTable]:
    site = site_of(request)

    def listed() -> list[SavedTable]:
        with opened_backup(find_backup(site.folder, name)) as earlier:
            return earlier.all()

    return await site.in_turn(BACKUPS, listed)


@post("/backups/{name:str}/restore", summary="Bring one table back from a backup, as a table of its own")
async def restore_one_table(request: AnyRequest, name: str, data: TableWanted) -> list[str]:
    site = site_of(request)
    backup = find_backup(site.folder, name)
    said = await with_progress(request, LOBBY, lambda: restore_table(site.saves, backup, data.table))
    return list(map(voice_for(request), said))


ROUTES = (list_backups, make_backup, list_backed_up_tables, restore_one_table)
