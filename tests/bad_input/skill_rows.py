"""Skills' rows that nobody would write, made of parts of those that somebody would."""

import re
from functools import cache

from bad_input.spoiling import spoilt_text
from tower.readings import TABLES, table

from tansaku._games.tower.abilities.notation.columns import TIMINGS

_CLAUSE = re.compile(r"(?<=[。、])")
_WORD = re.compile(r"[ぁ-ん]+|[ァ-ヶー]+|[一-龥]{1,2}|\d+|.")
_OTHER_CELLS = {
    "level": ("2", "1", "0", "5", "99", "―"),
    "cost": ("―", "3", "SL×2", "フェイト1", "効果参照"),
    "limit": ("―", "シーン1回", "シナリオSL回", "ラウンド【筋力】回", "HPが半分以下"),
}


@cache
def _written():
    return [row[:2] for path in sorted(TABLES.glob("*.txt")) for row in table(path.stem)]


def _spliced(text, other, splitter, rng):
    """Some part of the other text in place of a part of this one, or beside it."""
    parts, others = splitter(text) or [""], splitter(other)
    place, start = rng.randrange(len(parts)), rng.randrange(len(others))
    parts[place : place + rng.randrange(3)] = others[start : start + rng.randrange(4)]
    return "".join(parts)


def odd_row(rng):
    columns, text = rng.choice(_written())
    columns = columns.split("/")
    for _ in range(rng.choice([1, 1, 2, 3])):
        (its_columns, other), way = rng.choice(_written()), rng.randrange(8)
        if way < 2:
            columns[place] = its_columns.split("/")[place := rng.randrange(len(columns))]
        elif way < 3:
            columns[0] = rng.choice(list(TIMINGS))
        elif way < 4:
            text = f"{text}。{other}"
        elif way < 7:
            text = _spliced(text, other, _CLAUSE.split if way < 5 else _WORD.findall, rng)
        else:
            text = spoilt_text(text, rng)
    level, cost, limit = (rng.choice(cells[:1] * 6 + cells) for cells in _OTHER_CELLS.values())
    row = f"《技》{level}/{'/'.join(columns)}/{cost}/{limit}/{text}"
    return spoilt_text(row, rng) if rng.randrange(12) == 11 else row
