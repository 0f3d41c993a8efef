"""What gives light, and how light each place is (R22)."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.modifiers import Subject
from tansaku._games.rounds.content.terms import LIGHTS, Light, Square
from tansaku._games.rounds.grid import Body, Map, Region
from tansaku._games.rounds.grid.maps import MAPS_KEPT
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.lasting import screens
from tansaku._games.rounds.rules.possessions import FlameKind, Ongoing
from tansaku._games.rounds.rules.state import Scene


class Burning(NamedTuple):
    bright: int  # feet
    reach: int  # feet, to the end of its dim light
    minutes: int


FLAMES: dict[FlameKind, Burning] = {
    "torch": Burning(20, 40, 60),
    "candle": Burning(5, 10, 60),
    "lamp": Burning(15, 45, 360),
    "lantern": Burning(30, 60, 360),
    "bullseye": Burning(60, 120, 360),
}
_HOODED_REACH = 5


class Shine(NamedTuple):
    """Holds the feet to which a light is bright, and to which it reaches at all."""

    bright: int
    reach: int
    heading: Square | None = None  # of a beam


class Lighting(NamedTuple):
    bright: Region
    lit: Region  # brightly or dimly
    black: Region  # in magical darkness

    def best_of(self, squares: Collection[Square]) -> Light:
        if any(square in self.bright for square in squares):
            return "bright"
        return "dim" if any(square in self.lit for square in squares) else "dark"


def feet_of(creature: Creature, subject: Subject) -> int:
    """Return the farthest that its modifiers give a light or a sense."""
    if creature.is_unmodified or not (modifiers := repertoire.modifiers(creature, subject)):
        return 0
    return max(
        (
            one.modifier.by.number(lambda name, values=one.values: getattr(values, name, 0))  # type: ignore[misc]
            for one in modifiers
            if one.modifier.by
        ),
        default=0,
    )


def shed_by(creature: Creature) -> Iterator[Shine]:
    """Yield the lights that a creature carries or gives off. A flame burns on where its bearer falls."""
    if (flame := creature.flame) and flame.lit:
        bright, reach, _ = FLAMES[flame.kind]
        heading = flame.heading if flame.kind == "bullseye" else None
        yield Shine(0, _HOODED_REACH) if flame.hooded else Shine(bright, reach, heading)
    if not (creature.dead or creature.is_unmodified):
        light, glow = feet_of(creature, "light"), feet_of(creature, "glow")
        if max(light, glow) > 0:
            yield _shine(light, glow)


def _shine(light: int, glow: int) -> Shine:
    return Shine(light, max(2 * light, glow))


def _areas(scene: Scene) -> Iterator[tuple[Creature, Ongoing, Shine]]:
    for user in scene.creatures.values():
        for ongoing in user.ongoing:
            if (zone := ongoing.power.zone) and (zone.light or zone.glow) and not ongoing.readied:
                yield user, ongoing, _shine(zone.light, zone.glow)


def darknesses(scene: Scene) -> list[tuple[Creature, Ongoing]]:
    return [
        (user, ongoing)
        for user in scene.creatures.values()
        for ongoing in user.ongoing
        if ongoing.power.zone and ongoing.power.zone.dark and not ongoing.readied
    ]


def is_all_bright(scene: Scene) -> bool:
    """Return whether light can make no difference, as at most tables."""
    return scene.light == "bright" and not scene.painted and not darknesses(scene)


def lighting(scene: Scene) -> Lighting:
    """Return how light each square of the map is."""
    assert scene.map
    lights = [(Body(ongoing.aim), shine) for _, ongoing, shine in _areas(scene) if ongoing.aim]
    present = (one for one in scene.creatures.values() if one.here and one.at)
    lights += [(space.body(one), shine) for one in present for shine in shed_by(one)]
    black = tuple(screens.squares_of(scene, user, ongoing) for user, ongoing in darknesses(scene))
    return _lighting(scene.map, scene.light, tuple(scene.painted.items()), tuple(lights), black)


@lru_cache(maxsize=MAPS_KEPT)
def _lighting(
    terrain: Map,
    light: Light,
    painted: tuple[tuple[Light, str], ...],
    lights: tuple[tuple[Body, Shine], ...],
    darkened: tuple[frozenset[Square], ...],
) -> Lighting:
    none = Region(terrain.width)
    own = dict.fromkeys(LIGHTS, none) | {level: Region.parse(terrain.width, bits) for level, bits in painted}
    own[light] |= grid.whole(terrain) - none.union(own.values())
    bright, lit = _lamplight(terrain, darkened)
    bright, lit = bright | own["bright"], lit | own["bright"] | own["dim"]
    for body, shine in lights:
        reached = grid.visible(terrain, body)  # walls stop light
        if shine.heading:
            reached &= grid.beam(terrain, body, shine.heading, shine.reach)
        if not any(body.at in squares for squares in darkened):
            bright |= reached & grid.within(terrain, body, shine.bright)
            lit |= reached & grid.within(terrain, body, shine.reach)
    black = none.union(Region.of(terrain.width, squares) for squares in darkened)
    return Lighting(bright - black, lit - black, black)


@lru_cache(maxsize=MAPS_KEPT)
def _lamplight(terrain: Map, darkened: tuple[frozenset[Square], ...]) -> tuple[Region, Region]:
    """Return the squares that the map's own lamps make bright, and those that they light at all."""
    bright = lit = Region(terrain.width)
    for lamp in terrain.lamps:
        if not any(lamp.at in squares for squares in darkened):
            body = Body(lamp.at)
            reached = grid.visible(terrain, body, max(lamp.bright, lamp.reach))
            bright |= reached & grid.within(terrain, body, lamp.bright)
            lit |= reached & grid.within(terrain, body, lamp.reach)
    return bright, lit


class Lights:
    """Says how light it is where creatures stand. No light may move or change while it is in use."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.all_bright = scene, is_all_bright(scene)
        self.darknesses = [] if self.all_bright else darknesses(scene)
        self._lighting: Lighting | None = None

    @property
    def on_the_map(self) -> Lighting:
        self._lighting = self._lighting or lighting(self.scene)
        return self._lighting

    def on(self, creature: Creature) -> Light:
        """Return the light on its best lit square. With no map, a pair's distance says what reaches."""
        scene = self.scene
        if scene.map:
            return self.on_the_map.best_of(space.body(creature).squares)
        if self.is_in_darkness(creature):
            return "dark"
        reaching = [  # an area's light is with those who were named in it, or else with its user
            (space.distance(scene, scene.creatures[who], creature), shine)
            for user, ongoing, shine in _areas(scene)
            for who in ongoing.members or [user.id]
        ]
        for bearer in scene.creatures.values():
            shines = list(shed_by(bearer)) if bearer.here else []
            if shines and space.in_sight(scene, bearer, creature) and not self.is_in_darkness(bearer):
                reaching += [(space.distance(scene, bearer, creature), shine) for shine in shines]
        if any(shine.bright and feet <= shine.bright for feet, shine in reaching):
            return "bright"
        is_reached = any(feet <= shine.reach for feet, shine in reaching)
        return "dim" if is_reached and scene.light == "dark" else scene.light

    def is_in_darkness(self, creature: Creature) -> bool:
        """Return whether magical darkness covers a creature."""
        if self.darknesses and self.scene.map:
            return all(square in self.on_the_map.black for square in space.body(creature).squares)
        return any(creature.id in ongoing.members for _, ongoing in self.darknesses)


def ambient_at(scene: Scene, creature: Creature) -> Light:
    """Return the light where a creature stands, but for any that is carried or cast."""
    if not (scene.map and creature.at) or (scene.light == "bright" and not scene.painted):
        return scene.light
    fixed = _lighting(scene.map, scene.light, tuple(scene.painted.items()), (), ())
    return fixed.best_of([creature.at])
