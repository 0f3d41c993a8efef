"""Charts that lead to each other for too long, found from how many effects each gives on average."""

from collections import defaultdict
from collections.abc import Iterable

from tansaku._engine.charts import row_for
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.spreads import merged, totals

LONGEST_MEAN = 100  # far below the chain at which play gives up, so that bad luck does not reach that
_SETTLED = 0.01

Reading = tuple[str, int | None]  # a chart, and the total to read on it or None to roll
Leads = defaultdict[Reading | None, float]  # how often each follows; None is any single effect


def endless_charts(content: Content) -> list[str]:
    leads = _all_leads(content)
    lengths: dict[Reading | None, float] = {None: 1.0}
    for _ in range(3 * LONGEST_MEAN):  # a loop grows by at least one effect each time round
        growth = 0.0
        for reading, following in leads.items():
            length = sum(times * lengths.get(other, 0) for other, times in following.items())
            length = min(length, LONGEST_MEAN**3)
            growth, lengths[reading] = max(growth, length - lengths.get(reading, 0)), length
        if growth < _SETTLED:
            break
    too_long = {reading: leads[reading] for reading in leads if lengths[reading] > LONGEST_MEAN}
    return list(dict.fromkeys(_culprits(too_long)))


def _culprits(too_long: dict[Reading, Leads]) -> Iterable[str]:
    """Yield where each long chain closes on itself or ends, and not every chart that leads there."""
    seen: dict[Reading, Reading] = {}
    for start in too_long:
        reading = start
        while reading not in seen:
            seen[reading] = start
            reading = next((other for other in too_long[reading] if other and other in too_long), reading)
        if seen[reading] == start:
            yield reading[0]


def _all_leads(content: Content) -> dict[Reading, Leads]:
    leads: dict[Reading, Leads] = {}
    waiting: list[Reading] = [(key, None) for key in reversed(content.charts)]
    while waiting:
        if (reading := waiting.pop()) not in leads and reading[0] in content.charts:
            leads[reading] = _leads_of(content, *reading)
            waiting += filter(None, leads[reading])
    return leads


def _leads_of(content: Content, key: str, total: int | None) -> Leads:
    chart, leads = content.charts[key], Leads(float)
    if other := chart.each_die_on:
        faces = range(1, chart.dice.sides + 1) if total is None else [total]
        for face in faces if other in content.charts and content.charts[other].rows else ():
            if not content.charts[other].leads_to(key, face):
                leads[other, face] += chart.dice.count / len(faces) if total is None else 1
    elif chart.rows:
        rolled = totals(chart.dice_in(1)) if total is None else {total: 1.0}
        rows = {row.span: row for row in chart.rows}
        for span, chance in merged((row_for(chart.rows, n).span, p) for n, p in rolled.items()).items():
            _follow(rows[span].effects + rows[span].supplement, chance, leads)
    return leads


def _follow(effects: Iterable[fx.Effect], times: float, leads: Leads) -> None:
    """Add up how often these effects lead to each chart.

    A check is taken to be even, and each branch of a choice as likely as another.
    """
    for effect in effects:
        leads[None] += times
        match effect:
            case fx.RollChart():
                leads[effect.chart, effect.row] += times
            case fx.Guardian():
                leads[effect.chart, None] += times
            case fx.Pit():
                leads["event", None] += times  # of the area where the party lands
            case fx.Test():
                _follow(effect.passed + effect.failed, times / 2, leads)
                _follow(effect.each_failure, times * 2 if effect.whom == "all" else times / 2, leads)
            case fx.Choice():
                for branch in effect.options:
                    _follow(branch.effects, times / len(effect.options), leads)
