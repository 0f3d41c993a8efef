"""What a creature makes out, by the light and by its senses (R22)."""

from typing import Literal, NamedTuple

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import LIGHTS, Sense
from tansaku._games.rounds.grid import Region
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


def clarity(scene: Scene, observer: Creature, target: Creature) -> Clarity:
    """Return how well the light shows a target. Darkvision makes dim light bright, and darkness dim."""
    if observer is target or sources.is_all_bright(scene):
        return "clear"
    feet = max(space.distance(scene, observer, target), 1)
    if feet <= _piercing(observer):
        return "clear"
    if sources.darknesses(scene) and not _has_devils_sight(observer):
        is_screened = any(zone.dark for _, zone in screens.between(scene, observer, target))
        if is_screened or any(sources.is_in_darkness(scene, one) for one in (observer, target)):
            return "unseen"
    return _CLARITIES[LIGHTS.index(sources.light_on(scene, target)) + (feet <= darkvision(observer))]


def makes_out(scene: Scene, observer: Creature, target: Creature) -> bool:
    """Return whether an observer has line of sight to a target, and light enough to see it by."""
    return space.in_sight(scene, observer, target) and clarity(scene, observer, target) != "unseen"


def view_of(scene: Scene, observer: Creature) -> View:
    """Return the squares of the map that a creature sees now."""
    terrain, body = scene.map, space.body(observer)
    assert terrain
    in_sight = grid.visible(terrain, body)
    if sources.is_all_bright(scene):
        return View(in_sight, in_sight)
    shown, pierced = sources.lighting(scene), grid.within(terrain, body, _piercing(observer))
    hidden = Region(terrain.width)
    if not _has_devils_sight(observer):
        hidden = grid.whole(terrain) if sources.is_in_darkness(scene, observer) else shown.black
    near = grid.within(terrain, body, darkvision(observer))

    def with_its_walls(lit: Region) -> Region:
        # A wall shows by the light on the floor before it, never by any on its far side.
        floor = (((lit - hidden) | pierced) & in_sight) - grid.opaque(terrain)
        return floor | (grid.grown(terrain, floor) & grid.opaque(terrain) & in_sight)

    return View(with_its_walls(shown.lit | near), with_its_walls(shown.bright | (shown.lit & near)))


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
