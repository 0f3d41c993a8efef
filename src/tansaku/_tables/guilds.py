"""Renaming and deleting a guild.

Both rewrite every position of its tables, undone ones too, so no undo or redo leads to the old guild.
"""

import sys
from typing import Any

from msgspec import MsgspecError

from tansaku._engine.codec import decode
from tansaku._engine.events import Event
from tansaku._store import ledger as records
from tansaku._store.journal import Journal
from tansaku._store.portraits import hand_to_tables
from tansaku._store.saves import Saves
from tansaku._tables.catching_up import catch_up
from tansaku._tables.game import AnyGame, Ledger
from tansaku._tables.games import ledger_game
from tansaku._tables.relocation import with_guild
from tansaku._wording import Refusal, fold, phrase, printable


def rename_guild(saves: Saves, old: str, new: str) -> None:
    database = saves.database
    with database.transaction():
        game, ledger, old = _find(saves, old)
        new = ledger.checked_name(new)
        if fold(new) != fold(old):
            _require_free(saves, new)
        if new == old:
            return
        for journal in _move_tables(saves, game, old, new):
            journal.note([Event(phrase("guilds.renamed", old=old, new=new))])
        records.rename_records(database, old, new)


def delete_guild(saves: Saves, name: str) -> None:
    """Delete a guild's records. Its tables go on by themselves, each with what it shows now."""
    database = saves.database
    with database.transaction():
        game, _, name = _find(saves, name)
        journals = _move_tables(saves, game, name, None)
        for journal in journals:
            journal.note([Event(phrase("guilds.deleted", name=name))])
        hand_to_tables(database, name, [journal.table_id for journal in journals])
        records.delete_records(database, name)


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


def _move_tables(saves: Saves, game: AnyGame, old: str, new: str | None) -> list[Journal]:
    """Put all of a guild's positions under another name, or none. Return the tables that play for it now."""
    ledger, playing = game.ledger, []
    assert ledger
    for saved in saves.all():
        if saved.game != game.id:
            continue
        journal = Journal(saves.database, saved.id)
        following = _lines_that_follow(journal, saved.lines)
        for number, position in journal.positions_backwards():
            try:
                state = decode(position.state, game.state_type)
            except MsgspecError:  # it is reported at its table, and must not hold up the others
                continue
            if fold(ledger.name_in(state) or "") != fold(old):
                break  # a party never leaves its guild, so no earlier line has it
            if number in following:
                catch_up(position, state, game, journal.ledger)
            if number == saved.lines:
                playing.append(journal)
            journal.rewrite(number, with_guild(position, game, lambda _: new))
    return playing


def _lines_that_follow(journal: Journal, head: int) -> range:
    """Return the lines that undo and redo reach without changing the guild. All show its present record."""
    recorded = journal.lines_that_recorded()
    first = max((line for line in recorded if line <= head), default=0)
    return range(first, min((line for line in recorded if line > head), default=sys.maxsize))
