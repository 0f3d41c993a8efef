from itertools import pairwise, product
from random import Random

import pytest

from tansaku._games.rounds.formats.maps.map_files import is_text_map
from tansaku._games.rounds.grid import (
    Body,
    Footing,
    Map,
    Routes,
    distance,
    fits,
    is_tight,
    on_edge,
    party_start,
    read_map,
    step_costs,
)
from tansaku._wording import Refusal


def sketch(rows):
    return read_map(rows.replace(" ", "\n"))


def may_step(map, size, blocked, here, there):
    def terrains(*places):
        return {map.terrain(square) for place in places for square in Body(place, size).squares}

    if terrains(there) & {None, "#"} or blocked & set(Body(there, size).squares):
        return False
    straight = here[0] == there[0] or here[1] == there[1]
    return straight or not terrains(here, there, (here[0], there[1]), (there[0], here[1])) & {"#", "+"}


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("seed", range(6))
def test_r21_routes_agree_with_a_plain_search(size, seed):
    random = Random(seed)
    map = Map(tuple("".join(random.choices("." * 8 * size**2 + "##+o", k=13)) for _ in range(11)))
    everywhere = list(product(range(13), range(11)))
    mover = Body(random.choice([at for at in everywhere if fits(map, Body(at, size))]), size)
    blocked = frozenset(random.sample(everywhere, 3)) - set(mover.squares)
    expected, queue = {mover.at: 0}, [mover.at]
    for x, y in queue:
        for there in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if there not in expected and may_step(map, size, blocked, (x, y), there):
                expected[there] = expected[x, y] + 5
                queue.append(there)
    found = Routes(map, mover, blocked)
    assert dict(found) == expected
    assert list(dict(found).values()) == sorted(expected.values())
    assert dict(Routes(map, mover, blocked, 14)) == {at: feet for at, feet in expected.items() if feet <= 10}
    for goal, feet in expected.items():
        path = [mover.at, *found.path(goal)]
        assert (path[-1], 5 * len(path) - 5) == (goal, feet)
        assert all(may_step(map, size, blocked, *step) for step in pairwise(path))


@pytest.mark.parametrize(
    ("other", "feet"),
    [(Body((4, 4)), 0), (Body((6, 6)), 5), (Body((9, 4)), 20), (Body((0, 0), 2), 10), (Body((0, 3), 4), 0)],
)
def test_r21_distance_is_between_the_nearest_squares(other, feet):
    assert distance(Body((3, 3), 3), other) == distance(other, Body((3, 3), 3)) == feet


def test_r21_no_diagonal_step_passes_a_corner():
    assert Routes(sketch(".# .."), Body((0, 0))).path((1, 1)) == [(0, 1), (1, 1)]
    assert Routes(Map(("..", ".."), ((1, 0, 1, 1),)), Body((0, 0))).path((1, 1)) == [(0, 1), (1, 1)]


def test_r21_a_path_keeps_to_the_straight_line():
    found = Routes(Map(("." * 7,) * 7), Body((0, 3)))
    assert found.path((6, 3)) == [(x, 3) for x in range(1, 7)]
    assert found.path((6, 5)) == [(1, 3), (2, 4), (3, 4), (4, 4), (5, 5), (6, 5)]


def test_r21_a_free_wall_stops_steps_and_divides_no_body():
    map = Map(("....",) * 3, ((2, 0, 2, 3), (0, 0, 0, 3)))
    assert set(dict(Routes(map, Body((0, 0), 2)))) == {(0, 0), (0, 1)}
    assert not fits(map, Body((1, 0), 2))
    assert not fits(Map(("..",), ((0, 0, 1, 1),)), Body((0, 0)))
    assert (on_edge(map, Body((0, 1))), on_edge(map, Body((3, 1)))) == (False, True)


def test_r21_a_body_needs_room_for_all_its_squares():
    map = sketch("+o# ./.")
    assert fits(map, Body((0, 0), 2))
    assert not any(fits(map, body) for body in (Body((1, 0), 2), Body((0, 1), 2), Body((-1, 0))))


def test_r16_any_side_of_a_body_may_be_on_the_edge():
    map = Map((".....",) * 5)
    assert [on_edge(map, Body((x, 1), 2)) for x in range(4)] == [True, False, False, True]


def test_r21_the_party_starts_together_in_the_main_part_of_the_map():
    map = sketch("######### .#......# .#.....+. .#......# #########")
    start = party_start(map, 3)
    assert len(set(start)) == 3
    assert all(2 <= x <= 7 and distance(Body(start[0]), Body((x, y))) <= 5 for x, y in start)


def test_r21_a_party_with_no_room_is_refused():
    with pytest.raises(Refusal, match="no_room"):
        party_start(sketch("..#.."), 3)


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_r33_routes_are_the_cheapest_by_cost(size, seed):
    random = Random(seed)
    map = Map(tuple("".join(random.choices("." * 7 * size**2 + "#~~~", k=12)) for _ in range(10)))
    everywhere = list(product(range(12), range(10)))
    mover = Body(random.choice([at for at in everywhere if fits(map, Body(at, size))]), size)
    footing = Footing(terrain=True, difficult=frozenset(random.sample(everywhere, 6)))

    def cost(place):
        squares = Body(place, size).squares
        return 10 if any(map.terrain(one) == "~" or one in footing.difficult for one in squares) else 5

    expected, queue = {mover.at: 0}, [mover.at]
    for x, y in queue:
        for there in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            feet = expected[x, y] + cost(there)
            if feet < expected.get(there, 999) and may_step(map, size, frozenset(), (x, y), there):
                expected[there] = feet
                queue.append(there)
    found = Routes(map, mover, footing=footing)
    assert dict(found) == expected
    assert list(dict(found).values()) == sorted(expected.values())
    near = {at: feet for at, feet in expected.items() if feet <= 25}
    assert dict(Routes(map, mover, limit=25, footing=footing)) == near
    for goal, feet in expected.items():
        path = found.path(goal)
        assert step_costs(map, size, footing, path) == [cost(place) for place in path]
        assert sum(cost(place) for place in path) == feet


def test_r33_difficult_terrain_is_read_as_it_is_typed():
    assert sketch("~～〜").rows == ("~~~",)
    assert is_text_map("～～．\n~.#")


def test_r33_a_route_crosses_as_few_shunned_squares_as_its_limit_allows():
    map, fire = sketch("..... ..... ..... ....."), Footing(shunned=frozenset({(2, 0), (2, 1), (2, 2)}))
    found = Routes(map, Body((0, 0)), footing=fire)
    assert (dict(found)[4, 0], (2, 3) in found.path((4, 0))) == (30, True)
    assert dict(Routes(map, Body((0, 0)), limit=20, footing=fire))[4, 0] == 20


@pytest.mark.parametrize(
    ("map", "feet"),
    [
        (sketch("...#... ....... ...#..."), 35),
        (Map((".......",) * 3, ((3, 0, 3, 1), (3, 2, 3, 3))), 30),
    ],
)
def test_r33_a_squeeze_costs_double_and_the_same_both_ways(map, feet):
    assert (5, 1) not in dict(Routes(map, Body((0, 1), 2)))
    squeezing = Footing(squeezing=True)
    assert dict(Routes(map, Body((0, 1), 2), footing=squeezing))[5, 1] == feet
    assert dict(Routes(map, Body((5, 1), 2), footing=squeezing))[0, 1] == feet


def test_r33_nothing_squeezes_by_two_sizes_or_along_the_side_of_a_hall():
    map = sketch("...#... ....... ...#...")
    assert set(dict(Routes(map, Body((0, 0), 3), footing=Footing(squeezing=True)))) == {(0, 0)}
    assert [(x, y) for y in range(3) for x in range(7) if is_tight(map, Body((x, y), 2))] == [(2, 1), (3, 1)]


def test_r33_ground_that_is_difficult_twice_over_costs_only_double():
    everywhere = Footing(terrain=True, everywhere=True)
    found = Routes(sketch("..~"), Body((0, 0)), footing=everywhere)
    assert dict(found) == {(0, 0): 0, (1, 0): 10, (2, 0): 20}
