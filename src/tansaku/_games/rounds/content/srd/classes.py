"""The classes and their subclasses (R27, R31)."""

from functools import cache
from typing import Literal

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.content.srd.files import figures, written
from tansaku._games.rounds.content.srd.naming import bare, index_of
from tansaku._games.rounds.content.terms import Ability
from tansaku._wording import Name

HIGHEST_LEVEL = 20


class CharacterClass(Data, frozen=True, kw_only=True):
    """Describes a class. `slots` and each of the `columns` have an entry for every level."""

    name: Name
    also: tuple[str, ...] = ()
    hit_die: int
    saves: tuple[Ability, ...]
    weapons: tuple[str, ...]  # that it is proficient with: `simple`, `martial` or an id
    multiclass_weapons: tuple[str, ...]  # those, where it is not the first class
    improvements: tuple[int, ...]  # the levels that raise ability scores
    features: dict[str, int]  # the level of each
    choices: dict[str, int]  # the features that come only where a sheet names them
    columns: dict[str, tuple[int, ...]]
    casting: Ability | None = None
    caster: Literal["full", "half", "pact"] | None = None
    rituals: bool = False
    slots: tuple[tuple[int, ...], ...] = ()

    # What a character has where its sheet is silent.
    priorities: tuple[Ability, ...]  # from the highest score down
    arms: tuple[str, ...]
    armour: str | None = None
    shield: bool = False


class PreparedSpell(Data, frozen=True, kw_only=True):
    id: str
    level: int  # in the class
    choice: str | None = None  # that it comes with


class Subclass(Data, frozen=True, kw_only=True):
    name: Name
    also: tuple[str, ...] = ()
    of: str
    features: dict[str, int]
    choices: dict[str, int]
    spells: tuple[PreparedSpell, ...]


@cache
def classes() -> dict[str, CharacterClass]:
    ours = written("classes.toml")
    entries = {key: entry | ours[key] for key, entry in figures("classes").items()}
    return convert(entries, dict[str, CharacterClass])


@cache
def subclasses() -> dict[str, Subclass]:
    ours = written("subclasses.toml")
    entries = {key: entry | ours[key] for key, entry in figures("subclasses").items()}
    return convert(entries, dict[str, Subclass])


@cache
def _class_index() -> dict[str, str]:
    return index_of(classes())


@cache
def _subclass_index() -> dict[str, str]:
    return index_of(subclasses())


def class_named(text: str) -> str | None:
    return _class_index().get(bare(text))


def subclass_named(text: str) -> str | None:
    return _subclass_index().get(bare(text))


def class_name(key: str) -> Name:
    """Return the name of a class or a subclass. One that is not the SRD's is kept as it was written."""
    listed = classes().get(key) or subclasses().get(key)
    return listed.name if listed else key
