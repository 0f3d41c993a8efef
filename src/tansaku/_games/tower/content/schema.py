"""The tower's content: charts, strata, enemies, skills, items and the town."""

from functools import cached_property
from typing import Literal

from msgspec import field

from tansaku._dice import Dice
from tansaku._engine.charts import Row
from tansaku._engine.events import Origin
from tansaku._games.tower.abilities.bad_statuses import usual_bad_statuses
from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import (
    CHECK_ABILITIES,
    Ability,
    BadStatus,
    DamageType,
    Data,
    Element,
    Moment,
    NamedCheck,
    Stat,
)
from tansaku._games.tower.content import campaign
from tansaku._games.tower.content.effects import Chart, Effect
from tansaku._games.tower.content.memory import Memory
from tansaku._games.tower.content.merits import Merit, usual_merits
from tansaku._wording import Name


class Figures(Data, frozen=True, kw_only=True):
    hp: int
    mp: int
    hit: Dice
    damage: Dice
    evade: Dice
    pdef: int
    mdef: int
    initiative: int
    move: int


class Build(Data, frozen=True, kw_only=True):
    """Describes how a kind differs from the plain enemy of its level: in per cent, or by a flat amount."""

    hp_percent: int = 100
    damage_percent: int = 100
    pdef_percent: int = 100
    mdef_percent: int = 100
    hit: int = 0
    evade: int = 0
    initiative: int = 0


class Drop(Row, frozen=True, kw_only=True):
    name: Name
    value: int | None = None  # None: by the enemy's level and the row's place
    weight: int = 1


class EnemyKind(Data, frozen=True, kw_only=True):
    """Describes a kind of enemy.

    With no `level` it scales to any. With one it has that level, and `figures` if they are given.
    """

    name: Name
    note: Name = ""
    glyph: str = "👹"  # its face in the browser
    rule: str = "T21"
    origin: Origin = "supplement"
    level: int | None = None
    figures: Figures | None = None
    build: Build = Build()
    damage_type: DamageType = "physical"
    ranged: bool = False
    element: Element | None = None
    identify_target: int | None = None  # 識別値; None: by its level (T37)
    abilities: dict[Ability, int] = {}
    skills: tuple[str, ...] = ()
    own: dict[str, Skill] = {}  # the rows of its stat block, by name (T30)
    drops: tuple[Drop, ...] = ()
    always_drops: tuple[str, ...] = ()


class Trap(Data, frozen=True, kw_only=True):
    name: Name
    text: Name
    effects: tuple[Effect, ...]


class Stratum(Data, frozen=True, kw_only=True):
    """Describes a stratum, which has its own terrain, enemies and objects (T26)."""

    name: Name
    level: int  # the party's mean level that its boss is meant for
    hue: int = 85  # of its colours in the browser
    scenery: Literal["forest", "library", "desert", "furnace", "stars"] = "forest"
    terrain: Name
    areas: tuple[Name, ...]
    enemies: tuple[str, ...]
    boss: str
    foe: str
    treasures: tuple[Name, ...]
    hp_herb: Name
    mp_herb: Name
    traps: tuple[Trap, ...]
    chest: str  # the chart of what a chest holds


class Goal(Data, frozen=True, kw_only=True):
    """Describes what a request asks for.

    One of the three, or none for a request that only the GM can call finished.
    """

    reach: int | None = None  # a floor
    bring: Name | None = None  # an item's name
    beat: Name | None = None  # an enemy's name
    count: int = 1


class Request(Data, frozen=True, kw_only=True):
    """Describes what the tavern hands out (T26)."""

    name: Name
    text: Name = ""
    stratum: int = 1
    goal: Goal = Goal()
    gold: int = 0
    xp: int = 0


class Keeper(Data, frozen=True, kw_only=True):
    """Describes someone in town, with things to say on each occasion."""

    name: Name
    place: Name
    says: dict[str, tuple[Name, ...]]

    def remark(self, occasion: str, turn: int) -> Name:
        lines = self.says.get(occasion) or ("",)
        return lines[turn % len(lines)]


class Growth(Data, frozen=True, kw_only=True):
    """Describes what a class gains with each level, on average."""

    name: Name
    rates: dict[Stat | Literal["hp", "mp", "fate"], float]  # not `drop`
    skills: dict[int, str] = {}  # learnt at that level


class Content(Data, frozen=True, kw_only=True, dict=True):
    charts: dict[str, Chart]
    strata: dict[int, Stratum]
    enemies: dict[str, EnemyKind]
    skills: dict[str, Skill]
    items: dict[str, Item]
    requests: dict[str, Request] = {}
    keepers: dict[str, Keeper] = {}
    growth: dict[str, Growth] = {}
    merits: dict[str, Merit] = field(default_factory=usual_merits)
    drops: dict[str, tuple[Drop, ...]]  # `plain` is for an enemy that the GM makes up
    bad_statuses: dict[BadStatus, Status] = field(default_factory=usual_bad_statuses)
    named_checks: dict[NamedCheck, Ability] = field(default_factory=CHECK_ABILITIES.copy)
    # The solo campaign's. Those with numbers for keys are by stratum.
    classes: dict[str, campaign.CharacterClass] = {}
    lessons: dict[str, campaign.ClassLesson] = {}
    extra_levels: dict[int, int] = {}  # of its boss, F.O.E. and guards, with `classes=on`
    founders: dict[str, campaign.Founder] = {}
    wares: dict[str, Item] = {}
    supports: dict[str, campaign.Support] = {}
    ways: dict[str, campaign.Way] = {}
    paths: dict[int, tuple[Name, ...]] = {}
    habits: dict[int, tuple[campaign.Habit, ...]] = {}
    episodes: dict[str, campaign.Episode] = {}
    rooms: dict[int, tuple[Name, ...]] = {}
    voices: dict[str, campaign.Voice] = {}

    @cached_property
    def moments(self) -> frozenset[Moment]:
        """Return every moment at which one of its skills is offered, unless beside its user's Fate."""
        return frozenset(
            moment
            for skill in self.skills.values()
            for moment in skill.moments
            if not (moment == "before_check" and skill.only_adds and skill.target == "self")
        )

    @cached_property
    def memory(self) -> Memory:
        return Memory()

    def stratum(self, number: int) -> Stratum:
        """Return a stratum by its number. Above the last one written, the strata come round again."""
        return self.strata[self.written_as(number)]

    def written_as(self, number: int) -> int:
        return (number - 1) % len(self.strata) + 1

    def laps(self, number: int) -> int:
        """Return how many times the strata have come round below this one."""
        return (number - 1) // len(self.strata)
