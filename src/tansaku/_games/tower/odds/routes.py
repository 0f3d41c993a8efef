"""The chance that an F.O.E. appears on the way through several areas (T4 to T10)."""

from collections import defaultdict
from functools import lru_cache

from tansaku._games.tower.odds.events import Events, Outcomes
from tansaku._games.tower.odds.spreads import Spread, merged, totals
from tansaku._games.tower.rules.exploration.climbing import areas_for
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, TowerPlay, stratum_of

_NEGLIGIBLE = 1e-12  # a run of criticals can take the intrusion value anywhere; such runs are not followed

Values = Spread[int]  # of the intrusion value, where no F.O.E. has come


def foe_from_town(play: TowerPlay, areas: int) -> list[float]:
    """Return the chance of an F.O.E. within 1, 2, ... `areas` areas of setting out.

    A pit's landing is an area, and a boss is absent.
    """
    tower, strata = play.state, dict[int, Events]()
    # By the floor, and how many of its areas are still ahead: 0 before arriving on it.
    places: dict[tuple[int, int], Values] = {(tower.floor, 0): {tower.intrusion: 1.0}}
    chances = []
    for left in range(areas, 0, -1):
        onward: defaultdict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
        for (floor, ahead), values in places.items():
            stratum = stratum_of(floor)
            events = strata[stratum] = strata.get(stratum) or Events(play, floor)
            rise = stratum if not ahead or tower.rules.intrusion_step == "area" else 0
            stayed, fell = _entering(events, values, rise, has_event=floor % FLOORS_A_STRATUM > 0)
            onward[max(floor - 1, 1), 0] += fell.items()
            for length, share in ({ahead: 1.0} if ahead else _floor_lengths(play, floor, stratum)).items():
                place = (floor, min(length - 1, left)) if length > 1 else (floor + 1, 0)
                onward[place] += [(value, chance * share) for value, chance in stayed.items()]
        places = {place: merged(values) for place, values in onward.items() if values}
        chances.append(_rest(sum(sum(values.values()) for values in places.values())))
    return chances


@lru_cache(maxsize=64)  # every seat asks the same after each step
def foe_on_this_floor(events: Events, intrusion: int, steps: tuple[tuple[int, bool], ...]) -> float:
    """Return the chance of an F.O.E. over some steps.

    Each step is a rise, and whether an event follows it. Falling down a pit ends the floor.
    """
    values, fallen = {intrusion: 1.0}, 0.0
    for rise, has_event in steps:
        values, fell = _entering(events, values, rise, has_event=has_event)
        fallen += sum(fell.values())
    return _rest(fallen + sum(values.values()))


def _entering(events: Events, values: Values, rise: int, *, has_event: bool) -> tuple[Values, Values]:
    """Follow the entering of one area.

    T7: the value rises, any F.O.E. comes, and then the event. The second spread is down a pit.
    """
    stayed: Values = defaultdict(float)
    fell: Values = defaultdict(float)
    for before, chance in values.items():
        risen, unheard = events.shifted(before, rise)
        if (chance := chance * unheard) > _NEGLIGIBLE:
            outcomes: Outcomes = events.of_an_area(risen) if has_event else {(risen, "here"): 1.0}
            for (after, where), share in outcomes.items():
                (fell if where == "fell" else stayed)[after] += chance * share
    return stayed, fell


def _floor_lengths(play: TowerPlay, floor: int, stratum: int) -> Spread[int]:
    chart = play.content.charts["area_count"]
    if not floor % FLOORS_A_STRATUM:
        return {1: 1.0}
    return merged((areas_for(chart, total), p) for total, p in totals(chart.dice_in(stratum)).items())


def _rest(chance: float) -> float:
    return round(max(1 - chance, 0), 9)
