"""The order of places, on which every tie of seeded play rests."""

from heapq import heappop, heappush
from itertools import count, product
from random import Random

import pytest

from tansaku._games.rounds.grid import Body, Footing, Map, Region, Routes, can_step, fits, step_costs

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
EVERYWHERE = list(product(range(14), range(12)))


def one_place_at_a_time(map, mover, footing, limit):
    """List each place with its feet, by shunned places crossed, then feet, then when it was found."""
    waiting, found, ordered, ticks = [(0, 0, 0, mover.at)], {mover.at}, [], count(1)
    while waiting:
        crossed, feet, _, (x, y) = heappop(waiting)
        ordered.append(((x, y), feet))
        for there in ((x + dx, y + dy) for dx, dy in DIRECTIONS):
            if there in found or not can_step(map, mover.size, (x, y), there):
                continue
            total = feet + step_costs(map, mover.size, footing, [there])[0]
            if total <= limit:
                body = Body(there, mover.size - (not fits(map, Body(there, mover.size))))
                found.add(there)
                is_shunned = not footing.shunned.isdisjoint(body.squares)
                heappush(waiting, (crossed + is_shunned, total, next(ticks), there))
    return ordered


@pytest.mark.parametrize(("size", "limit"), [(1, 999), (1, 35), (2, 999)])
@pytest.mark.parametrize("seed", range(5))
def test_r33_waves_order_places_as_a_search_of_one_at_a_time_does(size, limit, seed):
    random = Random(seed)
    map = Map(tuple("".join(random.choices("." * 16 + "##~+", k=14)) for _ in range(12)))
    mover = Body(random.choice([at for at in EVERYWHERE if fits(map, Body(at, size))]), size)
    difficult, thick, shunned = (frozenset(random.sample(EVERYWHERE, many)) for many in (8, 4, 10))
    footing = Footing(terrain=True, difficult=difficult, thick=thick, squeezing=True, shunned=shunned)
    expected = one_place_at_a_time(map, mover, footing, limit)
    assert list(Routes(map, mover, limit=limit, footing=footing)) == expected

    routes = Routes(map, mover, limit=limit, footing=footing)
    for skipped in range(0, len(expected), 3):
        among = set(random.sample(EVERYWHERE, 60)) - {place for place, _ in expected[:skipped]}
        first = next((place for place, _ in expected if place in among), None)
        assert routes.first(Region.of(map.width, among)) == first
    assert set(routes.reached) == {place for place, _ in expected}
