"""What `tansaku odds` draws: a few figures, and rows of chances with their bars."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from rich.bar import Bar
from rich.console import Console
from rich.table import Table

from tansaku._cli.options import say
from tansaku._cli.screen import STYLES
from tansaku._engine.display import exact_percent
from tansaku._wording import Phrase, Voice, phrase, printable

if TYPE_CHECKING:
    from tansaku._dice.distribution import Distribution
    from tansaku._studies.studies import OddsChart

MOST_ROWS = 40
_WIDEST_BAR = 36
_TAIL = Fraction(1, 20_000)  # in a long chart, each end's rarest totals share one row

Chance = Fraction | float


def show_distribution(found: "Distribution") -> None:
    _line(found.written if found.times == 1 else say(_repeated(found)), "bold cyan")
    if found.items:
        rows = [([printable(item), exact_percent(chance)], chance) for item, chance in found.items.items()]
        _chart(_columns("item", "chance"), rows)
        return
    mean = f"{found.mean:.2f}".rstrip("0").rstrip(".")
    _line(say(phrase("odds_program.summary", mean=mean, least=min(found.totals), most=max(found.totals))))
    if found.verdicts:
        verdicts = (
            f"{say(Phrase(f'odds_verdict.{flag}'))} {exact_percent(p)}" for flag, p in found.verdicts.items()
        )
        _line("  ".join(verdicts), "bold")
    _chart_of_numbers("total", found.totals)
    if successes := found.successes:
        _chart_of_numbers("successes", successes)


def show_chart(chart: "OddsChart", voice: Voice) -> None:
    for line in chart.lines:
        _line(voice(line.value), STYLES[line.tone])
    _chart(list(map(voice, chart.headings)), chart.rows, full=1)


def _columns(*names: str) -> list[str]:
    return [say(Phrase(f"odds_column.{name}")) for name in names]


def _repeated(found: "Distribution") -> Phrase:
    return phrase("odds_program.repeated", text=found.written, times=found.times)


def _chart_of_numbers(heading: str, chances: Mapping[int, Fraction]) -> None:
    rows, at_least = [], Fraction(1)
    for numbers in _runs_of(chances):
        chance = sum((chances[number] for number in numbers), Fraction())
        span = phrase("odds_program.span", least=numbers[0], most=numbers[-1])
        rows.append(
            (
                [
                    say(span if len(numbers) > 1 else numbers[0]),
                    exact_percent(chance),
                    exact_percent(at_least),
                ],
                chance,
            )
        )
        at_least -= chance
    _chart(_columns(heading, "chance", "at_least"), rows)


def _runs_of(chances: Mapping[int, Fraction]) -> list[list[int]]:
    """Return the numbers of each row. Where there are too many for one each, rows are of one round width."""
    numbers = list(chances)
    if len(numbers) <= MOST_ROWS:
        return [[number] for number in numbers]
    low, high = (
        next(
            n for n, so_far in zip(ends, accumulate(chances[n] for n in ends), strict=True) if so_far > _TAIL
        )
        for ends in (numbers, numbers[::-1])
    )
    widths = (digit * 10**power for power in range(19) for digit in (1, 2, 5))
    width = next(width for width in widths if (high - low) // width < MOST_ROWS - 1)
    rows: dict[int, list[int]] = {}
    for number in numbers:  # 1 to 5, then 6 to 10, as on a d100 table
        rows.setdefault((min(max(number, low), high) - 1) // width, []).append(number)
    return list(rows.values())


def _console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def _line(text: str, style: str = "") -> None:
    _console().print(printable(text), style=style, soft_wrap=True)


def _chart(headings: Sequence[str], rows: Sequence[tuple[list[str], Chance]], full: Chance = 0) -> None:
    """Print rows with a bar each.

    A bar of the whole width stands for `full`, or else for the greatest chance.
    """
    console = _console()
    table = Table(box=None, header_style="bright_black", pad_edge=False)
    for heading in headings:
        table.add_column(heading, justify="right", overflow="fold")
    table.add_column(max_width=_WIDEST_BAR)
    size = float(full or max(chance for _, chance in rows))
    for cells, chance in rows:
        table.add_row(*cells, Bar(size, 0, float(chance), color="cyan"))
    console.line()
    console.print(table)
