"""A whole table or guild as one file, and opening it on another machine.

Nothing that is here already is changed or merged with: what arrives under a name that is taken gets another.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count

from tansaku._engine.codec import decode
from tansaku._engine.play import TableRef
from tansaku._engine.seats import GM
from tansaku._engine.words import LONGEST_NAME
from tansaku._formats.files.text_files import Source, Upload, read_bytes, shown_path
from tansaku._store import archives
from tansaku._store.archive_files import MAGIC, MAX_ARCHIVE_MB, read_archive
from tansaku._store.archives import Archive
from tansaku._store.arrivals import Arrival
from tansaku._store.database import MemoryDatabase
from tansaku._store.failures import DamagedRows
from tansaku._store.ledger import guild_names, has_records
from tansaku._store.saves import LONGEST_TABLE_NAME, Saves
from tansaku._tables.client import SeatClient
from tansaku._tables.games import shared_ledger, title_of
from tansaku._tables.opening import saved_table
from tansaku._tables.relocation import Relocation, require_sound_content
from tansaku._tables.table import Table
from tansaku._wording import Phrase, Refusal, Text, fold, phrase


def is_transfer(source: Source) -> bool:
    """Return whether a file is an exported table or guild.

    One that cannot be read is not: its next reader says why.
    """
    if isinstance(source, Upload):
        return source.data.startswith(MAGIC)
    with suppress(OSError, ValueError):
        if source.is_file():
            with source.open("rb") as stream:
                return stream.read(len(MAGIC)) == MAGIC
    return False


def take_in(saves: Saves, source: Source, name: str | None) -> list[Phrase]:
    """Import a file, all or nothing.

    `name` is for the file's table, or for its guild.
    """
    file = shown_path(source)
    archive = read_archive(read_bytes(source, MAX_ARCHIVE_MB), file)

    def taken() -> object:
        return saves.next_id(), {table.name for table in saves.all()}, guild_names(saves.database)

    def tried() -> tuple[Archive, list[Phrase]]:
        with _errors_as_damage(file):
            return _tried_out(saves, archive, name)

    with saves.database.prepared(tried, taken) as (arrived, said):
        arrival = Arrival(saves, arrived)
    arrival.complete()
    return said


def _tried_out(saves: Saves, archive: Archive, name: str | None) -> tuple[Archive, list[Phrase]]:
    """Return an archive as it would be here, with what to say of that, having tried it out in memory."""
    if archive.guild is None and len(archive.tables) != 1:
        raise ValueError("neither a table nor a guild")
    notes: list[Phrase] = []
    guilds = _GuildNames(saves, archive.guild, name, notes)
    names = _table_names(saves, archive.tables, None if archive.guild else name, notes)
    here = {
        packed.id: TableRef(table_id, saves.free_name(new))
        for table_id, (packed, new) in enumerate(zip(archive.tables, names, strict=True), saves.next_id())
    }
    with closing(MemoryDatabase()) as parcel, closing(MemoryDatabase()) as trial:
        bases = archives.bases_of(archive, parcel)
        arrived = Relocation(here, guilds.here, shared_ledger(), bases).archive(archive)
        Arrival(Saves(trial), arrived).complete()
        tables = [saved_table(Saves(trial), table.id) for table in arrived.tables]
        for table in tables:
            _check_playable(table)
        opened = [phrase("transfer.opened", name=table.name, game=_game_name(table)) for table in tables]
    if archive.guild:
        opened.insert(0, phrase("transfer.opened_guild", name=guilds.here(archive.guild), count=len(tables)))
    return arrived, [*opened, *notes]


def _game_name(table: Table) -> Text:
    """Return what to call a table's game. The message is said without that game's catalogue."""
    return Text(title_of(table.game, "ja"), table.game.id)


@contextmanager
def _errors_as_damage(file: str) -> Iterator[None]:
    """Turn any error into a refusal of the file.

    The rules take their own state on trust, so a made-up one can fail them in any way at all.
    """
    try:
        yield
    except DamagedRows as error:
        raise Refusal("transfer.damaged", file=file) from error
    except (Refusal, sqlite3.OperationalError):  # a taken name, or a full disk
        raise
    except Exception as error:
        raise Refusal("transfer.damaged", file=file) from error


def _check_playable(table: Table) -> None:
    """Check an imported table. Its content must pass as a pack's would, and its position must draw."""
    require_sound_content(table.game, decode(table.journal.content(), table.game.content_type))
    client = SeatClient(table, GM, "ja")
    client.view()
    client.moves()
    client.panel()


def _numbered(name: str, longest: int, is_taken: Callable[[str], object]) -> str:
    """Return the name itself if it is free, or else with -2, -3 and so on."""
    endings = ("" if number == 1 else f"-{number}" for number in count(1))
    return next(new for end in endings if not is_taken(new := name[: longest - len(end)] + end))


def _table_names(
    saves: Saves, tables: Sequence[archives.PackedTable], asked: str | None, notes: list[Phrase]
) -> list[str]:
    if asked is not None:
        return [asked]
    used = {fold(table.name) for table in tables}  # so that a new name never displaces another table's own
    names = []
    for table in tables:
        name = table.name
        if saves.find(name):
            name = _numbered(name, LONGEST_TABLE_NAME, lambda new: fold(new) in used or saves.find(new))
            used.add(fold(name))
            notes.append(phrase("transfer.table_renamed", old=table.name, new=name))
        names.append(name)
    return names


class _GuildNames:
    """Gives arriving guilds their names here.

    Two copies of a guild may each have spent its purse, so they stay two guilds.
    """

    def __init__(self, saves: Saves, packed: str | None, asked: str | None, notes: list[Phrase]) -> None:
        self._database, self._notes = saves.database, notes
        self._names: dict[str, str] = {}
        if packed and asked is not None and (ledger := shared_ledger()):
            self._names[fold(packed)] = name = ledger.checked_name(asked)
            if has_records(saves.database, name):
                raise Refusal("transfer.guild_taken", name=name)
        elif packed:
            self.here(packed)

    def here(self, guild: str) -> str:
        if fold(guild) not in self._names:
            name = guild
            if self._is_taken(guild):
                name = _numbered(guild, LONGEST_NAME, self._is_taken)
                self._notes.append(phrase("transfer.guild_renamed", old=guild, new=name))
            self._names[fold(guild)] = name
        name = self._names[fold(guild)]
        return guild if fold(name) == fold(guild) else name

    def _is_taken(self, name: str) -> bool:
        return has_records(self._database, name) or fold(name) in map(fold, self._names.values())
