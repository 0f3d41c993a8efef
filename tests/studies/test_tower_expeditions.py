"""Whole expeditions by the built-in player, and the same party at other levels."""

import pickle
from random import Random
from statistics import fmean

import pytest
from tiers import slow_except

from tansaku._engine.codec import encode
from tansaku._games.tower.game import GAME as TOWER
from tansaku._games.tower.studies.expeditions import Expeditions
from tansaku._games.tower.studies.levels import at_level
from tansaku._studies.experiments import Measure
from tansaku._wording import Refusal, Voice

CONTENT = TOWER.built_in_content()


@pytest.fixture
def town(start_table):
    def make(lines="status", *rules, **options):
        return start_table("tower", preset="solo", rules=rules, **options).do(lines).table.now().state

    return make


def runs(tower, count, to_floor=None):
    experiment = Expeditions(tower, CONTENT, to_floor)
    return [experiment.run(Random(seed)) for seed in range(count)]


def summary(seen, figure):
    return [run[Measure("summary", "", figure)] for run in seen]


def endings(tower, count, to_floor=None):
    experiment = Expeditions(tower, CONTENT, to_floor)
    return [
        experiment.title(measure.section, measure.row).key.removeprefix("ending.")
        for seed in range(count)
        for measure, happened in experiment.run(Random(seed)).items()
        if measure.section == "endings" and happened
    ]


def everyone(*settings):
    return "; ".join(f"set p{n} {setting}" for n in range(1, 5) for setting in settings)


def test_a_run_depends_on_its_generator_alone(town):
    tower = town("give 宝石 5 2000")
    before, experiment = encode(tower), Expeditions(tower, CONTENT, 2)
    first, other = experiment.run(Random(1)), experiment.run(Random(2))
    assert first == pickle.loads(pickle.dumps(experiment)).run(Random(1)) != other
    assert encode(tower) == before


def test_it_stops_at_the_last_floors_stairs_and_tallies_there(town):
    seen = runs(town(everyone("max_hp 900", "hp 900", "damage 300", "hit 50")), 10, to_floor=2)
    assert set(summary(seen, "highest_floor")) == {2}
    assert all(summary(seen, "finished")) and not any(summary(seen, "boss"))
    assert min(summary(seen, "xp")) >= 10
    assert {measure.row for run in seen for measure in run if measure.section == "floors"} == {"1", "2"}
    on_setting_out = [seen[0][Measure("floors", "1", f"{pool}_left")] for pool in ("hp", "mp", "fate")]
    assert on_setting_out == [100, 100, 20]


def test_each_run_has_one_ending_and_it_names_the_cause(town):
    assert endings(town(everyone("hp 900", "damage 300", "hit 50"), floor=5), 5) == ["finished"] * 5
    assert endings(town(everyone("hp 900", "damage 300", "hit 50"), floor=5), 3, 7) == ["unready"] * 3
    frail = everyone("hp 1", "mp 0", "initiative 0", "move 0", "luk 0", "evade 2D-30")
    assert "fled_boss" in endings(town(frail, "fate=never", floor=5), 10)
    cornered = everyone("level 1", "hp 1", "mp 0", "move 0", "luk 0")
    assert "lost_boss" in endings(town(cornered, "fate=never", floor=5), 10)
    assert "daunted" in endings(town(everyone("damage 1"), floor=4), 10)


def test_the_starting_intrusion_value_counts(town):
    strong = everyone("damage 300", "hit 50", "initiative 99")
    calm, loud = (runs(town(f"{strong}; set intrusion {value}", floor=5), 20) for value in (0, 14))
    assert not any(summary(calm, "foe"))
    assert sum(summary(loud, "foe")) >= 15


@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_measure_has_its_titles(town, language):
    experiment, voice = Expeditions(town(), CONTENT, 1), Voice(TOWER.catalogue, language)
    for section, row, figure in experiment.run(Random(0)):
        assert {f"section.{section}", f"figure.{figure}"} <= TOWER.catalogue.entries.keys()
        assert not row or voice(experiment.title(section, row))


@pytest.mark.parametrize("to_floor", [5, 56])
def test_a_goal_below_the_start_or_far_above_it_is_refused(town, to_floor):
    with pytest.raises(Refusal, match="no_such_goal"):
        Expeditions(town(floor=6), CONTENT, to_floor)


def test_a_raised_party_is_the_one_that_levelup_gives_and_has_gold_for_gear(town):
    tower = town()
    raised = at_level(tower, CONTENT, 9)
    assert raised.party == town(everyone("xp 260") + "; levelup all" * 4).party
    assert raised.gold - tower.gold == 4 * 260 * 20


def test_a_lower_level_runs_the_growth_backwards(town):
    tower = town()
    assert at_level(at_level(tower, CONTENT, 17), CONTENT, 5).party == tower.party
    novices = at_level(town("set p1 hp 10"), CONTENT, 1)
    assert novices.gold == tower.gold
    assert [hero.hp for hero in novices.party.values()] == [1, 29, 25, 26]


def test_a_level_that_cannot_be_had_is_refused(town):
    tower = town()
    with pytest.raises(Refusal, match="no_such_level"):
        at_level(tower, CONTENT, 0)
    tower.party["ミナ"].classes = ["ダンサー"]
    assert at_level(tower, CONTENT, 5).party == tower.party
    with pytest.raises(Refusal, match=r"no_growth.*ミナ"):
        at_level(tower, CONTENT, 6)


@pytest.mark.parametrize("number", slow_except(CONTENT.strata, 1))
def test_each_stratum_is_neither_hopeless_nor_a_gift_at_its_level(town, number):
    """Loose, to stay quick: docs/measurements.md has the figures from 1,000 runs."""
    tower = at_level(town(floor=5 * number - 4), CONTENT, CONTENT.strata[number].level)
    assert 0.4 <= fmean(summary(runs(tower, 40), "boss")) <= 0.9
