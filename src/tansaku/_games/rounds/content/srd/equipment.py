"""The weapons and armour."""

from functools import cache, lru_cache

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.features import Weapon
from tansaku._games.rounds.content.srd.files import written
from tansaku._wording import Name, fold, spellings


@cache
def weapons() -> dict[str, Weapon]:
    return convert(written("weapons.toml"), dict[str, Weapon])


@lru_cache(maxsize=1024)
def weapon_named(name: Name) -> Weapon | None:
    """Return the weapon whose name is the longest part of this one, as in "Longsword +1"."""
    typed = [fold(spelling) for spelling in spellings(name)]
    found = [
        (len(known), weapon)
        for weapon in weapons().values()
        for known in map(fold, (*spellings(weapon.name), *weapon.also))
        if any(known in spelling for spelling in typed)
    ]
    return max(found, key=lambda match: match[0])[1] if found else None
