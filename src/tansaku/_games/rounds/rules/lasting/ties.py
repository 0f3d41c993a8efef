"""What hangs on a power that lasts, and the end of concentration once nothing does (R28)."""

from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import Ongoing
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene


def tied_to(scene: Scene, user: Creature, ongoing: Ongoing) -> list[tuple[Creature, Status]]:
    """Return the statuses that end with a power that lasts, each with its owner."""
    return [
        (owner, status)
        for owner in scene.creatures.values()
        for status in owner.statuses
        if (status.source, status.cause) == (user.id, ongoing.power.key)
        and status.tie in ("concentration", "zone")
    ]


def drop_if_idle(play: RoundsPlay, user: Creature, *, quietly: bool = False) -> None:
    """End concentration that holds nothing any more. On an area it stays, or it would tell who was there."""
    ongoing = user.concentration
    if not ongoing or ongoing.readied or ongoing.power.area or ongoing.power.again or ongoing.power.narrated:
        return
    if not tied_to(play.state, user, ongoing):
        user.ongoing = [one for one in user.ongoing if one is not ongoing]
        if not quietly:
            tell_of(play, "cast.over", user, power=ongoing.power.name)


def use_up(play: RoundsPlay, owner: Creature, status: Status) -> None:
    """Take off a status that one roll has spent."""
    owner.statuses = [one for one in owner.statuses if one is not status]
    if status.tie == "concentration" and (source := play.state.creatures.get(status.source or "")):
        drop_if_idle(play, source)
