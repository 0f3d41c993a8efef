"""The totals at which each chart and drop table can be read."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil

from tansaku._engine.charts import RolledRows, totals_of
from tansaku._engine.packs import Keys
from tansaku._games.tower.abilities.effects.grant import Grant
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.content.faults import every_effect
from tansaku._games.tower.content.schema import Content, Drop
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, HIGHEST_FLOOR
from tansaku._wording import Atom, phrase

_HIGHEST_STRATUM = ceil(HIGHEST_FLOOR / FLOORS_A_STRATUM)


def rolled_rows(content: Content) -> list[RolledRows]:
    return [*_charts(content), *_drop_tables(content)]


def _charts(content: Content) -> Iterator[RolledRows]:
    unrolled = _read_without_rolling(content)
    for key, chart in content.charts.items():
        keys = ("charts", key, "rows")
        table = RolledRows.on_dice(keys, chart.name, chart.rows, chart.dice)
        if chart.each_die_on and key != "area_count":
            reason = phrase("unrolled.each_die", name=content.charts[chart.each_die_on].name)
            yield table._replace(totals=[], reason=reason)
            continue
        if chart.dice_in(1) != chart.dice:
            least, most = totals_of(chart.dice_in(1))[0], totals_of(chart.dice_in(_HIGHEST_STRATUM))[-1]
            reason = phrase("unrolled.with_stratum", dice=str(chart.dice), least=least)
            table = table._replace(totals=[range(least, most + 1)], reason=reason)
        yield table._replace(totals=[*table.totals, *unrolled[key]])


def _read_without_rolling(content: Content) -> defaultdict[str, set[range]]:
    """Return the totals at which others read each chart: a fixed row, or each die of their own roll."""
    totals: defaultdict[str, set[range]] = defaultdict(set)
    for effect in every_effect(content):
        if isinstance(effect, fx.RollChart) and effect.row is not None:
            totals[effect.chart].add(range(effect.row, effect.row + 1))
    for key, chart in content.charts.items():
        if chart.each_die_on:
            totals[chart.each_die_on] |= {range(1, chart.dice.sides + 1), *totals[key]}
    return totals


def _drop_tables(content: Content) -> Iterator[RolledRows]:
    bonuses = _drop_bonuses(content)
    least = max(2 + sum(by for by in bonuses if by < 0), 0)
    most = 6 * (2 + sum(by for by in bonuses if by > 0))
    reason = phrase("unrolled.drops", least=least, most=most)

    def table(keys: Keys, name: Atom, rows: tuple[Drop, ...]) -> RolledRows:
        lowest = max(least, rows[0].span[0]) if rows else least  # below its rows, nothing drops
        return RolledRows(keys, name, rows, [range(lowest, most + 1)], reason)

    yield table(("drops", "plain"), phrase("unrolled.plain_drops"), content.drops["plain"])
    for key, kind in content.enemies.items():
        yield table(("enemies", key, "drops"), kind.name, kind.drops)


def _drop_bonuses(content: Content) -> list[int]:
    """List the dice that each skill, item and status adds to a drop roll."""
    skills = [*content.skills.values(), *(item.use for item in content.items.values() if item.use)]
    statuses = [effect.status for skill in skills for effect in skill.effects_of(Grant)]
    statuses += [effect.status for effect in every_effect(content) if isinstance(effect, fx.PutStatus)]
    sources: list[Status | Item] = [*statuses, *content.items.values()]
    bonuses = [
        effect.by.sample.bonus
        for skill in skills
        for effect in skill.effects_of(Modify)
        if "drop" in effect.to
    ]
    return bonuses + [source.bonus.get("drop", 0) for source in sources]
