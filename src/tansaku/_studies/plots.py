"""A section's figures as SVG, with their intervals. Words stay text, set in the reader's own fonts."""

import io
import warnings
from collections.abc import Sequence
from math import nan
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from rich.cells import cell_len

from tansaku._studies.findings import Section
from tansaku._studies.tallies import Interval

# One for each variant. The first six stay apart for colour-blind readers; marks and order tell the rest.
COLOURS = (
    *("#3366b8", "#e07b16", "#17967a", "#c2508f", "#58a9dd", "#a58a00"),
    *("#6b4fb3", "#b8352f", "#5c8a1f", "#7a5a44", "#1f5460", "#8a8a99"),
)
_MARKS = "osD^vP"
_INK, _RULE = "#3d3a4a", "#dedbe6"
_FONTS = ["Hiragino Sans", "Yu Gothic UI", "Meiryo", "Noto Sans CJK JP", "DejaVu Sans", "sans-serif"]
_INCHES_A_CELL = 0.072  # of half-width text


class Plot(NamedTuple):
    title: str
    svg: str
    is_wide: bool


def plots_of(section: Section) -> list[Plot]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        _set_style()
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws them, not matplotlib
        if section.is_sequence and len(section.rows) > 1:
            return [_lines(section, figure) for figure in section.plotted]
        if not section.is_single:
            panels = {
                section.figures[figure]: [section.estimates[row, figure] for row in section.rows]
                for figure in section.plotted
            }
            return [_bars(section.title, list(section.rows.values()), panels)] if panels else []
        # Means have no common scale.
        shares = {
            section.figures[figure]: section.estimates["", figure]
            for figure in section.plotted
            if _is_share(section.estimates["", figure])
        }
        return [_bars(section.title, list(shares), {"": list(shares.values())})] if shares else []


def _set_style() -> None:
    matplotlib.rcdefaults()
    matplotlib.rc("svg", fonttype="none", hashsalt="tansaku")
    matplotlib.rc("font", size=9.5, **{"sans-serif": _FONTS})
    matplotlib.rc("text", parse_math=False, color=_INK)
    matplotlib.rc("axes", edgecolor=_RULE, axisbelow=True, titlesize=10, titleweight="bold")
    matplotlib.rc("axes.spines", top=False, right=False)
    matplotlib.rc("grid", color=_RULE, linewidth=0.6)
    matplotlib.rc("xtick", color=_RULE, labelcolor=_INK)
    matplotlib.rc("ytick", color=_RULE, labelcolor=_INK)


def _bars(title: str, rows: Sequence[str], panels: dict[str, list[list[Interval | None]]]) -> Plot:
    variants = len(next(iter(panels.values()))[0])
    left, top, bottom = max(map(cell_len, rows)) * _INCHES_A_CELL + 0.2, 0.1, 0.3
    if len(panels) > 1:
        top = 0.55
    width = left + max(3.2, 1.65 * len(panels))
    height = top + bottom + len(rows) * (0.2 + 0.085 * variants)
    figure = Figure((width, height))
    figure.subplots_adjust(left / width, bottom / height, 1 - 0.25 / width, 1 - top / height, wspace=0.36)
    thickness = 0.76 / variants
    every_axes = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (heading, by_row) in zip(every_axes, panels.items(), strict=True):
        for variant, estimates in enumerate(zip(*by_row, strict=True)):
            values, lows, highs = _series(estimates)
            places = [row + (variant - (variants - 1) / 2) * thickness for row in range(len(rows))]
            axes.barh(places, values, thickness * 0.9, color=COLOURS[variant], alpha=0.8)
            axes.hlines(places, lows, highs, color=_INK, linewidth=1)
            axes.plot([*lows, *highs], places * 2, "|", color=_INK, markersize=3)
        _scale(axes, axes.xaxis, [one for estimates in by_row for one in estimates])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.set_yticks([])
        if len(panels) > 1:
            axes.set_title(heading)
            axes.tick_params(labeltop=True)
    every_axes[0].set_yticks(range(len(rows)), rows)
    return Plot(title, _svg(figure), is_wide=len(panels) > 1)


def _lines(section: Section, name: str) -> Plot:
    figure = Figure((4.6, 2.5))
    figure.subplots_adjust(0.12, 0.12, 0.96, 0.86)
    axes, titles = figure.subplots(), list(section.rows.values())
    by_row, places = [section.estimates[row, name] for row in section.rows], range(len(titles))
    for variant, estimates in enumerate(zip(*by_row, strict=True)):
        values, lows, highs = _series(estimates)
        colour, mark = COLOURS[variant], _MARKS[variant % len(_MARKS)]
        axes.fill_between(places, lows, highs, color=colour, alpha=0.18, linewidth=0)
        axes.plot(places, values, color=colour, marker=mark, markersize=4, linewidth=1.6, clip_on=False)
    step = -(-len(titles) // 6)
    axes.set_xticks(places[::step], titles[::step])
    _scale(axes, axes.yaxis, [one for estimates in by_row for one in estimates])
    axes.set_title(section.figures[name], loc="left", pad=10)
    return Plot(section.figures[name], _svg(figure), is_wide=False)


def _series(estimates: Sequence[Interval | None]) -> tuple[list[float], list[float], list[float]]:
    return (
        [one.value if one else nan for one in estimates],
        [one.low if one and one.low is not None else nan for one in estimates],
        [one.high if one and one.high is not None else nan for one in estimates],
    )


def _is_share(estimates: Sequence[Interval | None]) -> bool:
    return any(one and one.kind == "share" for one in estimates)


def _scale(axes: Axes, axis: Axis, estimates: Sequence[Interval | None]) -> None:
    """Scale an axis from zero, and no further than a wild interval of two or three runs would be any use."""
    seen = list(filter(None, estimates))
    least, most = min(0, *(one.value for one in seen)), max(one.high or one.value for one in seen)
    axis.set_major_locator(MaxNLocator(3 if axis is axes.xaxis else 6, steps=[1, 2, 5, 10]))
    axis.grid(True)
    if _is_share(estimates):
        axis.set_major_formatter(PercentFormatter(1, decimals=None if most < 0.11 else 0))
        most = min(most * 1.1, 1)
    else:
        most = max(min(most, 2 * max(one.value for one in seen)) * 1.05, 1)
    (axes.set_xlim if axis is axes.xaxis else axes.set_ylim)(least, most)


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    nothing = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", transparent=True, metadata=nothing)
    svg = text.getvalue()
    return svg[svg.index("<svg") :]
