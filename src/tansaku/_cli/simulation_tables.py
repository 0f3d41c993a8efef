"""A simulation's findings as tables that fit the terminal."""

import shutil
from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from tansaku._cli.screen import Screen
from tansaku._engine.display import Toned
from tansaku._studies.findings import Cell, Findings, Sheet, differences_of, sheet_of
from tansaku._wording import Voice

_PIPE_WIDTH = 100
_TITLE_WIDTH = 30  # a longer title wraps, if its table is short of room
_GAP = 2


def show_findings(findings: Findings, voice: Voice) -> None:
    screen = Screen(voice)
    screen.console.width = shutil.get_terminal_size((_PIPE_WIDTH, 0)).columns
    screen.show([Toned(findings.title, "heading"), *findings.facts])
    variants, width = [one.short for one in findings.variants], screen.console.width
    for section in findings.sections:
        screen.show(["", Toned(section.title, "heading")])
        for table in _tables(sheet_of(section), variants, width):
            screen.console.print(table)
        if findings.difference_title:
            screen.show(["", findings.difference_title])
            for table in _tables(differences_of(section), variants[1:], width):
                screen.console.print(table)
    screen.show(
        ["", Toned(findings.footnote, "quiet"), *(Toned(one, "warning") for one in findings.warnings)]
    )


def _tables(sheet: Sheet, variants: Sequence[str], width: int) -> Iterator[Table]:
    """Yield a section's tables.

    Intervals go beside their figures if all then fits; else below them, in as many tables as it takes.
    """
    heads = [(group, variant) for group in sheet.groups for variant in variants]
    titles = [title for title, _ in sheet.rows]
    columns = list(zip(*(cells for _, cells in sheet.rows), strict=True))
    title_width = max(map(cell_len, titles))
    texts = [_beside(column) for column in columns]
    widths = [_width(head, column) for head, column in zip(heads, texts, strict=True)]
    if title_width + sum(widths) + _GAP * len(widths) > width:
        texts = [
            [Text.assemble(one.value, "\n", (one.interval, "dim")) for one in cells] for cells in columns
        ]
        widths = [_width(head, column) for head, column in zip(heads, texts, strict=True)]
        title_width = min(title_width, max(_TITLE_WIDTH, width - sum(widths) - _GAP * len(widths)))
    for part in _parts(widths, len(variants), width - title_width):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, _GAP - 1))
        table.add_column(width=title_width, overflow="fold")
        for index in part:
            head = Text("\n".join(filter(None, heads[index])))
            table.add_column(head, width=widths[index], justify="right", overflow="fold")
        table.show_header = any(map(any, heads))
        for row, title in enumerate(titles):
            table.add_row(Text(title), *(texts[index][row] for index in part))
        yield table


def _beside(column: Sequence[Cell]) -> list[Text]:
    intervals = [cell.interval and f"({cell.interval})" for cell in column]
    width = max(map(len, intervals))
    return [
        Text.assemble(cell.value, " ", (interval.rjust(width), "dim"))
        for cell, interval in zip(column, intervals, strict=True)
    ]


def _width(head: tuple[str, str], column: Sequence[Text]) -> int:
    lines = [line for text in column for line in text.plain.splitlines()]
    return max(map(cell_len, [*lines, *head[0].split(), *head[1].split()]))


def _parts(widths: Sequence[int], group: int, room: int) -> Iterator[range]:
    """Split the columns into runs that fit. A figure's variants stay together where they can."""
    first = 0
    while first < len(widths):
        ends = range(first + 1, len(widths) + 1)
        fitting = [end for end in ends if sum(widths[first:end]) + _GAP * (end - first) <= room] or [
            first + 1
        ]
        end = max([end for end in fitting if end % group == 0] or fitting)
        yield range(first, end)
        first = end
