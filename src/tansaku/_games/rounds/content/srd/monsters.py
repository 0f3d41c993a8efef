"""The monsters."""

from functools import cache

from tansaku._games.rounds.content.stat_blocks import StatBlock


@cache
def monsters() -> dict[str, StatBlock]:
    return {}
