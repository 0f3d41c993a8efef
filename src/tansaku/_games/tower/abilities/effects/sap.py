"""Taking HP or MP away, whatever the defence (T19, T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.terms import MP_WORTH
from tansaku._games.tower.rules.wounds import lose
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Sap(Effect, frozen=True, kw_only=True, tag="sap"):
    """Takes from a pool. What the user pays in this way never takes its last HP."""

    pool: Literal["hp", "mp"] = "mp"
    amount: Formula

    def matters(self, use: Use, target: Fighter) -> bool:
        return target is not use.user and getattr(target, self.pool) > 0

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        amount = max(play.roll("follow", use.dice(self.amount).plus(), use.user, mark=use.skill.mark), 0)
        for target in targets:
            if getattr(target, self.pool):
                least = int(self.pool == "hp" and (target is use.user or not use.tower.fight))
                lose(play, target, self.pool, amount, use.skill.mark, least=least)

    def describe(self, skill: Skill, show: Show) -> Atom:
        pool = Phrase(f"field.{self.pool}")
        return phrase("effect.sap", who=self.who(skill), pool=pool, amount=show(self.amount))

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        taken = min(use.dice(self.amount).mean, getattr(target, self.pool))
        if use.skill.is_brought and self.pool == "hp":
            return -use.favours(target) * forecast.wound(target, taken)
        worth = taken * (MP_WORTH if self.pool == "mp" else 1)
        return float(-worth if target.is_player == use.user.is_player else worth)
