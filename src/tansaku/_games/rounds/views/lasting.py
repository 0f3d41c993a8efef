"""What lasts on a creature and what it keeps going, as a seat may know it."""

from typing import NamedTuple

from msgspec.structs import replace

from tansaku._engine.seats import Seat
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.content.terms import CONDITIONS
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.rules.secrets import is_open_to
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Atom


class Lasting(NamedTuple):
    status: Status
    title: Atom
    ends: list[Atom]  # empty if it lasts until it is ended

    @property
    def is_condition(self) -> bool:
        return self.status.id in CONDITIONS


def lasting_on(scene: Scene, creature: Creature, seat: Seat) -> list[Lasting]:
    """Return a creature's conditions and then its named effects, each with its ends."""
    shown = [] if creature.dead else [status for status in creature.all_statuses if not status.quiet]
    found: dict[str, Lasting] = {}
    for status in sorted(shown, key=lambda status: status.id not in CONDITIONS):
        found[status.id] = Lasting(status, statuses.title(status), _ends(scene, status, seat))
    return list(found.values())


def _ends(scene: Scene, status: Status, seat: Seat) -> list[Atom]:
    source = scene.creatures.get(status.source or "")
    if status.tie == "concentration":
        held = source.concentration if source and is_open_to(source, seat) else None
        status = (
            replace(status, seconds=status.seconds or held.seconds) if held else replace(status, tie=None)
        )
    ends = statuses.lasting(status)
    return [] if ends == statuses.lasting(Status()) else ends
