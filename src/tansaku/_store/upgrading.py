"""Passes what games have stored through their own upgrades, for a migration. It leaves damaged rows alone."""

import sqlite3
import zlib
from collections.abc import Callable
from functools import partial
from importlib.metadata import entry_points
from typing import Any

from msgspec import json

from tansaku._engine.upgrades import GAMES_GROUP, Rewrite, Upgrade
from tansaku._wording import Refusal, fold

_DAMAGE = (zlib.error, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def upgrade_games(connection: sqlite3.Connection, to: int) -> None:
    """Rewrite each table's content and positions, undone ones too, and the ledger, for a format."""
    tables = connection.execute("SELECT id, game FROM tables").fetchall()
    if not tables and not connection.execute("SELECT 1 FROM ledger").fetchone():
        return
    upgrades = _upgrades(to, needed={game for _, game in tables})
    for table_id, game in tables:
        if upgrade := upgrades.get(game):
            _rewrite(connection, "tables", "content", f"id = {table_id:d}", partial(_packed, upgrade.content))
            in_position = partial(_packed, partial(_position, upgrade))
            _rewrite(connection, "lines", "position", f"table_id = {table_id:d}", in_position)
    # A record outlives its table, and so does not say whose it is. Each game knows its own keys.
    for upgrade in upgrades.values():
        for row, key, value in connection.execute(
            "SELECT id, key, CAST(value AS BLOB) FROM ledger"
        ).fetchall():
            if (new := _tried(partial(_record, upgrade, key), value)) is not None:
                connection.execute("UPDATE ledger SET value = ? WHERE id = ?", [new, row])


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
    connection: sqlite3.Connection, table: str, column: str, where: str, change: Callable[[bytes], bytes]
) -> None:
    """Change a column one row at a time, since a long table's positions need not fit in memory."""
    for (row,) in connection.execute(f"SELECT rowid FROM {table} WHERE {where}").fetchall():
        [stored] = connection.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", [row]).fetchone()
        if (new := _tried(change, stored)) is not None:
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [new, row])


def _tried(change: Callable[[bytes], bytes | str], stored: bytes) -> bytes | str | None:
    try:
        return change(stored)
    except _DAMAGE:
        return None


def _packed(rewrite: Rewrite, stored: bytes) -> bytes:
    rewrite(document := json.decode(zlib.decompress(stored)))
    return zlib.compress(json.encode(document), 1)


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
