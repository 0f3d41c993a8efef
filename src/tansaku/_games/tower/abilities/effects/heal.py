"""Restoring HP, MP or Fate (T19, T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._dice import Dice
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.terms import (
    Pool,
)
from tansaku._games.tower.rules.wounds import regain
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Heal(Effect, frozen=True, kw_only=True, tag="heal"):
    """Restores a pool. One roll serves all the targets."""

    pool: Pool = "hp"
    amount: Formula | None = None  # None: all of it

    relieves = True

    def dice(self, use: Use) -> Dice | None:
        if not self.amount:
            return None
        dice = use.dice(self.amount).plus()
        if self.pool != "hp" or use.by_item:
            return dice
        return figures.modified(dice, figures.added(use.content, use.user, ("healing",), totalled=False))

    def lacking(self, target: Fighter) -> int:
        return int(getattr(target, f"max_{self.pool}", 0) - getattr(target, self.pool, 0))

    def matters(self, use: Use, target: Fighter) -> bool:
        return self.lacking(target) > 0

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        dice = self.dice(use)
        amount = play.roll("heal", dice, use.user, mark=use.skill.mark) if dice else None
        for target in targets:
            if self.lacking(target) > 0 and (target.hp or not use.tower.fight):
                regain(play, target, self.pool, amount, use.skill.mark)

    def describe(self, skill: Skill, show: Show) -> Atom:
        pool = Phrase(f"field.{self.pool}")
        if self.amount:
            return phrase("effect.heal", who=self.who(skill), pool=pool, amount=show(self.amount))
        return phrase("effect.heal_all", who=self.who(skill), pool=pool)

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        """Return what it gains. An item or a major action is kept for a real need."""
        dice, lacking = self.dice(use), self.lacking(target)
        amount = dice.mean if dice else lacking
        is_cheap = use.skill.is_brought and use.skill.timing != "major" and not use.by_item
        if not target.hp:
            return 0
        if self.pool == "hp":
            needed = is_cheap or target.hp * 2 < target.max_hp
            return use.favours(target) * min(amount, lacking) * forecast.mending(target) if needed else 0
        if self.pool == "fate":
            return use.favours(target) * min(amount, lacking) * forecast.fate_price(target)
        dearest = max((known.cost for known in forecast.skills(target).values()), default=0)
        if is_cheap and dearest and lacking >= amount:
            return use.favours(target) * amount * max(forecast.mp_price(target), 0.5)
        return use.favours(target) * amount if target.mp < min(2 * dearest, target.max_mp / 2) else 0

    def relief(self, use: Use) -> float:
        dice = self.dice(use) if self.pool == "hp" else None
        return dice.mean if dice else 0
