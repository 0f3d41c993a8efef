"""Checking what a power is aimed at: its targets, or the square of its area (R12, R20, R29)."""

from collections.abc import Sequence

from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.aiming import Area
from tansaku._games.rounds.abilities.powers import Power, Teleport
from tansaku._games.rounds.commands import requirements
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid.maps import OPAQUE
from tansaku._games.rounds.rules import describing
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import paths, space
from tansaku._games.rounds.rules.light import vision
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.using import areas
from tansaku._wording import Refusal, spellings


def teleport_of(power: Power) -> Teleport | None:
    return next((effect for effect in (*power.own, *power.effects) if isinstance(effect, Teleport)), None)


def takes_square(power: Power) -> bool:
    """Return whether, on a map, it is aimed at a square."""
    return teleport_of(power) is not None or (power.area is not None and not areas.surrounds_user(power))


def listed_area(power: Power) -> Area | None:
    """Return the area of the SRD's spell that a sheet's own row is named for, to aim at a square."""
    if power.id or power.area or power.weapon or not power.hostile:
        return None
    listed = spell_named(spellings(power.name)[0])
    return listed.area if listed and bool(listed.range) == bool(power.range) else None


def require_in_range(scene: Scene, user: Creature, power: Power, target: Creature) -> None:
    if not attacks.can_reach(scene, user, power, target):
        feet = space.distance(scene, user, target)
        in_view = space.in_sight(scene, user, target) and target.id not in user.lost_allies
        if feet > attacks.farthest(power) or power.self_only or in_view:
            reach = describing.reach(power)
            raise Refusal("target.out_of_range", name=target.label, feet=feet, power=power.name, reach=reach)
        raise Refusal("target.out_of_sight", name=target.label)
    if hindrance := attacks.hindrance(scene, user, power, target):
        raise Refusal(f"hindrance.{hindrance}", name=user.label, target=target.label, power=power.name)


def checked_targets(scene: Scene, user: Creature, power: Power, named: Sequence[Creature]) -> list[Creature]:
    """Return the targets of a power with no area. R27: darts that are left over go round those named."""
    targets = list(named) if power.darts else list({one.id: one for one in named}.values())
    if len(targets) > power.targets:
        raise Refusal("target.too_many", power=power.name, most=power.targets)
    for target in targets:
        if power.aims_at == "dead":
            if not target.dead or not target.here:
                raise Refusal("target.not_dead", name=target.label, power=power.name)
        elif power.hostile:
            requirements.require_discovered(user, target)
        elif target.dead or not target.here:
            raise Refusal("target.absent", name=target.label)
        elif target.is_player != user.is_player:
            requirements.require_discovered(user, target)
        require_in_range(scene, user, power, target)
    if power.darts and targets:
        targets += [targets[place % len(targets)] for place in range(power.targets - len(targets))]
    return targets


def checked_aim(
    scene: Scene, user: Creature, power: Power, square: Square | None, named: Sequence[Creature]
) -> Square | None:
    """Return the square that an area is aimed at, which may be given by naming those in it."""
    for one in named:
        if one.dead or not one.here:
            raise Refusal("target.absent", name=one.label)
    if not scene.map:
        if square:
            raise Refusal("aim.no_map", power=power.name)
        for one in named:
            if one is not user:
                _require_near(scene, user, power, one)
        return None
    if not takes_square(power):
        return None
    if not (square or named):
        raise Refusal("aim.needed", power=power.name)
    most, bodies = power.range[1] if power.range else None, [space.body(one) for one in named]
    aim = square or grid.aim_to_cover(
        scene.map, areas.template(user, power, areas.aim_at(named, user)), bodies, most
    )
    _require_open(scene, user, power, aim, most, in_sight=bool(power.range))
    _require_within_a_move(user, power, aim)
    catches = grid.catcher(scene.map, areas.template(user, power, aim))
    if outside := [one.label for one in named if not catches(space.body(one))]:
        raise Refusal("aim.not_covered", power=power.name, names=outside)
    return aim


def _require_within_a_move(user: Creature, power: Power, aim: Square) -> None:
    was = next((one.aim for one in user.ongoing if one.power.key == power.key), None)
    most = power.area.moves if power.area and power.repeat else None
    if was and most is not None and grid.distance(grid.Body(was), grid.Body(aim)) > most:
        raise Refusal("aim.too_far_to_move", power=power.name, feet=most, square=paths.written(was))


def _require_near(scene: Scene, user: Creature, power: Power, target: Creature) -> None:
    feet = space.distance(scene, user, target)
    if feet > attacks.farthest(power):
        reach = describing.reach(power)
        raise Refusal("target.out_of_range", name=target.label, feet=feet, power=power.name, reach=reach)
    if not power.range and not space.in_sight(scene, user, target):
        raise Refusal("target.out_of_sight", name=target.label)


def checked_landing(scene: Scene, user: Creature, power: Power, square: Square | None) -> Square | None:
    """Return the square that a teleport ends on, if there is a map."""
    teleport = teleport_of(power)
    assert teleport
    if not scene.map:
        if square:
            raise Refusal("aim.no_map", power=power.name)
        return None
    if not square:
        raise Refusal("aim.needed", power=power.name)
    _require_open(scene, user, power, square, teleport.feet, in_sight=not teleport.unseen)
    if not teleport.unseen and square not in vision.view_of(scene, user).seen:
        raise Refusal("target.out_of_sight", name=paths.written(square))
    there = space.body(user, square)
    if not grid.fits(scene.map, there):
        raise Refusal("move.no_way", square=paths.written(square))
    if not paths.taken(scene, user).isdisjoint(there.squares):
        raise Refusal("move.occupied", square=paths.written(square))
    return square


def _require_open(
    scene: Scene, user: Creature, power: Power, square: Square, most: int | None, *, in_sight: bool
) -> None:
    assert scene.map
    written, feet = paths.written(square), grid.distance(space.body(user), grid.Body(square))
    if scene.map.terrain(square) is None:
        raise Refusal("map.off_the_map", square=written, x=scene.map.width - 1, y=scene.map.height - 1)
    if most is not None and feet > most:
        raise Refusal("target.out_of_range", name=written, feet=feet, power=power.name, reach=f"{most}ft")
    if not feet and not power.range:
        raise Refusal("aim.own_square", power=power.name)
    if in_sight and (
        scene.map.terrain(square) in OPAQUE or square not in grid.visible(scene.map, space.body(user))
    ):
        raise Refusal("target.out_of_sight", name=written)
