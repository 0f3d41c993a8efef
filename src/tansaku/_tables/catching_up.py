"""Brings a table up to date with what its guild's other tables have done since its last line."""

from collections.abc import Callable
from typing import Any

from msgspec import Raw

from tansaku._engine.codec import decode, encode
from tansaku._engine.play import CLAIM
from tansaku._engine.position import Position
from tansaku._tables.game import AnyGame


def catch_up(position: Position, state: Any, game: AnyGame, recall: Callable[[str, str], str | None]) -> bool:
    """Put a guild's present record into a position that follows it, and into its decoded state.

    Return whether it did. Any step under way then starts from that record too.
    """
    ledger, step = game.ledger, position.step
    if not ledger or not (guild := ledger.name_in(state)) or not ledger.is_followed_by(state):
        return False
    if not (stored := recall(guild, ledger.summary_key)):
        return False
    if step:
        if not ledger.is_followed_by(base := decode(step.base, game.state_type)):
            return False
        is_free = recall(guild, CLAIM) in (None, "null")
        if is_free and step.recalled.get(f"{guild}/{ledger.summary_key}") == stored:
            return False  # the state shows what the step has done so far
        ledger.follow(base, ledger.summary_record(stored))
        step.base = Raw(encode(base))
        step.recalled.clear()  # or its answer would write the old record back
    ledger.follow(state, ledger.summary_record(stored))
    position.state = Raw(encode(state))
    return True
