"""The weapons and armour."""

import re
from functools import cache, lru_cache
from typing import Literal

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.features import Weapon
from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.content.srd.files import figures, written
from tansaku._games.rounds.content.srd.naming import found_in, index_of
from tansaku._wording import Name, fold, spellings

UNARMED = "unarmed-strike"

# These end other words too: スパイク, バランス, バヨネット, スモール, レスリング, レインボウ.
_ALONE = ("パイク", "ランス", "ネット", "モール", "スリング", "ボウ", "ボー", "ダート")
_PLUS = re.compile(r"\+([1-3])(?!d?\d)")


class Armour(Data, frozen=True, kw_only=True):
    """Describes a suit of armour, or the shield, whose `ac` is what it adds."""

    name: Name
    also: tuple[str, ...] = ()
    kind: Literal["light", "medium", "heavy", "shield"]
    ac: int
    noisy: bool = False  # disadvantage on Stealth
    strength: int = 0  # below which it slows its wearer


@cache
def weapons() -> dict[str, Weapon]:
    taken = figures("weapons")
    entries = {key: taken.get(key, {}) | entry for key, entry in written("weapons.toml").items()}
    return convert(entries, dict[str, Weapon])


@cache
def armours() -> dict[str, Armour]:
    taken = figures("armour")
    entries = {key: taken[key] | entry for key, entry in written("armour.toml").items()}
    return convert(entries, dict[str, Armour])


@cache
def _weapon_index() -> dict[str, str]:
    return index_of(weapons())


@cache
def _armour_index() -> dict[str, str]:
    return index_of(armours())


@lru_cache(maxsize=1024)
def weapon_id(name: Name) -> str | None:
    """Return the id of the weapon that a name holds, as in "Longsword +1"."""
    return found_in(name, _weapon_index(), _ALONE)


def weapon_named(name: Name) -> Weapon | None:
    return weapons().get(weapon_id(name) or "")


def armour_named(name: Name) -> Armour | None:
    return armours().get(found_in(name, _armour_index()) or "")


def magic_bonus(name: Name) -> int:
    """Return the +N in a name, or 0."""
    found = (_PLUS.search(fold(spelling)) for spelling in spellings(name))
    return next((int(plus[1]) for plus in found if plus), 0)
