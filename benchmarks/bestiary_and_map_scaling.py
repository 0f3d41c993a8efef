"""How reading monsters and maps scales: uv run python benchmarks/bestiary_and_map_scaling.py

Each figure is the least processor time of three runs, on files that differ so that no cache helps.
"""

import json
import time
from collections.abc import Callable

from drawn_maps import dungeon

from tansaku._formats.files.text_files import Upload
from tansaku._games.rounds import grid
from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.formats.maps.pictures import shown_picture
from tansaku._games.rounds.formats.monsters.bestiary import read_bestiary

RUNS = 3
STING = (
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage, and the "
    "target must succeed on a DC 11 Constitution saving throw or be poisoned for 1 minute. It then itches."
)


def monster_list(count: int, run: int) -> bytes:
    actions = [{"name": f"Sting {number}", "desc": STING} for number in range(4)]
    figures = {"armor_class": [{"value": 12}], "hit_points": 9 + run, "actions": actions}
    return json.dumps([{"name": f"Wasp {number}", **figures} for number in range(count)]).encode()


def monster_sheet(count: int, run: int) -> bytes:
    rows = [f"蜂{number},1/2,{9 + run},12,針,+4,1d6+2 刺突" for number in range(count)]
    return "\n".join(["名前,CR,HP,AC,武器,命中,ダメージ", *rows]).encode("cp932")


def open_map(file: Upload) -> None:
    """All that comes before a player's first sight of it."""
    terrain, picture, _ = read_map_file(file)
    assert picture
    shown_picture(picture, terrain, grid.visible(terrain, grid.Body(grid.party_start(terrain, 4)[0])))


def seconds(read: Callable[[Upload], object], data: bytes) -> float:
    started = time.process_time()
    read(Upload("file", data))
    return time.process_time() - started


def main() -> None:
    print(f"{'':18}{'size':>6}{'time':>9}{'size':>7}{'time':>9}{'ratio':>7}")
    workloads: list[tuple[str, Callable[[int, int], bytes], Callable[[Upload], object], int]] = [
        ("monsters, JSON", monster_list, read_bestiary, 300),
        ("monsters, CSV", monster_sheet, read_bestiary, 90),
        ("rooms, reading", dungeon, read_map_file, 40),
        ("rooms, first view", dungeon, open_map, 40),
    ]
    for name, make, read, size in workloads:
        small, large = (min(seconds(read, make(n, run)) for run in range(RUNS)) for n in (size, 10 * size))
        print(f"{name:18}{size:6}{small:8.3f}s{10 * size:7}{large:8.3f}s{large / small:7.1f}")


if __name__ == "__main__":
    main()
