"""Findings with their plots: as one self-contained HTML file, and as the parts for a page to lay out."""

from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from msgspec import Struct

from tansaku._studies.findings import Findings, Sheet, differences_of, sheet_of
from tansaku._studies.plots import COLOURS, Plot, plots_of


class Key(Struct):
    label: str
    short: str
    colour: str


class Part(Struct):
    title: str
    plots: list[Plot]
    sheet: Sheet
    differences: Sheet | None


class Layout(Struct):
    title: str
    facts: list[str]
    warnings: list[str]
    footnote: str
    variants: list[Key]
    parts: list[Part]
    difference_title: str


class Report(NamedTuple):
    layout: Layout
    html: str


def report_of(findings: Findings) -> Report:
    keys = [Key(one.label, one.short, COLOURS[index]) for index, one in enumerate(findings.variants)]
    compared = findings.difference_title
    parts = [
        Part(
            section.title, plots_of(section), sheet_of(section), differences_of(section) if compared else None
        )
        for section in findings.sections
    ]
    layout = Layout(
        findings.title, findings.facts, findings.warnings, findings.footnote, keys, parts, compared
    )
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = pages.from_string((Path(__file__).parent / "report.html").read_text("utf-8"))
    return Report(layout, template.render(report=layout, language=findings.language))
