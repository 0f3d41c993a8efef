"""What a creature has beside its figures: uses, slots, Hit Dice, classes, features and spells."""

from typing import Literal

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.features import Feature, Recovery
from tansaku._games.rounds.abilities.formulas import Values
from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import Ability, Square
from tansaku._wording import Name

SNEAK_ATTACK = "sneak-attack"
LEGENDARY = "legendary"  # the resource that legendary actions spend, and their key among standing orders
EVERY_POWER = "all"  # among standing orders, each power that has none of its own
SLOTS = "slots"  # among standing orders, the slots that the built-in player spends in a turn
OPPORTUNITY = "attack"  # among standing orders, opportunity attacks

# Whether its player is asked, or it is always or never used, or the built-in player decides.
Order = Literal["ask", "always", "never", "auto"]


class Resource(Struct, kw_only=True):
    """Holds limited uses. A long rest brings back all; a short rest, those that say so."""

    left: int
    most: int
    back_on: Recovery = "long"
    recharge: int | None = None  # it also comes back on this or more on 1d6, as its owner's turn opens
    name: Name | None = None  # if not its key


class Slots(Struct, kw_only=True, omit_defaults=True):
    """Holds the spell slots of one level (R27). Pact slots come back on a short rest."""

    level: int
    left: int
    most: int
    pact: bool = False


class HitDice(Struct, kw_only=True):
    sides: int
    left: int
    most: int


class ClassLevel(Data, frozen=True, kw_only=True):
    id: str
    level: int
    subclass: str | None = None


class Item(Struct, kw_only=True, omit_defaults=True):
    name: Name
    count: int = 1


FlameKind = Literal["torch", "candle", "lamp", "lantern", "bullseye"]


class Flame(Struct, kw_only=True, omit_defaults=True):
    """Holds a torch or the like. One that is put out keeps the minutes that it has left (R22)."""

    kind: FlameKind = "torch"
    minutes: int
    lit: bool = True
    hooded: bool = False
    heading: Square = (1, 0)  # of a bullseye lantern's beam, as a step across and down


class Trait(Data, frozen=True, kw_only=True, cache_hash=True):
    """Holds a feature as one creature has it."""

    id: str
    values: Values = Values()  # its `level`, if not the creature's, and what a class's table gives it
    ability: Ability | None = None  # for `mod`, and for the DC
    dc: int | None = None  # if not 8 + proficiency + that
    own: Feature | None = None  # in place of the SRD's

    @property
    def feature(self) -> Feature:
        return self.own or features()[self.id]

    def __post_init__(self) -> None:
        if not self.own and self.id not in features():
            raise ValueError(f"the SRD has no feature {self.id!r}")


def sneak_attack(dice: Dice) -> Trait:
    """Return the feature that a sheet's or a pack's `sneak_attack` stands for."""
    return Trait(id=SNEAK_ATTACK, values=Values(count=dice.count, sides=dice.sides, bonus=dice.bonus))


class KnownSpell(Data, frozen=True, kw_only=True, cache_hash=True):
    """Holds a spell as one creature casts it (R27)."""

    id: str
    ability: Ability | None = None  # if not the best of Intelligence, Wisdom and Charisma
    attack: int | None = None  # these three, if not as they are worked out
    dc: int | None = None
    caster_level: int | None = None
    slotless: bool = False  # it is cast at will, or for one use of `resource`
    resource: str | None = None
    with_slot: bool = False  # it takes a slot as well as its resource
    cast_at: int | None = None  # the level of a slotless spell, if above its own
    no_ritual: bool = False
    own: Power | None = None  # in place of the SRD's

    @property
    def spell(self) -> Power:
        return self.own or spells()[self.id]

    def __post_init__(self) -> None:
        if not self.own and self.id not in spells():
            raise ValueError(f"the SRD has no spell {self.id!r}")


class Ongoing(Struct, kw_only=True, omit_defaults=True):
    """Holds a power that its user is concentrating on, can use again, or has left on an area."""

    power: Power
    seconds: int | None = None
    origin: Square | None = None  # where its user stood
    aim: Square | None = None
    members: list[str] = []  # who is in its zone
    spared: list[str] = []
    readied: bool = False  # it is paid for, and waits to be let go (R30)
