"""The base game's conditions."""

from functools import cache

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.features import Condition
from tansaku._games.rounds.content.srd.files import written


@cache
def conditions() -> dict[str, Condition]:
    return convert(written("conditions.toml"), dict[str, Condition])
