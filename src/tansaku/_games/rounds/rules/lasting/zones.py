"""Areas that stay: who is in them, and what they do to those who enter or linger (R29)."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from tansaku._games.rounds.abilities.powers import Zone
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.lasting import statuses, ties
from tansaku._games.rounds.rules.possessions import Ongoing
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.rules.using import areas, changes, landing
from tansaku._games.rounds.rules.using.uses import Use


def each(scene: Scene) -> Iterator[tuple[Creature, Ongoing, Zone]]:
    """Yield every area that lasts, with its user."""
    for user in list(scene.creatures.values()):
        for ongoing in list(user.ongoing):
            if ongoing.power.zone and not ongoing.readied and _goes_on(user, ongoing):
                yield user, ongoing, ongoing.power.zone


def _is_carried(ongoing: Ongoing) -> bool:
    area = ongoing.power.area
    return areas.surrounds_user(ongoing.power) and not (area and area.stays)


def _goes_on(user: Creature, ongoing: Ongoing) -> bool:
    """Return whether an area is still there. What it does to its own user may end it at any point."""
    return any(ongoing is one for one in user.ongoing)


def squares(scene: Scene, user: Creature, ongoing: Ongoing) -> frozenset[Square]:
    """Return the squares of an area that lasts. One that is neither laid nor carried on this map has none."""
    carried = _is_carried(ongoing)
    if not scene.map or not (user.here if carried else ongoing.origin):
        return frozenset()
    return areas.squares(scene, user, ongoing.power, ongoing.aim, None if carried else ongoing.origin)


def _members(scene: Scene, user: Creature, ongoing: Ongoing) -> list[str]:
    power = ongoing.power
    if scene.map:
        covered = squares(scene, user, ongoing)
        among = areas.catchable(scene, user, power)
        inside = [one for one in among if one.at and not covered.isdisjoint(space.body(one).squares)]
    elif areas.surrounds_user(power):
        inside = areas.caught(scene, user, power, None) if user.here else []
    else:
        inside = [one for one in areas.catchable(scene, user, power) if one.id in ongoing.members]
    return [one.id for one in inside if one.id not in ongoing.spared]


def settle(play: RoundsPlay, moved: Collection[str] = ()) -> None:
    """Work out again who is in each area. Those who have `moved` into one set it off."""
    scene = play.state
    for user, ongoing, zone in each(scene):
        before, ongoing.members = ongoing.members, _members(scene, user, ongoing)
        _keep_statuses(play, user, ongoing, zone)
        for who in ongoing.members:
            if who in moved and ("step" in zone.on or ("enter" in zone.on and who not in before)):
                _set_off(play, user, ongoing, scene.creatures[who], once="step" not in zone.on)


def enter(play: RoundsPlay, user: Creature, ongoing: Ongoing, creature: Creature) -> None:
    """Have a creature come into an area, with no map."""
    zone = ongoing.power.zone
    if zone and creature.id not in ongoing.members:
        ongoing.members.append(creature.id)
        settle(play)
        if {"enter", "step"} & {*zone.on}:
            _set_off(play, user, ongoing, creature, once=True)


def walk_out(play: RoundsPlay, mover: Creature) -> None:
    """Take one who has moved out of the areas that it was named in. With no map, any move leaves them."""
    for user, ongoing, zone in each(play.state):
        if mover.id in ongoing.members and not areas.surrounds_user(ongoing.power):
            if "step" in zone.on:
                _set_off(play, user, ongoing, mover, once=False)
            ongoing.members = [who for who in ongoing.members if who != mover.id]
    settle(play, [mover.id])


def leave_behind(play: RoundsPlay) -> None:
    """End the areas that stay where they were laid, as the party moves on to another place."""
    for user, ongoing, _ in each(play.state):
        if not _is_carried(ongoing):
            statuses.end_ongoing(play, user, ongoing)


def linger(play: RoundsPlay, creature: Creature, moment: str) -> None:
    """Set off the areas in which a creature starts or ends its turn."""
    settle(play)
    for user, ongoing, zone in each(play.state):
        if moment in zone.on and creature.id in ongoing.members:
            _set_off(play, user, ongoing, creature, once=False)


def _keep_statuses(play: RoundsPlay, user: Creature, ongoing: Ongoing, zone: Zone) -> None:
    """Take what hangs on an area off those who have left it, and give its status to those in it."""
    for owner, status in ties.tied_to(play.state, user, ongoing):
        if status.tie == "zone" and owner.id not in ongoing.members:
            statuses.end(play, owner, [status])
    if not zone.inside:
        return
    inside = changes.bound(Use(play, user, ongoing.power), replace(zone.inside, loose=True))
    inside = replace(inside, cause=ongoing.power.key, tie="zone")
    for creature in list(play.state.creatures.values()):
        lacks = creature.id in ongoing.members and not statuses.present(creature, inside)
        if lacks and _goes_on(user, ongoing) and health.can_suffer(play.state, creature, inside):
            health.afflict_unless_immune(play, creature, inside)


def _set_off(play: RoundsPlay, user: Creature, ongoing: Ongoing, creature: Creature, *, once: bool) -> None:
    turn, power, key = play.state.turn, ongoing.power, f"{user.id}/{ongoing.power.key}/{creature.id}"
    assert power.zone
    if (
        not _goes_on(user, ongoing)
        or creature.dead
        or not power.zone.effects
        or (once and turn and key in turn.used)
    ):
        return
    if once and turn:
        turn.used.append(key)
    tell_of(play, "cast.in_zone", creature, power=power.name)
    working = replace(power, attack=None, effects=power.zone.effects, options=())
    landing.land(Use(play, user, working, ongoing.aim), creature, working.effects)
