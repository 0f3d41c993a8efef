from fractions import Fraction
from itertools import product
from random import Random

import pytest
from tiers import slow_except

from tansaku._games.rounds.content.terms import COVERS
from tansaku._games.rounds.grid import Body, Map, cover, distance, generate, in_sight, read_map, visible


def sketch(rows):
    return read_map(rows.replace(" ", "\n"))


def random_map(random, free_walls):
    terrains = "." * random.choice((8, 20, 40)) + "###+/oO"
    rows = tuple("".join(random.choices(terrains, k=9)) for _ in range(8))
    walls = tuple(tuple(random.randrange(37) / 4 for _ in range(4)) for _ in range(free_walls))
    return Map(rows, walls)


def squares(map):
    return list(product(range(map.width), range(map.height)))


def meet(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return (
        all(min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i]) for i in (0, 1))
        and side(a, b, c) * side(a, b, d) <= 0
        and side(c, d, a) * side(c, d, b) <= 0
    )


def enters(start, end, square):
    """Whether the line between two centres has some length inside the square."""
    low, high = 0, 1
    for a, b, middle in zip(start, end, square, strict=True):
        if a != b:
            near, far = sorted(Fraction(2 * (middle - a) + half, 2 * (b - a)) for half in (-1, 1))
            low, high = max(low, near), min(high, far)
        elif a != middle:
            return False
    return low < high


def cover_by_the_letter(map, observer, target, between):
    """R21 in hundredths of a square, with every line tried against every wall."""
    scaled = [[round(figure * 100, 6) for figure in wall] for wall in map.walls]
    exact = [[Fraction(figure) if figure % 1 else int(figure) for figure in wall] for wall in scaled]
    walls = [((a, b), (c, d)) for a, b, c, d in exact]
    for x, y in squares(map):
        if map.terrain((x, y)) in "#+":
            ring = [(100 * (x + dx), 100 * (y + dy)) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))]
            walls += [(ring[i - 1], ring[i]) for i in range(4)]

    def blocked(a, b):
        return any(meet(a, b, *wall) for wall in walls)

    def corners(x, y):
        centre = (100 * x + 50, 100 * y + 50)
        inset = [(100 * x + dx, 100 * y + dy) for dx, dy in product((1, 99), repeat=2)]
        return [centre if blocked(centre, corner) else corner for corner in inset]

    low = {square: 1 for body in between for square in body.squares}
    low |= {s: " oO".index(map.terrain(s)) for s in squares(map) if map.terrain(s) in "oO"}
    low |= dict.fromkeys(observer.squares + target.squares, 0)
    levels = []
    for here, there in product(observer.squares, target.squares):
        marks = corners(*there)
        lines = min(sum(blocked(eye, mark) for mark in marks) for eye in corners(*here))
        levels.append(max([(0, 1, 1, 2, 3)[lines], *(low[s] for s in low if enters(here, there, s))]))
    return COVERS[min(levels)]


@pytest.mark.parametrize("free_walls", slow_except([0, 3], 3))
def test_r21_cover_agrees_with_a_brute_force_reading(free_walls):
    random, met = Random(free_walls), set()
    for _ in range(25):
        map = random_map(random, free_walls)
        for _ in range(12):
            observer, target, *between = (
                Body((random.randint(0, 9 - size), random.randint(0, 8 - size)), size)
                for size in random.choices((1, 2, 3), (16, 3, 1), k=4)
            )
            if set(observer.squares).isdisjoint(target.squares):
                expected = cover_by_the_letter(map, observer, target, between)
                assert cover(map, observer, target, between) == expected, (map, observer, target, between)
                assert cover(map, observer, target, between, from_target=True) == expected
                assert in_sight(map, target, observer) == (expected != "total")
                met.add(expected)
    assert met == set(COVERS)


def test_r21_a_wall_that_misses_a_centre_by_a_rounding_leaves_it_on_one_side():
    # A slanting door as Dungeondraft writes one, which in decimals would run through the centre of 9,2.
    map = Map(("." * 11,) * 5, ((9.233454, 2.233454, 9.766546, 2.766546),))
    by_the_wall, found = Body((9, 2)), set()
    for other in (Body(square) for square in squares(map) if square != by_the_wall.at):
        for pair in ((by_the_wall, other), (other, by_the_wall)):
            assert cover(map, *pair) == cover_by_the_letter(map, *pair, []), pair
            found.add(cover(map, *pair))
    assert {"none", "half"} <= found


def test_r21_a_wall_behind_the_target_is_no_cover():
    assert cover(sketch("...# ...# ...#"), Body((0, 1)), Body((2, 1))) == "none"


def test_r21_a_swarm_with_one_square_showing_can_be_seen():
    map, observer, swarm = sketch("...... ###... ###..."), Body((0, 0)), Body((3, 0), 3)
    assert cover(map, observer, Body((3, 1))) != "none"
    assert cover(map, observer, Body((3, 2))) == "total"
    assert cover(map, observer, swarm) == "none"


def test_r21_nothing_is_seen_between_walls_that_touch_at_a_corner():
    map = sketch(".# #.")
    assert cover(map, Body((0, 0)), Body((1, 1))) == "total"
    assert (1, 1) not in visible(map, Body((0, 0)))


def test_r21_a_corner_beyond_a_wall_does_not_look_out_from_there():
    map = Map(("...",), ((0.9, -1, 0.9, 2),))
    assert cover(map, Body((0, 0)), Body((2, 0))) == cover(map, Body((2, 0)), Body((0, 0))) == "total"


@pytest.mark.parametrize(
    ("row", "others", "expected"),
    [
        ("O...O", [0, 4], "none"),
        ("..o..", [], "half"),
        (".....", [2], "half"),
        (".oo..", [3], "half"),
        (".oO..", [3], "three-quarters"),
        ("../..", [], "none"),
        ("..+..", [], "total"),
    ],
)
def test_r21_only_the_best_cover_between_the_two_counts(row, others, expected):
    assert cover(sketch(row), Body((0, 0)), Body((4, 0)), [Body((x, 0)) for x in others]) == expected


def test_r21_bodies_that_overlap_have_no_cover():
    assert cover(sketch("oo o."), Body((0, 0), 2), Body((1, 1)), [Body((1, 1))]) == "none"


@pytest.mark.parametrize("free_walls", slow_except([0, 4], 4))
def test_r21_the_squares_in_sight_are_those_without_total_cover(free_walls):
    random = Random(free_walls)
    maps = [random_map(random, free_walls) for _ in range(40)]
    for map in [*maps, generate("rooms", "sight"), generate("cave", "sight"), sketch("... ... ...")]:
        clear = {square for square in squares(map) if map.terrain(square) not in "#+"}
        for at, size in zip(random.sample(sorted(clear), 3), (1, 1, 2), strict=True):
            expected = {square for square in clear if cover(map, Body(at, size), Body(square)) != "total"}
            assert set(visible(map, Body(at, size))) & clear == expected, (map, at, size)


@pytest.mark.parametrize("free_walls", [0, 4])
def test_r21_looking_only_so_far_changes_nothing_that_is_nearer(free_walls):
    random = Random(free_walls)
    for map in (random_map(random, free_walls) for _ in range(60)):
        body = Body((random.randrange(8), random.randrange(7)), random.choice((1, 2)))
        for feet in (0, 5, 15):
            near = {square for square in visible(map, body) if distance(body, Body(square)) <= feet}
            assert set(visible(map, body, feet)) == near, (map, body, feet)


def test_r21_a_room_shows_its_own_walls_and_nothing_beyond_until_the_door_opens():
    map = sketch("######## #..#...# #..+...# #..#...# ########")
    assert set(visible(map, Body((1, 2)))) == set(product(range(4), range(5)))
    assert {(6, 2), (7, 2)} <= set(visible(map.with_terrain((3, 2), "/"), Body((1, 2))))
