"""How long a turn takes on a 60x60 map with 20 creatures: uv run python benchmarks/rounds_turn.py

A turn is one `auto` line at a real table: the built-in player's search, path, moves and attacks, with
the save committed to disk and the GM's panel and map drawn afterwards. The figures are processor time.

In the dark, two characters carry torches. The casters are of 5th level, one of them with darkvision, and
half of their foes are SRD monsters that have it too. The baseline has neither light nor spells.
"""

import json
import statistics
import sys
from contextlib import closing
from itertools import cycle, product
from pathlib import Path

from releases import BASELINE, CHECKOUT, releases
from rounds_tables import Played, measured, milliseconds, toughen

from tansaku._store.database import Database

CREATURES = 20
TURNS = 150
SEEDS = (1, 2, 3)
SCENES = ("bright", "dark", "dark, casters")
CASTERS = CHECKOUT / "tests" / "parties" / "casters.csv"


def crowded_table(database: Database, kind: str, scene: str, seed: int) -> Played:
    has_casters = "casters" in scene
    played = Played(database, seed, None, [CASTERS] if has_casters else [])
    played.submit(f"newmap {kind} 60 60")
    arrivals = cycle(
        ["wander one 2", "spawn goblin", "wander one 2", "spawn ogre"] if has_casters else ["wander one 2"]
    )
    while len(played.table.now().state.creatures) < CREATURES:
        played.submit(next(arrivals))
    toughen(played)
    if "dark" in scene:
        played.submit("light dark")
        for hero in played.table.now().state.party[1:3]:
            played.submit(f"torch {hero.id}")
    return played


def play_a_turn(played: Played) -> None:
    played.submit("auto")
    while played.prompt():
        played.submit("auto")
    played.draw_for_the_gm()


def turn_times(played: Played) -> list[float]:
    times: list[float] = []
    while len(times) < TURNS:
        in_a_turn = played.table.now().state.turn is not None
        taken = milliseconds(play_a_turn, played)
        times += [taken] if in_a_turn else []
    return times


def measure(home: str, kind: str, scene: str) -> list[float]:
    with closing(Database(Path(home))) as database:
        return [ms for seed in SEEDS for ms in turn_times(crowded_table(database, kind, scene, seed))]


def main() -> None:
    print(f"{'map':22}{'':9}{'turns':>6}{'median':>10}{'95%':>10}{'99%':>10}{'slowest':>10}")
    for scene, kind, release in product(SCENES, ("rooms", "cave"), releases()):
        if scene == "bright" or release.name != BASELINE:
            times = measured(release, __file__, kind, scene)
            shares = statistics.quantiles(times, n=100)
            figures = (statistics.median(times), shares[94], shares[98], max(times))
            row = f"{kind + ', ' + scene:22}{release.name:9}{len(times):>6}"
            print(row + "".join(f"{ms:>7.1f} ms" for ms in figures))


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(*sys.argv[1:])))
    else:
        main()
