"""Moving a creature by force or by magic, which costs no movement and provokes nobody (R21, R33)."""

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.maps import CLOSED_DOOR
from tansaku._games.rounds.rules.combat import holds
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, space
from tansaku._games.rounds.rules.exploration.discovery import followers, lose_the_covered, slip_away
from tansaku._games.rounds.rules.secrets import is_secret, tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene


def push(play: RoundsPlay, pusher: Creature, target: Creature, feet: int) -> None:
    """Move a target straight away from the pusher, or toward it, as far as there is room."""
    scene = play.state
    if scene.map and target.at and pusher.at:
        start = target.at
        for square in _line(pusher, target, feet):
            if not _has_room(scene, target, square):
                break
            target.at = square
        gone = grid.distance(grid.Body(start), grid.Body(target.at))
    else:
        apart = space.distance(scene, pusher, target)
        space.set_distance(scene, pusher, target, max(apart + feet, FEET_A_SQUARE))
        gone = abs(space.distance(scene, pusher, target) - apart)
    if gone:
        tell_of(play, "move.pushed" if feet > 0 else "move.pulled", target, feet=gone)
        _landed(play, target)


def _line(pusher: Creature, target: Creature, feet: int) -> list[Square]:
    (x, y), (from_x, from_y), growth = (
        target.at or (0, 0),
        pusher.at or (0, 0),
        (target.size - pusher.size) / 2,
    )
    across, down = x - from_x + growth, y - from_y + growth
    longest = max(abs(across), abs(down)) * (1 if feet > 0 else -1)
    steps = range(1, abs(feet) // FEET_A_SQUARE + 1) if longest else ()
    return [(x + round(across / longest * step), y + round(down / longest * step)) for step in steps]


def _has_room(scene: Scene, creature: Creature, square: Square) -> bool:
    """Return whether it can be put on the next square. An undiscovered monster stops nobody."""
    assert scene.map
    there = space.body(creature, square)
    others = [one for one in scene.creatures.values() if one is not creature and one.here and one.hp]
    if any(not grid.distance(there, space.body(one)) and not is_secret(scene, one) for one in others):
        return False
    shut = any(scene.map.terrain(one) == CLOSED_DOOR for one in there.squares)
    return (
        grid.fits(scene.map, there)
        and not shut
        and grid.cover(scene.map, space.body(creature), there) != "total"
    )


def teleport(
    play: RoundsPlay, mover: Creature, feet: int, square: Square | None, toward: Creature | None
) -> None:
    """Put a creature on a square. With no map, it goes toward another, or else away from every enemy."""
    scene = play.state
    if scene.map and square and not grid.fits(scene.map, space.body(mover, square)):
        tell_of(play, "move.teleport_blocked", mover)  # it was aimed at a place that nobody had seen
    elif scene.map and square:
        mover.at = square
        space.open_doors_under(scene, mover)
        slip_away(scene, mover)
        play.tell(
            "move.teleported_to", to=followers(scene, mover), name=mover.label, x=square[0], y=square[1]
        )
    elif not scene.map:
        for other in [toward] if toward else scene.opponents(mover):
            apart = space.distance(scene, mover, other) + (-feet if toward else feet)
            space.set_distance(scene, mover, other, max(apart, FEET_A_SQUARE))
        tell_of(play, "move.teleported", mover, feet=feet)
    _landed(play, mover)


def _landed(play: RoundsPlay, creature: Creature) -> None:
    space.fit_in(play.state, creature)
    holds.end_the_parted(play, creature)
    slip_away(play.state, creature)
    lose_the_covered(play, creature)
    memory.look_around(play.state, creature)
