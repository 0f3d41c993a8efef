"""How a hold ends without an escape (R13, R33)."""

from tansaku._games.rounds.content.terms import FEET_A_SQUARE
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay


def let_go(play: RoundsPlay, captor: Creature) -> None:
    """Free a creature's captives. R13: a captive is freed if its captor is incapacitated or lets go."""
    for captive in play.state.captives_of(captor):
        captive.come_free()
        tell_of(play, "capture.released", captor, captive)


def end_the_parted(play: RoundsPlay, moved: Creature) -> None:
    """End each hold, on or by one who has been moved, that is now out of reach.

    R33: a grapple ends when the two are parted. With `capture_range=any`, no distance parts them.
    """
    scene = play.state
    for captive in scene.creatures.values():
        captor = scene.creatures.get(captive.held_by or "")
        if captor and (moved is captor or moved is captive) and scene.rules.capture_range == "melee":
            reach = max(
                [
                    FEET_A_SQUARE,
                    *(power.farthest if captive.escape_dc else power.reach for power in captor.powers),
                ]
            )
            if space.distance(scene, captor, captive) > reach:
                captive.come_free()
                tell_of(play, "capture.parted", captor, captive)
