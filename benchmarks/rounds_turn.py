"""How long a turn takes on a 60x60 map with 20 creatures: uv run python benchmarks/rounds_turn.py

A turn is one `auto` line at a real table: the built-in player's search, path, moves and attacks, with
the save committed to disk and the GM's panel and map drawn afterwards.
"""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tansaku._engine.seats import GM
from tansaku._store.database import Database
from tansaku._store.saves import Saves
from tansaku._tables.client import SeatClient
from tansaku._tables.opening import TableOptions, open_table
from tansaku._tables.table import Table

CREATURES = 20
TURNS = 300
SEEDS = (1, 2, 3)


def crowded_table(database: Database, kind: str, seed: int) -> Table:
    with database.transaction():
        table = open_table(Saves(database), "rounds", None, TableOptions(seed=seed, rules=["auto_search=on"]))
    gm = SeatClient(table, GM, "ja")
    gm.submit(f"newmap {kind} 60 60")
    while len(table.now().state.creatures) < CREATURES:
        gm.submit("wander one 2")
    for who in table.now().state.creatures:  # so that all twenty last the whole run
        gm.submit(f"set {who} max_hp 5000")
        gm.submit(f"set {who} hp 5000")
    return table


def turn_times(table: Table) -> list[float]:
    gm = SeatClient(table, GM, "ja")
    times: list[float] = []
    while len(times) < TURNS:
        in_a_turn = table.now().state.turn is not None
        started = time.perf_counter()
        gm.submit("auto")
        while gm.prompt():
            gm.submit("auto")
        gm.panel()
        gm.text_picture()
        if in_a_turn:
            times.append((time.perf_counter() - started) * 1000)
    return times


def main() -> None:
    print(f"{'map':8}{'turns':>7}{'median':>10}{'95%':>10}{'slowest':>10}")
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        for kind in ("rooms", "cave"):
            times = [ms for seed in SEEDS for ms in turn_times(crowded_table(database, kind, seed))]
            figures = (statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times))
            print(f"{kind:8}{len(times):>7}" + "".join(f"{ms:>7.1f} ms" for ms in figures))


if __name__ == "__main__":
    main()
