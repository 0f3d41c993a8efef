"""What a text has said so far, before it is settled on whom each effect falls."""

from dataclasses import dataclass, field, replace
from typing import Literal

from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.effects.convert import Convert
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.taint import Taint
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.notation.clauses import Clause
from tansaku._games.tower.abilities.notation.columns import OF_A_CHECK, OF_DAMAGE, Columns
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import (
    CHECK_STATS,
    DAMAGE_STATS,
    DamageType,
    Duration,
    Element,
    Moment,
    Stat,
)

Span = tuple[int, int]  # in the spelt text
Length = tuple[Duration | None, int | None]  # a lasting effect's `lasts` and `rounds`
Event = Literal["hit", "damage", "taken", "fails", "falls", "skill"]
_OF_AN_ATTACK = (CHECK_STATS | DAMAGE_STATS) - {"evade", "reaction"}


@dataclass
class Trigger:
    """Holds what the conditions so far have said of the occasion."""

    event: Event | None = None
    kinds: list[str] = field(default_factory=list)  # of attack
    checks: list[Stat] = field(default_factory=list)
    of_a_roll: bool = False  # it names an attack, a check or a damage roll
    against: DamageType | None = None
    who: str | None = None
    sentence: int = -1
    span: Span | None = None
    of_spells: bool = False  # it names 魔術, which need not attack
    restates: bool = False  # it says when the skill is used


@dataclass
class Said:
    """Holds an effect as a clause gave it."""

    effect: Effect
    who: str | None  # user, target, ally or enemy, if the clause says
    span: Span
    sentence: int
    trigger: Trigger
    this_roll: bool = False  # その攻撃の…
    length: Length | None = None
    is_vague: bool = False  # ダメージ-2, which may be dealt or taken

    @property
    def is_of_an_attack(self) -> bool:
        """Return whether it changes a roll that an attacker makes."""
        return isinstance(self.effect, Modify) and _OF_AN_ATTACK.issuperset(self.effect.to)

    @property
    def is_own_bonus(self) -> bool:
        """Return whether, in a skill that attacks, it is for that attack."""
        if not (isinstance(self.effect, Modify) and self.is_of_an_attack):
            return False
        helps = self.effect.by.sample.mean > 0
        if self.who in ("target", "enemy"):  # 対象にダメージ+2D
            return helps and DAMAGE_STATS.issuperset(self.effect.to)
        return helps or self.who == "user" or self.trigger.event not in ("hit", "damage")


@dataclass
class Blow:
    """Holds what has been said of the skill's own attack, or of the damage that it deals."""

    span: Span
    kind: str | None = None  # once the text says that it attacks
    is_made: bool = False  # in so many words: を行なう
    is_harmless: bool = False
    times: Formula | None = None
    damage: Formula | None = None
    damage_type: DamageType | None = None
    element: Element | None = None


@dataclass
class Draft:
    columns: Columns  # which the text may add to
    said: list[Said] = field(default_factory=list)
    blow: Blow | None = None
    headings: list[Clause] = field(default_factory=list)  # whose amounts are yet to come
    criticals: list[tuple[str, Span]] = field(default_factory=list)
    waiting: tuple[Length, Span] | None = None  # a duration whose effect is yet to come
    unread: list[Span] = field(default_factory=list)
    # Of the clause at hand
    span: Span = (0, 0)
    sentence: int = 0
    who: str | None = None
    towards: bool = False  # 対象への…
    kinds: list[str] = field(default_factory=list)  # of attack, as the sentence has last named them
    is_a_price: bool = False  # after ただし or その代わり
    after_condition: bool = False
    this_roll: bool = False
    length: Length | None = None
    trigger: Trigger = field(default_factory=Trigger)

    @property
    def attacks(self) -> bool:
        """Return whether the text or the columns have said that the skill is an attack."""
        return bool(self.blow and self.blow.kind) or self.columns.is_weapon_attack

    @property
    def could_attack(self) -> bool:
        columns = self.columns
        if columns.needs_no_check or columns.timing in ("passive", *OF_A_CHECK):
            return False
        return bool(columns.check) or (columns.timing == "major" and columns.spread != "self")

    def add(self, effect: Effect, who: str | None = None) -> None:
        self.said.append(
            Said(effect, who or self.who, self.span, self.sentence, self.trigger, self.this_roll, self.length)
        )

    def copy(self) -> "Draft":
        """Return one that can be changed apart from this."""
        columns = replace(self.columns, limits=list(self.columns.limits))
        said, blow = [replace(one) for one in self.said], self.blow and replace(self.blow)
        return replace(self, columns=columns, said=said, blow=blow)

    def moment(self, skill: Skill) -> Moment | None:
        """Return which moment of a damage roll the text is for, where its effects alone would not tell."""
        if skill.timing not in OF_DAMAGE or any(e.moments(skill) for e in skill.effects):
            return None
        event, is_before = self.trigger.event, skill.timing == "before_damage"
        if event == "taken" and is_before:
            return "struck"
        if event == "taken":
            return "guard" if skill.effects_of(Modify) and not skill.hostile else "hurt"
        if any(isinstance(effect, Taint | Convert) for effect in skill.effects):
            return "before_damage" if is_before else "after_damage"
        return "follow" if event == "damage" else None

    def strike(self) -> Blow:
        self.blow = self.blow or Blow(self.span)
        return self.blow
