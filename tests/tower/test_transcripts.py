from pathlib import Path

import pytest
from programs import assert_golden, run_process

FOLDER = Path(__file__).parent / "transcripts"


@pytest.mark.parametrize("language", ["ja", "en"])
def test_an_expedition_reads_as_it_did(language):
    script = (FOLDER / "expedition.txt").read_text("utf-8")
    done = run_process("play", "tower", "--seed", "5", script=script, TANSAKU_LANG=language)
    assert done.stdout.count("\n! ") == 1  # the short payment
    assert_golden(FOLDER / f"expedition.{language}.txt", done.stdout)
