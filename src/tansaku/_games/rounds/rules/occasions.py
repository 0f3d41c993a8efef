"""A moment that powers may answer, and what their answers have made of it (R30)."""

from dataclasses import dataclass, field

from tansaku._engine.events import Roll
from tansaku._games.rounds.abilities.aiming import Moment
from tansaku._games.rounds.abilities.powers import Power, Status
from tansaku._games.rounds.content.terms import DamageType
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._wording import Atom

Wound = tuple[int, DamageType | None]  # an amount of damage, before resistance


@dataclass(eq=False)
class Occasion:
    moment: Moment
    subject: Creature
    other: Creature | None = None
    tags: frozenset[str] = frozenset()
    numbers: dict[str, int] = field(default_factory=dict)
    about: Atom = ""  # the power at hand
    roll: Roll | None = None
    wounds: list[Wound] = field(default_factory=list)
    ending: Status | None = None

    stopped: bool = False
    decoy: tuple[Status, int] | None = None  # what gives the double that is attacked instead, and its AC
    succeeds: bool = False
    leanings: list[tuple[int, Atom]] = field(default_factory=list)  # advantage or disadvantage, and why
    riders: list[tuple[Power, Status | None]] = field(default_factory=list)  # that join a blow
    answered: set[tuple[str, str]] = field(default_factory=set)  # by whom, and with which power


@dataclass(eq=False)
class Offer:
    """Holds one way in which a creature could answer an occasion."""

    owner: Creature
    power: Power  # as it would be used
    status: Status | None  # that gives the power
    targets: list[Creature]
    to_choose: bool = False  # its user picks among the targets
    id: str = ""  # among a prompt's options
