"""The saved tables and the guilds, as the host's lobby lists them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from msgspec import Struct

from tansaku._engine.codec import decode
from tansaku._engine.play import CLAIM, TableRef
from tansaku._store.ledger import latest_records, registered_name
from tansaku._store.saves import Saves
from tansaku._tables.games import game_options, ledger_game
from tansaku._tables.table import Table
from tansaku._wording import Language, Refusal, Voice, fold

Listed = dict[str, Any]


class Listing(Struct):
    """Holds the two lists. Each game adds fields of its own, so the entries are not structs."""

    tables: list[Listed]
    guilds: list[Listed]


def listing(saves: Saves, opened: Callable[[int], Table], language: Language) -> Listing:
    """List all that is saved. `opened` gives a table by its id. The caller holds a snapshot."""
    tables, of_guilds = [], defaultdict(list)
    for saved in saves.all():
        entry: Listed = asdict(saved) | {"characters": [], "has_gm": True, "damaged": False, "loss": None}
        entry |= {option.name: None for option in game_options() if option.listed}
        try:
            table = opened(saved.id)
            game, state = table.game, table.now().state
            entry["loss"] = loss_on_deleting(table, language)
        except Refusal:  # it is still listed, so that it can be deleted
            entry["damaged"] = True
        else:
            entry |= {"characters": game.characters(state), "has_gm": table.has_gm}
            entry |= {option.name: option.listed(state) for option in game.options if option.listed}
            if game.ledger and (guild := game.ledger.name_in(state)):
                of_guilds[fold(guild)].append(TableRef(saved.id, saved.name))
        tables.append(entry)
    names = {entry["id"]: entry["name"] for entry in tables}
    return Listing(tables, _guilds(saves, of_guilds, names, language))


def loss_on_deleting(table: Table, language: Language) -> str | None:
    """Say what a table's guild would not keep if the table were deleted, if anything."""
    ledger, state = table.game.ledger, table.now().state
    loss = ledger.unrecorded(state) if ledger and ledger.name_in(state) else None
    return Voice(table.game.catalogue, language, gm=True)(loss) if loss else None


def _guilds(
    saves: Saves, tables: dict[str, list[TableRef]], table_names: dict[int, str], language: Language
) -> list[Listed]:
    if not (game := ledger_game()) or not (ledger := game.ledger):
        return []
    claims, guilds = latest_records(saves.database, CLAIM), []
    for guild, stored in latest_records(saves.database, ledger.summary_key).items():
        summary = ledger.summary(ledger.summary_record(stored), Voice(game.catalogue, language, gm=True))
        claimed = claims.get(guild, "null")
        out_at = None if claimed == "null" else table_names.get(decode(claimed.encode(), TableRef).id)
        name = registered_name(saves.database, guild)
        guilds.append({"name": name, **summary, "out_at": out_at, "tables": tables.get(guild, [])})
    return guilds
