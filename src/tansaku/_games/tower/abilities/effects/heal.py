"""Restoring HP, MP or Fate (T19, T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._dice import Dice
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.terms import Pool
from tansaku._games.tower.rules.wounds import regain
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.content.schema import Content
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


@by_profile
def _more_healed(content: Content, healer: Fighter) -> Dice:
    return figures.added(content, healer, ("healing",), totalled=False)


def _is_cheap(use: Use) -> bool:
    return use.skill.is_brought and use.skill.timing != "major" and not use.by_item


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
        return figures.modified(dice, _more_healed(use.content, use.user))

    def matters(self, use: Use, target: Fighter) -> bool:
        return target.lacks(self.pool) > 0

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        dice = self.dice(use)
        amount = play.roll("heal", dice, use.user, mark=use.skill.mark) if dice else None
        for target in targets:
            if target.lacks(self.pool) > 0 and (target.hp or not use.tower.fight):
                regain(play, target, self.pool, amount, use.skill.mark)

    def describe(self, skill: Skill, show: Show) -> Atom:
        pool = Phrase(f"field.{self.pool}")
        if self.amount:
            return phrase("effect.heal", who=self.who(skill), pool=pool, amount=show(self.amount))
        return phrase("effect.heal_all", who=self.who(skill), pool=pool)

    def is_idle(self, use: Use, forecast: Appraisal) -> bool:
        if self.pool == "fate" or _is_cheap(use):
            return False
        allies = forecast.allies(use.user)
        if self.pool == "hp":
            return not [one for one in allies if one.hp * 2 < one.max_hp]
        return not [one for one in allies if one.mp * 2 < one.max_mp]

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        """Return what it gains. An item or a major action is kept for a real need."""
        is_cheap = _is_cheap(use)
        if not target.hp or (self.pool == "hp" and not is_cheap and target.hp * 2 >= target.max_hp):
            return 0
        dice, lacking = self.dice(use), target.lacks(self.pool)
        amount = dice.mean if dice else lacking
        if self.pool == "hp":
            return use.favours(target) * min(amount, lacking) * forecast.mending(target)
        if self.pool == "fate":
            return use.favours(target) * min(amount, lacking) * forecast.fate_price(target)
        dearest = forecast.dearest_cost(target)
        if is_cheap and dearest and lacking >= amount:
            return use.favours(target) * amount * max(forecast.mp_price(target), 0.5)
        return use.favours(target) * amount if target.mp < min(2 * dearest, target.max_mp / 2) else 0

    def relief(self, use: Use) -> float:
        dice = self.dice(use) if self.pool == "hp" else None
        return dice.mean if dice else 0
