"""The public Python API for tables: a thin face over a seat's client, which is all that a program needs."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from tansaku._engine.codec import plain
from tansaku._formats.files.addresses import SheetAddress, is_address
from tansaku._store.database import Database, MemoryDatabase, data_folder
from tansaku._store.saves import Saves
from tansaku._tables import opening
from tansaku._tables import table as running
from tansaku._tables.client import Reply, SeatClient, Update
from tansaku._tables.fetching import fetch_whole_party
from tansaku._tables.games import catalogue_for, find_game
from tansaku._tables.seat_names import SPECTATOR, find_seat
from tansaku._tables.views import LegalMove, View
from tansaku._wording import LANGUAGES, Language, Refusal, Voice, preferred_language

_Files = Iterable[str | PathLike[str]]


class Seat:
    """Plays and reads a table as the GM, the leader, a spectator or one character's player.

    It returns only what that seat may know. Get one from `Table.seat`.
    """

    def __init__(self, client: SeatClient) -> None:
        self._client = client

    def submit(self, move: str | LegalMove, *, stamp: str | None = None) -> Reply:
        """Make a move: a line as typed in the terminal, or one of `moves()`.

        Raises Refusal, and then nothing has changed. With a view's `stamp`, the move is refused as
        stale if the table has moved on since that view.
        """
        if not isinstance(move, str | LegalMove):
            raise TypeError(f"a move is a str or one of moves(), not {type(move).__name__}")
        reply = self._client.submit(move, stamp)
        return replace(reply, log=deepcopy(reply.log))

    def moves(self) -> list[LegalMove]:
        """Return the moves that this seat may make now, the obvious one first."""
        return self._client.moves()

    def view(self) -> View:
        """Return the table as this seat knows it."""
        return _as_json(self._client.view())

    def updates(self) -> Update | None:
        """Return the view and the new log entries, or None if nothing has changed since the last call."""
        update = self._client.updates()
        return update and replace(update, view=_as_json(update.view), log=deepcopy(update.log))


class Table:
    """Holds an open table. Use it from one thread, and close it, or use it in a `with` block."""

    def __init__(self, table: running.Table, database: Database, language: Language) -> None:
        self._table, self._database, self._language = table, database, language

    @property
    def name(self) -> str:
        with _explained(self._table.game.id, self._language):
            return self._table.name

    def seat(self, name: str) -> Seat:
        """Return a seat: `gm`, `leader`, `party` for a spectator, or a character's name."""
        with _explained(self._table.game.id, self._language):
            return Seat(SeatClient(self._table, find_seat(self._table, name, SPECTATOR), self._language))

    def close(self) -> None:
        """Close the table. One in memory is lost."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def new_table(
    game: str,
    *,
    party: _Files = (),
    seed: int | None = None,
    preset: str = "standard",
    rules: Iterable[str] = (),
    packs: _Files = (),
    name: str | None = None,
    language: Language | None = None,
    **options: object,
) -> Table:
    """Make a table, in memory or, with a `name`, in the user's saves.

    The arguments are those of `tansaku play`, and `options` are the game's own, such as `floor=6`.
    Raises Refusal if they cannot be accepted, or if the name is taken.
    """
    language = _checked(language)
    given = [SheetAddress(one) if is_address(str(one)) else Path(one) for one in _many(party)]
    pack_files = list(map(Path, _many(packs)))
    with _explained(game, language), ExitStack() as on_failure:
        found, sheets = find_game(game), fetch_whole_party(given)
        asked = opening.TableOptions(language, sheets, seed, preset, list(_many(rules)), pack_files, options)
        database = on_failure.enter_context(
            closing(MemoryDatabase() if name is None else Database(data_folder()))
        )
        table = opening.new_table(Saves(database), found, found.id if name is None else name, asked)
        on_failure.pop_all()
    return Table(table, database, language)


def open_table(name: str, *, language: Language | None = None) -> Table:
    """Open a saved table. Raises Refusal if there is none of that name."""
    language = _checked(language)
    with _explained("", language), ExitStack() as on_failure:
        saves = Saves(on_failure.enter_context(closing(Database(data_folder()))))
        table = opening.saved_table(saves, saves.require(name).id)
        on_failure.pop_all()
    return Table(table, saves.database, language)


def _many(given: Iterable[Any]) -> Iterable[Any]:
    """Return one file or switch as a list of one: a str would be read letter by letter."""
    return [given] if isinstance(given, str | PathLike) else given


def _checked(language: Language | None) -> Language:
    if language not in (None, *LANGUAGES):
        raise ValueError(f"language is one of {LANGUAGES}, not {language!r}")
    return language or preferred_language()


def _as_json(view: View) -> View:
    """Return a view that is the caller's own to change. The table keeps the one that it was given."""
    return deepcopy(replace(view, state=plain(view.state)))


@contextmanager
def _explained(game_id: str, language: Language) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        Voice(catalogue_for(game_id), language, gm=True).explain(refusal)
        raise
