"""The features of the classes and races, and the monsters' traits."""

import re
from functools import cache
from typing import Any

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.features import Feature
from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.content.srd.dragons import colour_words, coloured_features
from tansaku._games.rounds.content.srd.files import written
from tansaku._games.rounds.content.srd.naming import bare, found_in, index_of
from tansaku._games.rounds.content.terms import Ability
from tansaku._wording import half_width

_HEADED = re.compile(r"([^:(]+)[:(]([^)]*)\)?\s*")


class GivenSpell(Data, frozen=True, kw_only=True):
    """Describes a spell that a feature brings. It is cast at will, unless it comes `once` a long rest."""

    id: str
    level: int = 1  # from which its owner has it
    once: bool = False
    with_slot: bool = False
    cast_at: int | None = None


class Gains(Data, frozen=True, kw_only=True):
    """Describes how a feature enters into working a character out. A list has it under `build`."""

    ability: Ability | None = None  # of its DC and its `mod`
    columns: dict[str, str] = {}  # of its class's table, by the value that each gives it
    replaces: tuple[str, ...] = ()
    spells: tuple[GivenSpell, ...] = ()
    arcanum: int | None = None  # the level of the spell that its uses cast
    rituals: bool = False  # it can cast them, whatever its class
    skills: tuple[str, ...] = ()  # these three are proficiencies
    saves: tuple[Ability, ...] = ()
    weapons: tuple[str, ...] = ()
    martial_arts: bool = False  # monk weapons may use Dexterity and its die
    off_hand: bool = False  # the off hand adds its ability to damage
    two_hands: bool = False  # a versatile weapon is held in both
    scores: dict[Ability, int] = {}  # that it adds
    elsewhere: bool = False  # it is run by another feature, or by the rules themselves


@cache
def _entries() -> dict[str, Any]:
    return written("feature_list/*.toml") | coloured_features()


@cache
def features() -> dict[str, Feature]:
    """Return the features by id."""
    return convert({key: _filled(key, entry) for key, entry in _entries().items()}, dict[str, Feature])


def _filled(key: str, entry: dict[str, Any]) -> dict[str, Any]:
    """Return a feature whose powers have its id, name and line, where they have none of their own.

    One that its user chooses to use also has the note for the GM, which the log then tells.
    """
    powers = [
        {"id": key, "name": entry["name"], "text": entry.get("text")}
        | ({} if "triggers" in power else {"by_hand": entry.get("by_hand")})
        | power
        for power in entry.get("powers", ())
    ]
    return {field: value for field, value in entry.items() if field != "build"} | {"powers": powers}


@cache
def gains(key: str) -> Gains:
    return convert(_entries().get(key, {}).get("build", {}), Gains)


@cache
def character_features() -> dict[str, Feature]:
    """Return the features of the classes and races alone."""
    of_monsters = written("feature_list/monsters.toml")
    return {key: feature for key, feature in features().items() if key not in of_monsters}


def is_run(key: str) -> bool:
    """Return whether the table carries a feature out, at least in part, beyond listing or counting it."""
    feature, gained = features()[key], gains(key)
    acts = feature.modifiers or feature.figures or any(not power.narrated for power in feature.powers)
    return bool(acts) or gained != Gains(ability=gained.ability, columns=gained.columns)


@cache
def _index() -> dict[str, str]:
    return index_of(character_features())


def feature_named(text: str) -> str | None:
    """Return the id of a character's feature, which may stand under a heading: "Fighting Style: Archery"."""
    if key := _index().get(bare(text)):
        return key
    if not (parts := _HEADED.fullmatch(half_width(text))):
        return None
    heading = _index().get(bare(parts[1]))
    return coloured(heading or "", parts[2]) or feature_named(parts[2]) or heading


def coloured(heading: str, text: str) -> str | None:
    """Return the id of a feature in the colour of dragon that a text names, if it comes in colours."""
    colour = found_in(text, _colours())
    return key if (key := f"{heading}-{colour}") in features() else None


@cache
def _colours() -> dict[str, str]:
    return {bare(word): colour for word, colour in colour_words().items()}
