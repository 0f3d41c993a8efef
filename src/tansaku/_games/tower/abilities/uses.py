"""One use of a skill, and the moment that it answers: all that an effect is given to work on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.rules.chances import chance_of_total

if TYPE_CHECKING:
    from collections.abc import Callable, Collection

    from tansaku._engine.events import Roll
    from tansaku._games.tower.abilities.formulas import Formula
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.terms import Moment
    from tansaku._games.tower.content.schema import Content
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import Tower
    from tansaku._wording import Name


class Occasion(Struct):
    """Holds a moment that skills may answer, and what their effects have made of it."""

    moment: Moment
    subject: Fighter  # a cover changes it
    other: Fighter | None = None  # the other party to the attack
    stats: Collection[str] = ()  # what would modify the roll or the defence at hand
    dice: Dice = figures.NOTHING  # of that roll
    roll: Roll | None = None  # once it is made
    amount: int = 0  # the damage at stake, or the damage dealt
    skill: Skill | None = None  # the one declared, or the attack
    added: Dice = figures.NOTHING
    lessened: int = 0
    covered: bool = False
    again: bool = False  # the roll is to be made again
    settled: bool = False  # the skill is cancelled, or the damage is all gone
    answered: list[Name] = []  # by these skills
    fellows: list[Occasion] = []  # the same attack's later targets
    # For the built-in player, at a check
    stakes: str = ""
    target: int | None = None
    chance: Callable[[Dice], float | None] = lambda _: None
    is_secret: bool = False  # being asked, or not, must not tell its chance (T37)

    @property
    def is_over(self) -> bool:
        if self.moment == "downed":
            return self.subject.hp > 0
        nothing_left = self.moment in ("cover", "guard") and self.lessened >= self.amount
        return self.settled or self.again or nothing_left

    def facts(self) -> dict[str, int | str]:
        """Return what a prompt keeps of it."""
        about = self.other if self.moment == "follow" and self.other else self.subject
        return {"timing": self.moment, "subject": about.id, "amount": self.amount - self.lessened}

    def chance_with(self, more: Dice) -> float:
        """Return the chance of passing the check at hand, before or after its roll, with this added."""
        if not (roll := self.roll):
            return self.chance(figures.modified(self.dice, self.added, more)) or 0
        if roll.critical or roll.fumble or roll.target is None:
            return float(bool(roll.success))
        short = roll.target - roll.total - self.added.bonus - more.bonus
        return chance_of_total(more.count, short)

    def add(self, dice: Dice) -> None:
        self.added = Dice(self.added.count + dice.count, 6, self.added.bonus + dice.bonus)


class Use(Struct):
    """Holds who uses which skill, whether it is being carried out or only weighed."""

    tower: Tower
    content: Content
    user: Fighter
    skill: Skill
    occasion: Occasion | None = None
    by_item: bool = False
    dealt: int = 0  # by its attack, to the target at hand
    sixes: int = 0  # of its own check, if that was a critical

    def dice(self, formula: Formula) -> Dice:
        return formula.fixed or formula.dice(figures.values(self.content, self.user, self.skill))

    def number(self, formula: Formula) -> int:
        return self.dice(formula).bonus

    def favours(self, fighter: Fighter) -> int:
        """Return 1 for someone on the user's side, and -1 for an opponent."""
        return 1 if fighter.is_player == self.user.is_player else -1

    def at(self, *moments: Moment) -> Occasion | None:
        """Return the occasion, if it is one of these moments."""
        return self.occasion if self.occasion and self.occasion.moment in moments else None
