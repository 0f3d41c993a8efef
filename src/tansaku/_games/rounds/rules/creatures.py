"""Player characters and monsters, and what they can do, as data (R19, R20)."""

from typing import Literal

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._games.rounds.content.terms import SKILLS, Ability, ConditionName, DamageType, Square
from tansaku._wording import Atom, Name, Veiled, phrase, spellings

Manoeuvre = Literal["dash", "disengage", "sneak"]
Presence = Literal["here", "fled", "gone"]


class Condition(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Describes a condition on a creature. With no duration and no save, it lasts until someone ends it."""

    name: ConditionName
    seconds: int | None = None  # R3
    rounds: int | None = None
    save: Ability | None = None  # a new save at the end of each of the victim's turns
    dc: int = 10


class Power(Struct, kw_only=True, omit_defaults=True):
    """Describes a weapon, a spell or a class feature: an attack, a save, healing or a condition.

    With `attack` and `save` both, a hit forces the save. A failed save brings `poison` and `condition`;
    with a save and no attack it also brings `damage`. With neither, it simply works.
    """

    name: Name
    action: Literal["action", "bonus"] = "action"
    weapon: bool = True  # it can capture and knock out, and is one of the Attack action's attacks
    attack: int | None = None
    damage: Dice | None = None
    damage_type: DamageType = "bludgeoning"
    extra: dict[DamageType, Dice] = {}  # more damage, of other types
    reach: int = 5  # 0: it cannot be used in melee
    range: tuple[int, int] | None = None  # normal and long; a thrown weapon has a reach too
    save: Ability | None = None
    dc: int = 10
    half_on_save: bool = False
    poison: Dice | None = None
    condition: Condition | None = None
    heal: Dice | None = None
    temp_hp: Dice | None = None
    self_only: bool = False
    targets: int = 1
    resource: str | None = None  # the key of what each use spends; several powers may share one

    @property
    def key(self) -> str:
        return spellings(self.name)[0]

    @property
    def damages(self) -> list[tuple[Dice, DamageType]]:
        first = [(self.damage, self.damage_type)] if self.damage else []
        return first + [(dice, kind) for kind, dice in self.extra.items()]

    @property
    def hostile(self) -> bool:
        return self.attack is not None or self.save is not None or self.damage is not None

    @property
    def farthest(self) -> int:
        return max(self.reach, self.range[1] if self.range else 0)


class Resource(Struct, kw_only=True):
    """Holds limited uses. A long rest brings back all; a short rest, those that say so."""

    left: int
    most: int
    back_on: Literal["short", "long"] = "long"
    recharge: int | None = None  # it also comes back on this or more on 1d6, as its owner's turn opens


class Creature(Struct, kw_only=True, omit_defaults=True):
    """Holds a character or a monster.

    A player character's id is its name. A monster's is the GM's e1, e2, ...
    """

    id: str
    is_player: bool = False
    name: Name | None = None  # a monster's, if it has one
    level: int = 1
    ac: int
    hp: int
    max_hp: int
    temp_hp: int = 0
    hit_die: int = 8
    hit_dice: int = 0  # left; a character has as many as its level
    speed: int = 30
    abilities: dict[Ability, int] = {}  # scores; 10 where missing
    initiative: int = 0
    skills: dict[str, int] = {}  # total modifiers; the ability's where missing
    saves: dict[Ability, int] = {}
    passives: dict[str, int] = {}  # where one is not 10 + the modifier
    noisy_armour: bool = False  # disadvantage on Stealth
    powers: list[Power] = []
    resources: dict[str, Resource] = {}
    attacks: int = 1  # with each Attack action
    multiattack: list[list[str]] = []  # in place of that, the sets of attacks that one action makes
    sneak_attack: Dice | None = None
    quick: list[Manoeuvre] = []  # what it can do as a bonus action
    resistances: list[DamageType] = []
    vulnerabilities: list[DamageType] = []
    immunities: list[DamageType] = []
    condition_immunities: list[ConditionName] = []
    size: int = 1  # squares a side
    swarm: bool = False
    cr: str | None = None
    stance: Name | None = None

    letter: str | None = None  # what the players call it, once the party has discovered it
    presence: Presence = "here"
    at: Square | None = None  # its top left square
    to_edge: int = 60  # with no map
    stealth: int | None = None  # while it is not the passive value
    discovered: list[str] = []
    lost_allies: list[str] = []
    last_seen: Square | None = None  # where it last lost sight of an enemy
    explored: str = ""  # the squares that a player character has seen, as a hexadecimal bit set
    conditions: list[Condition] = []
    held_by: str | None = None
    dead: bool = False
    stable: bool = False  # at 0 HP, but not dying
    death_successes: int = 0
    death_failures: int = 0
    reacted: bool = False
    dodging: bool = False
    helped_by: str | None = None
    fled_in: int = 0  # the round after which it can be pursued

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
    def condition_names(self) -> list[str]:
        if self.dead:
            return ["dead"]
        names: set[str] = {condition.name for condition in self.conditions}
        if self.hp == 0:
            names.add("unconscious")
        if self.held_by:
            names.add("grappled")
        return sorted(names)

    def has(self, condition: str) -> bool:
        # The rules ask this more than anything else, and most creatures have nothing the matter.
        return bool(self.conditions or self.held_by or not self.hp) and condition in self.condition_names

    @property
    def here(self) -> bool:
        return self.presence == "here"

    @property
    def conscious(self) -> bool:
        return not (self.dead or self.has("unconscious"))

    @property
    def able(self) -> bool:
        """Return whether it can take actions and reactions."""
        return self.here and self.conscious and not self.has("paralysed")

    @property
    def dying(self) -> bool:
        """Return whether it makes death saves, which no monster does."""
        return self.is_player and self.hp == 0 and not (self.dead or self.stable)

    @property
    def has_bonus_action(self) -> bool:
        """Return whether it has a bonus action, which only an ability grants (R6)."""
        return bool(self.quick) or any(power.action == "bonus" for power in self.powers)

    def modifier(self, of: str) -> int:
        """Return the modifier for a skill or an ability."""
        if of in self.skills:
            return self.skills[of]
        scores: dict[str, int] = {str(ability): score for ability, score in self.abilities.items()}
        return (scores.get(SKILLS.get(of, of), 10) - 10) // 2

    @property
    def listed_skills(self) -> dict[str, int]:
        """Return the skills that differ from their ability.

        `sheet` shows them to anyone, even of a monster.
        """
        return {s: self.modifier(s) for s in SKILLS if self.modifier(s) != self.modifier(SKILLS[s])}

    def save_modifier(self, ability: Ability) -> int:
        return self.saves.get(ability, self.modifier(ability))

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4
