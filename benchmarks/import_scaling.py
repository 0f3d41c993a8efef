"""How reading characters scales: uv run python benchmarks/import_scaling.py

Each format is read at one size and at ten times that, in this process. A party has at most 12
characters, so what grows is what has no such limit: weapons, palette lines, and a sheet's history.
"""

import io
import json
import time
import timeit
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tansaku._formats.files.text_files import Upload
from tansaku._tables.games import find_game
from tansaku._wording import Voice

SAMPLES = Path(__file__).parents[1] / "tests" / "formats" / "characters"
GAUGES = ("HP", "MP", "フェイト")


def sample(name: str) -> Any:
    return json.loads((SAMPLES / f"{name}.json").read_text("utf-8"))


def csv_party(scale: int) -> bytes:
    weapons = "".join(f",,,Blade {n},+5,1d8+3\n" for n in range(40 * scale))
    return f"name,level,HP,weapon,attack roll,damage\nBram,3,28,,,\n{weapons}".encode()


def palette(scale: int) -> str:
    return "".join(f"//値{n}={{CL}}+{n % 9}\n2D+{{値{n}}} 判定{n}\n" for n in range(40 * scale))


def ccfolia(scale: int) -> bytes:
    status = [{"label": label, "value": 5, "max": 5} for label in GAUGES]
    data = {"name": "ナギ", "status": status, "params": [{"label": "CL", "value": "3"}]}
    return json.dumps({"kind": "character", "data": data | {"commands": palette(scale)}}).encode()


def udonarium(scale: int) -> bytes:
    gauges = "".join(
        f'<data type="numberResource" currentValue="5" name="{name}">5</data>' for name in GAUGES
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(
            "data.xml",
            '<character><data name="character"><data name="common"><data name="name">ナギ</data></data>'
            f'<data name="detail">{gauges}<data name="CL">3</data></data></data>'
            f'<chat-palette dicebot="Arianrhod">{palette(scale)}</chat-palette></character>',
        )
    return packed.getvalue()


def with_history(name: str) -> Callable[[int], bytes]:
    return lambda scale: json.dumps(
        sample(name) | {f"history{n}Note": "天塔の探索" for n in range(1_000 * scale)}
    ).encode()


def foundry(scale: int) -> bytes:
    actor = sample("foundry-5")
    needle = next(item for item in actor["items"] if item["type"] == "weapon")
    actor["items"] += [needle | {"name": f"Needle {n}"} for n in range(40 * scale)]
    return json.dumps(actor).encode()


FORMATS: dict[str, tuple[str, Callable[[int], bytes]]] = {
    "CSV party": ("rounds", csv_party),
    "CCFOLIA": ("tower", ccfolia),
    "Udonarium": ("tower", udonarium),
    "ゆとシート": ("tower", with_history("ytsheet")),
    "キャラクター保管所": ("tower", with_history("hokanjo")),
    "Foundry": ("rounds", foundry),
}


def milliseconds(game: str, data: bytes) -> float:
    chosen = find_game(game)
    content, files = chosen.built_in_content(), [Upload("party", data)]
    preview, voice = chosen.file_formats.characters.preview, Voice(chosen.catalogue, "en")
    runs = timeit.repeat(lambda: preview(files, content, voice), timer=time.process_time, number=1)
    return 1_000 * min(runs)


if __name__ == "__main__":
    print("| Format | Size | Time | Ten times the size | Ratio |\n|---|---|---|---|---|")
    for name, (game, make) in FORMATS.items():
        usual, larger = (milliseconds(game, make(scale)) for scale in (1, 10))
        size = len(make(1)) / 1_000
        print(f"| {name} | {size:.0f} kB | {usual:.1f} ms | {larger:.1f} ms | {larger / usual:.1f} |")
