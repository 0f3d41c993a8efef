"""How large saves grow, and whether their exports open: uv run python benchmarks/save_sizes.py [PARTY]

Each table has a data folder of its own, and is played through `tansaku play`. PARTY is a sheet for the tower.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from drawn_maps import detailed_map
from releases import TANSAKU, Release, releases
from serving import play

IDLE, STEPS, TRIPS = 550, 10_000, 100


def megabytes(home: Path) -> float:
    return sum(path.stat().st_size for path in home.glob("tansaku.sqlite3*")) / 1e6


def round_trip(release: Release, home: Path) -> str:
    """Export the table, and import it into another folder."""
    file = home / "table.tansaku"
    for verb, folder, arguments in (("export", home, ["t", "table", "-o"]), ("import", home / "other", [])):
        command = [*TANSAKU, verb, *arguments, str(file)]
        if subprocess.run(command, env=release.environment(folder), capture_output=True).returncode:
            return f"{verb} refuses"
    return f"its {file.stat().st_size / 1e6:.2f} MB export opens"


def grown(release: Release, name: str, arguments: str, setup: list[str], *stages: list[str]) -> None:
    """Print the save's size when it is set up and after each stage."""
    with tempfile.TemporaryDirectory() as folder:
        home, sizes = Path(folder), []
        for lines in (setup, *stages):
            play(release, home, [(f"{arguments} --table t --seed 1", lines)])
            sizes.append(f"{megabytes(home):.2f}")
        print(f"{release.name:8}{name}: {' → '.join(sizes)} MB; {round_trip(release, home)}", flush=True)


def main() -> None:
    idle = [f"set p1 hp {1 + number % 5}" for number in range(IDLE)]
    trips = ["rig event 3", "next", "return"] * TRIPS
    tower = "tower --preset solo --guild g" + "".join(f" --party {party}" for party in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        (drawn := Path(folder, "map.dd2vtt")).write_bytes(detailed_map())
        for release in releases():
            grown(release, f"{STEPS:,} tower steps", tower, [], ["auto"] * STEPS)
            grown(release, f"{IDLE} idle lines on a detailed map", f"rounds --map {drawn}", [], idle)
            grown(
                release, f"{IDLE} idle lines on a blank 200x200 map", "rounds", ["newmap blank 200 200"], idle
            )
            grown(release, f"a guild's expeditions, by {TRIPS}", "tower --guild g", [], *[trips] * 4)


if __name__ == "__main__":
    main()
