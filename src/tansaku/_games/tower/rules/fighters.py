"""Player characters and enemies."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from tansaku._dice import Dice
from tansaku._games.tower.abilities.profiles import PASSING, Profile
from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import Ability, DamageType, Element, Period, Pool, Slot, Timing
from tansaku._wording import Atom, Name, letter_for, phrase, spellings

# When a player is asked about Fate (T2). A number: below that % chance.
FateOrder = Literal["always", "crucial", "never"] | int


class Fighter(Struct, kw_only=True, omit_defaults=True, dict=True):
    """Holds the figures of a sheet. `figures.py` adds what gear, skills and statuses give.

    A collection that is part of its profile is replaced, and never changed in place.
    """

    is_player: ClassVar[bool] = False
    profile: ClassVar[Profile | None] = None  # each one's own, once found; it is neither saved nor copied

    id: str
    level: int
    hp: int
    max_hp: int
    mp: int
    max_mp: int
    hit: Dice
    damage: Dice
    damage_type: DamageType
    ranged: bool
    evade: Dice
    pdef: int
    mdef: int
    initiative: int
    move: int
    skills: Sequence[str] = []  # ids in the content
    own: Mapping[str, Skill] = {}  # brought on its sheet or learnt at the table, by name (T30)
    uses: dict[Period, dict[str, int]] = {}  # of each skill that has a limit, in each period
    raised: dict[str, int] = {}  # what its own passive skills have put into `max_hp` and `max_mp` (T34)
    statuses: Sequence[Status] = []
    abilities: Mapping[Ability, int] = {}
    checks: Mapping[str, Dice] = {}  # an ability's or a named one, where the sheet has its own (T37)
    element: Element | None = None

    if not TYPE_CHECKING:  # or mypy would let any name be set

        def __setattr__(self, name, value):
            force_setattr(self, name, value)
            if name not in PASSING:
                self.__dict__.clear()

    @property
    def worn(self) -> Iterable[Item]:
        return ()

    def lacks(self, pool: Pool) -> int:
        """Return how far HP, MP or Fate is below its most."""
        return self.max_hp - self.hp if pool == "hp" else self.max_mp - self.mp if pool == "mp" else 0

    @property
    def handle(self) -> Atom:
        return self.id

    @property
    def label(self) -> Atom:
        return self.id


class Hero(Fighter, kw_only=True, omit_defaults=True):
    """Holds a player character, whose id is its name."""

    is_player = True

    fate: int
    max_fate: int
    fate_limit: int | None = None  # None: 幸運
    capacity: int  # the weight that it can carry
    xp: int = 0  # not yet spent on a level
    classes: list[Name] = []
    gear: Mapping[Slot, Item] = {}
    bag: list[Item] = []  # its own, beside the party's (T38)
    gold: int = 0
    prepared: list[Timing] = []  # used in this round outside a fight, short of the major action
    acted: bool = False  # has spent this round's main process (T8)
    asked: FateOrder = "always"
    reacts_unasked: bool = False  # the built-in player decides on its reactions
    address: str = ""  # of its sheet, for the host alone
    palette: list[str] = []  # its chat palette's lines
    lessons_due: int = 0  # skills that it has yet to choose (T39)
    offers: Sequence[str] = []  # the lessons to choose the next one from; with none, any of its classes'
    voice: str = ""  # among the content's (T43)

    @property
    def worn(self) -> Iterable[Item]:
        return self.gear.values()

    def lacks(self, pool: Pool) -> int:
        if pool == "fate":
            return self.max_fate - self.fate
        return self.max_hp - self.hp if pool == "hp" else self.max_mp - self.mp


class Enemy(Fighter, kw_only=True, omit_defaults=True):
    name: Name
    kind: str | None = None  # its id in the content; None for one that the GM made up
    mob: bool = False
    unique: bool = False  # a boss or an F.O.E., which needs no letter to tell it from others
    identify_target: int | None = None  # 識別値, where one is given

    @property
    def species(self) -> str:
        """Return what it has in common with those that are identified with it (T37)."""
        return self.kind or spellings(self.name)[0]

    @property
    def hard_to_identify(self) -> int:
        """Return its 識別値. T37: where none is given, it is 10 and half its level."""
        return 10 + self.level // 2 if self.identify_target is None else self.identify_target

    @property
    def letter(self) -> str:
        return "" if self.unique else letter_for(self.id)

    @property
    def label(self) -> Atom:
        return self.name if self.unique else phrase("fight.enemy_label", id=self.id, name=self.name)


class Belongings(Struct):
    gold: int
    items: list[Item]


class Party(Struct, kw_only=True):
    """Holds what party sheets give: the characters, and the money and items that each brings."""

    heroes: list[Hero]
    brought: dict[str, Belongings] = {}

    @property
    def gold(self) -> int:
        return sum(belongings.gold for belongings in self.brought.values())

    @property
    def items(self) -> list[Item]:
        return [item for belongings in self.brought.values() for item in belongings.items]
