"""The features of the classes and races, and the monsters' traits."""

from functools import cache

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.features import Feature
from tansaku._games.rounds.content.srd.files import written


@cache
def features() -> dict[str, Feature]:
    """Return the features by id. A power with no name or id has its feature's."""
    entries = written("feature_list/*.toml")
    for key, entry in entries.items():
        for power in entry.get("powers", ()):
            power.setdefault("id", key)
            power.setdefault("name", entry["name"])
    return convert(entries, dict[str, Feature])
