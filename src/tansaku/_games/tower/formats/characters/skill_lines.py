"""Reads skills from lines of text: rows, tables under a header, and a name with its columns below it."""

import re
from collections.abc import Mapping

from msgspec.structs import asdict, astuple, replace

from tansaku._formats.characters.columns import SheetLayout
from tansaku._formats.terms import Term
from tansaku._formats.text import means_nothing, one_line
from tansaku._games.tower.abilities.notation.columns import timing_of
from tansaku._games.tower.abilities.notation.rows import DASHES, LONGEST_ROW, parse_row, row_line
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._games.tower.formats.characters.character_sheet import ListedSkill
from tansaku._games.tower.formats.characters.labelled_lines import BULLETS, entries_in
from tansaku._games.tower.formats.terms import term
from tansaku._wording import Refusal

FIELDS: dict[Term, str] = {term(f"skill_heading.skill_{name}"): name for name in SkillRow.__struct_fields__}
HEADINGS = {name: heading for heading, name in FIELDS.items()}
OWNER = term("skill_heading.skill_owner")
LAYOUT = SheetLayout(
    required=((HEADINGS["name"],), (HEADINGS["timing"], HEADINGS["text"])), optional=(*FIELDS, OWNER)
)

_BULLETS = BULLETS.replace("#", "")  # a row after that is commented out
_TITLED = re.compile(r"[\s・*＊\-|]*[《≪]([^《》≪≫]{1,200})[》≫](.*)")
_COLUMNS = re.compile(r"(?:[/／|｜\t][^/／|｜\t]{0,100}+){6}|タイミング[\]］】]?[:：]")
_ONLY_A_NAME = re.compile(
    r"[\s:：]*+(?:[sｓ][lｌ]|[lｌ][vｖ]\.?|レベル)?\s*+\d*+\s*+(?:[、,，;；/／(（]|$)", re.I
)
_CATEGORY = re.compile(r"\[分類:(.{1,100})\]$")
_TITLE_MARKS = str.maketrans("《》≪≫«»", "〈〉〈〉〈〉")
_NEXT_ROW = re.compile(r"[;；、。 ]\s?(?=《[^《》]{1,100}》[^/／《]{0,6}(?:[/／][^/／《]{0,30}){7})")
_SPACED_SLASH = re.compile(r"(?<=\s)[/／](?=\s|$)")
_SLASH = re.compile(r"[/／\t]")


def row_of(cells: Mapping[str, str]) -> SkillRow:
    """Return the row with these columns, each on one line, and its name without 《》."""
    written = {key: text for key, cell in cells.items() if (text := one_line(cell)).strip(DASHES)}
    name = written.get("name", "")
    if (titled := _TITLED.fullmatch(name)) and not titled[2]:
        name = titled[1].strip()
    return SkillRow(**written | {"name": name.translate(_TITLE_MARKS)})


def line_of(row: SkillRow) -> str:
    """Write a row on one line: in the usual order if that is read back the same, or else with labels."""
    category = f"[分類:{row.category}]" if row.category else ""
    line = row_line(replace(row, category="")) + category
    if _parsed(line) == row:
        return line
    columns = {"タイミング": row.timing, "判定": row.check, "対象": row.target, "射程": row.range}
    columns |= {"コスト": row.cost, "使用条件": row.limit, "効果": row.text}
    return (
        f"《{row.name}》{row.level} "
        + " ".join(f"{label}:{text}" for label, text in columns.items())
        + category
    )


def as_written(row: SkillRow) -> SkillRow:
    """Return a row as it comes back from its line."""
    return _parsed(line_of(row_of(asdict(row)))) or row


def listed(row: SkillRow) -> ListedSkill:
    """Return a row as an entry of a list. With no column but its level, it is a bare name."""
    is_bare = all(map(means_nothing, astuple(replace(row, name="", level=""))))
    return ListedSkill(row.name, row=None if is_bare else row)


class SkillLines:
    """Gathers the skills among lines that are given in turn."""

    def __init__(self, *, takes_prose: bool = False) -> None:
        self._takes_prose = takes_prose  # any words after a 《name》 are its text
        self.skills: list[ListedSkill] = []
        self._header: list[str | None] = []  # the columns after the name
        self._separator = _SLASH
        self._open: SkillRow | None = None  # which the next line may go on with

    def take(self, line: str) -> bool:
        """Read a line that is a header, one or more rows, or more of the last skill. Tell whether it was."""
        titled = _TITLED.fullmatch(line)
        if self._take_header(titled[1] + titled[2] if titled else line):
            self._open = None
        elif rows := self._rows(line, titled):
            self.skills += map(listed, rows)
            self._open = rows[-1]
        elif not self._take_columns(line):
            return False
        return True

    def name(self, skills: list[ListedSkill]) -> None:
        """Add skills that have only their names. One alone may have its columns on the lines below."""
        self.skills += skills
        level = str(skills[0].level or "") if skills else ""
        self._open = SkillRow(name=skills[0].name, level=level) if len(skills) == 1 else None

    def go_on(self, line: str) -> bool:
        """Add a line to the text of the row above it, and tell whether there is one."""
        if not (self._open and self.skills[-1].row and line.strip()):
            return False
        self._change({"text": line})
        return True

    def close(self) -> None:
        """End the last skill, as a blank line does."""
        self._open = None

    def _take_header(self, line: str) -> bool:
        separator = _SPACED_SLASH if len(_SPACED_SLASH.findall(line)) > 2 else _SLASH
        first, *others = separator.split(line, len(FIELDS) + 1)
        columns = [FIELDS.get(LAYOUT.column(one.strip()) or OWNER) for one in others]
        if "timing" not in columns or len(set(columns) - {None}) < 3:
            return False
        *_, last = first.split() or [""]
        is_level = LAYOUT.column(last) is HEADINGS["level"] or first.rstrip().upper().endswith(("SL", "ＳＬ"))
        self._header, self._separator = ["level" if is_level else None, *columns], separator
        return True

    def _rows(self, line: str, titled: re.Match[str] | None) -> list[SkillRow]:
        if self._header:
            first = self._separator.search(line)
            cut = max(first.start() - 1, 0) if first else len(line)
            name, rest = (
                (titled[1], titled[2]) if titled else (line[: first.start() if first else 0], line[cut:])
            )
            if (row := self._under_header(name, rest, has_level=bool(titled))) and row.name:
                return [row]
        rows = [_parsed(part) for part in _NEXT_ROW.split(line.lstrip(_BULLETS))]
        rest = titled[2].partition("《")[0] if titled else ""
        is_described = self._takes_prose and titled and rest == titled[2] and not _ONLY_A_NAME.match(rest)
        is_row = rows[0] and (timing_of(rows[0].timing) or _COLUMNS.search(rest) or is_described)
        return list(filter(None, rows)) if is_row else []

    def _under_header(self, name: str, rest: str, *, has_level: bool) -> SkillRow | None:
        cells = self._separator.split(rest, len(self._header) - 1)
        if len(cells) < min(len(self._header), 4):
            return None
        cells[0] = cells[0] if has_level else ""
        return row_of(
            {key: cell for key, cell in zip(self._header, cells, strict=False) if key} | {"name": name}
        )

    def _take_columns(self, line: str) -> bool:
        entries = entries_in(line, _column, lambda column: column is HEADINGS["text"]) if self._open else []
        cells = {FIELDS[column]: value for column, value in entries}
        # A label such as 射程 is the character's own once the skill has that column, or its text.
        is_free = not any(getattr(self._open, key) for key in cells if key != "text")
        if not (cells and is_free) or (self._open and self._open.text and cells.keys() <= {"range", "level"}):
            return False
        self._change(cells)
        return True

    def _change(self, cells: dict[str, str]) -> None:
        assert self._open
        if len(self._open.text) <= LONGEST_ROW:  # it is refused anyway
            text = f"{self._open.text} {cells.get('text', '')}"
            self._open = replace(
                self._open, **{key: one_line(one) for key, one in (cells | {"text": text}).items()}
            )
            self.skills[-1] = listed(self._open)


def _column(label: str) -> Term | None:
    column = LAYOUT.column(label)
    return column if column in FIELDS and column is not HEADINGS["name"] else None


def _parsed(line: str) -> SkillRow | None:
    """Read a row, which may end in its category. One that is too long is read whole, to be refused."""
    line = line.strip()
    if category := _CATEGORY.search(line[-110:]):
        line = line.removesuffix(category[0])
    try:
        row = parse_row(line[:LONGEST_ROW])
    except Refusal:
        return None
    rest = {"text": row.text + line[LONGEST_ROW:], "category": category[1] if category else row.category}
    return row_of(asdict(row) | rest)
