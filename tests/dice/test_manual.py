import doctest
import re
from pathlib import Path

import pytest

from tansaku import DiceError, roll

DOCS = Path(__file__).parents[2] / "docs"
SYSTEMS = ("DiceBot", "Arianrhod", "DungeonsAndDragons5")


def rows(heading, page="chat-tools.md"):
    """Each row of the section's table below its header, without the first cell."""
    parts = re.split(r"\n#+ ", (DOCS / page).read_text("utf-8"))[1:]
    section = dict(part.split("\n", 1) for part in parts)[heading]
    lines = re.findall(r"^\|(.*)\|$", section, re.MULTILINE)[2:]
    assert lines
    return [[cell.strip(" `") for cell in line.split("|")[1:]] for line in lines]


@pytest.mark.parametrize(
    ("system", "text", "faces", "printed"),
    [(system, *row) for system in SYSTEMS for row in rows(system)],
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


def test_the_japanese_page_has_the_same_examples():
    japanese = [rows(heading, "chat-tools.ja.md") for heading in (*SYSTEMS, "上限")]
    assert japanese == [rows(heading) for heading in (*SYSTEMS, "Limits")]


def test_the_python_example_runs(monkeypatch):
    monkeypatch.setenv("TANSAKU_LANG", "en")
    outcome = doctest.testfile(str(DOCS / "scripting.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed
