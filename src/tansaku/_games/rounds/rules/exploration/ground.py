"""What the ground is to one who moves: difficult, dangerous, or barred by fear (R26, R29, R33).

None of it depends on a monster that is hidden from those who watch the mover.
"""

from collections.abc import Iterable, Iterator

from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Zone
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.lasting import zones
from tansaku._games.rounds.rules.light import vision
from tansaku._games.rounds.rules.possessions import Ongoing
from tansaku._games.rounds.rules.secrets import knows
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.using import areas


def footing(scene: Scene, mover: Creature) -> grid.Footing:
    """Return what is difficult for a creature on the map. R33: an ally's square is too."""
    difficult, thick = set(_upwind(scene, mover)), set[Square]()
    for user, ongoing, zone in _hindering(scene, mover):
        (thick if zone.thick else difficult).update(_squares(scene, mover, user, ongoing))
    ways = {one.modifier.how for one in Facts(mover, None, (), scene).active("hindered")}
    if "never" in ways:
        return grid.Footing(difficult=frozenset(difficult), thick=frozenset(thick))
    difficult.update(*(space.body(ally).squares for ally in counted_allies(scene, mover)))
    return grid.Footing(
        terrain=True, difficult=frozenset(difficult), thick=frozenset(thick), everywhere="always" in ways
    )


def toll(scene: Scene, mover: Creature) -> int:
    """Return what each foot of its next move costs, with no map."""
    ways = {one.modifier.how for one in Facts(mover, None, (), scene).active("hindered")}
    around = [zone for _, ongoing, zone in _hindering(scene, mover) if mover.id in ongoing.members]
    return 4 if any(zone.thick for zone in around) else 2 if around or ways == {"always"} else 1


def warded(scene: Scene, mover: Creature) -> frozenset[Square]:
    """Return the squares of the areas that it is outside of, and cannot walk into."""
    return frozenset(
        square
        for user, ongoing, zone in _touching(scene, mover)
        if zone.bars is not None and mover.id not in ongoing.members
        if Facts(mover, user, (), scene).meet(zone.bars)
        for square in _squares(scene, mover, user, ongoing)
    )


def _upwind(scene: Scene, mover: Creature) -> Iterator[Square]:
    """Yield the squares of a wind that are nearer than it is to where that blows from."""
    for user, ongoing, zone in _touching(scene, mover):
        if zone.headwind and ongoing.origin:
            source = space.body(user, ongoing.origin)
            feet = grid.distance(space.body(mover), source)
            squares = _squares(scene, mover, user, ongoing)
            yield from (square for square in squares if grid.distance(grid.Body(square), source) < feet)


def harmful(scene: Scene, mover: Creature, *, to_stay_in: bool) -> frozenset[Square]:
    """Return the squares that it would be hurt by crossing, or with `to_stay_in` by standing on too."""
    return frozenset(
        square
        for user, ongoing, zone in _touching(scene, mover)
        if zone.effects and ongoing.power.hostile and (to_stay_in or {"enter", "step"} & {*zone.on})
        for square in _squares(scene, mover, user, ongoing)
    )


def dreaded(scene: Scene, mover: Creature) -> list[Creature]:
    """Return those whom it cannot move closer to (R26). It must know where they are."""
    barring = Facts(mover, None, (), scene).active("approach", "never")
    sources = (scene.creatures.get(one.status.source or "") for one in barring if one.status)
    return [one for one in sources if one and one is not mover and one.here and one.hp and knows(mover, one)]


def too_near(scene: Scene, mover: Creature) -> frozenset[Square]:
    """Return the squares that are nearer than it is now to one whom it dreads."""
    assert scene.map
    squares: set[Square] = set()
    for source in dreaded(scene, mover):
        (x, y), size = space.body(source)
        if (out := space.distance(scene, mover, source) // FEET_A_SQUARE - 1) >= 0:
            across = range(max(x - out, 0), min(x + size + out, scene.map.width))
            down = range(max(y - out, 0), min(y + size + out, scene.map.height))
            squares.update((left, top) for left in across for top in down)
    return frozenset(squares)


def _squares(scene: Scene, mover: Creature, user: Creature, ongoing: Ongoing) -> Iterable[Square]:
    """Return an area's squares. Of one that a hidden monster laid, a character counts only those in sight."""
    squares = zones.squares(scene, user, ongoing)
    if scene.map and mover.is_player and not knows(mover, user):
        return filter(vision.view_of(scene, mover).seen.__contains__, squares)
    return squares


def _hindering(scene: Scene, mover: Creature) -> Iterator[tuple[Creature, Ongoing, Zone]]:
    """Yield the areas that are difficult for it. One that is sure-footed may not be so against magic."""
    for user, ongoing, zone in _touching(scene, mover):
        if zone.difficult and not Facts(mover, None, tags_of(user, ongoing.power), scene).forbid("hindered"):
            yield user, ongoing, zone


def _touching(scene: Scene, mover: Creature) -> Iterator[tuple[Creature, Ongoing, Zone]]:
    """Yield the lasting areas that would catch it, but for those that a hidden monster carries."""
    for user, ongoing, zone in zones.each(scene):
        is_plain = not areas.surrounds_user(ongoing.power) or _counted(scene, mover, [user])
        catches = any(one is mover for one in areas.catchable(scene, user, ongoing.power))
        if is_plain and catches and mover.id not in ongoing.spared:
            yield user, ongoing, zone


def counted_allies(scene: Scene, mover: Creature) -> list[Creature]:
    return _counted(scene, mover, scene.allies(mover))


def _counted(scene: Scene, mover: Creature, others: list[Creature]) -> list[Creature]:
    """Return those who can bear on a move without being betrayed by it."""
    for watcher in [mover] if mover.is_player else scene.party:
        if watcher is mover or mover.id in watcher.discovered:
            others = [other for other in others if other.is_player or other.id in watcher.discovered]
    return others
