"""The shapes of areas, drawn: `@` is the user, `*` is covered, and the aim is `X` if covered or else `x`."""

from itertools import product
from random import Random

import pytest
from manual import ROOT

from tansaku._games.rounds.grid import Body, Map, Routes, Template, aim_to_cover, catcher, covered

OPEN = Map(("." * 61,) * 61)
AROUND = [(x, y) for x, y in product(range(-4, 5), repeat=2) if (x, y) != (0, 0)]


def redrawn(shape, size, drawing, *, width=5, ranged=False):
    rows = drawing.split()
    found = {mark: [] for mark in "@xX*#+."}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            found[mark].append((x, y))
    user = Body(found["@"][0], round(len(found["@"]) ** 0.5))
    aim = next(iter(found["x"] + found["X"]), None)
    map = Map(tuple("".join(mark if mark in "#+" else "." for mark in row) for row in rows))
    inside = covered(map, Template(shape, size, width, user, aim, ranged))

    def mark(square):
        if user.holds(square):
            return "@"
        return ("xX" if square == aim else map.terrain(square) + "*")[square in inside]

    return ["".join(mark((x, y)) for x in range(map.width)) for y in range(map.height)]


def offsets(shape, size, aim, *, width=5, ranged=False, user=1):
    template = Template(shape, size, width, Body((30, 30), user), (30 + aim[0], 30 + aim[1]), ranged)
    return {(x - 30, y - 30) for x, y in covered(OPEN, template)}


FROM_THE_USER = [
    ("cone", 15, "..**. @***x ..**."),
    ("cone", 15, "@.... .X**. .***. .**.. ....."),
    ("cone", 30, "......*. ....***. ..*****. @X*****. ..*****. ....***. ......*."),
    ("cone", 15, "@@.**. @@X**. ...**."),
    ("line", 30, "........ @*X****. ........"),
    ("line", 30, "@*...... ..**.... ....*X*."),
    ("line", 20, "@@..... @@*X**. ......."),
    ("cube", 15, ".***. @X**. .***."),
    ("cube", 15, "@.... .X**. .***. .***. ....."),
    ("cube", 15, "@***. .*X*. .***. ....."),
    ("cube", 15, "@@.... @@***. ..*X*. ..***."),
    ("sphere", 5, "..... .***. .*@*. .***. ....."),
    ("sphere", 5, "****. *@@*. *@@*. ****. ....."),
]
AT_A_DISTANCE = [
    ("sphere", 10, "....*... ...***.. @.**X**. ...***.. ....*..."),
    ("cylinder", 5, "...*.. @.*X*. ...*.."),
    ("cube", 5, "..... @..X. ....."),
    ("cube", 15, "..***. @.*X*. ..***."),
    ("cube", 10, "@.... ..**. ..*X. ....."),
    ("cube", 10, "..... .X*.. .**.. ....@"),
    ("wall", 20, "..... ...*. @..X. ...*. ...*. ....."),
    ("line", 15, "@..X**."),
]


@pytest.mark.parametrize(("shape", "size", "drawing"), FROM_THE_USER + AT_A_DISTANCE)
def test_r29_an_area_covers_the_squares_whose_centres_it_holds(shape, size, drawing):
    assert redrawn(shape, size, drawing, ranged=(shape, size, drawing) in AT_A_DISTANCE) == drawing.split()


@pytest.mark.parametrize("page", ["docs/maps.md", "docs/maps.ja.md"])
def test_the_manual_draws_the_true_shapes(page):
    block = (ROOT / page).read_text("utf-8").split("true_shapes -->\n```text\n")[1].split("```")[0]
    drawings = zip(*map(str.split, block.splitlines()), strict=True)
    for shape, rows in zip(("cone", "cone", "cube"), drawings, strict=True):
        assert redrawn(shape, 15, " ".join(rows)) == list(rows)


def test_r29_a_line_10_ft_wide_is_two_squares_wide():
    drawing = "...... @**X*. .****. ......"
    assert redrawn("line", 20, drawing, width=10) == drawing.split()


def test_r29_a_fireball_holds_49_squares():
    assert len(offsets("sphere", 20, (9, 0), ranged=True)) == 49


@pytest.mark.parametrize(
    "drawing", ["@.**#.. .***#.. .**X#.. .***#.. ..**#..", "@.**#.. .***#.. .**X+.. .***#.. ..**#.."]
)
def test_r29_total_cover_from_the_origin_protects(drawing):
    assert redrawn("sphere", 12, drawing, ranged=True) == drawing.split()


def test_r29_a_line_stops_at_a_wall_and_at_a_thin_one():
    assert redrawn("line", 30, "@*X#...") == ["@*X#..."]
    thin = Map(("......",), ((3, 0, 3, 1),))
    assert covered(thin, Template("line", 30, 5, Body((0, 0)), (5, 0), False)) == {(1, 0), (2, 0)}


@pytest.mark.parametrize(
    ("shape", "size", "width", "ranged", "mirrored"),
    [
        ("cone", 15, 5, False, True),
        ("cone", 60, 5, False, True),
        ("line", 100, 5, False, True),
        ("cube", 15, 5, False, True),
        ("sphere", 20, 5, True, True),
        # One of an even width cannot lie evenly about a row of squares.
        ("line", 60, 10, False, False),
        ("cube", 20, 5, True, False),
        ("cube", 10, 5, False, False),
        ("wall", 60, 5, True, False),
    ],
)
def test_r29_an_area_is_the_same_in_every_direction(shape, size, width, ranged, mirrored):
    for x, y in AROUND:
        inside = offsets(shape, size, (x, y), width=width, ranged=ranged)
        assert offsets(shape, size, (-y, x), width=width, ranged=ranged) == {(-b, a) for a, b in inside}
        if mirrored:
            assert offsets(shape, size, (y, x), width=width, ranged=ranged) == {(b, a) for a, b in inside}


@pytest.mark.parametrize("shape", ["cone", "line", "cube"])
@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_r29_an_area_from_its_user_catches_a_neighbour_aimed_at_and_never_the_user(shape, size):
    own = set(Body((0, 0), size).squares)
    for aim in set(Body((-1, -1), size + 2).squares) - own:
        inside = offsets(shape, 15, aim, user=size)
        assert aim in inside and not inside & own


def test_r29_a_line_and_a_cone_reach_their_full_length():
    assert offsets("line", 100, (1, 0)) == {(x, 0) for x in range(1, 21)}
    assert offsets("line", 100, (1, 1)) == {(x, x) for x in range(1, 15)}
    assert {y for x, y in offsets("cone", 90, (1, 0)) if x == 18} == set(range(-9, 10))


def test_r29_no_step_slips_through_a_slanting_wall():
    field = Map(("." * 9,) * 9)
    for x, y in AROUND:
        user = Body((4 + x, 4 + y))
        wall = covered(field, Template("wall", 100, 5, user, (4, 4), True))
        assert user.at in wall or (
            4 - 4 * x // max(abs(x), abs(y)),
            4 - 4 * y // max(abs(x), abs(y)),
        ) not in (dict(Routes(field, user, wall)))


def test_r29_an_aim_by_names_is_shifted_to_cover_them_all_and_spare_the_user():
    web = Template("cube", 20, 5, Body((0, 5)), (11, 5), True)
    apart = [Body((10, 5)), Body((13, 5))]
    assert aim_to_cover(OPEN, web, apart, 60) == (12, 5)
    assert aim_to_cover(OPEN, web, apart, 55) == (11, 5)
    assert aim_to_cover(OPEN, web._replace(aim=(1, 5)), [Body((1, 5))], 60) == (3, 5)


@pytest.mark.parametrize("ranged", [False, True])
@pytest.mark.parametrize("shape", ["sphere", "cube", "cone", "line", "wall"])
def test_r29_an_area_catches_the_bodies_that_stand_on_its_squares(shape, ranged):
    random, met = Random(shape), set()
    places = list(product(range(13), range(11)))
    for _ in range(12):
        rows = tuple("".join(random.choices("." * 9 + "#+", k=14)) for _ in range(12))
        map = Map(rows, (tuple(random.randrange(48) / 4 for _ in range(4)),))
        user = Body(random.choice(places), random.choice((1, 2)))
        template = Template(shape, random.choice((10, 20, 45)), 5, user, random.choice(places), ranged)
        catches, inside = catcher(map, template), covered(map, template)
        for body in (Body(at, random.choice((1, 2))) for at in places):
            assert catches(body) == (not inside.isdisjoint(body.squares)), (map, template, body)
            met.add(catches(body))
    assert met == {False, True}
