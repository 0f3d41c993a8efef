"""Shortens a chat roll that would be too long for everyone else to download."""

import re

from tansaku._engine.seats import Seat
from tansaku._wording import Atom, phrase

LONGEST_RESULT = 8_000  # characters
LONGEST_OF_A_SPECTATOR = 2_000  # no more than it could say

_FACES = re.compile(r"(?<=\d)\[[\d,]+\]")


def as_logged(result: str, seat: Seat) -> Atom:
    """Return a roll's text, less its dice if it is too long, and cut short if it still is."""
    most = LONGEST_RESULT if seat.leads or seat.character else LONGEST_OF_A_SPECTATOR
    if len(result) <= most:
        return result
    totals = _FACES.sub("", result)
    return phrase("chat.shortened", result=totals if len(totals) <= most else f"{totals[:most]}…")
