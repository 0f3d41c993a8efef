"""What can come of trying to deliver a post."""

from typing import NamedTuple

from tansaku._store.channels import Kind, Trouble
from tansaku._wording import Phrase

# Discord's codes for a message that is empty, or that AutoMod or its filter for harmful links has blocked.
FILTERED = (50_006, 200_000, 200_001, 240_000)
INVALID = 50_035  # from a webhook, it may be about the address


class Outcome(NamedTuple):
    """Holds whether a post is done with, any trouble with its channel, and the seconds to send nothing."""

    is_done: bool
    trouble: Trouble | None = None
    pause: float = 0


DELIVERED = Outcome(True)
DROPPED = Outcome(True, "rejected")  # Discord will never take it, and the rest must not wait for it


def trouble_with(kind: Kind, trouble: Trouble) -> Phrase:
    return Phrase(f"{kind}_trouble.{trouble}")
