"""Who is in an area (R29). Nothing here rolls."""

from collections.abc import Iterable, Sequence

from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.terms import Cover, Square
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.secrets import knows
from tansaku._games.rounds.rules.state import Scene


def surrounds_user(power: Power) -> bool:
    """Return whether its area lies all round its user, and so needs no aim."""
    return power.area is not None and not power.range and power.area.shape in ("sphere", "cylinder")


def template(user: Creature, power: Power, aim: Square | None, origin: Square | None = None) -> grid.Template:
    """Return where an area lies, if its user stands at `origin` or else where it is."""
    area = power.area
    assert area
    return grid.Template(area.shape, area.size, area.width, space.body(user, origin), aim, bool(power.range))


def squares(
    scene: Scene, user: Creature, power: Power, aim: Square | None, origin: Square | None = None
) -> frozenset[Square]:
    assert scene.map
    return grid.covered(scene.map, template(user, power, aim, origin))


def catchable(scene: Scene, user: Creature, power: Power) -> list[Creature]:
    """Return those whom an area would strike if they were in it. R29: allies and the undiscovered too."""
    return _catchable_of(scene, user, power, scene.creatures.values())


def _catchable_of(scene: Scene, user: Creature, power: Power, among: Iterable[Creature]) -> list[Creature]:
    assert power.area
    catches, tags = power.area.catches, tags_of(user, power)
    own_too = catches == "friends" or (catches == "all" and (bool(power.range) or not power.hostile))
    return [
        one
        for one in among
        if one.here and not one.dead and (own_too or one is not user)
        if catches == "all" or (one.is_player == user.is_player) == (catches == "friends")
        if one is user or not Facts(one, user, tags, scene).forbid("attacked")
    ]


def caught(
    scene: Scene,
    user: Creature,
    power: Power,
    aim: Square | None,
    named: Sequence[Creature] = (),
    origin: Square | None = None,
) -> list[Creature]:
    """Return who is in an area. R29: with no map, they are named, or else those near the user."""
    if scene.map:
        catches = grid.catcher(scene.map, template(user, power, aim, origin))
        inside = [one for one in scene.creatures.values() if catches(space.body(one))]
        return _catchable_of(scene, user, power, inside) if inside else []
    among = catchable(scene, user, power)
    if named or not surrounds_user(power):
        ids = {one.id for one in named}
        return [one for one in among if one.id in ids]
    size = attacks.farthest(power)
    return [
        one for one in among if space.distance(scene, user, one) <= size and space.in_sight(scene, user, one)
    ]


def picked(
    user: Creature, power: Power, inside: Sequence[Creature], named: Sequence[Creature]
) -> list[Creature]:
    """Return those in an area that has room for only so many: the named, the known, then the most hurt."""
    if not (power.area and power.area.most):
        return list(inside)
    ids = {one.id for one in named}
    ranked = sorted(inside, key=lambda one: (one.id not in ids, not knows(user, one), one.hp - one.max_hp))
    return [one for one in inside if any(one is other for other in ranked[: power.area.most])]


def aim_at(named: Sequence[Creature], user: Creature) -> Square:
    """Return the square in the middle of some creatures, each taken at its square nearest the user."""
    nearest = [
        min(space.body(one).squares, key=lambda square: grid.distance(grid.Body(square), space.body(user)))
        for one in named
    ]
    xs, ys = zip(*nearest, strict=True)
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2


def at_the_centre(scene: Scene, aim: Square | None) -> Creature | None:
    standing = (one for one in scene.creatures.values() if one.here and not one.dead)
    return next((one for one in standing if aim and space.body(one).holds(aim)), None)


def spared(
    scene: Scene, user: Creature, power: Power, targets: Sequence[Creature], how: str
) -> list[Creature]:
    """Return the allies in an area whom the user's modifiers spare in that way, the weakest first."""
    facts = Facts(user, None, tags_of(user, power), scene, {"slot": power.values.slot})
    count = sum(facts.amount(one) for one in facts.active("spared") if one.modifier.how == how)
    friends = [one for one in targets if one is not user and one.is_player == user.is_player]
    return sorted(friends, key=lambda one: one.hp)[:count]


def cover_on_save(
    scene: Scene, user: Creature, power: Power, aim: Square | None, target: Creature, ability: str
) -> Cover:
    """Return the cover that helps a Dexterity save. That from an area at a distance is from its middle."""
    if (
        ability != "dex"
        or power.attack is not None
        or power.zone
        or "no-cover" in power.tags
        or user is target
    ):
        return "none"
    if not (power.area and power.range):
        return space.cover(scene, user, target)
    return grid.cover(scene.map, grid.Body(aim), space.body(target)) if scene.map and aim else "none"
