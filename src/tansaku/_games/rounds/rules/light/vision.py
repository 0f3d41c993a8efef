"""What a creature makes out, by the light and by its senses (R22)."""

from functools import lru_cache
from typing import Literal, NamedTuple

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import LIGHTS, Sense
from tansaku._games.rounds.grid import Body, Map, Region
from tansaku._games.rounds.grid.maps import MAPS_KEPT
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.lasting import screens
from tansaku._games.rounds.rules.light import sources
from tansaku._games.rounds.rules.state import Scene

Clarity = Literal["unseen", "dim", "clear"]
_CLARITIES: tuple[Clarity, ...] = ("unseen", "dim", "clear", "clear")  # by the light, and darkvision


class View(NamedTuple):
    seen: Region
    clear: Region  # the rest of it is dim


class _Sight(NamedTuple):
    darkvision: int  # feet
    piercing: int


def darkvision(creature: Creature) -> int:
    return max(creature.senses.get("darkvision", 0), sources.feet_of(creature, "darkvision"))


def _piercing(creature: Creature) -> int:
    """Return the feet within which no darkness is anything to it."""
    senses = creature.senses
    return max(
        senses.get("blindsight", 0), senses.get("truesight", 0), sources.feet_of(creature, "see_darkness")
    )


def _has_devils_sight(creature: Creature) -> bool:
    return any(one.modifier.how == "always" for one in repertoire.modifiers(creature, "see_darkness"))


def senses(scene: Scene | None, observer: Creature, target: Creature, *kinds: Sense) -> bool:
    """Return whether one of those senses reaches a target."""
    reach = max(observer.senses.get(kind, 0) for kind in kinds) if observer.senses else 0
    return bool(reach and scene and space.distance(scene, observer, target) <= reach)


def feels(scene: Scene, observer: Creature, target: Creature) -> bool:
    """Return whether tremorsense places a target, which neither darkness nor a wall prevents."""
    return senses(scene, observer, target, "tremorsense")


class Viewing:
    """Says what creatures make out. It works each light and sense out once, so none may change meanwhile."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self._lights = scene, sources.Lights(scene)
        self._sights: dict[str, _Sight] = {}
        self._levels: dict[str, int] = {}

    def _sight_of(self, observer: Creature) -> _Sight:
        if observer.id not in self._sights:
            self._sights[observer.id] = _Sight(darkvision(observer), _piercing(observer))
        return self._sights[observer.id]

    def _level_on(self, target: Creature) -> int:
        if target.id not in self._levels:
            self._levels[target.id] = LIGHTS.index(self._lights.on(target))
        return self._levels[target.id]

    def clarity(self, observer: Creature, target: Creature) -> Clarity:
        """Return how well the light shows a target. Darkvision makes dim light bright, and darkness dim."""
        scene, lights = self.scene, self._lights
        if observer is target or lights.all_bright:
            return "clear"
        feet, sight = max(space.distance(scene, observer, target), 1), self._sight_of(observer)
        if feet <= sight.piercing:
            return "clear"
        if lights.darknesses and not _has_devils_sight(observer):
            is_screened = any(zone.dark for _, zone in screens.between(scene, observer, target))
            if is_screened or any(map(lights.is_in_darkness, (observer, target))):
                return "unseen"
        return _CLARITIES[self._level_on(target) + (feet <= sight.darkvision)]

    def makes_out(self, observer: Creature, target: Creature) -> bool:
        """Return whether an observer has line of sight to a target, and light enough to see it by."""
        return space.in_sight(self.scene, observer, target) and self.clarity(observer, target) != "unseen"

    def view_of(self, observer: Creature) -> View:
        """Return the squares of the map that a creature sees now."""
        terrain, body, lights = self.scene.map, space.body(observer), self._lights
        assert terrain
        if lights.all_bright:
            in_sight = grid.visible(terrain, body)
            return View(in_sight, in_sight)
        shown = lights.on_the_map
        if lights.darknesses and _has_devils_sight(observer):
            shown = shown._replace(black=Region(terrain.width))
        elif lights.is_in_darkness(observer):
            shown = shown._replace(black=grid.whole(terrain))
        return _view(terrain, body, shown, self._sight_of(observer))


@lru_cache(maxsize=4 * MAPS_KEPT)
def _view(terrain: Map, body: Body, shown: sources.Lighting, sight: _Sight) -> View:
    """Return what is seen from a place. Only piercing sight sees into what is black."""
    in_sight, opaque = grid.visible(terrain, body), grid.opaque(terrain)
    near, pierced = (grid.within(terrain, body, feet) for feet in sight)

    def with_its_walls(lit: Region) -> Region:
        # A wall shows by the light on the floor before it, never by any on its far side.
        floor = (((lit - shown.black) | pierced) & in_sight) - opaque
        return floor | (grid.grown(terrain, floor) & opaque & in_sight)

    return View(with_its_walls(shown.lit | near), with_its_walls(shown.bright | (shown.lit & near)))


def clarity(scene: Scene, observer: Creature, target: Creature) -> Clarity:
    return Viewing(scene).clarity(observer, target)


def makes_out(scene: Scene, observer: Creature, target: Creature) -> bool:
    return Viewing(scene).makes_out(observer, target)


def view_of(scene: Scene, observer: Creature) -> View:
    return Viewing(scene).view_of(observer)


def clarities_around(scene: Scene, observer: Creature) -> set[Clarity]:
    """Return how clearly a creature sees the places that it can see, whoever may be in them."""
    if sources.is_all_bright(scene):
        return {"clear"}
    if scene.map:
        view = view_of(scene, observer)
        parts: dict[Clarity, Region] = {"clear": view.clear, "dim": view.seen - view.clear}
        return {kind for kind, region in parts.items() if region}
    bearers = (one for one in (*scene.allies(observer), *scene.known_opponents(observer), observer))
    shines = [shine for one in bearers for shine in sources.shed_by(one)]
    levels = {scene.light, *(("dim", "bright")[bool(shine.bright)] for shine in shines)}
    levels |= {"dim"} if shines and scene.light == "dark" else set()
    found = {
        _CLARITIES[LIGHTS.index(level) + more] for level in levels for more in {0, bool(darkvision(observer))}
    }
    if _piercing(observer):
        found.add("clear")
    return {one for one in found if one != "unseen"}
