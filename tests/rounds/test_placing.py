from random import Random
from types import SimpleNamespace

import pytest

from tansaku._games.rounds import grid
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import placing
from tansaku._games.rounds.rules.state import RoundsSwitches, Scene


def best_by_scoring_every_square(terrain, party, size):
    misses = {}
    for square, walk in grid.Routes(terrain, party[0]):
        body = grid.Body(square, size)
        is_free = not any(body.holds(hero.at) for hero in party) and terrain.terrain(square) != "+"
        if is_free and grid.fits(terrain, body):
            feet = min(grid.distance(hero, body) for hero in party)
            misses[square] = max(30 - feet, feet - 60, 0), walk > 60
    return [square for square, miss in misses.items() if miss == min(misses.values())]


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize(
    "terrain",
    [
        grid.generate("rooms", "1"),
        grid.generate("cave", "2"),
        grid.blank(6, 5),  # all of it is too near
        grid.Map(("." * 20, "#" * 19 + ".", *["." * 20] * 3)),  # room for a swarm only after a long walk
        grid.Map(("." * 24, *["#" * 20 + "...."] * 3)),  # and only too far away
    ],
)
def test_r21_a_wanderer_is_drawn_from_the_squares_that_miss_least(terrain, size):
    squares = [square for square, _ in grid.Routes(terrain, grid.Body(grid.party_start(terrain, 1)[0]))]
    party = [grid.Body(square) for square in Random(size).sample(squares[:4], 2)]
    heroes = [Creature(id=str(one), is_player=True, ac=1, hp=1, max_hp=1, at=one.at) for one in party]
    scene = Scene(rules=RoundsSwitches(), creatures={hero.id: hero for hero in heroes}, map=terrain)
    monster = Creature(id="e1", ac=1, hp=1, max_hp=1, size=size)
    expected = best_by_scoring_every_square(terrain, party, size)
    assert expected
    for drawn, square in enumerate(expected):

        def lot(_name, count, drawn=drawn):
            assert count == len(expected)
            return drawn

        assert placing.wandering_square(SimpleNamespace(state=scene, lot=lot), monster) == square
