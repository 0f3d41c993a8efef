"""Lessening the damage that someone is about to take (T19, T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._dice import Dice
from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.statuses import damage_words
from tansaku._games.tower.abilities.terms import DamageType, Moment
from tansaku._wording import Atom, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Lessen(Effect, frozen=True, kw_only=True, tag="lessen"):
    by: Formula | None = None  # None: all of it
    against: DamageType | None = None

    answers_only = True
    relieves = True

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        return ("struck", "cover") if skill.covers else ("guard", "struck")

    def fits(self, use: Use, target: Fighter) -> bool:
        occasion = use.at(*self.moments(use.skill))
        return bool(occasion and target is occasion.subject and self.against in (None, *occasion.stats))

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        assert use.occasion
        if self.by:
            saved = play.roll("guard", use.dice(self.by).plus(), use.user, mark=use.skill.mark)
            use.occasion.lessened += max(saved, 0)
        else:
            use.occasion.settled = True

    def describe(self, skill: Skill, show: Show) -> Atom:
        what = damage_words(self.against, None) if self.against else phrase("field.damage")
        if self.by:
            return phrase("effect.lessen", who=self.who(skill), what=what, by=show(self.by))
        return phrase("effect.lessen_all", who=self.who(skill), what=what)

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        assert use.occasion
        damage = use.occasion.amount - use.occasion.lessened
        by = use.dice(self.by) if self.by else Dice(bonus=damage)
        return use.favours(target) * forecast.sparing(target, damage, by)

    def relief(self, use: Use) -> float:
        return use.dice(self.by).mean if self.by else 0
