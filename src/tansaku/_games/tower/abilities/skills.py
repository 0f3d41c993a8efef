"""Skills and items, as data: a timing, a cost, a way of aiming and a list of effects (T19, T30)."""

from functools import cached_property
from typing import Literal, TypeVar

from tansaku._engine.events import Mark, Origin
from tansaku._games.tower.abilities.clashes import clash
from tansaku._games.tower.abilities.effects import AnyEffect
from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.effects.base import Effect, Lasting
from tansaku._games.tower.abilities.effects.cover import Cover
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.formulas import ONE, Formula, Values
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import (
    ABILITIES,
    ACTION_TIMINGS,
    FREE_TIMINGS,
    PASSIVE_TIMINGS,
    TARGETS,
    Ability,
    Data,
    Moment,
    NamedCheck,
    Period,
    Side,
    Slot,
    Stat,
    Target,
    Timing,
)
from tansaku._wording import Name, Phrase, Text

E = TypeVar("E", bound=Effect)

# T31: the moments of each timing that has any.
_MOMENTS: dict[Timing, tuple[Moment, ...]] = {
    "before_combat": ("before_combat",),
    "setup": ("setup",),
    "initiative": ("initiative",),
    "reaction": ("reaction",),
    "before_check": ("before_check",),
    "after_check": ("after_check",),
    "before_damage": ("before_damage", "struck"),
    "after_damage": ("after_damage", "guard", "cover", "follow", "hurt"),
    "cleanup": ("cleanup",),
    "downed": ("downed",),
}


class SkillRow(Data, frozen=True, kw_only=True):
    """Holds a skill's row as its owner's sheet has it (T30). A blank column is empty."""

    name: str
    level: str = ""
    timing: str = ""
    check: str = ""
    target: str = ""
    range: str = ""
    cost: str = ""
    limit: str = ""
    category: str = ""
    text: str = ""


class Limit(Data, frozen=True, kw_only=True):
    """Describes how often a skill may be used (T32)."""

    per: Period
    times: Formula = ONE


class Skill(Data, frozen=True, kw_only=True, dict=True):
    name: Name
    note: Name = ""  # its effect, in words
    also: tuple[str, ...] = ()  # more ways in which an enemy list may write its name
    rule: str = "T19"
    origin: Origin = "supplement"
    level: int = 1  # SL
    # When, and at what cost
    timing: Timing = "major"
    cost: int = 0  # MP
    fate: int = 0
    limits: tuple[Limit, ...] = ()
    below_half: bool = False  # only at half HP or less
    every: int = 1  # only in each nth round
    automatic: bool = False  # it answers its moments unasked
    asked_at: tuple[Moment, ...] = ()  # beside its own
    silenced: tuple[Moment, ...] = ()
    # At whom
    check: Literal["hit"] | NamedCheck | Ability | None = (
        None  # None: it needs none, or its attack's usual one
    )
    target: Target = "enemy"
    most_targets: Formula = ONE  # where the target is one enemy, one ally or anyone
    not_self: bool = False  # its user may not be its target
    ranged: bool | None = None  # None: as the user's plain attack, or any ally
    # To what end
    effects: tuple[AnyEffect, ...] = ()
    adds: Literal["all", "sheet", "none"] = (
        "all"  # of its standing bonuses; `sheet`: what no total holds (T34)
    )
    # Where it was brought on a sheet
    row: SkillRow | None = None
    unread: tuple[str, ...] = ()  # the words that were not understood
    runs: bool = True  # if not, it is declared, and its user gives the figures (T33)
    corrected: bool = False  # by hand, so that the sheet's row does not replace it
    learnt: bool = False  # at the table, so that it stays though no sheet lists it
    sheet_row: SkillRow | None = None  # as the sheet has it, where `row` was rewritten at the table
    replaces: str = ""  # the id of the content's skill whose place it took
    of_guild: bool = False  # a support, whose uses all members share
    lesson: str = ""  # the id of the campaign's lesson or support that it was learnt from (T39)

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def mark(self) -> Mark:
        return Mark(self.rule, self.origin)

    @cached_property
    def is_brought(self) -> bool:
        """Return whether it is played as a sheet's row is (T30), as the campaign's lessons are too."""
        return self.origin == "brought" or bool(self.lesson)

    @cached_property
    def is_plain(self) -> bool:
        return self.name == PLAIN_ATTACK.name

    @cached_property
    def side(self) -> Side:
        return TARGETS[self.target][0]

    @cached_property
    def hostile(self) -> bool:
        return self.side == "enemy"

    @cached_property
    def attack(self) -> Attack | None:
        return next(iter(self.effects_of(Attack)), None)

    @cached_property
    def covers(self) -> bool:
        return bool(self.effects_of(Cover))

    @cached_property
    def standing(self) -> tuple[Lasting, ...]:
        """Return the effects that hold for as long as the skill is known."""
        return tuple(effect for effect in self.effects_of(Lasting) if effect.duration(self) == "always")

    def standing_statuses(self, values: Values) -> list[Status]:
        """Return what those effects amount to for an owner with these figures."""
        return [effect.status(self, values) for effect in self.standing]

    @cached_property
    def acting(self) -> tuple[Effect, ...]:
        """Return the other effects, which come with a use."""
        return tuple(effect for effect in self.effects if effect not in self.standing)

    @cached_property
    def tied(self) -> tuple[Effect, ...]:
        """Return the effects that are made for a moment, one of which must fit for it to be offered."""
        return tuple(
            one for one in self.effects if one.moments(self) and (one.comes_first or not self.covers)
        )

    @cached_property
    def modifies(self) -> tuple[Modify, ...]:
        return tuple(self.effects_of(Modify))

    @cached_property
    def heals(self) -> tuple[Heal, ...]:
        return tuple(self.effects_of(Heal))

    @cached_property
    def answers_only(self) -> bool:
        """Return whether it has an effect that means nothing away from its moments."""
        return any(effect.answers_only for effect in self.effects)

    @cached_property
    def reaches_the_fallen(self) -> bool:
        return not self.runs or any(effect.reaches_the_fallen for effect in self.effects)

    @cached_property
    def own_moments(self) -> tuple[Moment, ...]:
        """Return the moments that its timing and its effects give it."""
        if self.timing in (*ACTION_TIMINGS, *PASSIVE_TIMINGS):
            return ()
        usual = _MOMENTS.get(self.timing, ())
        wanted = [
            next((moment for moment in answered if moment in usual), answered[0])
            for effect in self.effects
            if (answered := effect.moments(self))
        ]
        if wanted or self.timing in FREE_TIMINGS:
            return tuple(dict.fromkeys(wanted))
        if self.timing == "after_damage" and self.runs:
            return ("follow",) if self.hostile else ("hurt",)
        return usual[:2]

    @cached_property
    def moments(self) -> frozenset[Moment]:
        """Return the moments at which it is offered (T31)."""
        return frozenset((*self.own_moments, *self.asked_at)).difference(self.silenced)

    @cached_property
    def names(self) -> frozenset[str]:
        """Return what its formulas are worked out from: `sl`, `cl` and figures."""
        formulas = [self.most_targets, *(limit.times for limit in self.limits)]
        formulas += [formula for effect in self.effects for formula in effect.formulas()]
        return frozenset(name for formula in formulas for name in formula.names)

    @cached_property
    def abilities_named(self) -> tuple[Ability, ...]:
        return tuple(name for name in ABILITIES if name in self.names)

    @cached_property
    def only_adds(self) -> bool:
        """Return whether it does nothing but add to its user's check, so that it goes with their Fate."""
        is_own = self.runs and not (self.hostile or self.automatic or self.not_self)
        adding = [one for one in self.effects_of(Modify) if "before_check" in one.moments(self)]
        return is_own and 0 < len(adding) == len(self.effects) - len(self.standing)

    def effects_of(self, kind: type[E]) -> list[E]:
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def faults(self) -> list[Phrase]:
        """List why any of its effects could not be carried out as they are written."""
        return [fault for effect in self.effects if (fault := self.fault_of(effect))]

    def fault_of(self, effect: Effect) -> Phrase | None:
        return effect.fault(self) or clash(self, effect)


PLAIN_ATTACK = Skill(name=Text("通常攻撃", "Attack"), origin="base", effects=(Attack(),))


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
    classes: tuple[str, ...] = ()  # that can wear it; none is any (T39)
    bait: int | None = None  # the stratum whose F.O.E. it draws (T41)
    made_of: str | None = None  # the enemy whose drops the shop must have bought (T42)
    pieces: int = 1  # how many of those
