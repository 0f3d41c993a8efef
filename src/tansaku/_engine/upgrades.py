"""What a game hands over when a save format changes its own data."""

from collections.abc import Callable
from typing import Any, NamedTuple

GAMES_GROUP = "tansaku.games"  # of the entry points by which games register

Rewrite = Callable[[Any], None]


class Upgrade(NamedTuple):
    """Holds functions that each change one kind of stored JSON in place, from the format before.

    They use none of the game's types, so that no later change to those can alter them.
    """

    content: Rewrite = lambda _: None
    state: Rewrite = lambda _: None
    move: Rewrite = lambda _: None
    record: Callable[[str, Any], None] = lambda *_: None  # of the ledger, with its key
