from random import Random

import numpy as np
import pytest
import shapely

from tansaku._games.rounds.grid.segments import Barrier


def scattered(random, count, unit):
    """Short segments with their ends on a coarse grid, so that many just touch or run along each other."""
    starts = [(random.randrange(60), random.randrange(60)) for _ in range(count)]
    return (
        np.array([[(x, y), (x + random.randint(1, 4), y + random.randint(-4, 4))] for x, y in starts]) * unit
    )


@pytest.mark.parametrize("unit", [1.0, 0.1])  # tenths have no exact float
@pytest.mark.parametrize(("lines", "walls"), [(100, 200), (3000, 200), (200, 900)])
def test_lines_meet_the_walls_that_shapely_says_they_do(lines, walls, unit):
    random = Random(lines)
    lines, walls = scattered(random, lines, unit), scattered(random, walls, unit)
    each_with_each = shapely.intersects(shapely.linestrings(lines)[:, None], shapely.linestrings(walls))
    met = Barrier(walls.reshape(-1, 4).T).meets(lines[:, 0], lines[:, 1])
    assert met.tolist() == each_with_each.any(axis=1).tolist()
    assert met.any() and not met.all()
