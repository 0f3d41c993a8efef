"""What the characters know of the map: what they have seen, as it was when they saw it (R22).

A viewer is a character's id, or `PARTY` for all of them together.
"""

from collections.abc import Collection
from functools import lru_cache

from msgspec.structs import replace

from tansaku._engine.seats import Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid import Map, Region
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, FLOOR, MAPS_KEPT, OPEN_DOOR, WALL, Segment, in_rows
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.light import sources, vision
from tansaku._games.rounds.rules.state import Erasure, Scene

PARTY = ""

_AS_MASK = bytes.maketrans(b"01", b"\x00\xff")


def _eyes_of(scene: Scene, viewer: str) -> list[Creature]:
    return [hero for hero in scene.party if viewer in (PARTY, hero.id)]


def in_view(scene: Scene, viewer: str) -> vision.View:
    assert scene.map
    viewing = vision.Viewing(scene)
    views = [viewing.view_of(hero) for hero in _eyes_of(scene, viewer) if hero.here]
    none = Region(scene.map.width)
    return vision.View(none.union(view.seen for view in views), none.union(view.clear for view in views))


def _at_hand(scene: Scene, viewer: str) -> Region:
    """Return what is in view, and in the dark what can be touched."""
    assert scene.map
    known = in_view(scene, viewer).seen
    for hero in () if sources.is_all_bright(scene) else _eyes_of(scene, viewer):
        if hero.here:
            body = space.body(hero)
            known |= grid.within(scene.map, body, FEET_A_SQUARE) & grid.visible(scene.map, body)
    return known


def explored(scene: Scene, viewer: str) -> Region:
    assert scene.map
    width = scene.map.width
    return Region(width).union(Region.parse(width, hero.explored) for hero in _eyes_of(scene, viewer))


def look_around(scene: Scene, hero: Creature) -> None:
    """Add what a character sees now to what it and the party remember."""
    if not (scene.map and hero.is_player and hero.here):
        return
    seen, viewers = _at_hand(scene, hero.id), (hero.id, PARTY)
    hero.explored = str(Region.parse(scene.map.width, hero.explored) | seen)
    if scene.stale:
        kept = {
            viewer: {
                place: char
                for place, char in old.items()
                if not (viewer in viewers and seen.bits >> place & 1)
            }
            for viewer, old in scene.stale.items()
        }
        scene.stale = {viewer: old for viewer, old in kept.items() if old}
    if scene.erasures:
        scene.erasures = [
            replace(one, seen_by=tuple(sorted({*one.seen_by, *viewers})))
            if any(square in seen for square in one.squares)
            else one
            for one in scene.erasures
        ]
        if all(len(one.seen_by) > len(scene.party) for one in scene.erasures):
            scene.unerased, scene.erasures = None, []


def all_look_around(scene: Scene) -> None:
    for hero in scene.party:
        look_around(scene, hero)


def forget_the_view(scene: Scene) -> None:
    """Have each character forget what it sees now, before a change that the GM means was always so."""
    for hero in scene.party if scene.map else ():
        hero.explored = str(explored(scene, hero.id) - _at_hand(scene, hero.id))


def redraw(scene: Scene, terrain: Map, squares: Collection[Square]) -> None:
    """Give the scene a map that differs on some squares. Whoever cannot see them remembers the old."""
    before = scene.map
    assert before
    for viewer in (PARTY, *(hero.id for hero in scene.party)):
        known = explored(scene, viewer)
        old = {y * before.width + x: before.rows[y][x] for x, y in squares if (x, y) in known}
        scene.stale = scene.stale | {viewer: old | scene.stale.get(viewer, {})}
    if (terrain.walls, terrain.doors) != (before.walls, before.doors):
        scene.unerased = scene.unerased or before
        scene.erasures = [*scene.erasures, Erasure(tuple(sorted(squares)))]
    if terrain.is_sketch:  # the open floor that was seen beyond a new wall never was
        forget_the_view(scene)
    scene.map = terrain


def as_remembered(scene: Scene, seat: Seat) -> tuple[Map, Region | None]:
    """Return the terrain, and the squares of it that a seat has seen. The GM has all of them.

    A door out of sight is shut: a monster may have opened it.
    """
    terrain, viewer = scene.map, seat.character
    assert terrain
    if seat.is_gm:
        return terrain, None
    now = _at_hand(scene, viewer)
    walls, doors = terrain.walls, terrain.doors
    if scene.unerased:
        strokes = tuple(one.squares for one in scene.erasures if viewer in one.seen_by)
        walls, doors = _lines_after(scene.unerased, strokes)
    opened: tuple[int, ...] = ()
    if terrain.opened and (near := set(grid.doors_touching(terrain, now)).intersection(terrain.opened)):
        watched = {terrain.doors[door] for door in near}
        opened = tuple(number for number, door in enumerate(doors) if door in watched)
    stale = tuple(scene.stale.get(viewer, {}).items())
    remembered_open = Region(terrain.width, sum(1 << place for place, char in stale if char == OPEN_DOOR))
    unwatched = (grid.squares_of(terrain, OPEN_DOOR) | remembered_open) - now
    known = _misremembered(terrain, stale, unwatched, opened)
    if scene.unerased:
        known = replace(known, walls=walls, doors=doors)
    return known, explored(scene, viewer) | now


@lru_cache(maxsize=2 * MAPS_KEPT)
def _misremembered(
    terrain: Map, stale: tuple[tuple[int, str], ...], unwatched: Region, opened: tuple[int, ...]
) -> Map:
    """Return a map with `stale` terrain, `unwatched` doors shut, and only those free doors open."""
    rows = list(terrain.rows)
    for place, char in stale:
        y, x = divmod(place, terrain.width)
        rows[y] = rows[y][:x] + char + rows[y][x + 1 :]
    for x, y in unwatched:
        if rows[y][x] == OPEN_DOOR:
            rows[y] = rows[y][:x] + CLOSED_DOOR + rows[y][x + 1 :]
    return replace(terrain, rows=tuple(rows), opened=opened)


@lru_cache(maxsize=16)
def _lines_after(
    terrain: Map, strokes: tuple[tuple[Square, ...], ...]
) -> tuple[tuple[Segment, ...], tuple[Segment, ...]]:
    from tansaku._games.rounds.grid.tracing import erased

    for squares in strokes:
        terrain = erased(terrain, squares)
    return terrain.walls, terrain.doors


def as_expected(scene: Scene, seat: Seat, *, wary: bool = False) -> Scene:
    """Return the scene on the map that a seat would plan by, to be read only.

    What it has not seen is taken for open floor, or with `wary` for solid rock.
    """
    if seat.is_gm or not scene.map:
        return scene
    terrain, seen = as_remembered(scene, seat)
    assert seen is not None
    return replace(scene, map=_filled_in(terrain, seen, WALL if wary else FLOOR))


@lru_cache(maxsize=MAPS_KEPT)
def _filled_in(terrain: Map, seen: Region, unseen: str) -> Map:
    rows = masked(terrain, seen, unseen)
    if not (terrain.walls or terrain.doors):
        return Map(rows)
    from tansaku._games.rounds.grid.outlines import walls_seen

    doors = grid.doors_touching(terrain, seen)
    return Map(
        rows,
        tuple(walls_seen(terrain, seen)) if terrain.walls else (),
        tuple(terrain.doors[number] for number in doors),
        tuple(place for place, number in enumerate(doors) if number in terrain.opened),
    )


@lru_cache(maxsize=4 * MAPS_KEPT)
def masked(terrain: Map, seen: Region, unseen: str) -> tuple[str, ...]:
    """Return a map's rows with one character in place of all that has not been seen."""
    count = terrain.width * terrain.height
    # With a byte for each square, one operation masks them all.
    mask = int.from_bytes(f"{seen.bits:b}".encode().translate(_AS_MASK))
    whole, blank = (
        int.from_bytes(text.encode(), "little") for text in ("".join(terrain.rows), unseen * count)
    )
    return tuple(in_rows((whole & mask | blank & ~mask).to_bytes(count, "little").decode(), terrain.width))
