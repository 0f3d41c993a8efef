import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.tower.content.built_in import built_in_content
from tansaku._games.tower.content.effects import Chart, ChartRow, GiveItem, RollChart
from tansaku._games.tower.content.faults import faults_in as found_in
from tansaku._games.tower.content.schema import Drop
from tansaku._games.tower.game import GAME as TOWER
from tansaku._games.tower.rules.combat.bestiary import drop_value, make_enemy, plain_figures
from tansaku._wording import Voice

CONTENT = built_in_content()


def faults_in(content):
    voice = Voice(TOWER.catalogue, "en")
    return [f"{'.'.join(map(str, fault.keys[:2]))}: {voice(fault.cause)}" for fault in found_in(content)]


def with_charts(**charts):
    return replace(CONTENT, charts=CONTENT.charts | charts)


def chart(*spans, effects=(), **more):
    return Chart(name="x", dice=Dice(1), rows=tuple(ChartRow(on=on, effects=effects) for on in spans), **more)


def test_every_rule_has_a_test():
    sources = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert {int(number) for number in re.findall(r"^def test_t(\d+)_", sources, re.M)} == {*range(1, 39)}


def test_the_enemy_curve_fits_the_scale():
    first, second, tenth = map(plain_figures, (1, 2, 10))
    assert 24 <= first.hp <= 30
    assert 35 <= second.hp <= 41
    for dice in (first.hit, first.evade, second.hit):
        assert dice in [Dice(2, 6, bonus) for bonus in (3, 4, 5)]
    assert first.damage in [Dice(2, 6, bonus) for bonus in range(3, 11)]
    assert second.damage in [Dice(2, 6, bonus) for bonus in range(8, 15)]
    assert (first.pdef in range(6), first.mdef in range(9), second.pdef in range(4, 11)) == (True,) * 3
    assert (tenth.hp, tenth.pdef, tenth.mdef) == (109, 16, 8)
    assert (tenth.hit, tenth.damage, tenth.evade) == (Dice(3, 6, 11), Dice(5, 6, 20), Dice(2, 6, 5))
    assert {figures.initiative for figures in (first, second, tenth)} <= set(range(3, 11))


def test_drops_fit_the_scale():
    assert [[drop_value(level, row) for row in range(3)] for level in (1, 10)] == [
        [10, 30, 200],
        [300, 1000, 1300],
    ]


def test_no_enemy_is_quicker_than_16_up_to_level_15():
    kinds = [kind for kind in CONTENT.enemies.values() if (kind.level or 0) <= 15]
    assert max(make_enemy(kind, kind.level or 15).initiative for kind in kinds) <= 16


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (chart((1, 2), (4, 6)), "There is no row for 3."),
        (chart((1, 5)), "There is no row for 6."),
        (chart((1, 3), (3, 6)), "Another row also takes 3, or the rows are out of order."),
        (chart((1, 6), effects=(RollChart(chart="lost"),)), 'There is no "lost" in charts.'),
        (chart((1, 6), effects=(GiveItem(item="lost"),)), 'There is no "lost" in items.'),
        (chart((1, 6), effects=(RollChart(chart="x"),)), "The effects that follow from this chart never end"),
        (chart(each_die_on="x"), 'The chart "x" has no rows to read a die on.'),
    ],
)
def test_a_broken_chart_is_reported(broken, fault):
    [found] = faults_in(with_charts(x=broken))
    assert found.startswith(f"charts.x: {fault}")


def test_charts_that_only_lead_to_each_other_are_endless():
    to_x, to_y = (chart((1, 6), effects=(RollChart(chart=name),)) for name in "xy")
    assert len(faults_in(with_charts(x=to_y, y=to_x))) == 1
    assert (
        faults_in(
            with_charts(x=to_y, y=replace(to_x, rows=(ChartRow(on=1), replace(to_x.rows[0], on=(2, 6)))))
        )
        == []
    )


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"boss": "lost"}, 'There is no "lost" in enemies.'),
        ({"enemies": ()}, "This list cannot be empty."),
        ({"traps": ()}, "This list cannot be empty."),
    ],
)
def test_a_broken_stratum_is_reported(change, fault):
    strata = CONTENT.strata | {1: replace(CONTENT.strata[1], **change)}
    assert faults_in(replace(CONTENT, strata=strata)) == [f"strata.1: {fault}"]


@pytest.mark.parametrize("strata", [{}, {2: CONTENT.strata[1]}])
def test_strata_are_numbered_from_one(strata):
    assert "There is no stratum 1." in faults_in(replace(CONTENT, strata=strata))[0]


def test_a_gap_in_a_drop_table_is_reported():
    drops = {"plain": (Drop(on=(6, 8), name="a"), Drop(on=10, name="b"))}
    assert faults_in(replace(CONTENT, drops=drops)) == ["drops.plain: There is no row for 9."]
