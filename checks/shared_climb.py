"""Check that real ゆとシート characters climb and come home by random moves, through the public API.

    uv run python checks/shared_climb.py ../shared

Half the runs pick among all the moves. The others put off `return` until the twelfth area, to meet more.
A refusal ends the check with its traceback.
"""

import sys
from pathlib import Path
from random import Random

import tansaku

RUNS = 40
MOST_MOVES = 5_000
AREAS_BEFORE_RETURNING = 12


def climb(party: list[Path], seed: int) -> int:
    """Play one expedition, and return how many moves it took."""
    rng, preset = Random(seed), "solo" if seed % 4 > 1 else "standard"
    with tansaku.new_table("tower", party=party, seed=seed, preset=preset) as table:
        gm = table.seat("gm")
        for made in range(MOST_MOVES):
            state = gm.view().state
            if state["xp"]:
                return made
            too_soon = seed % 2 and state["scene"] < AREAS_BEFORE_RETURNING
            gm.submit(rng.choice([move for move in gm.moves() if not (too_soon and move.line == "return")]))
    sys.exit(f"FAILED: seed {seed} did not come home in {MOST_MOVES} moves")


def main(shared: Path) -> None:
    party = [shared / "samples" / "ytsheet" / name for name in ("warrior.json", "mage.json")]
    moves = sum(climb(party, seed) for seed in range(RUNS))
    print(f"{RUNS} expeditions came home, in {moves} moves, with none refused")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
