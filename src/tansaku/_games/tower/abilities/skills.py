"""Skills, statuses and items, as data (T19)."""

from typing import Literal

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._engine.events import Mark, Origin
from tansaku._wording import Atom, Name, Phrase, phrase

Ability = Literal["str", "dex", "agi", "int", "sen", "mnd", "luk"]
ABILITIES: tuple[Ability, ...] = ("str", "dex", "agi", "int", "sen", "mnd", "luk")

# What gear, passive skills and statuses add to. `drop` is dice on the drop roll; `load` is weight carried.
Stat = Ability | Literal["hit", "attack", "evade", "pdef", "mdef", "initiative", "move", "drop", "load"]
STATS: tuple[Stat, ...] = (*ABILITIES, "hit", "attack", "evade", "pdef", "mdef", "initiative", "move")
DamageType = Literal["physical", "magic", "piercing"]
Slot = Literal["weapon", "armour", "accessory", "enchantment"]

Timing = Literal[
    "setup",  # at the start of a round
    "minor",
    "major",
    "check",  # adds to one of the user's checks
    "cover",  # takes a hit for an ally in the same engagement
    "guard",  # lessens the damage that its target is about to take
    "follow",  # right after the user's damage roll has hurt its target
    "passive",
]
Target = Literal[
    "enemy",
    "engagement",  # chosen enemies in one engagement
    "enemies",
    "ally",
    "allies",
    "self",
]


def bonus_summary(bonus: dict[Stat, int]) -> list[Atom]:
    return [phrase("status.bonus", stat=Phrase(f"field.{stat}"), by=by) for stat, by in bonus.items()]


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Holds content, in which a misspelt key is an error."""


class Status(Data, frozen=True, kw_only=True):
    """Describes something that stays on a fighter, for some rounds or until the end of the next fight."""

    name: Name
    rounds: int | None = None
    bonus: dict[Stat, int] = {}
    hp_a_round: int = 0  # at each cleanup: poison is negative
    stunned: bool = False  # loses its turns

    @property
    def harmful(self) -> bool:
        return self.stunned or self.hp_a_round < 0 or sum(self.bonus.values()) < 0

    @property
    def summary(self) -> list[Atom]:
        parts = bonus_summary(self.bonus)
        if self.hp_a_round:
            parts.append(phrase("status.hp_a_round", hp=self.hp_a_round))
        if self.stunned:
            parts.append(phrase("status.stunned"))
        return [
            *parts,
            phrase("status.rounds", rounds=self.rounds) if self.rounds else phrase("status.a_fight"),
        ]


class Skill(Data, frozen=True, kw_only=True):
    name: Name
    note: Name = ""
    rule: str = "T19"
    origin: Origin = "supplement"
    timing: Timing = "major"
    cost: int = 0  # MP
    uses: int | None = None  # a scene
    once_a_round: bool = False
    target: Target = "enemy"
    attacks: int = 0  # how many attacks it makes
    ranged: bool | None = None  # None: as the user's plain attack
    damage_type: DamageType | None = None
    hit: int = 0
    damage: Dice | None = None  # added to the user's own; for `follow`, all that it deals
    damage_percent: int = 100
    roll: Literal["follow", "fang"] = "follow"  # the id of that roll
    drain: bool = False  # the user regains the damage dealt
    sap: int = 0  # MP lost by each target that it hurts
    heal: Dice | None = None
    restore_mp: Dice | None = None
    reduce: Dice | None = None  # for `guard`
    per_level: float = 0  # added to its damage, healing or reduction for each of the user's levels
    status: Status | None = None  # put on each target that it hurts or helps
    cure: bool = False  # ends the target's harmful statuses
    checks: tuple[str, ...] = ()  # for `check`: roll ids or abilities
    check_bonus: Dice | None = None
    bonus: dict[Stat, int] = {}  # for `passive`
    intrusion: int = 0  # what using it does to the intrusion value
    summon: str | None = None  # an enemy, at half the user's level
    automatic: bool = False  # a reaction that needs no decision
    below_half: bool = False  # only at half HP or less
    every: int = 1  # only in each nth round

    @property
    def mark(self) -> Mark:
        return Mark(self.rule, self.origin)

    @property
    def hostile(self) -> bool:
        return self.target in ("enemy", "engagement", "enemies")


class Item(Data, frozen=True, kw_only=True):
    name: Name
    note: Name = ""
    value: int = 0  # what the shop pays; it sells at twice that
    stock: int | None = None  # the stratum that must be open before the shop sells it
    weight: int = 1
    use: Skill | None = None  # using it uses it up
    slot: Slot | None = None
    bonus: dict[Stat, int] = {}  # while equipped
    skill: str | None = None  # while equipped
    legendary: bool = False
