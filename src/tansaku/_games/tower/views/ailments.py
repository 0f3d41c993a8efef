"""The bad statuses as this table has them, for the GM's forms (T36)."""

from typing import Any

from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import BadStatus, Stat, Until, words_of
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.views.caching import while_unchanged
from tansaku._wording import Phrase, Voice

_FIXED = ("max_hp", "max_mp")  # which no status changes


@while_unchanged
def ailments(content: Content, changed: dict[BadStatus, Status], voice: Voice) -> dict[str, Any]:
    """Describe each bad status. `changed` has those that the GM has filled in."""

    def named(section: str, words: object) -> list[list[str]]:
        return [[word, voice(Phrase(f"{section}.{word}"))] for word in words_of(words) if word not in _FIXED]

    def row(bad: BadStatus) -> dict[str, Any]:
        status = changed.get(bad) or content.bad_statuses[bad]
        return {
            "bad": bad,
            "name": voice(status.name),
            "effect": voice(status.summary),
            "needs_a_cause": "ignoring" in status.dice | status.bonus,
            "changed": bad in changed,
        }

    return {
        "statuses": [row(bad) for bad in content.bad_statuses],
        "stats": named("field", Stat),
        "ends": named("duration", Until),
    }
