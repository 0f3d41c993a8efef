"""What is remembered of fighters, and what an unwatched simulation skips, never change the play."""

from random import Random

import pytest
from simulations import ask
from tiers import slow_except
from tower.made_up_skills import made_up

from tansaku._engine.codec import clone, encode
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.profiles import profile_of
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.content.memory import Memory
from tansaku._games.tower.rules.learning import learn


def expeditions(seed=0):
    """Seeds above 0 give the party made-up skills."""
    experiment = ask(preset="solo", scope={"to_floor": 2 if seed else 5}).experiments[0]
    heroes = list(experiment.tower.party.values())
    for number in range(12 if seed else 0):
        learn(heroes[number % len(heroes)], made_up(SkillRow(name=f"技{number}", text=f"{seed} {number}")))
    return experiment


def played(experiment):
    generator = Random(1)
    return [experiment.run(generator) for _ in range(3)]


def test_a_fighter_keeps_its_profile_until_a_figure_changes():
    experiment = expeditions()
    content, hero = experiment.content, next(iter(experiment.tower.party.values()))
    saved, profile, before = encode(hero), profile_of(content, hero), figures.initiative(content, hero)
    assert encode(hero) == saved
    hero.hp -= 1
    assert hero.profile is profile is profile_of(content, clone(hero))
    hero.initiative += 2
    assert figures.initiative(content, hero) == before + 2
    hero.statuses = [Status(name="haste", bonus={"initiative": 3})]
    assert figures.initiative(content, hero) == before + 5


def test_skills_keep_their_order():
    experiment = expeditions(1)
    content, hero = experiment.content, next(iter(experiment.tower.party.values()))
    assert list(figures.skills_of(content, hero))[-3:] == ["技0", "技4", "技8"]
    hero.own = dict(reversed(hero.own.items()))
    assert list(figures.skills_of(content, hero))[-3:] == ["技8", "技4", "技0"]


def test_another_content_gives_another_profile():
    experiment = expeditions()
    hero, bare = next(iter(experiment.tower.party.values())), clone(experiment.content)
    bare.skills.clear()
    assert figures.skills_of(experiment.content, hero)
    assert not figures.skills_of(bare, hero)


@pytest.mark.parametrize("seed", slow_except(range(8), 0, 1))
def test_play_is_the_same_with_nothing_remembered(monkeypatch, seed):
    experiment = expeditions(seed)
    usual = played(experiment)
    experiment.content = clone(experiment.content)
    monkeypatch.setattr(Memory, "recall", lambda _, key, work_out, *arguments: work_out(*arguments))
    assert played(experiment) == usual


@pytest.mark.parametrize("seed", slow_except(range(8), 0, 1))
def test_play_is_the_same_when_it_is_watched(monkeypatch, seed):
    experiment = expeditions(seed)
    usual = played(experiment)
    monkeypatch.setattr(Simulation, "is_watched", True)
    assert played(experiment) == usual
