"""Player characters and monsters (R19, R20)."""

from collections.abc import Iterator
from typing import Literal, cast

from msgspec import Struct

from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.modifiers import Modifier, Subject
from tansaku._games.rounds.abilities.powers import Power, Status
from tansaku._games.rounds.content.interning import interned
from tansaku._games.rounds.content.srd.conditions import conditions
from tansaku._games.rounds.content.terms import (
    CONDITIONS,
    SKILLS,
    Ability,
    ConditionName,
    CreatureType,
    DamageType,
    Manoeuvre,
    Sense,
    Square,
)
from tansaku._games.rounds.rules.possessions import (
    ClassLevel,
    Flame,
    HitDice,
    Item,
    KnownSpell,
    Ongoing,
    Order,
    Resource,
    Slots,
    Trait,
)
from tansaku._wording import Atom, Name, Text, Veiled, phrase

Presence = Literal["here", "fled", "gone"]
ArmourKind = Literal["none", "light", "medium", "heavy"]

# R13, R20: the conditions that follow from a creature's HP and from its captor.
AT_NO_HP = Status(id="unconscious")
WHILE_HELD = Status(id="grappled")
WHILE_SQUEEZED = Status(  # R33
    id="squeezed",
    name=Text("無理矢理入り込み", "Squeezing"),
    modifiers=(
        Modifier(on="attack", how="disadvantage"),
        Modifier(on="attacked", how="advantage"),
        Modifier(on="save", how="disadvantage", when=when("dex")),
    ),
)


def conditions_of(status: Status) -> tuple[str, ...]:
    return (status.id,) if status.id in CONDITIONS else status.conditions


def modifiers_of(status: Status) -> Iterator[tuple[Modifier, str | None]]:
    """Yield a status's modifiers, each with the condition that it comes by, if any."""
    for name in conditions_of(status):
        yield from ((modifier, name) for modifier in conditions()[name].modifiers)
    yield from ((modifier, None) for modifier in status.modifiers)


class Creature(Struct, kw_only=True, omit_defaults=True):
    """Holds a character or a monster.

    A player character's id is its name. A monster's is the GM's e1, e2, ...
    """

    id: str
    is_player: bool = False
    name: Name | None = None  # a monster's, if it has one
    type: CreatureType | None = None  # one that has none counts as a humanoid
    level: int = 1
    ac: int  # this and `speed` are before any modifier: `figures` has the values now
    hp: int
    max_hp: int
    max_hp_shift: int = 0  # how much of that its statuses account for
    temp_hp: int = 0
    temp_hp_cause: str | None = None  # the spell that they came by, and go with
    hit_dice: list[HitDice] = []
    speed: int = 30
    senses: dict[Sense, int] = {}  # feet
    abilities: dict[Ability, int] = {}  # scores; 10 where missing
    initiative: int = 0
    skills: dict[str, int] = {}  # total modifiers; the ability's where missing
    saves: dict[Ability, int] = {}
    passives: dict[str, int] = {}  # where one is not 10 + the modifier
    noisy_armour: bool = False  # disadvantage on Stealth
    armour: ArmourKind = "none"
    shield: bool = False
    powers: list[Power] = []  # its weapons, and what else is written out for it; `repertoire` has all
    traits: tuple[Trait, ...] = ()
    spells: tuple[KnownSpell, ...] = ()
    slots: list[Slots] = []
    resources: dict[str, Resource] = {}
    attacks: int = 1  # with each Attack action
    multiattack: list[list[str]] = []  # in place of that, the sets of attacks that one action makes
    quick: list[Manoeuvre] = []  # what it can do as a bonus action
    resistances: list[DamageType] = []
    vulnerabilities: list[DamageType] = []
    immunities: list[DamageType] = []
    condition_immunities: list[ConditionName] = []
    size: int = 1  # squares a side
    size_shift: int = 0  # how much of that its statuses account for
    swarm: bool = False
    cr: str | None = None
    stance: Name | None = None
    classes: tuple[ClassLevel, ...] = ()
    race: str | None = None
    xp: int = 0  # that a character has, or that a monster is worth
    gold: int = 0
    items: list[Item] = []
    flame: Flame | None = None
    fuels: list[str] = []  # the kinds that it has taken from its items, and so can run out of
    orders: dict[str, Order] = {}  # standing orders, by a power's key (R30)

    letter: str | None = None  # what the players call it, once the party has discovered it
    presence: Presence = "here"
    at: Square | None = None  # its top left square
    squeezed: bool = False  # it stands in a space one size too small (R33)
    to_edge: int = 60  # with no map
    stealth: int | None = None  # while it is not the passive value
    discovered: list[str] = []
    heard: list[str] = []  # those of them whom it has placed in the dark, until they move (R22)
    lost_allies: list[str] = []
    last_seen: Square | None = None  # where it last lost sight of an enemy
    explored: str = ""  # the squares that a player character has seen, as a hexadecimal bit set
    statuses: list[Status] = []
    ongoing: list[Ongoing] = []
    own_body: "Creature | None" = None  # while it has another
    held_by: str | None = None
    escape_dc: int | None = None  # of that hold, if it is no contest
    dead: bool = False
    stable: bool = False  # at 0 HP, but not dying
    stable_minutes: int = 0
    recovery_hours: int | None = None  # after which it has 1 HP, once that is rolled (R31)
    death_successes: int = 0
    death_failures: int = 0
    reacted: bool = False
    readied: str | None = None  # the trigger that it waits for (R30)
    dodging: bool = False
    helped_by: str | None = None
    fled_in: int = 0  # the round after which it can be pursued
    flight_skill: str | None = None  # that it has named for getting away (R25)
    chasers: dict[str, str] = {}  # who has joined this round's chase after it, and with which skill
    cornered_in: int | None = None  # the round in which the party ran it down

    def __post_init__(self) -> None:
        if self.traits or self.spells:
            self.traits, self.spells = interned(self.traits), interned(self.spells)

    @property
    def handle(self) -> Atom:
        return self.id if self.is_player else Veiled(self.id, self.letter or "?")

    @property
    def public_label(self) -> Atom:
        if self.is_player:
            return self.id
        return phrase("creature.lettered", name=self._kind, letter=self.letter or "?")

    @property
    def label(self) -> Atom:
        if self.is_player:
            return self.id
        known_as = self.public_label if self.letter else self._kind
        return Veiled(phrase("creature.with_id", name=known_as, id=self.id), self.public_label)

    @property
    def _kind(self) -> Atom:
        return self.name or (phrase("creature.swarm") if self.swarm else phrase("creature.monster"))

    @property
    def is_unmodified(self) -> bool:
        """Return whether it surely has no modifiers, as most creatures have none."""
        return not (self.traits or self.statuses or self.held_by or self.squeezed) and self.hp > 0

    @property
    def all_statuses(self) -> list[Status]:
        """Return its statuses, with those that follow from its HP, its captor and where it stands."""
        if self.hp and not (self.held_by or self.squeezed):
            return self.statuses
        implied = ((AT_NO_HP, not self.hp), (WHILE_HELD, self.held_by), (WHILE_SQUEEZED, self.squeezed))
        return [*self.statuses, *(status for status, holds in implied if holds)]

    @property
    def condition_names(self) -> list[str]:
        if self.dead:
            return ["dead"]
        return sorted({name for status in self.all_statuses for name in conditions_of(status)})

    @property
    def named_effects(self) -> list[Status]:
        """Return the statuses to show beside its conditions."""
        return [status for status in self.all_statuses if not (status.quiet or status.id in CONDITIONS)]

    @property
    def concentration(self) -> Ongoing | None:
        """Return what it is concentrating on (R28)."""
        return next((one for one in self.ongoing if one.power.concentration or one.readied), None)

    def _never(self, subject: Subject) -> bool:
        return any(
            modifier.on == subject and not modifier.when
            for status in self.statuses
            for modifier, _ in modifiers_of(status)
        )

    @property
    def here(self) -> bool:
        return self.presence == "here"

    @property
    def conscious(self) -> bool:
        # The rules ask this more than anything else, and most creatures have nothing the matter.
        return bool(self.hp) and not (self.dead or (self.statuses and self._never("wake")))

    @property
    def able(self) -> bool:
        """Return whether it can take actions and reactions."""
        return self.here and self.conscious and not (self.statuses and self._never("act"))

    def come_free(self) -> None:
        """End any hold on it, and the statuses that came with that."""
        self.held_by = self.escape_dc = None
        self.statuses = [status for status in self.statuses if status.tie != "hold"]

    @property
    def hit_dice_left(self) -> int:
        return sum(pool.left for pool in self.hit_dice)

    @property
    def dying(self) -> bool:
        """Return whether it makes death saves, which no monster does."""
        return self.is_player and self.hp == 0 and not (self.dead or self.stable)

    def modifier(self, of: str) -> int:
        """Return the modifier for a skill or an ability."""
        if of in self.skills:
            return self.skills[of]
        return (self.abilities.get(cast(Ability, SKILLS.get(of, of)), 10) - 10) // 2

    @property
    def listed_skills(self) -> dict[str, int]:
        """Return the skills that differ from their ability.

        `sheet` shows them to anyone, even of a monster.
        """
        own = self.skills
        return {s: own[s] for s, ability in SKILLS.items() if s in own and own[s] != self.modifier(ability)}

    def save_modifier(self, ability: Ability) -> int:
        return self.saves.get(ability, self.modifier(ability))

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4
