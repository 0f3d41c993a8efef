"""The chance of an F.O.E. in the next areas: exact, or simulated where the content cannot be solved."""

from collections import Counter
from itertools import accumulate
from random import Random
from typing import NamedTuple

from tansaku._engine.display import Toned, exact_percent
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.routes import foe_from_town
from tansaku._games.tower.odds.spreads import Unsolvable
from tansaku._games.tower.policy.autopilot import AUTOPILOT
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.studies.areas import AREAS, FOE, PlainAreas
from tansaku._studies.studies import OddsChart, Scope
from tansaku._studies.tallies import Sums
from tansaku._wording import Atom, Phrase, Voice, phrase

RUNS = 20_000


class FoeOdds(NamedTuple):
    by_area: list[float]  # within 1, 2, ... areas
    runs: int | None = None  # None when it is exact
    reason: Phrase | None = None  # why it is not


def foe_odds(tower: Tower, content: Content, areas: int) -> FoeOdds:
    experiment, generator = PlainAreas(tower, content, areas), Random(0)
    try:
        return FoeOdds(foe_from_town(Simulation(AUTOPILOT, experiment.tower, content, generator), areas))
    except Unsolvable as unsolvable:
        runs = (experiment.run(generator) for _ in range(RUNS))
        met_in = Counter(run[AREAS] for run in runs if run[FOE])
        met_by = accumulate(met_in[area] for area in range(1, areas + 1))
        return FoeOdds([met / RUNS for met in met_by], RUNS, unsolvable.reason)


def foe_chart(tower: Tower, content: Content, scope: Scope, voice: Voice) -> OddsChart:
    """Return what `tansaku odds tower` prints."""
    tower.intrusion = scope["intrusion"]
    by_area, runs, reason = foe_odds(tower, content, scope["areas"])
    lines = [
        Toned(phrase("foe_odds.title", floor=tower.floor, intrusion=tower.intrusion), "heading"),
        Toned(phrase("foe_odds.assumed"), "quiet"),
    ]
    headings: list[Atom] = [phrase("foe_odds.areas"), phrase("odds_column.chance")]
    rows = [([str(areas), exact_percent(chance)], chance) for areas, chance in enumerate(by_area, 1)]
    if runs:
        lines.append(Toned(phrase("foe_odds.simulated", runs=runs, reason=reason or ""), "warning"))
        headings.append(phrase("odds_column.interval"))
        for cells, chance in rows:
            low, high = map(exact_percent, _interval(chance, runs))
            cells.append(voice(phrase("odds_program.span", least=low, most=high)))
    data = {
        "foe": by_area[-1],
        "by_area": by_area,
        "runs": runs,
        "interval": runs and _interval(by_area[-1], runs),
        "reason": reason and voice(reason),
    }
    return OddsChart(data, lines, headings, rows)


def _interval(share: float, runs: int) -> tuple[float, float]:
    hits = round(share * runs)
    found = Sums("share", runs, hits, hits, 0).estimate()
    return found.low or 0.0, found.high or 1.0
