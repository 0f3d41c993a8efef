import doctest
import re
from pathlib import Path

import pytest

from tansaku import DiceError, roll

MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"
SECTIONS = dict(section.split("\n", 1) for section in MANUAL.read_text("utf-8").split("\n## ")[1:])


def rows(section):
    """Each row of the section's table below its header, without the first cell."""
    lines = re.findall(r"^\|(.*)\|$", SECTIONS[section], re.MULTILINE)[2:]
    assert lines
    return [[cell.strip(" `") for cell in line.split("|")[1:]] for line in lines]


@pytest.mark.parametrize(
    ("system", "text", "faces", "printed"),
    [(system, *row) for system in ("DiceBot", "Arianrhod", "DungeonsAndDragons5") for row in rows(system)],
)
def test_each_form_prints_what_the_manual_shows(system, text, faces, printed):
    assert roll(text, system, [int(face) for face in faces.split()]).text == printed.replace("\\n", "\n")


LIMITS = [
    "dice_count",
    "side_count",
    "repeat_count",
    "too_many_choices",
    "number_too_large",
    "too_deep",
    "division_by_zero",
    "other_dice",
]


@pytest.mark.parametrize(("row", "why"), list(zip(rows("Limits"), LIMITS, strict=True)), ids=LIMITS)
def test_each_limit_is_refused(row, why):
    [text] = row
    with pytest.raises(DiceError) as refused:
        roll(text)
    assert refused.value.reason.args["why"].key == f"dice.{why}"


def test_the_python_example_runs(monkeypatch):
    monkeypatch.setenv("TANSAKU_LANG", "en")
    outcome = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed
