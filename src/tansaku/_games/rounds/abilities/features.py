"""The entries of the lists of conditions, features, spells and weapons."""

from typing import Literal

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import Data, Modifier
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.terms import ConditionName, DamageType
from tansaku._wording import Name

Recovery = Literal["turn", "short", "long", "never"]  # `turn` is the start of its owner's


class Condition(Data, frozen=True, kw_only=True):
    """Describes one of the base game's conditions (R26). Its name is in the catalogue."""

    modifiers: tuple[Modifier, ...]
    brings: tuple[ConditionName, ...] = ()  # which outlast it
    fatal_at: int | None = None  # it has levels, and this one kills. A long rest takes one off


class Allowance(Data, frozen=True, kw_only=True):
    """Describes the limited uses that a feature brings."""

    id: str
    name: Name | None = None  # if not the feature's
    most: Formula
    back_on: Recovery = "long"
    recharge: int | None = None


class Feature(Data, frozen=True, kw_only=True, cache_hash=True):
    """Describes a feature of a class or a race, or a monster's trait (R31, R32)."""

    name: Name
    also: tuple[str, ...] = ()  # more spellings
    text: Name | None = None
    by_hand: Name | None = None  # the part that is the GM's to rule
    modifiers: tuple[Modifier, ...] = ()
    powers: tuple[Power, ...] = ()
    allowances: tuple[Allowance, ...] = ()
    # What a sheet's own figures already hold, and so counts only where a figure is worked out.
    figures: tuple[Modifier, ...] = ()


class Spell(Power, frozen=True, kw_only=True):
    """Describes a spell as the list has it. Its `attack` is what it adds to its caster's."""

    also: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()


class Weapon(Data, frozen=True, kw_only=True):
    name: Name
    also: tuple[str, ...] = ()
    martial: bool = False
    damage: Dice | None = None
    two_handed_damage: Dice | None = None
    damage_type: DamageType = "bludgeoning"
    reach: int = 5
    range: tuple[int, int] | None = None
    tags: tuple[str, ...] = ()
