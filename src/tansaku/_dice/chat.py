"""Telling a roll from talk, in a box that takes both."""

import re

from tansaku._dice.layout import VARIABLE, Layout, lay_out
from tansaku._dice.limits import MAX_LENGTH
from tansaku._dice.line import OTHER_DICE
from tansaku._dice.systems import find_system

_ARITHMETIC = r"(?:[-+*/()0-9]|(?<=[0-9)])[UCRF])*"
_NOTATION = re.compile(r"(?:[-+*/()0-9<>=!?≧≦≠@\[\]\sBDUCRF]|[KD][HL]|MAX|MIN)*")
_FULL_DICE = re.compile(rf"{_ARITHMETIC}[0-9)]D[0-9]")
_SHORT_DICE = re.compile(rf"{_ARITHMETIC}(?:[0-9)]D|D[0-9(])|C[-+(]*[0-9]")
_D66 = re.compile(r"D66[ASDN]?")
_CHOICE = re.compile(r"CHOICE[0-9]*(?:[\[(]|\s+\S)")
_FIFTH_EDITION = re.compile(r"A[TR][AD]?B?[-+0-9(\[@<>=≧\s][-+*/0-9()\[\]@<>=≧?\sABD]*|2H[0-9(].*D.*")
_SENTENCE = re.compile(r"[ぁ-ゖ。]|(?<![<>=≧≦≠])\?$")
_TERM = rf"(?:[0-9]*D[0-9]*|[0-9]+|{VARIABLE.pattern})"
_SPACED_SUM = re.compile(rf"(?:\s*[-+*/]\s*{_TERM}(?=[-+*/<>=!≧≦≠\s]|$))+")
_FIFTH_EDITION_WORD = re.compile(r"A[TR][AD]?B?")


def looks_like_roll(text: str, system: str) -> bool:
    """Return whether the line is meant as a roll. A broken roll counts, so that its writer sees the error.

    Dice that run on into a sentence, as in `2d6って振ればいい？`, are talk.
    """
    layout = lay_out(text[:MAX_LENGTH])
    if layout.repeat and (again := lay_out(layout.folded[layout.repeat.end() :])).repeat:
        layout = again
    if layout.is_choice:
        return bool(_CHOICE.match(layout.folded, layout.start))
    formula, variables = VARIABLE.subn("1", layout.formula)
    if _SENTENCE.search(formula):
        return False
    # With both numbers it is dice whatever else follows; 3D and D20 also begin ordinary words.
    if _FULL_DICE.match(formula) or _D66.fullmatch(formula):
        return True
    if _NOTATION.fullmatch(formula) and (
        variables or _SHORT_DICE.match(formula) or OTHER_DICE.match(formula)
    ):
        return True
    if not find_system(system).has_fifth_edition_commands:
        return False
    return bool(_FIFTH_EDITION.fullmatch(formula)) or _is_bare_d20_test(text, layout)


def closed_up(text: str) -> str:
    """Return a roll without the spaces in its sum. BCDice would take the `+ 3` of `2d6 + 3` for a comment."""
    layout = lay_out(text)
    start = layout.start + len(layout.formula.rstrip("+-*/"))
    spaced = None if layout.is_choice else _SPACED_SUM.match(layout.folded, start)
    if not spaced:
        return text
    return text[:start] + "".join(text[start : spaced.end()].split()) + text[spaced.end() :]


def _is_bare_d20_test(text: str, layout: Layout) -> bool:
    """Return whether a word is a d20 test with no sign or number.

    `AT`, `at` and `at 長剣` are rolls, but `at the door`, `sat` and `Sara` are not.
    """
    if not _FIFTH_EDITION_WORD.fullmatch(layout.formula):
        return False
    if layout.repeat or text[layout.start : layout.end].isupper():
        return True
    next_letter = text[layout.end :].lstrip()[:1]
    return not layout.secret and not (next_letter and next_letter.isascii())
