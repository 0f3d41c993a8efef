"""Writes the tower's charts, traps and drop tables as オリジナル表."""

from collections.abc import Iterator, Sequence
from functools import partial

from tansaku._dice import Dice
from tansaku._engine.charts import row_for
from tansaku._formats.pieces.original_tables import OriginalTable
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.content.effects import Areas, Chart
from tansaku._games.tower.content.schema import Content, Drop, Stratum
from tansaku._games.tower.formats.exports.chart_effects import described
from tansaku._games.tower.formats.pieces.piece_export import level_now
from tansaku._games.tower.rules.combat.bestiary import drop_value
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Atom, Value, phrase


def charts(tower: Tower, content: Content) -> Iterator[OriginalTable]:
    """Yield each chart as the party would roll it now: in its stratum, at its level, with its drop dice."""
    for key, chart in content.charts.items():
        yield _chart(tower, content, key, chart)
    for number, stratum in content.strata.items():
        title = phrase("original_table.traps", stratum=stratum.name)
        yield OriginalTable(
            f"traps.{number}", title, Dice(1, len(stratum.traps)), partial(_trap, content, stratum)
        )
    dice = Dice(2).plus(max(figures.bonus(content, hero, "drop") for hero in tower.party.values()))

    def drop_table(
        key: str, name: Atom, level: int, drops: Sequence[Drop], always: list[Atom]
    ) -> OriginalTable:
        title = phrase("original_table.drops", name=name, level=level)
        return OriginalTable(f"drops.{key}", title, dice, partial(_drop, drops, always, level, dice))

    for key, drops in content.drops.items():
        if key not in content.enemies:
            yield drop_table(key, phrase("original_table.any_enemy"), tower.mean_level, drops, [])
    for key, kind in content.enemies.items():
        if kind.drops or kind.always_drops:
            always: list[Atom] = [content.items[item].name for item in kind.always_drops]
            yield drop_table(key, kind.name, level_now(tower, content, key), kind.drops, always)


def _chart(tower: Tower, content: Content, key: str, chart: Chart) -> OriginalTable:
    read = content.charts[chart.each_die_on] if chart.each_die_on else chart

    def result(total: int) -> list[Value]:
        if chart.each_die_on and read.leads_to(key, total):
            return [phrase("original_table.nothing")]
        row = row_for(read.rows, total)
        effects = row.effects + (row.supplement if tower.rules.open_events == "supplement" else ())
        if row.text:  # it already says how many areas there are
            effects = tuple(effect for effect in effects if not isinstance(effect, Areas))
        return [row.text or "", *described(effects, content)]

    if chart.each_die_on:
        title = phrase("original_table.each_die", chart=chart.name, times=chart.dice.count)
        return OriginalTable(key, title, Dice(1, chart.dice.sides), result)
    in_stratum = phrase("original_table.in_stratum", chart=chart.name, stratum=tower.stratum)
    return OriginalTable(
        key, in_stratum if chart.add_stratum else chart.name, chart.dice_in(tower.stratum), result
    )


def _trap(content: Content, stratum: Stratum, total: int) -> list[Value]:
    trap = stratum.traps[total - 1]
    return [trap.name, trap.text, *described(trap.effects, content)]


def _drop(drops: Sequence[Drop], always: list[Atom], level: int, dice: Dice, total: int) -> list[Value]:
    def item(row: Drop) -> Atom:
        value = drop_value(level, drops.index(row)) if row.value is None else row.value
        return phrase("loot.piece", name=row.name, value=value)

    lines: list[Value] = [item(row_for(drops, total))] if drops and total >= drops[0].span[0] else []
    lines += [always] if always else []
    if total == dice.count * dice.sides:  # more dice reach further
        beyond = (row for row in drops if row.span[0] > total)
        lines += [phrase("original_table.beyond", total=row.span[0], item=item(row)) for row in beyond]
    return lines or [phrase("original_table.no_drop")]
