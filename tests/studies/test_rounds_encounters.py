"""The wandering rows against a fresh party, and that party at other levels."""

import pickle
from random import Random

import pytest
from msgspec.structs import replace
from tables import PARTIES, table_options

from tansaku._dice import Dice
from tansaku._engine.codec import encode
from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.game import GAME as ROUNDS
from tansaku._games.rounds.rules.costs import slots_left
from tansaku._games.rounds.studies.encounters import MOST_ROUNDS, Encounters
from tansaku._games.rounds.studies.levels import at_level
from tansaku._studies.experiments import Measure
from tansaku._tables.opening import prepare
from tansaku._wording import Refusal, Voice

CONTENT = ROUNDS.built_in_content()
ENDINGS = ("won", "got_away", "routed", "stalemate")


def fresh(**options):
    return prepare(ROUNDS, table_options(language="en", **options), "1").start.state


def duo(**options):
    return fresh(party=(PARTIES / "rounds.csv",), **options)


def means(scene, runs=20, **figures):
    """Against a table of one row: the first of `half`, with these figures."""
    table = CONTENT.wandering["half"]
    content = Content(wandering={"own": replace(table, rows=(replace(table.rows[0], **figures),))})
    experiment, generator = Encounters(scene, content, [1]), Random(1)
    seen = [experiment.run(generator) for _ in range(runs)]
    return {f"{key.section}.{key.figure}": sum(run[key] for run in seen) / runs for key in seen[0]}


@pytest.mark.parametrize("options", [{}, {"preset": "solo"}, {"rules": ["capture_range=any", "dice=typed"]}])
def test_a_run_meets_each_row_at_each_tier_and_ends_each_in_one_way(options):
    seen = Encounters(duo(**options), CONTENT).run(Random(1))
    rows = {measure.row for measure in seen}
    assert len(rows) == 12 * 3
    assert all(sum(seen[Measure("wanderers", row, ending)] for ending in ENDINGS) == 1 for row in rows)


def test_a_run_depends_on_its_dice_alone_and_leaves_the_scene_be():
    scene = fresh()
    before, experiment = encode(scene), Encounters(scene, CONTENT, [2])
    first, other = experiment.run(Random(1)), experiment.run(Random(2))
    assert pickle.loads(pickle.dumps(experiment)).run(Random(1)) == first != other
    assert encode(scene) == before


def test_each_figure_and_row_has_a_title():
    experiment, voice = Encounters(fresh(), CONTENT, [3]), Voice(ROUNDS.catalogue, "en")
    for section, _, figure in experiment.run(Random(1)):
        assert {f"section.{section}", f"figure.{figure}"} <= ROUNDS.catalogue.entries.keys()
    title = voice(experiment.title("wanderers", "one 2 3"))
    assert title == "one 2–5 tier 3 CR3 (AC15 HP25 +6 1d8+2, paralysis DC13)"


def test_a_harmless_monster_is_beaten_and_taken_at_no_cost():
    seen = means(duo(), hp=1, ac=0, damage=Dice(), save_dc=None, poison=None)
    assert (seen["wanderers.won"], seen["captures.captured"], seen["wanderers.party_hp_lost"]) == (1, 1, 0)


def test_an_overwhelming_monster_kills_the_party():
    seen = means(duo(), hp=999, attack=30, damage=Dice(0, 6, 99))
    assert (seen["wanderers.routed"], seen["wanderers.someone_died"]) == (1, 1)
    assert seen["wanderers.party_hp_lost"] == 10 + 12


def test_a_fight_that_nobody_can_win_is_cut_off():
    seen = means(duo(), 2, hp=99_999, damage=Dice(), save_dc=None, poison=None)
    assert (seen["wanderers.stalemate"], seen["wanderers.rounds_taken"]) == (1, MOST_ROUNDS)


def test_armour_and_not_hp_makes_a_capture_hard():
    soft, tough, armoured = means(duo(), ac=5, hp=1), means(duo(), ac=5, hp=500), means(duo(), ac=25)
    assert min(soft["captures.captured"], tough["captures.captured"]) > 0.8 > armoured["captures.captured"]


def test_it_plays_on_a_map():
    seen = means(fresh(map="rooms"), 3, hp=1)
    assert seen["wanderers.won"] > 0


def test_a_level_moves_hp_proficiency_and_what_a_class_brings():
    bram, nico, sela, orto = at_level(fresh(), CONTENT, 5).party
    assert [hero.hp for hero in (bram, nico, sela, orto)] == [44, 38, 38, 32]
    assert (bram.attacks, bram.powers[0].attack, bram.saves["con"], bram.hit_dice_left) == (2, 6, 5, 5)
    assert (nico.attacks, sneak_dice(nico), nico.modifier("stealth")) == (1, 3, 9)
    assert slots_left(orto) == {1: 4, 2: 3, 3: 2}


def test_a_level_moves_the_common_features_of_a_sheet_with_no_class():
    bram, nico, sela, orto = at_level(fresh(party=(PARTIES / "figures_only.csv",)), CONTENT, 5).party
    flame, shatter = written_of(sela.powers[1]), written_of(orto.powers[2])
    assert (bram.attacks, sneak_dice(nico), flame.dc, str(flame.damage), str(shatter.damage)) == (
        2,
        3,
        14,
        "2D8",
        "3D8",
    )


def sneak_dice(rogue):
    return next(trait.values.count for trait in rogue.traits if trait.id == "sneak-attack")


def test_a_level_can_be_taken_back():
    scene = fresh()
    assert at_level(at_level(scene, CONTENT, 17), CONTENT, 3) == scene == fresh()
    assert [hero.hp for hero in at_level(scene, CONTENT, 1).party] == [12, 10, 10, 8]


@pytest.mark.parametrize("level", [0, 21])
def test_a_level_outside_the_game_is_refused(level):
    with pytest.raises(Refusal, match="no_such_level"):
        at_level(fresh(), CONTENT, level)
