"""Renaming and deleting a guild.

Both rewrite every position of its tables, undone ones too, so no undo or redo leads to the old guild.
"""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec import MsgspecError

from tansaku._engine.codec import decode
from tansaku._engine.events import Event
from tansaku._engine.position import Position
from tansaku._engine.progress import counted
from tansaku._store import ledger as records
from tansaku._store.journal import Journal
from tansaku._store.portraits import hand_to_tables
from tansaku._store.saves import SavedTable, Saves
from tansaku._tables.catching_up import catch_up
from tansaku._tables.game import AnyGame, Ledger
from tansaku._tables.games import ledger_game
from tansaku._tables.relocation import GuildMove
from tansaku._wording import Phrase, Refusal, fold, phrase, printable


class _Moved(NamedTuple):
    """Holds one table's positions as they are to be rewritten, by line."""

    journal: Journal
    positions: dict[int, bytes]
    is_playing: bool  # for the guild, at its present line


def rename_guild(saves: Saves, old: str, new: str) -> None:
    def renaming() -> tuple[str, str, list[_Moved]]:
        game, ledger, found = _find(saves, old)
        name = ledger.checked_name(new)
        if fold(name) != fold(found):
            _require_free(saves, name)
        return found, name, [] if name == found else _moved_tables(saves, game, found, name)

    with saves.database.prepared(renaming, partial(_standing, saves, old, new)) as (found, name, moved):
        if name != found:
            _keep(moved, phrase("guilds.renamed", old=found, new=name))
            records.rename_records(saves.database, found, name)


def delete_guild(saves: Saves, name: str) -> None:
    """Delete a guild's records. Its tables go on by themselves, each with what it shows now."""

    def deleting() -> tuple[str, list[_Moved]]:
        game, _, found = _find(saves, name)
        return found, _moved_tables(saves, game, found, None)

    with saves.database.prepared(deleting, partial(_standing, saves, name)) as (found, moved):
        _keep(moved, phrase("guilds.deleted", name=found))
        hand_to_tables(saves.database, found, [one.journal.table_id for one in moved if one.is_playing])
        records.delete_records(saves.database, found)


def _standing(saves: Saves, *guilds: str) -> object:
    """Return all that the move of a guild depends on: its records, and how far its tables have played."""
    game, names = ledger_game(), list(map(printable, guilds))
    tables = _tables_of(saves, game, names[0]) if game else []
    return tables, [records.last_record_id(saves.database, name) for name in names]


def _keep(moved: list[_Moved], news: Phrase) -> None:
    for journal, positions, is_playing in moved:
        journal.rewrite(positions)
        if is_playing:
            journal.note([Event(news)])


def _find(saves: Saves, typed: str) -> tuple[AnyGame, Ledger[Any], str]:
    """Return a guild's game, the description of its records, and its own spelling of its name."""
    game, name = ledger_game(), records.registered_name(saves.database, printable(typed))
    if not (game and game.ledger and name):
        raise Refusal("transfer.no_guild", name=printable(typed))
    return game, game.ledger, name


def _require_free(saves: Saves, name: str) -> None:
    if taken := records.registered_name(saves.database, name):
        raise Refusal("transfer.guild_taken", name=taken)
    if ids := records.recorders(saves.database, name):  # a redo there would make two guilds one
        tables = [saved.name for saved in saves.all() if saved.id in ids]
        raise Refusal("guilds.name_undone", name=name, tables=tables)


def _tables_of(saves: Saves, game: AnyGame, guild: str) -> list[SavedTable]:
    """List the tables that play for a guild, or would after a redo."""
    return [
        saved
        for saved in saves.all()
        if saved.game == game.id and any(_positions_in(Journal(saves.database, saved.id), game, guild))
    ]


def _positions_in(journal: Journal, game: AnyGame, guild: str) -> Iterator[tuple[int, Position, Any]]:
    """Yield each line at which a table plays for a guild, with its position and state, the last first."""
    assert game.ledger
    for number, position in journal.positions_backwards():
        try:
            state = decode(position.state, game.state_type)
        except MsgspecError:  # it is reported at its table, and must not hold up the others
            continue
        if fold(game.ledger.name_in(state) or "") != fold(guild):
            return  # a party never leaves its guild, so no earlier line has it
        yield number, position, state


def _moved_tables(saves: Saves, game: AnyGame, old: str, new: str | None) -> list[_Moved]:
    """Return all of a guild's positions under another name, or none."""
    moved = []
    for saved in _tables_of(saves, game, old):
        journal, move, positions = Journal(saves.database, saved.id), GuildMove(game, lambda _: new), {}
        following = _lines_that_follow(journal, saved.lines)
        for number, position, state in counted(_positions_in(journal, game, old), saved.lines):
            if number in following:
                catch_up(position, state, game, journal.ledger)
            positions[number] = journal.repacked(number, move(position))
        moved.append(_Moved(journal, positions, saved.lines in positions))
    return moved


def _lines_that_follow(journal: Journal, head: int) -> range:
    """Return the lines that undo and redo reach without changing the guild. All show its present record."""
    recorded = journal.lines_that_recorded()
    first = max((line for line in recorded if line <= head), default=0)
    return range(first, min((line for line in recorded if line > head), default=sys.maxsize))
