"""Text maps, as people save or type them."""

import re
from collections import Counter

from tansaku._games.rounds.grid.maps import DIFFICULT, FLOOR, LONGEST_SIDE, TERRAINS, Map
from tansaku._wording import Refusal

_FULL_WIDTH = str.maketrans("＃．～〜ｏＯ＋／\u3000", "#.~~oO+/ ")


def read_map(text: str) -> Map:
    lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff").translate(_FULL_WIDTH))
    written = [index for index, line in enumerate(lines) if line.strip()]
    if not written:
        raise Refusal("map_file.no_floor")
    first = written[0]
    rows = tuple(line.rstrip(" ") for line in lines[first : written[-1] + 1])
    for line, row in enumerate(rows, first + 1):
        _check_characters(row, line)
    widest = max(map(len, rows))
    if max(widest, len(rows)) > LONGEST_SIDE:
        raise Refusal("map_file.too_large", width=widest, height=len(rows), most=LONGEST_SIDE)
    # The commonest width, so that the blame falls on the odd row even if it is the first.
    [(width, _)] = Counter(len(row) for row in rows if row).most_common(1)
    for line, row in enumerate(rows, first + 1):
        if len(row) != width:
            column = min(len(row), width) + 1
            raise Refusal("map_file.ragged", line=line, column=column, found=len(row), width=width)
    if not any(FLOOR in row or DIFFICULT in row for row in rows):
        raise Refusal("map_file.no_floor")
    return Map(rows)


def _check_characters(row: str, line: int) -> None:
    for column, character in enumerate(row, 1):
        if character == "\t":
            raise Refusal("map_file.tab", line=line, column=column)
        if character == " ":
            raise Refusal("map_file.space", line=line, column=column)
        if character not in TERRAINS:
            shown = character if character.isprintable() else f"U+{ord(character):04X}"
            raise Refusal("map_file.unknown", line=line, column=column, character=shown)
