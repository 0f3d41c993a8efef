"""How long the exact odds take at a running table: uv run python benchmarks/tower_odds.py

`--profile` shows instead where the time of simulated areas goes. simulation_speed.py measures those.
"""

import cProfile
import pstats
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from tansaku._engine.seats import GM
from tansaku._games.tower.studies.areas import AREAS, PlainAreas
from tansaku._games.tower.studies.foe_odds import foe_odds
from tansaku._store.database import Database
from tansaku._store.saves import Saves
from tansaku._tables.client import SeatClient
from tansaku._tables.games import find_game
from tansaku._tables.opening import TableOptions, open_table, prepare

OPTIONS = TableOptions(seed=1, own={"floor": 3})
RUNS = 10_000


def play_areas() -> int:
    setup, start, _ = prepare(find_game("tower"), OPTIONS)
    experiment, generator = PlainAreas(start.state, setup.content, 5), Random(1)
    return sum(experiment.run(generator)[AREAS] for _ in range(RUNS))


def milliseconds(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> str:
    times = []
    for _ in range(21):
        before()
        began = perf_counter()
        work()
        times.append((perf_counter() - began) * 1000)
    return f"median {median(times):.1f} ms, slowest {max(times):.1f} ms"


def exact_odds() -> None:
    with tempfile.TemporaryDirectory() as home, closing(Database(Path(home))) as database:
        with database.transaction():
            table = open_table(Saves(database), "tower", None, OPTIONS)
        from_town = partial(foe_odds, table.now().state, table.content, 9)
        print("nine areas from town, nothing remembered:", milliseconds(from_town))
        for line in ("rig event 3", "next", "set areas 10"):
            SeatClient(table, GM, "ja").submit(line)

        numbers = count()

        def change_the_party() -> None:
            SeatClient(table, GM, "ja").submit(f"set p1 max_hp {100 + next(numbers)}")

        def ask() -> None:
            (shared := table.now()).copy(shared.world).odds(GM)

        print("nine areas ahead at a table, first time: ", milliseconds(ask, change_the_party))
        print("nine areas ahead at a table, after that: ", milliseconds(ask))


def main() -> None:
    if "--profile" in sys.argv:
        profile = cProfile.Profile()
        print(f"{profile.runcall(play_areas):,} areas")
        pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(25)
        return
    exact_odds()


if __name__ == "__main__":
    main()
