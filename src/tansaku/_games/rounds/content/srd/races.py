"""The races and subraces (R31)."""

from functools import cache

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.content.srd.files import figures, written
from tansaku._games.rounds.content.srd.naming import found_in, index_of
from tansaku._games.rounds.content.terms import Ability
from tansaku._wording import Name


class Race(Data, frozen=True, kw_only=True):
    """Describes a race, or a subrace with all that its race brings."""

    name: Name
    also: tuple[str, ...] = ()
    of: str | None = None
    speed: int
    darkvision: int
    bonuses: dict[Ability, int]
    free_bonuses: int  # how many other scores it raises by 1
    features: tuple[str, ...]
    sturdy: bool = False  # heavy armour never slows it


@cache
def races() -> dict[str, Race]:
    ours = written("races.toml")
    return convert({key: entry | ours[key] for key, entry in figures("races").items()}, dict[str, Race])


@cache
def _index() -> dict[str, str]:
    return index_of(races())


def race_named(text: str) -> str | None:
    """Return the id of the race that a text holds. A subrace that the SRD lacks gives its race."""
    return found_in(text, _index())


def race_name(key: str) -> Name:
    """Return a race's name. One that is not the SRD's is kept as it was written."""
    return races()[key].name if key in races() else key
