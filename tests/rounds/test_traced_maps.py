"""Universal VTT maps: reading them, and their doors, walls and picture in play."""

import json

import pytest
from drawn_maps import colours_in, encoded, saved, two_rooms
from PIL import Image
from rounds.looking import scene_of
from tables import player

from tansaku._formats.files.text_files import Upload
from tansaku._games.rounds import grid
from tansaku._games.rounds.formats.maps import pictures as map_pictures
from tansaku._games.rounds.formats.maps import universal_vtt
from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.views.board_map import drawn_map
from tansaku._wording import Refusal

ROUND = "rig initiative 20; rig initiative 1; round"
DOORS = [(5, (2, 3)), (5, (1.5, 2.5)), (5.3, (2.6, 3.2)), (4.8, (1.8, 2.2)), (5.5, (2, 3)), (5.5, (1.2, 3.9))]


def read(document, encoding="utf-8"):
    return read_map_file(Upload("map.txt", json.dumps(document).encode(encoding)))


def refusal(document):
    with pytest.raises(Refusal) as raised:
        read(document)
    return raised.value.reason.key


def sees_east(terrain, square=(4, 2)):
    return any(x > 5 for x, _ in grid.visible(terrain, grid.Body(square)))


def line(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


@pytest.fixture
def play(rounds, tmp_path):
    return lambda document: rounds(map=saved(document, tmp_path))


def test_origin_encoding_and_far_walls_change_nothing():
    moved = two_rooms(origin=(13, 12))
    moved["line_of_sight"].append(line((0, 0), (5, 5)))
    found = read(moved, "utf-16")
    assert found.terrain == read(two_rooms()).terrain
    assert [warning.key for warning in found.warnings] == ["vtt.outside", "vtt.no_picture"]


def test_objects_block_sight_and_open_doors_do_not():
    assert sees_east(read(two_rooms(closed=False)).terrain)
    screen = [line((4.1, 0), (4.1, 5))]
    assert not sees_east(read(two_rooms(closed=False, objects_line_of_sight=screen)).terrain, (3, 2))


@pytest.mark.parametrize(("x", "gap"), DOORS)
def test_any_door_seals_opens_and_is_walked_through(play, x, gap):
    table = play(two_rooms(x, gap))
    assert not any(sees_east(scene_of(table).map, (left, top)) for left in range(5) for top in range(5))
    table.do(f"place p1 4,2; {ROUND}; door")
    assert sees_east(scene_of(table).map)
    assert not sees_east(scene_of(table.do("door")).map)
    assert sees_east(scene_of(table.do("move 7,2").reopened()).map)
    assert not sees_east(scene_of(table.do("undo")).map)


def test_a_slanting_door(play):
    walls = [line((2, 0), (4.1, 2.3)), line((4.9, 3.1), (7, 5))]
    table = play(two_rooms(line_of_sight=walls, portals=[{"bounds": line((4.1, 2.3), (4.9, 3.1))}]))
    assert (8, 0) not in grid.visible(scene_of(table).map, grid.Body((3, 3)))
    table.do(f"place p1 3,3; {ROUND}; move 6,1")
    assert (3, 3) in grid.visible(scene_of(table).map, grid.Body((6, 1)))


def test_a_wall_beside_a_door_is_not_passed():
    terrain = read(two_rooms(5, (1.5, 2.5))).terrain
    for y in (0, 3, 4):
        assert all(x < 5 for x, _ in dict(grid.Routes(terrain, grid.Body((4, y)), limit=5)))


def test_a_player_cannot_nudge_their_token_through_a_wall_or_a_shut_door(play):
    table = play(two_rooms()).do(f"place p1 4,2; {ROUND}")
    for square in ("5,1", "5,2"):
        assert square in table.refusal(f"place p1 {square}", player("アリス"))
    assert scene_of(table.do("place p1 3,2", player("アリス"))).party[0].at == (3, 2)


def test_nobody_is_stabilised_through_a_thin_wall(play):
    table = play(two_rooms()).do(f"place p1 4,0; place p2 5,0; {ROUND}; set p2 hp 0")
    assert "behind a wall" in table.refusal("stabilise p2")
    assert table.do("place p2 3,0; rig check 20; stabilise p2").state["creatures"]["ボリス"]["stable"]


def test_the_party_starts_in_the_building_and_not_in_the_void():
    hut = read(two_rooms(line_of_sight=[line((3, 1), (7, 1), (7, 4), (3, 4), (3, 1))], portals=[])).terrain
    assert all(3 <= x < 7 and 1 <= y < 4 for x, y in grid.party_start(hut, 4))


def test_the_terminal_draws_walls_and_doors():
    assert grid.draw(read(two_rooms()).terrain, {(4, 2): "p1"}, window=(3, 0, 4, 3)) == [
        "   3  4  5  6",
        "   -- -- -- --",
        "0  .  . |.  .",
        "1  .  . |.  .",
        "2  .  p1+.  .",
    ]


def test_a_player_is_not_shown_the_next_rooms_walls_or_a_door_opened_out_of_sight(play):
    document = two_rooms(closed=False, objects_line_of_sight=[line((2.1, 0), (2.1, 5))])
    document["portals"].append({"bounds": line((8, 0), (8, 1))})
    table = play(document).do("place p1 0,0")
    scene = scene_of(table)
    scene.party[0].explored = format(grid.Region.of(10, [(4, 2)]).bits, "x")
    shown = drawn_map(scene, scene.map, player("アリス"), None, table.voice())
    assert shown["doors"] == [{"line": (5, 2, 5, 3), "open": False, "sides": ["4,2"]}]
    assert max(max(wall[0], wall[2]) for wall in shown["walls"]) <= 6


@pytest.mark.parametrize("x", [5, 5.3, 4.7])
def test_the_picture_is_cut_at_the_wall_and_not_at_the_square(x):
    terrain, picture, warnings = read(two_rooms(x, painted=True))
    seen = grid.visible(terrain, grid.Body((2, 2)))
    assert not warnings
    assert colours_in(map_pictures.shown_picture(picture, terrain, seen)) == {"west"}
    assert colours_in(map_pictures.shown_picture(picture, terrain, None)) == {"west", "east"}


@pytest.mark.parametrize(
    ("mode", "kind"), [("P", "PNG"), ("I;16", "PNG"), ("CMYK", "JPEG"), ("RGBA", "WEBP")]
)
def test_pictures_of_each_kind(mode, kind):
    found = read(two_rooms(image=encoded(Image.new(mode, (30, 30)), kind)))
    assert found.picture.startswith(b"\xff\xd8") and [one.key for one in found.warnings] == ["vtt.stretched"]


def test_refusals(monkeypatch):
    whole = two_rooms(painted=True)["image"]
    for image in ("あ", "PHN2Zz4=", whole[:200], encoded(Image.new("RGB", (8, 4)), "BMP")):
        assert refusal(two_rooms(image=image)) == "vtt.bad_picture"
    assert refusal(two_rooms(image=encoded(Image.new("1", (10_000, 9_000))))) == "vtt.huge_picture"
    assert refusal(two_rooms(resolution={"map_size": {"x": 201, "y": 5}})) == "vtt.too_large"
    for broken in (
        {"resolution": None},
        {"portals": [{}]},
        {"line_of_sight": [line((1, "a"))]},
        {"image": 3},
    ):
        assert refusal(two_rooms(**broken)) == "vtt.broken"
    assert refusal({"name": "x"}) == "vtt.not_one"
    monkeypatch.setattr(universal_vtt, "MAX_WALLS", 5)
    assert refusal(two_rooms()) == "vtt.too_intricate"


def test_a_map_with_nothing_on_it_is_played_with_a_warning(play):
    table = play({"resolution": {"map_size": {"x": 8.5, "y": 6}}, "portals": None}).do(
        f"{ROUND}; move 3,3; map"
    )
    assert "no walls" in table.log(language="en") and scene_of(table).map.width == 9


@pytest.mark.parametrize("x", [5, 5.3])
def test_the_gm_erases_a_stretch_of_imported_wall(play, x):
    table = play(two_rooms(x)).do("place p1 4,0; place p2 1,1")
    assert "No imported wall" in table.refusal("draw 0,0 1,0 erase")  # the outer wall only borders these
    assert not sees_east(scene_of(table).map, (4, 0))
    table.do(f"draw 4,0 5,0 erase; {ROUND}; move 6,0")
    terrain = scene_of(table).map
    assert (table.state["budget"]["feet"], len(terrain.doors)) == (20, 1)
    assert grid.cover(terrain, grid.Body((4, 4)), grid.Body((6, 4))) == "total"


def test_erasing_a_door_leaves_the_others_as_they_were(play):
    portals = [{"bounds": line((x, 2), (x, 3)), "closed": x == 5} for x in (5, 8)]
    terrain = scene_of(play(two_rooms(portals=portals)).do("draw 4,2 5,2 erase")).map
    assert (terrain.doors, terrain.opened) == (((8, 2, 8, 3),), (0,))
