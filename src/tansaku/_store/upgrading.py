"""Passes what games have stored through their own upgrades, for a migration. It leaves damaged rows alone."""

import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import entry_points
from typing import Any, NamedTuple

from msgspec import json

from tansaku._engine.upgrades import GAMES_GROUP, Rewrite, Upgrade
from tansaku._store.packing import FIRST_FORMAT, Bases, Packed
from tansaku._wording import Refusal, fold

_DAMAGE = (zlib.error, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class _Form(NamedTuple):
    """Describes how a column holds JSON: what to select, how to read that row, and how to write anew."""

    selected: str
    read: Callable[..., bytes]
    write: Callable[[bytes, Any], bytes | str]


def upgrade_games(connection: sqlite3.Connection, to: int) -> None:
    """Rewrite each table's content and positions, undone ones too, and the ledger, for a format."""
    tables = connection.execute("SELECT id, game FROM tables").fetchall()
    if not tables and not connection.execute("SELECT 1 FROM ledger").fetchone():
        return
    upgrades = _upgrades(to, needed={game for _, game in tables})
    zipped = _Form("{}", zlib.decompress, lambda value, _: zlib.compress(value, 1))
    positions, records = zipped, _Form("CAST({} AS BLOB)", bytes, lambda value, _: value.decode())
    if to > FIRST_FORMAT:
        bases = Bases(lambda query, values: connection.execute(query, values).fetchall())
        positions = records = _Form(
            "{}, base",
            lambda *row: bases.unpack(Packed(*row)),
            lambda value, row: bases.repack(value, row[1]),
        )
    for table_id, game in tables:
        if upgrade := upgrades.get(game):
            _rewrite(connection, "tables", "content", zipped, "id", table_id, upgrade.content)
            in_position = partial(_position, upgrade)
            _rewrite(connection, "lines", "position", positions, "table_id", table_id, in_position)
    # A record outlives its table, and so does not say whose it is. Each game knows its own keys.
    for upgrade in upgrades.values():
        for (key,) in connection.execute("SELECT DISTINCT key FROM ledger").fetchall():
            _rewrite(connection, "ledger", "value", records, "key", key, partial(upgrade.record, key))


def _upgrades(to: int, needed: set[str]) -> dict[str, Upgrade]:
    """Return each installed game's upgrade. One with tables must load, or they would be left behind."""
    found = {}
    for entry in entry_points(group=GAMES_GROUP):
        try:
            if upgrade := entry.load().upgrades().get(to):
                found[fold(entry.name)] = upgrade
        except Exception as error:  # another package's code may fail in any way
            if fold(entry.name) in needed:
                raise Refusal("store.not_upgraded", game=entry.name, cause=repr(error)) from error
    return found


def _rewrite(
    connection: sqlite3.Connection,
    table: str,
    column: str,
    form: _Form,
    where: str,
    equals: object,
    rewrite: Rewrite,
) -> None:
    """Change a column one row at a time, since a long table's positions need not fit in memory."""
    for (row,) in connection.execute(f"SELECT rowid FROM {table} WHERE {where} = ?", [equals]).fetchall():
        query = f"SELECT {form.selected.format(column)} FROM {table} WHERE rowid = ?"
        stored = connection.execute(query, [row]).fetchone()
        with suppress(*_DAMAGE):
            rewrite(document := json.decode(form.read(*stored)))
            new = form.write(json.encode(document), stored)
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [new, row])


def _record(upgrade: Upgrade, key: str, stored: bytes | str) -> str:
    upgrade.record(key, value := json.decode(stored))
    return json.encode(value).decode()


def _position(upgrade: Upgrade, position: dict[str, Any]) -> None:
    upgrade.state(position["state"])
    if position.get("content"):
        upgrade.content(position["content"])
    if not (step := position.get("step")):
        return
    upgrade.state(step["base"])
    for saved in (step["line"], *(reply for replies in step["replies"].values() for reply in replies)):
        if saved.get("move"):
            upgrade.move(saved["move"])
    recalled = step["recalled"]
    for name, text in recalled.items():
        if text:
            recalled[name] = _record(upgrade, name.rpartition("/")[2], text)
