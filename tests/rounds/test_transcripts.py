from pathlib import Path

import pytest
from programs import assert_golden, run
from tables import PARTIES

FOLDER = Path(__file__).parent / "transcripts"


@pytest.mark.parametrize(("seat", "file"), [("gm", "hunt.gm.txt"), ("ボリス", "hunt.player.txt")])
def test_a_hunt_reads_as_it_did(seat, file):
    script = (FOLDER / "hunt.txt").read_text("utf-8")
    done = run(
        "play", "rounds", "--party", PARTIES / "rounds.csv", "--seed", "1", "--seat", seat, script=script
    )
    assert done.stdout.count("\n! ") == 1  # pursuit in the round of the flight
    assert ("#1" in done.stdout) == (seat == "gm")
    assert seat == "gm" or "e1" not in done.stdout
    assert_golden(FOLDER / file, done.stdout)
