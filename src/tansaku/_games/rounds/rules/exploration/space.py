"""Space (R21): distance, line of sight and cover, by pair or on a grid."""

from typing import Protocol

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import Cover, Square
from tansaku._games.rounds.grid import Body, Map
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, OPEN_DOOR
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.state import Scene

SIDES_APART = 30
ALLIES_APART = 5
TO_THE_EDGE = 60
COVER_BONUS: dict[Cover, int] = {"none": 0, "half": 2, "three-quarters": 5, "total": 5}


class _Space(Protocol):
    def distance(self, one: Creature, other: Creature) -> int: ...
    def cover(self, observer: Creature, target: Creature) -> Cover: ...
    def in_sight(self, observer: Creature, target: Creature) -> bool: ...


class _ByPair:
    """Measures space by pairs of creatures.

    For groups whose map is elsewhere: the sides start 30 ft apart, with no cover.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def distance(self, one: Creature, other: Creature) -> int:
        default = ALLIES_APART if one.is_player == other.is_player else SIDES_APART
        return self.scene.distances.get(one.id, {}).get(other.id, default)

    def cover(self, observer: Creature, target: Creature) -> Cover:
        return "none"

    def in_sight(self, observer: Creature, target: Creature) -> bool:
        return True


class _OnGrid:
    def __init__(self, scene: Scene, terrain: Map) -> None:
        self.scene, self.map = scene, terrain

    def distance(self, one: Creature, other: Creature) -> int:
        return grid.distance(body(one), body(other))

    def cover(self, observer: Creature, target: Creature) -> Cover:
        if not self.in_sight(observer, target):
            return "total"
        # A monster that the character has not discovered gives no cover, or the +2 would betray it.
        hero = observer if observer.is_player else target
        between = (
            body(other)
            for other in self.scene.creatures.values()
            if other is not observer and other is not target and other.here and other.hp
            if other.is_player or other.id in hero.discovered
        )
        return grid.cover(self.map, body(observer), body(target), between, from_target=hero is target)

    def in_sight(self, observer: Creature, target: Creature) -> bool:
        # Sight goes both ways, and a character's field of view is needed anyway.
        viewer, other = (observer, target) if observer.is_player else (target, observer)
        return grid.in_sight(self.map, body(viewer), body(other))


def _space(scene: Scene) -> _Space:
    return _OnGrid(scene, scene.map) if scene.map else _ByPair(scene)


def body(creature: Creature, at: Square | None = None) -> Body:
    """Return the room that a creature takes up where it is, or would take up at its full size elsewhere."""
    if at is None or at == creature.at:
        return Body(creature.at or (0, 0), max(creature.size - creature.squeezed, 1))
    return Body(at, creature.size)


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
    return 0 if one is other else _space(scene).distance(one, other)


def cover(scene: Scene, observer: Creature, target: Creature) -> Cover:
    """Return the target's cover from the observer (R21). The GM's word overrides the map."""
    return scene.covers.get(observer.id, {}).get(target.id) or _space(scene).cover(observer, target)


def in_sight(scene: Scene, observer: Creature, target: Creature) -> bool:
    ruled = scene.covers.get(observer.id, {}).get(target.id)
    return ruled != "total" if ruled else _space(scene).in_sight(observer, target)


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
