"""Splits a stat block's skills into entries: whole rows, names with their text, and bare names (T30)."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from tansaku._formats.text import means_nothing, one_line
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._games.tower.formats.characters.notations import SkillList
from tansaku._wording import Refusal

_NAME = r"[《≪]([^《≪》≫]*)[》≫]"
_LEVEL = r"[ 　:：(（]{0,3}(?:[sｓ][lｌ]|[lｌ][vｖ][.．]?|レベル)?[ 　]?(\d{1,3})[)）]?"
_BARE = re.compile(rf"{_NAME}(?:{_LEVEL})?(?:[\s/／・]*(?=[《≪]|$)|\s*[、､,，;；])", re.IGNORECASE)
_TEXT_ALONE = re.compile(rf"{_NAME}(?:{_LEVEL}(?=[\s:：(（]))?\s*(?:[:：…]+(.*)|[(（](.*)[)）]。?)", re.I)
# A skill's text may name another. A new entry is followed by its text or its columns, or by names alone.
_NEXT = re.compile(rf"(?<=[。\s])(?={_NAME}(?:{_LEVEL})?(?:\s*[:：/／]|[\s、,]*(?:$|{_NAME})))", re.I)
_UNBRACKETED = re.compile(r"[\s・]*([^。、,:：(（]{1,30})(?:[:：](.{7,})|[(（](.{10,})[)）]。?)")
_LABELLED = re.compile(r"[\[［【]?(?:タイミング|判定|対象|射程|コスト|使用条件|効果)[\]］】]?\s*[:：]")


class Entry(NamedTuple):
    row: SkillRow
    written: str
    is_remark: bool = False  # its text stood in round brackets

    @property
    def is_bare(self) -> bool:
        return self.row == SkillRow(name=self.row.name, level=self.row.level)


def read_entries(cell: str, is_known: Callable[[str], bool]) -> list[Entry]:
    """Return a cell's entries. `is_known` tells whether some words are all of a known skill's name."""
    return [entry for line in _joined(cell, is_known) for entry in _entries(line, is_known)]


def _joined(cell: str, is_known: Callable[[str], bool]) -> list[str]:
    """Return the cell's lines, with any that only goes on with an entry's text joined to that entry."""
    lines: list[str] = []
    for line in filter(None, map(str.strip, cell.splitlines())):
        if lines and not is_known(line) and _goes_on(lines[-1], line):
            is_text = (
                _BARE.fullmatch(lines[-1]) and not _LABELLED.match(line) and not _whole_row(lines[-1] + line)
            )
            lines[-1] += f"：{line}" if is_text else f" {line}"
        else:
            lines.append(line)
    return lines


def _goes_on(before: str, line: str) -> bool:
    if re.match(rf"[\s・*●○◆◇■□-]*{_NAME}(?![とをがのはにも])", line) or _whole_row(line):
        return False
    if _LABELLED.match(line):
        return True
    if not re.search(_NAME, before):
        return bool(_UNBRACKETED.fullmatch(before)) and not _UNBRACKETED.fullmatch(line)
    last = before[max(before.rfind("《"), before.rfind("≪")) :]
    return not _BARE.match(last) or ("。" in line and not _UNBRACKETED.fullmatch(line))


def _whole_row(line: str) -> SkillRow | None:
    """Return the row, if the line has a row's columns."""
    with suppress(Refusal):
        if (row := parse_row(line)).timing:
            return row
    return None


def _entries(line: str, is_known: Callable[[str], bool]) -> Iterator[Entry]:
    while not means_nothing(line := line.strip(" 　\t、､,，;；・*●○◆◇■□")):
        if found := _BARE.match(line):
            entry, line = Entry(_row(found[1], found[2]), found[1]), line[found.end() :]
            yield from [entry] if entry.row.name else []
        elif re.match(_NAME, line):
            end = next((found.start() for found in _NEXT.finditer(line, 1)), len(line))
            yield _with_text(line[:end].strip())
            line = line[end:]
        elif row := _whole_row(line):
            yield Entry(row, line)
            return
        elif (
            not is_known(line) and (found := _UNBRACKETED.fullmatch(line)) and not _is_a_list(found, is_known)
        ):
            yield Entry(_row(found[1], None, found[2] or found[3]), line, bool(found[3]))
            return
        else:
            end = found.start() if (found := re.search(_NAME, line)) else len(line)
            for one in SkillList().read(line[:end]):
                yield Entry(_row(one.name, one.level and str(one.level)), one.written or one.name)
            line = line[end:]


def _is_a_list(found: re.Match[str], is_known: Callable[[str], bool]) -> bool:
    """Tell `範囲攻撃：白兵、毒針` from a name and its text."""
    first = re.split("[、､,，;；/／《≪]", found[0])[0]
    return first != found[0] and (
        is_known(first) or (len(first) - len(found[1]) < 5 and "。" not in found[0])
    )


def _with_text(written: str) -> Entry:
    found = _TEXT_ALONE.fullmatch(written)
    if not found or _LABELLED.match((found[3] or "").strip()):
        return Entry(parse_row(written), written)
    text = found[3] or found[4] or ""
    return Entry(_row(found[1], found[2], text), written, len(found[4] or "") >= 10)


def _row(name: str, level: str | int | None, text: str = "") -> SkillRow:
    return SkillRow(name=one_line(name), level=str(level or ""), text=one_line(text))
