"""How the time to read and check a pack or an enemy list grows with its size.

uv run python benchmarks/pack_scaling.py
"""

from collections.abc import Callable
from time import process_time

from tansaku._formats.files.text_files import Upload
from tansaku._tables.games import find_game
from tansaku._tables.packs import load_packs

REPEATS = 3


def pack(count: int, skill: str = "s") -> str:
    return "".join(
        f'[skills.s{n}]\nname = "技{n}"\nattacks = 1\ndamage = "2D"\n'
        f'[enemies.e{n}]\nname = "敵{n}"\nskills = ["{skill}{n}"]\ndrops = [{{ on = [6, 8], name = "牙" }}]\n'
        f'[charts.c{n}]\nname = "表{n}"\ndice = "1D6"\n'
        f'rows = [{{ on = [1, 3], effects = [{{ do = "chart", chart = "c{n // 2}" }}] }}, {{ on = [4,6] }}]\n'
        for n in range(count)
    )


def enemy_list(count: int) -> str:
    rows = (f"敵{n},{n % 20 + 1},40,6(2D),12(2D),5/3,連続攻撃,6～8：牙（10G）\n" for n in range(count))
    return "名前,レベル,HP,命中,攻撃,防御,スキル,ドロップ品\n" + "".join(rows)


def seconds(text: str, *, sound: bool) -> float:
    times = []
    for _ in range(REPEATS):
        began = process_time()
        loaded = load_packs(find_game("tower"), [Upload("file", text.encode())])
        times.append(process_time() - began)
        assert sound != bool(loaded.mistakes)
    return min(times)


def report(title: str, write: Callable[[int], str], count: int, *, sound: bool = True) -> None:
    small, large = (seconds(write(size), sound=sound) for size in (count, 10 * count))
    print(f"{title}: {count} in {small:.3f} s, {10 * count} in {large:.3f} s ({large / small:.1f} times)")


if __name__ == "__main__":
    report("Skills, enemies and charts", pack, 500)
    report("The same, each enemy with a mistake", lambda count: pack(count, "slip"), 500, sound=False)
    report("Rows of an enemy list", enemy_list, 99)
