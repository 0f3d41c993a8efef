"""Space (R21): distance, line of sight and cover, by pair or on a grid.

For groups whose map is elsewhere, the sides start 30 ft apart, with no cover.
"""

from functools import lru_cache

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import Cover, Square
from tansaku._games.rounds.grid import Body
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, OPEN_DOOR
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.state import Scene

SIDES_APART = 30
ALLIES_APART = 5
TO_THE_EDGE = 60
COVER_BONUS: dict[Cover, int] = {"none": 0, "half": 2, "three-quarters": 5, "total": 5}


def body(creature: Creature, at: Square | None = None) -> Body:
    """Return the room that a creature takes up where it is, or would take up at its full size elsewhere."""
    if at is None or at == creature.at:
        return _body_at(creature.at, creature.size - creature.squeezed)
    return Body(at, creature.size)


@lru_cache(maxsize=1024)  # a turn asks hundreds of times
def _body_at(at: Square | None, size: int) -> Body:
    return Body(at or (0, 0), max(size, 1))


def fit_in(scene: Scene, creature: Creature) -> None:
    """Settle a creature that has been moved or has changed size. R33: in a narrow place, it squeezes.

    One that has no room where it stands shifts to a place that holds the same square, if there is one.
    """
    creature.squeezed = False
    if not (scene.map and creature.at) or creature.size == 1:
        return
    x, y = creature.at
    for across, down in Body((0, 0), creature.size).squares:
        there = Body((x - across, y - down), creature.size)
        if (tight := grid.is_tight(scene.map, there)) or grid.fits(scene.map, there):
            creature.at, creature.squeezed = there.at, tight
            return


def distance(scene: Scene, one: Creature, other: Creature) -> int:
    """Return the distance in feet, by the map or, with none, by the pair's own record (R21)."""
    if one is other:
        return 0
    if scene.map:
        return grid.distance(body(one), body(other))
    default = ALLIES_APART if one.is_player == other.is_player else SIDES_APART
    return scene.distances.get(one.id, {}).get(other.id, default)


def cover(scene: Scene, observer: Creature, target: Creature) -> Cover:
    """Return the target's cover from the observer (R21). The GM's word overrides the map."""
    if (ruled := _ruled(scene, observer, target)) or not scene.map:
        return ruled or "none"
    if not in_sight(scene, observer, target):
        return "total"
    # A monster that the character has not discovered gives no cover, or the +2 would betray it.
    hero = observer if observer.is_player else target
    between = (
        body(other)
        for other in scene.creatures.values()
        if other is not observer and other is not target and other.here and other.hp
        if other.is_player or other.id in hero.discovered
    )
    return grid.cover(scene.map, body(observer), body(target), between, from_target=hero is target)


def in_sight(scene: Scene, observer: Creature, target: Creature) -> bool:
    if (ruled := _ruled(scene, observer, target)) or not scene.map:
        return ruled != "total"
    # Sight goes both ways, and a character's field of view is needed anyway.
    viewer, other = (observer, target) if observer.is_player else (target, observer)
    return grid.in_sight(scene.map, body(viewer), body(other))


def _ruled(scene: Scene, observer: Creature, target: Creature) -> Cover | None:
    return scene.covers.get(observer.id, {}).get(target.id) if scene.covers else None


def set_distance(scene: Scene, one: Creature, other: Creature, feet: int) -> None:
    scene.distances.setdefault(one.id, {})[other.id] = feet
    scene.distances.setdefault(other.id, {})[one.id] = feet


def forget_pairs(scene: Scene, creature: Creature) -> None:
    """Go back to the starting distances, with no cover, as for one who comes on the scene afresh."""
    creature.to_edge = TO_THE_EDGE
    for pairs in (scene.distances, scene.covers):
        pairs.pop(creature.id, None)
        for row in pairs.values():
            row.pop(creature.id, None)


def open_doors_under(scene: Scene, creature: Creature, came_from: Square | None = None) -> bool:
    """Open any door that a creature stands in or has stepped through, and return whether one was shut."""
    doors = [
        square for square in body(creature).squares if scene.map and scene.map.terrain(square) == CLOSED_DOOR
    ]
    for door in doors:
        scene.map = scene.map and scene.map.with_terrain(door, OPEN_DOOR)
    if scene.map and (shut := grid.doors_passed(scene.map, body(creature), came_from) - {*scene.map.opened}):
        scene.map = scene.map.with_doors(shut, opened=True)
        return True
    return bool(doors)
