"""Splits a line of text into its `項目: 値` entries, of which it may have several."""

import re
from collections.abc import Callable
from itertools import islice

from tansaku._formats.terms import Term

BULLETS = " \t\u3000・●○■□◆◇▼*＊-#>"

_MOST_LABELS = 30  # on one line
_GAP = r"\s、,，/／|｜;；"
# 【HP】44, HP:44 and HP 44 or HP44. Only a word that is known is a label.
_WORD = re.compile(
    rf"【([^【】]{{1,30}})】\s{{0,9}}[:：]?|(?<![^{_GAP}])([^\W\d]{{1,15}})(\s{{0,9}}[:：]|\t|(?=\s{{0,9}}[-+＋]?\d))"
)
_FIRST = re.compile(r"([^:：\t【】]{1,30}?)\s{0,9}[:：\t]")


def entries_in(
    line: str, find: Callable[[str], Term | None], is_last: Callable[[Term], bool]
) -> list[tuple[Term, str]]:
    """Return each known label with its value, or nothing unless the line opens with one.

    The value of a label that `is_last` is the rest of the line, whatever it holds.
    """
    line = line.replace("**", "").lstrip(BULLETS)
    labels: list[tuple[Term, int, int]] = []
    if (first := _FIRST.match(line)) and (column := find(first[1])):
        labels.append((column, 0, first.end()))
    for found in islice(_WORD.finditer(line, labels[0][2] if labels else 0), _MOST_LABELS):
        if labels and is_last(labels[-1][0]):
            break
        # In `レベル: Lv5` and `名前: G3`, the word is the value.
        is_value = labels and found[3] == "" and not line[labels[-1][2] : found.start()].strip()
        if not is_value and (column := find(found[1] or found[2])):
            labels.append((column, *found.span()))
    if not labels or labels[0][1]:
        return []
    ends = [start for _, start, _ in labels[1:]] + [len(line)]
    return [
        (column, line[start:end].strip().rstrip("、,，/／|｜;；").strip())
        for (column, _, start), end in zip(labels, ends, strict=True)
    ]
