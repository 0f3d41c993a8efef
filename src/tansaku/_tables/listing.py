"""The saved tables and the guilds, as the host's lobby lists them."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from msgspec import Struct

from tansaku._engine.codec import decode
from tansaku._engine.play import CLAIM, TableRef
from tansaku._store.ledger import latest_records
from tansaku._store.saves import Saves
from tansaku._tables.games import game_options, shared_ledger
from tansaku._tables.table import Table
from tansaku._wording import Refusal, fold

Listed = dict[str, Any]


class Listing(Struct):
    """Holds the two lists. Each game adds fields of its own, so the entries are not structs."""

    tables: list[Listed]
    guilds: list[Listed]


def listing(saves: Saves, opened: Callable[[int], Table]) -> Listing:
    """List all that is saved. `opened` gives a table by its id. The caller holds a snapshot."""
    tables, guild_names = [], {}
    for saved in saves.all():
        entry: Listed = asdict(saved) | {"characters": [], "has_gm": True, "damaged": False}
        entry |= {option.name: None for option in game_options() if option.listed}
        try:
            table = opened(saved.id)
            game, state = table.game, table.now().state
        except Refusal:  # it is still listed, so that it can be deleted
            entry["damaged"] = True
        else:
            entry |= {"characters": game.characters(state), "has_gm": state.rules.enemy_turns == "gm"}
            entry |= {option.name: option.listed(state) for option in game.options if option.listed}
            if game.ledger and (guild := game.ledger.name_in(state)):
                guild_names[fold(guild)] = guild
        tables.append(entry)
    return Listing(tables, _guilds(saves, guild_names, {entry["id"]: entry["name"] for entry in tables}))


def _guilds(saves: Saves, as_written: dict[str, str], table_names: dict[int, str]) -> list[Listed]:
    if not (ledger := shared_ledger()):
        return []
    claims, guilds = latest_records(saves.database, CLAIM), []
    for guild, stored in latest_records(saves.database, ledger.summary_key).items():
        summary = ledger.summary(decode(stored.encode(), ledger.record_type(ledger.summary_key)))
        claimed = claims.get(guild, "null")
        out_at = None if claimed == "null" else table_names.get(decode(claimed.encode(), TableRef).id)
        guilds.append({"name": as_written.get(guild, guild), **summary, "out_at": out_at})
    return guilds
