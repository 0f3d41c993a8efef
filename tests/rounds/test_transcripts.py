from pathlib import Path

import pytest
from programs import assert_golden, run
from rounds.twins import LOBBY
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


@pytest.mark.parametrize(("seat", "file"), [("gm", "stalk.gm.txt"), ("ボリス", "stalk.player.txt")])
def test_a_stalk_by_torchlight_reads_as_it_did(seat, file):
    rules = [word for setting in LOBBY for word in ("--rule", setting)]
    table = ("--party", PARTIES / "rounds.csv", "--map", FOLDER / "cellar.txt", "--seed", "1", *rules)
    done = run("play", "rounds", *table, "--seat", seat, script=(FOLDER / "stalk.txt").read_text("utf-8"))
    before, _, after = done.stdout.partition("松明が燃え尽きた")
    assert ("グール" in before, "グール" in after) == (seat == "gm", True)
    assert_golden(FOLDER / file, done.stdout)
