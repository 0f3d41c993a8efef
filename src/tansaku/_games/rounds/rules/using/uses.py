"""One use of a power, as its effects see it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from tansaku._dice import Dice
from tansaku._engine.play import Roller
from tansaku._engine.seats import Audience
from tansaku._games.rounds.abilities.clauses import When
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import AnyEffect, Effects, Power, Status, walk
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.secrets import knows, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Atom

Intent = Literal["attack", "opportunity", "capture"]


@dataclass(frozen=True)
class _StandIn:
    """Rolls a monster's dice under a character's name."""

    id: str
    handle: Atom
    label: Atom
    is_player: bool = False


@dataclass(eq=False)
class Use:
    play: RoundsPlay
    user: Creature
    power: Power  # prepared, with its level and numbers
    aim: Square | None = None
    option: str | None = None
    advantage: int = 0  # that the GM grants
    intent: Intent = "attack"
    occasion: Occasion | None = None  # that it answers
    status: Status | None = None  # that gives the power
    plain: bool = False  # no ability modifier is added to its damage
    centre: Creature | None = None  # whoever stands where it was aimed
    spared: list[str] = field(default_factory=list)  # those in its area who need not save
    rolled: dict[int, int] = field(default_factory=dict)  # the rolls that serve all, by `place_of`

    @property
    def effects(self) -> Effects:
        options = self.power.options
        chosen = next((one for one in options if one.id == self.option), options[0] if options else None)
        return (*self.power.effects, *(chosen.effects if chosen else ()))

    def place_of(self, effect: AnyEffect) -> int | None:
        """Return where an effect stands among the power's own."""
        return next((place for place, own in enumerate(walk(self.effects)) if own is effect), None)

    def tags(self, target: Creature) -> frozenset[str]:
        tags = tags_of(self.user, self.power, space.distance(self.play.state, self.user, target))
        return tags | {"centre"} if target is self.centre else tags

    def facts(self, target: Creature, tags: Collection[str] = (), **numbers: int) -> Facts:
        occasion = self.occasion
        told = occasion.tags if occasion else frozenset[str]()
        if occasion and occasion.moment in ("attacked", "damaged"):
            told -= {"critical", "weapon", "attack"}  # the blow that is answered lends nothing to the answer
        all_tags = self.tags(target).union(tags, told)
        return Facts(
            self.user, target, all_tags, self.play.state, (occasion.numbers if occasion else {}) | numbers
        )

    def holds(self, when: When, facts: Facts) -> bool:
        return facts.meet(when, self.power.values, self.status)

    def dice(self, formula: Formula, facts: Facts) -> Dice:
        return formula.dice(facts.lookup(self.power.values, self.status))

    def roller(self, target: Creature | None) -> Roller:
        """Return whose dice are rolled for one target. A player who was asked for them would know of it."""
        user = self.user
        if target and user.is_player and not knows(user, target):
            return _StandIn(target.id, user.handle, user.label)
        return user

    def audience(self, target: Creature) -> Audience:
        """Return who sees a roll that is made for one target."""
        return witnesses(self.play.state, self.user, target)
