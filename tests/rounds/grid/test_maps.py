import subprocess
import sys
from itertools import product

import msgspec
import pytest

from tansaku._games.rounds.grid import Body, Map, Routes, draw, generate, party_start, read_map
from tansaku._tables.games import catalogue_for
from tansaku._wording import LANGUAGES, Refusal, Voice


def test_a_map_comes_back_from_json_as_the_same_key():
    map = Map((".+", "#o"), ((0, 0.5, 1, 2),))
    assert {map: "found"}[msgspec.json.decode(msgspec.json.encode(map), type=Map)] == "found"
    assert map.with_terrain((1, 0), "/") == Map(("./", "#o"), map.walls)
    assert [map.terrain(square) for square in ((1, 1), (-1, 0), (0, 2))] == ["o", None, None]


def test_reading_and_drawing_load_no_geometry_library():
    program = (
        "import sys; from tansaku._games.rounds.grid import draw, read_map; draw(read_map('.'), {});"
        "print({'numpy', 'shapely'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_r21_a_map_is_read_as_people_type_it():
    assert read_map("\ufeff\r\n＃．ｏ\u3000\r\nＯ＋／  \r\n \r\n") == Map(("#.o", "O+/"))


@pytest.mark.parametrize(
    ("text", "key", "place"),
    [
        ("\n..\n...\n...", "ragged", (2, 3)),
        ("..\n\n..", "ragged", (2, 1)),
        ("..\n.\t.", "tab", (2, 2)),
        (". .", "space", (1, 2)),
        ("..\n.壁", "unknown", (2, 2)),
        (".\x1b", "unknown", (1, 2)),
        (" \n", "no_floor", (None, None)),
        ("##", "no_floor", (None, None)),
        ("." * 201, "too_large", (None, None)),
        (".\n" * 201, "too_large", (None, None)),
    ],
)
def test_a_faulty_map_is_refused_with_its_place(text, key, place):
    with pytest.raises(Refusal) as refusal:
        read_map(text)
    reason = refusal.value.reason
    assert (reason.key, (reason.args.get("line"), reason.args.get("column"))) == (f"map_file.{key}", place)
    assert all(Voice(catalogue_for("rounds"), language)(reason).isprintable() for language in LANGUAGES)


@pytest.mark.parametrize("kind", ["rooms", "cave"])
@pytest.mark.parametrize(("width", "height"), [(10, 10), (30, 20), (11, 47), (60, 60)])
def test_a_generated_map_is_connected_and_has_ways_out(kind, width, height):
    for seed in "abcdefgh":
        map = generate(kind, seed, width, height)
        assert (map.width, map.height) == (width, height)
        floor = {square for square in product(range(width), range(height)) if map.terrain(square) != "#"}
        assert set(dict(Routes(map, Body(party_start(map, 6)[0])))) == floor
        edges = (map.rows[0], map.rows[-1], [row[0] for row in map.rows], [row[-1] for row in map.rows])
        assert sum("." in edge for edge in edges) >= 2


def test_the_seed_alone_decides_a_generated_map():
    assert generate("cave", "塔") == generate("cave", "塔") != generate("cave", "森")
    assert set("".join(generate("rooms", "塔", 60, 60).rows)) == set("#.oO+/")


@pytest.mark.parametrize("size", [(9, 20), (30, 201)])
def test_a_generated_map_has_a_bounded_size(size):
    with pytest.raises(Refusal, match="generated_size"):
        generate("rooms", "a", *size)


def test_a_drawing_has_rulers_and_two_columns_a_square():
    lines = draw(Map(("#.o.", "...+")), {(1, 0): "A", (0, 1): "e1", (1, 1): "剣"})
    assert lines == ["  0 1 2 3", "0 ##A o .", "1 e1剣. +"]


def test_a_drawing_shows_only_what_is_known_and_in_the_window():
    lines = draw(Map(("." * 12,) * 11), {(9, 10): "e1"}, {(0, 9), (9, 9), (11, 10)}, (9, 9, 5, 5))
    assert lines == ["     1 1", "   9 0 1", " 9 .", "10     ."]
