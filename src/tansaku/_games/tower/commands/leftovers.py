"""What is left of a line that a prompt has come into the middle of."""

from collections.abc import Iterator
from contextlib import contextmanager

from tansaku._games.tower.abilities.moments import BadAnswer
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Refusal


@contextmanager
def dropped_if_too_late(play: TowerPlay) -> Iterator[None]:
    """Drop the rest of an action that proves impossible after a prompt, and say why.

    To refuse it then would be to refuse every answer to that prompt.
    """
    try:
        yield
    except Refusal as refusal:
        if not play.has_asked or play.interrupting or isinstance(refusal, BadAnswer):
            raise
        play.tell("leftover.dropped", reason=refusal.reason)
