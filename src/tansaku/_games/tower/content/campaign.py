"""What the solo campaign's sections of a pack hold (T39 to T44). Only their switches bring them into play."""

from typing import Literal

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import Ability, DamageType, Data, NamedCheck, Stat
from tansaku._games.tower.content.effects import Choice, Effect, GoodFor
from tansaku._wording import Name, Text, spellings

FIRST_LEVEL = 5  # at which a class's figures are written
Occasion = Literal["joined", "set_out", "stairs", "weary", "camp", "foe", "escaped", "victory", "levelled"]


class Template(Data, frozen=True, kw_only=True):
    """Holds the figures of a new character of one main class."""

    hp: int
    mp: int
    fate: int
    abilities: dict[Ability, int]
    hit: Dice
    damage: Dice
    damage_type: DamageType = "physical"
    evade: Dice
    pdef: int
    mdef: int
    initiative: int
    move: int
    checks: dict[NamedCheck, Dice] = {}


class CharacterClass(Data, frozen=True, kw_only=True):
    """Describes a class. With no `figures` it can only be a support class."""

    name: Name
    note: Name = ""
    also: tuple[str, ...] = ()  # a sheet's classes that count as this one
    figures: Template | None = None
    rates: dict[Stat | Literal["hp", "mp", "fate"], float] = {}  # in the place of its growth table's
    staple: str | None = None  # the lesson that comes with it as the main class
    support: dict[Stat | Literal["hp", "mp", "fate"], int] = {}  # what it adds as the support class


class Lesson(Data, frozen=True, kw_only=True):
    """Describes a skill by its row in T30's notation, from the timing on. It is read when it is learnt."""

    name: Name
    row: str
    english: str = ""  # what the row's text says
    most: int = 3  # SL

    def skill(self, key: str, level: int, rule: str) -> Skill:
        """Return the skill that its row gives at an SL."""
        read = read_row(replace(parse_row(f"《{key}》{level}/{self.row}"), name=spellings(self.name)[0]))
        note = Text(str(read.note), self.english) if self.english else read.note
        return replace(
            read, name=self.name, note=note, rule=rule, origin="supplement", lesson=key, learnt=True
        )


class ClassLesson(Lesson, frozen=True, kw_only=True):
    of: str  # its class
    level: int = 1  # the least character level


class Support(Lesson, frozen=True, kw_only=True):
    price: int  # times the SL
    stock: int = 1  # the stratum that must be open


class Founder(Data, frozen=True, kw_only=True):
    """Describes a member of the ready-made party."""

    name: Name
    classes: tuple[str, str]
    lessons: tuple[str, ...]
    voice: str = ""
    gold: int = 0
    items: tuple[str, ...] = ()


class Voice(Data, frozen=True, kw_only=True):
    """Describes a way of speaking, with things to say on each occasion."""

    name: Name
    says: dict[Occasion, tuple[Name, ...]]


class Guards(Data, frozen=True, kw_only=True):
    """Describes enemies of the stratum who must be fought in full, where the F.O.E. cannot hear."""

    count: int = 1
    level: int = 0  # above the party's mean


class Way(Data, frozen=True, kw_only=True):
    """Describes what may lie down one of two ways."""

    name: Name
    detail: Name = ""
    signs: tuple[Name, ...] = ()  # it is plain to see if it has none
    weight: int = 1  # how often it is drawn
    intrusion: int = 1
    skips: int = 0  # areas
    guards: Guards | None = None
    effects: tuple[Effect, ...] = ()
    tracks: bool = False  # the party learns one of the F.O.E.'s habits
    occasion: Occasion | None = None  # on which someone speaks there
    good_for: GoodFor = "nothing"
    risky: bool = False


class Habit(Data, frozen=True, kw_only=True):
    """Describes something to learn about an F.O.E., and what knowing it does to the F.O.E.'s figures."""

    name: Name
    text: Name
    bonus: dict[Stat, int]


class Passage(Data, frozen=True, kw_only=True):
    """Holds a piece of the story. A deed is the id of an option that the party once chose."""

    text: Name
    after: str | None = None  # only after this deed
    unless: str | None = None
    effects: tuple[Effect, ...] = ()


class Episode(Data, frozen=True, kw_only=True):
    """Describes one request of a stratum's chain. On a boss's floor, it is finished by beating the boss."""

    name: Name
    floor: int
    brief: tuple[Passage, ...]  # as it is given
    scene: tuple[Passage, ...] = ()  # at the floor's stairs, or before the boss
    guards: Guards | None = None
    choice: Choice | None = None
    outcome: tuple[Passage, ...] = ()
    thanks: tuple[Passage, ...] = ()  # in town
    ending: tuple[Passage, ...] = ()  # of the whole story
    gold: int = 0
    xp: int = 0
