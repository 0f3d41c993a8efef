"""Check that the real BCDice takes every palette roll and chart that we export. It needs node and npm."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tansaku import DiceError, roll
from tansaku._engine.seats import GM
from tansaku._store.database import MemoryDatabase
from tansaku._store.saves import Saves
from tansaku._tables.client import SeatClient
from tansaku._tables.game_exports import GameExports
from tansaku._tables.opening import TableOptions, open_table
from tansaku._tables.table import Table
from tansaku._wording import LANGUAGES, Voice

BCDICE = "bcdice@4.9.0"
HERE = Path(__file__).parent
AWKWARD = HERE.parent / "tests" / "formats" / "parties"
ENEMIES = {"tower": "enemy add moss_wolf 3 mob", "rounds": "wander"}
OWN_SKILLS = HERE.parent / "tests" / "parties" / "own_skills"
OWN_ENEMIES = (
    "enemy add moss_wolf 3 mob",
    "learn e1 《火の息》1/メジャー/魔術判定/単体/20m/3/―/"
    "対象に[2D+CL]の〈火〉属性の魔法ダメージを与える魔法攻撃を行なう。",
    "learn e1 《噛み砕き》1/メジャー/命中判定/単体/至近/―/―/"
    "白兵攻撃を行なう。その命中判定に+1D、ダメージに+3する。",
)
NOT_ROLLS = ("■", "《", ":")  # a heading, a declaration, a change to a bar

Roll = tuple[str, str]  # the dice system and the line

# If any of these passes, the check itself is broken. BCDice reads the last as a bare AT.
BAD_ROLLS = [("Arianrhod", "2D6+{命中}"), ("Arianrhod", "5+3"), ("DungeonsAndDragons5", "AT+-1")]
BAD_TABLES = ["a gap\n1D2\n1:x", "a range\n1D2\n1-2:x", "a modifier\n1D2+1\n2:x\n3:y"]


def tables() -> Iterator[Table]:
    database = MemoryDatabase()
    for game, line in ENEMIES.items():
        for party in ((), (AWKWARD / f"awkward_{game}.csv",)):
            options = TableOptions(party=party, seed=1, preset="solo" if party else "standard")
            with database.transaction():
                table = open_table(Saves(database), game, f"{game}{len(party)}", options)
            SeatClient(table, GM, "en").submit(line)
            yield table
    with database.transaction():
        options = TableOptions(party=sorted(OWN_SKILLS.glob("*.txt")), seed=1)
        table = open_table(Saves(database), "tower", "own skills", options)
    for line in OWN_ENEMIES:
        SeatClient(table, GM, "en").submit(line)
    yield table
    database.close()


def palette_rolls(piece: str) -> Iterator[str]:
    """With each `{label}` replaced as plain text, as CCFOLIA does."""
    data = json.loads(piece)["data"]
    values = {entry["label"]: str(entry["value"]) for entry in data["status"] + data["params"]}
    for line in data["commands"].splitlines():
        if not line.startswith(NOT_ROLLS):
            yield re.sub(r"\{([^{}]+)\}", lambda found: values.get(found[1], found[0]), line)


def exported() -> tuple[list[Roll], list[str]]:
    rolls, charts = [], []
    for table in tables():
        exports = GameExports(table)
        pieces = [*exports.characters(), *exports.enemies(None), *exports.enemies(40)]
        for voice in (Voice(table.game.catalogue, language, gm=True) for language in LANGUAGES):
            for piece in (piece for piece in pieces if piece.subject):
                lines = palette_rolls(str(piece.writers["ccfolia"](voice)))
                rolls += [(table.game.dice_system, line) for line in lines]
            charts += [str(one.writers["bcdice"](voice)) for one in exports.charts() if one.subject]
    return list(dict.fromkeys(rolls)), list(dict.fromkeys(charts))


def rejected(folder: Path, rolls: list[Roll], charts: list[str]) -> list[str]:
    answer = subprocess.run(
        ["node", HERE / "bcdice_accepts.js"],
        input=json.dumps({"rolls": rolls, "tables": charts}),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env={**os.environ, "NODE_PATH": str(folder / "node_modules")},
        check=True,
    )
    results = json.loads(answer.stdout)
    return [
        *(one[1] for one, result in zip(rolls, results["rolls"], strict=True) if not read_whole(one, result)),
        *(chart for chart, is_valid in zip(charts, results["tables"], strict=True) if not is_valid),
    ]


def read_whole(one: Roll, result: dict | None) -> bool:
    """BCDice may take the start of a line and drop the rest, so it must agree with our dice on its faces."""
    system, line = one
    try:
        return result is not None and roll(line, system, result["faces"]).text == result["text"]
    except DiceError:
        return False


def main() -> int:
    if not (npm := shutil.which("npm")):
        sys.exit("This check needs node and npm.")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        flags = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        subprocess.run([npm, "install", "--prefix", folder, *flags, BCDICE], check=True)
        if len(rejected(folder, BAD_ROLLS, BAD_TABLES)) < len(BAD_ROLLS + BAD_TABLES):
            sys.exit("A bad roll or table passed, so this check proves nothing.")
        rolls, charts = exported()
        faults = rejected(folder, rolls, charts)
    for fault in faults:
        print(f"Not accepted: {fault}")
    print(f"{BCDICE}: {len(rolls)} rolls and {len(charts)} tables, {len(faults)} not accepted")
    return 1 if faults or not (rolls and charts) else 0


if __name__ == "__main__":
    sys.exit(main())
