"""A simulation's results in one reader's words, ready for a terminal, a page or a file."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import floor, log10
from statistics import median
from typing import NamedTuple

from tansaku._studies.experiments import Experiment, Measure
from tansaku._studies.results import Results
from tansaku._studies.studies import Study
from tansaku._studies.tallies import Interval
from tansaku._wording import Language, Phrase, Voice

_SCALES = {"share": 100, "mean": 1}
_CLEAR = "*"  # after a difference whose interval leaves out 0

Estimates = dict[tuple[str, str], list[Interval | None]]  # by row and figure


class Variant(NamedTuple):
    settings: dict[str, str]
    label: str  # `preset=solo level=5`
    short: str  # `solo Lv5`, to head a column


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    rows: dict[str, str]  # titles by id
    figures: dict[str, str]
    estimates: Estimates  # one for each variant
    differences: Estimates  # from the first variant, one for each of the others
    is_sequence: bool
    plotted: list[str]

    @property
    def is_single(self) -> bool:
        return list(self.rows) == [""]


@dataclass(frozen=True)
class Findings:
    game: str
    language: Language
    title: str
    facts: list[str]  # what was run, and how to run it again
    warnings: list[str]
    footnote: str
    difference_title: str  # empty where nothing is compared
    variants: list[Variant]
    sections: list[Section]


def sections_of(
    study: Study, experiments: Sequence[Experiment], results: Results, voice: Voice
) -> Iterator[Section]:
    seen_by = {m: one for one, tally in zip(experiments, results.tallies, strict=True) for m in tally}
    for section in dict.fromkeys(measure.section for measure in seen_by):
        measures = [measure for measure in seen_by if measure.section == section]
        figures = {measure.figure: voice(Phrase(f"figure.{measure.figure}")) for measure in measures}
        titlers = {measure.row: seen_by[measure] for measure in measures}
        rows = {row: row and voice(titlers[row].title(section, row)) for row in sorted(titlers, key=_natural)}
        named = {(row, figure): Measure(section, row, figure) for row in rows for figure in figures}
        estimates = {place: results.estimates(measure) for place, measure in named.items()}
        differences = {place: results.differences(measure) for place, measure in named.items()}
        plotted = [figure for figure in figures if figure not in study.unplotted]
        title = voice(Phrase(f"section.{section}"))
        is_sequence = section in study.sequences
        yield Section(section, title, rows, figures, estimates, differences, is_sequence, plotted)


def _natural(row: str) -> list[str | int]:
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", row))]


class Cell(NamedTuple):
    value: str
    interval: str = ""
    n: int = 0


class Sheet(NamedTuple):
    """Holds a section as a table.

    Each group has a column for each variant; each row, a title and its cells.
    """

    groups: list[str]
    rows: list[tuple[str, list[Cell]]]


def sheet_of(section: Section) -> Sheet:
    return _sheet(section, section.estimates, written)


def differences_of(section: Section) -> Sheet:
    """Return a section's differences, with a column for each variant but the first."""
    return _sheet(section, section.differences, written_difference)


def _sheet(section: Section, estimates: Estimates, write: Callable[[Interval | None, int], Cell]) -> Sheet:
    decimals = {
        figure: decimals_for([one for row in section.rows for one in estimates[row, figure]])
        for figure in section.figures
    }

    def cells(row: str, *figures: str) -> list[Cell]:
        return [write(one, decimals[figure]) for figure in figures for one in estimates[row, figure]]

    if section.is_single:
        return Sheet([""], [(title, cells("", figure)) for figure, title in section.figures.items()])
    rows = [(title, cells(row, *section.figures)) for row, title in section.rows.items()]
    return Sheet(list(section.figures.values()), rows)


def decimals_for(estimates: Sequence[Interval | None]) -> int:
    """Return how many decimals to show: no more than a figure's usual interval bears out."""
    widths = [
        (one.high - one.low) * _SCALES[one.kind]
        for one in estimates
        if one and one.low is not None and one.high is not None and one.high > one.low
    ]
    return min(max(-floor(log10(median(widths) / 3)), 0), 3) if widths else 0


def written(estimate: Interval | None, decimals: int) -> Cell:
    if not estimate:
        return Cell("–")
    if estimate.low is None or estimate.high is None:
        return Cell(f"{estimate.value:,.0f}", "?", estimate.n)
    scale, unit = _SCALES[estimate.kind], "%" if estimate.kind == "share" else ""
    value, low, high = estimate.value * scale, estimate.low * scale, estimate.high * scale
    ends = (0, 100) if unit else (0,)
    while value not in ends and round(value, decimals) in ends:  # only all or none reads so
        decimals += 1
    dash = "–" if low >= 0 else " – "
    return Cell(
        f"{value:,.{decimals}f}{unit}", f"{low:z,.{decimals}f}{dash}{high:z,.{decimals}f}", estimate.n
    )


def written_difference(difference: Interval | None, decimals: int) -> Cell:
    """Write a difference with its sign. One between shares is in percentage points."""
    if not difference:
        return Cell("–")
    scale, unit = _SCALES[difference.kind], "pt" if difference.kind == "share" else ""

    def signed(number: float) -> str:
        return f"{number * scale:+,.{decimals}f}" if number else "0"

    if difference.low is None or difference.high is None:
        return Cell(signed(difference.value), "?", difference.n)
    while difference.value and not round(difference.value * scale, decimals):  # only none reads so
        decimals += 1
    mark = "" if difference.low <= 0 <= difference.high else _CLEAR
    interval = f"{signed(difference.low)} – {signed(difference.high)}"
    return Cell(f"{signed(difference.value)}{unit}{mark}", interval, difference.n)
