"""What the largest maps cost: uv run python benchmarks/large_maps.py

Each figure is the processor time of lines at a real table, in a process that has played on small maps
already. Today's are the medians of three processes. The baseline takes a minute, so it runs once.
The detailed map is a Universal VTT file of 400 rooms off the grid, with 800 doors and a picture.
"""

import json
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from drawn_maps import dungeon
from releases import BASELINE, releases
from rounds_tables import IS_BASELINE, Played, measured, milliseconds, toughen

from tansaku._store.database import Database

RUNS = 3
MONSTERS = 60
TURNS = 20

Figures = Iterator[tuple[str, float]]


def wander(played: Played, count: int) -> None:
    for _ in range(count):
        played.submit("wander one 2")


def dark_turns(played: Played, name: str) -> Figures:
    if not IS_BASELINE:
        played.submit("light dark")
        times = [
            (milliseconds(played.submit, "auto"), milliseconds(played.build_frames)) for _ in range(TURNS)
        ]
        for part, taken in zip(("auto", "six frames"), zip(*times, strict=True), strict=True):
            yield f"{name}, dark: {part}, median of {TURNS}", statistics.median(taken)
            yield f"{name}, dark: {part}, slowest", max(taken)


def generated(database: Database) -> Figures:
    played = Played(database, 1, None, [])
    for kind in ("cave", "rooms"):
        yield f"newmap {kind} 200 200", milliseconds(played.submit, f"newmap {kind} 200 200")
    yield "ten monsters placed there, a line each", milliseconds(wander, played, 10)
    wander(played, MONSTERS - 10)
    toughen(played)
    played.submit("auto")  # which opens the round
    yield f"{MONSTERS} monsters: the first six frames", milliseconds(played.build_frames)
    yield f"{MONSTERS} monsters: auto round", milliseconds(played.submit, "auto round")
    yield from dark_turns(played, f"{MONSTERS} monsters")


def detailed(database: Database, file: str) -> Figures:
    opened: list[Played] = []
    yield "detailed map: a new table", milliseconds(lambda: opened.append(Played(database, 1, file, [])))
    [played] = opened
    yield "detailed map: the first six frames", milliseconds(played.build_frames)
    yield "detailed map: a player's first picture", milliseconds(played.mask_the_picture)
    wander(played, 10)
    yield from dark_turns(played, "detailed map")


def measure(home: Path, small: str, large: str) -> dict[str, float]:
    with closing(Database(home)) as database:
        dict(detailed(database, small))  # so that all the modules are loaded
        return dict(generated(database)) | dict(detailed(database, large))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{rooms}.dd2vtt") for rooms in (8, 400)]
        for file in files:
            file.write_bytes(dungeon(int(file.stem), 0))
        runs = {
            release.name: [
                measured(release, __file__, *files) for _ in range(1 if release.name == BASELINE else RUNS)
            ]
            for release in releases()
        }
    print(f"{'':48}" + "".join(f"{name:>12}" for name in runs))
    for row in runs["today"][0]:
        cells = (
            f"{statistics.median(run[row] for run in own):.0f} ms" if row in own[0] else "none"
            for own in runs.values()
        )
        print(f"{row:48}" + "".join(f"{cell:>12}" for cell in cells))


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(Path(sys.argv[1]), *sys.argv[2:])))
    else:
        main()
