"""A skill's row as one line, such as `《NAME》SL/TIMING/CHECK/TARGET/RANGE/COST/LIMIT/TEXT` (T30)."""

import re

from tansaku._games.tower.abilities.notation import columns
from tansaku._games.tower.abilities.notation.spelling import plain
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._wording import Refusal, printable

LONGEST_ROW = 2000
DASHES = "-ー―−－‐–—─"  # a cell of these is blank
_BLANK = "―"
_ORDER = ("level", "timing", "check", "target", "range", "cost", "limit")
_NAMED = re.compile(
    r"[\s・*\-●○◆◇■□]*(?:[《≪«]([^》≫»]*)[》≫»]|[〈<＜『「【](.*?)[〉>＞』」】])(.*)", re.DOTALL
)
_SEPARATORS = ("\t", "[/／]", "[|｜]")
_LABELS = {
    "level": "SL|ＳＬ|Lv|レベル",
    "timing": "タイミング",
    "check": "判定",
    "target": "対象",
    "range": "射程",
    "cost": "コスト",
    "limit": "使用条件|使用制限|制限|条件",
    "category": "分類",
    "text": "効果",
}
_LABEL = re.compile(
    r"[\[［【]?(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
    + r")[\]］】]?\s*[:：]",
    re.IGNORECASE,
)


def parse_row(text: str) -> SkillRow:
    """Read a row. Its level or its check may be left out, and its columns may be labelled."""
    if len(text) > LONGEST_ROW:
        raise Refusal("skill_row.too_long", most=LONGEST_ROW)
    name, rest = _name_and_rest(text.strip())
    if not (name := printable(name)):
        raise Refusal("skill_row.unreadable", text=printable(text)[:60])
    cells = _labelled(rest) or _in_order(rest)
    tidy = {key: printable(cell) for key, cell in cells.items()}
    return SkillRow(name=name, **{key: cell for key, cell in tidy.items() if cell.strip(DASHES)})


def row_line(row: SkillRow) -> str:
    """Write a row as `parse_row` reads it. The line has no column for a category."""
    cells = [re.sub("[/／]", "∕", getattr(row, key)) or _BLANK for key in _ORDER]
    return printable(f"《{row.name}》{'/'.join(cells)}/{row.text or _BLANK}")


def _name_and_rest(text: str) -> tuple[str, str]:
    if found := _NAMED.fullmatch(text):
        return found[1] or found[2] or "", found[3]
    # With no brackets, only a timing in its place tells a row from any other line.
    name, *cells = re.split("|".join(_SEPARATORS), text, maxsplit=3)
    return (name, text[len(name) :]) if any(map(columns.timing_of, cells[:2])) else ("", "")


def _labelled(rest: str) -> dict[str, str]:
    labels: list[re.Match[str]] = []
    for label in _LABEL.finditer(rest):
        labels.append(label)
        if label.lastgroup == "text":
            break
    if not any(label.lastgroup == "timing" for label in labels):
        return {}
    if any(map(columns.timing_of, re.split("|".join(_SEPARATORS), rest[: labels[0].start()])[:3])):
        return {}  # the columns are in order, and the text speaks of 「タイミング：パッシブ」
    cells = {"level": rest[: labels[0].start()].strip(" 　/／|｜")}
    for label, end in zip(labels, [*(one.start() for one in labels[1:]), len(rest)], strict=True):
        cell = rest[label.end() : end].strip(" 　\t\n/／|｜、,")
        is_open = label[0][0] in "[［【" and not re.search(r"[\]］】]", label[0])
        if is_open and (closed := re.fullmatch(r"(.*)[\]］】]", cell, re.DOTALL)):
            cell = closed[1]
        cells[label.lastgroup or ""] = cell
    return cells


def _in_order(rest: str) -> dict[str, str]:
    separator = max(_SEPARATORS, key=lambda one: min(len(re.findall(one, rest)), 5))
    if not re.search(separator, rest):
        separator = r"\s+"
        rest = rest.strip()
        if not any(map(columns.timing_of, rest.split()[:2])):
            return {"level": rest} if columns.level_of(rest) is not None else {"text": rest}
    pieces = re.split(f"({separator})", rest)
    cells = [cell.replace("∕", "/") for cell in pieces[::2]]
    # A separator may follow the name, before the level.
    start = int(not cells[0].strip() and not columns.timing_of(cells[1]))
    found = {}
    for key in _ORDER:
        if start < len(cells) and not _is_left_out(key, cells[start:]):
            found[key] = cells[start]
            start += 1
    if start < len(cells) - 1 and columns.limit_of(plain(whole := f"{found.get('limit')}/{cells[start]}")):
        found["limit"] = whole
        start += 1
    return found | {"text": "".join(pieces[2 * start :])}


def _is_left_out(key: str, cells: list[str]) -> bool:
    """Return whether the first of these cells belongs to a later column."""
    if key == "level":
        return bool(columns.timing_of(cells[0]))
    if key == "check":
        if columns.check_of(cells[0]) != "unsaid":
            return not columns.check_of(cells[0]) and bool(columns.target_of(cells[0]))
        following = columns.target_of(cells[1]) if cells[1:] else None
        return len(cells) == 5 and not (following and following[0])
    # A line that stops short still ends with its text.
    if key == "limit" and len(cells) == 1:
        text = plain(cells[0])
        return not (columns.limit_of(text) or text.endswith(("使用", "装備")))
    return False
