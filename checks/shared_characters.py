"""Real files from other tools, through `tansaku import`: uv run python checks/shared_characters.py FOLDER

FOLDER holds `samples/foundry`, `samples/foundry-heroes` and `samples/udonarium`, which are others' work and
not part of this project. Each actor must give its figures, use all that it has, and get through a fight.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import tansaku
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.rounds.rules import repertoire

FIGURES = ("max_hp", "ac", "passive_perception", "passive_stealth", "speed")
# Worked out from Foundry's formulas, as is the first weapon's attack and damage.
ACTORS = {
    "foundry/v3-randal-fighter-1": (12, 19, 11, 7, 30, 5, "1D8+3"),
    "foundry/v3-merric-barbarian-1": (14, 14, 12, 12, 25, 4, "1D12+2"),
    "foundry/v4-riswynn-rogue-1": (11, 13, 12, 16, 25, 4, "1D8+2"),
    "foundry/v4-akra-cleric-1": (9, 16, 14, 5, 30, 5, "1D6+3"),
    "foundry/v5-merric-barbarian-5": (50, 16, 13, 12, 45, 7, "1D10+4"),
    "foundry/v5-perrin-monk-1": (10, 15, 12, 13, 30, 5, "1D6+3"),
    "foundry-heroes/v5.3-2014-zanna-gnome-wizard": (8, 11, 11, 11, 25, 1, "1D6-1"),
    "foundry-heroes/v5.3-akra-5": (38, 18, 14, 4, 30, 4, "1D6+1"),
    "foundry-heroes/v5.3-krusk-5": (44, 21, 11, 4, 30, 7, "1D8+4"),
    "foundry-heroes/v5.3-randal-11": (114, 19, 15, 4, 30, 9, "2D6+5"),
    "foundry-heroes/v5.3-zanna-5": (32, 12, 11, 12, 30, 2, "1D6-1"),
}
FIGHT = ("creature foe 10 200 attack +5 damage 1d6 piercing", "reveal all", "distance p1 e1 5")
FIRST = ("rig initiative 20", "rig initiative 1", "round")
ROOMS = {
    "sample-blank-data": "no character piece",
    "sample-character": "another game",
    "sample-default": "another game",
}


def tansaku_import(file: Path) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "tansaku", "import", str(file), "--json"]
    environment = {**os.environ, "TANSAKU_LANG": "en"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, timeout=120)


def play(file: Path, lines: Iterable[str]) -> Any:
    """Play some lines with a hurt actor, taking each prompt's first answer, and return the state."""
    with tansaku.new_table("rounds", party=[file], seed=1, language="en") as table:
        gm = table.seat("gm")
        for line in ("set p1 hp 3", *lines):
            gm.submit(line)
            while gm.view().prompt:
                gm.submit(gm.moves()[0])
        return gm.view().state


def faults_in_play(file: Path) -> Iterator[str]:
    (hero,), _ = read_rounds_party([file])
    for power in repertoire.listed(hero):
        is_follow_up = any("took-attack" in clause.text for clause in power.when)
        is_follow_up &= not any("!took-attack" in clause.text for clause in power.when)
        before = [] if power.minutes else [*FIGHT, *FIRST, *["attack e1"] * is_follow_up]
        if power.aims_at == "dead":
            before.append("set e1 hp 0")
        is_for_another = any("!other:self" in clause.text for clause in power.when)
        whom = "e1" if power.hostile or power.aims_at == "dead" or is_for_another else ""
        try:
            play(file, [*before, f'use "{power.key}" {whom}'])
        except tansaku.Refusal as refusal:
            yield f"{power.key}: {refusal}"
    state = play(file, [*FIGHT, f"set p1 hp {hero.max_hp}", *FIRST, *["auto round", "round"] * 3])
    if state["creatures"]["e1"]["hp"] == 200 and not state["creatures"]["e1"]["conditions"]:
        yield "it did nothing to its foe in three rounds"


def faults(samples: Path) -> Iterator[str]:
    for name, expected in ACTORS.items():
        result = tansaku_import(file := samples / f"{name}.json")
        if result.returncode:
            yield f"{name}: {result.stderr}"
            continue
        [character] = json.loads(result.stdout)["characters"]
        weapon = character["powers"][0]
        found = (*(character[figure] for figure in FIGURES), weapon["attack"], weapon["damage"])
        if found != expected:
            yield f"{name}: {found} is not {expected}"
        yield from (f"{name}: {fault}" for fault in faults_in_play(file))
    for name, cause in ROOMS.items():
        result = tansaku_import(samples / "udonarium" / f"{name}.zip")
        if result.returncode != 2 or result.stdout or cause not in result.stderr:
            yield f"{name}: not refused for {cause!r}: {result.stderr}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if wrong := list(faults(Path(sys.argv[1]) / "samples")):
        sys.exit("\n".join(wrong))
    print(
        f"{len(ACTORS)} Foundry actors have their figures and play; {len(ROOMS)} Udonarium files are refused."
    )
