"""Defines the typed sheet of a D&D 5e character, which every importer gives."""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from tansaku._dice import Dice
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.characters.sheets import BaseSheet
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.terms import (
    Ability,
    ConditionName,
    CreatureType,
    DamageType,
    Manoeuvre,
    Sense,
)
from tansaku._games.rounds.rules.possessions import Item, KnownSpell, Resource, Slots, Trait

T = TypeVar("T")

PowerKind = Literal["weapon", "spell", "feature"]
PowerAction = Literal["action", "bonus", "reaction"]
NameHeading = Literal["weapon", "power", "spell"]
TimeUnit = Literal["second", "minute", "hour", "round"]
RestKind = Literal["short", "long"]

SECONDS: dict[TimeUnit, int] = {"hour": 3600, "minute": 60, "second": 1}


class HitDice(NamedTuple):
    """Holds the hit dice of one class."""

    sides: int
    number: int | None = None  # None if a bare number stood for the sides
    spent: int = 0


class WrittenClass(NamedTuple):
    """Holds a class by its id or any name, known to the SRD or not."""

    name: str
    level: int | None = None  # None for all the levels that the other classes leave
    subclass: str | None = None


class Recognised(NamedTuple, Generic[T]):
    """Holds the entries of a list that the rules know, and the others, which are left out with a warning."""

    known: tuple[T, ...] = ()
    unknown: tuple[str, ...] = ()


class DamageRoll(NamedTuple):
    """Holds damage, and its type if that was written with it."""

    dice: Dice
    type: DamageType | None = None


class Distances(NamedTuple):
    """Holds a reach, a normal and a long range, or all three, in feet."""

    feet: tuple[int, ...]
    is_self: bool = False


class RequiredSave(NamedTuple):
    """Holds the save that a power calls for."""

    ability: Ability
    dc: int
    half: bool = False  # of the damage is taken on a success


class TimedCondition(NamedTuple):
    """Holds a condition that a power brings, and how it ends."""

    name: ConditionName
    duration: tuple[int, TimeUnit] | None = None
    save_ends: bool = False


class Uses(NamedTuple):
    """Holds how often a power can be used, and the rest that restores it."""

    most: int
    back_on: RestKind | None = None


@dataclass(kw_only=True)
class PowerSheet:
    """Holds a weapon, a spell or a feature as a file gives it. None stands for a value that it lacks."""

    origin: SheetOrigin = field(default_factory=lambda: SheetOrigin(""), compare=False, repr=False)
    name: str | None = None
    listed_as: NameHeading = "power"  # the heading of its name, which hints at its kind
    kind: PowerKind | None = None
    action: PowerAction | None = None
    attack: int | None = None
    damage: DamageRoll | None = None
    damage_type: DamageType | None = None
    range: Distances | None = None
    heal: Dice | None = None
    temp_hp: Dice | None = None
    save: RequiredSave | None = None
    condition: TimedCondition | None = None
    targets: int | Literal["self"] | None = None
    uses: Uses | None = None
    resource: str | None = None  # the name of what it spends, which several powers may share
    exact: Power | None = None  # the whole power, but for any value above that differs
    level: int | None = None  # of the slot that it spends, which the validator settles


@dataclass(kw_only=True)
class CreatureSheet(BaseSheet):
    """Holds a character's figures and powers. A skill or a save that is not listed is its ability's."""

    ac: int | None = None
    temp_hp: int | None = None
    hit_dice: list[HitDice] | None = None
    speed: int | None = None
    initiative: int | None = None
    abilities: dict[Ability, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    saves: dict[Ability, int] = field(default_factory=dict)
    passives: dict[str, int] = field(default_factory=dict)
    noisy_armour: bool | None = None
    attacks: int | None = None  # with each Attack action
    sneak_attack: Dice | None = None
    manoeuvres: Recognised[Manoeuvre] = field(default_factory=Recognised)
    resistances: Recognised[DamageType] = field(default_factory=Recognised)
    vulnerabilities: Recognised[DamageType] = field(default_factory=Recognised)
    immunities: Recognised[DamageType] = field(default_factory=Recognised)
    stance: str | None = None
    powers: list[PowerSheet] = field(default_factory=list)

    classes: list[WrittenClass] = field(default_factory=list)
    subclasses: list[str] = field(default_factory=list)  # this and the next four by id or any name
    race: str | None = None
    choices: list[str] = field(default_factory=list)  # features that no class brings by itself
    armour: str | None = None  # or only its kind
    spell_names: list[str] = field(default_factory=list)  # cast as its classes cast them
    shield: bool | None = None
    senses: dict[Sense, int] = field(default_factory=dict)  # feet
    slots: list[Slots] | None = None  # in place of those of its classes
    casting_ability: Ability | None = None  # these three are for `spell_names`
    spell_dc: int | None = None
    spell_attack: int | None = None
    # Each of these three takes the place of what would be worked out under the same id.
    spells: list[KnownSpell] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    resources: dict[str, Resource] = field(default_factory=dict)
    complete: bool = False  # its classes and race add nothing to those, nor to its powers
    proficient: Recognised[str] = field(default_factory=Recognised)  # skills that `skills` leaves out
    expert: Recognised[str] = field(default_factory=Recognised)
    condition_immunities: list[ConditionName] = field(default_factory=list)
    type: CreatureType | None = None
    orders: list[str] = field(default_factory=list)  # standing orders, as they are written
    xp: int | None = None
    gold: int | None = None
    items: list[Item] = field(default_factory=list)

    @property
    def row_count(self) -> int:
        # Under the temp HP column, a character's own would be taken for that of a power beside it.
        return max(len(self.powers), 1) if self.temp_hp is None else len(self.powers) + 1
