"""Giving a bad status (T33, T36)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.statuses import bad_words
from tansaku._games.tower.abilities.terms import BadStatus
from tansaku._games.tower.rules.wounds import inflict, with_status
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Inflict(Effect, frozen=True, kw_only=True, tag="inflict"):
    status: BadStatus
    strength: Formula | None = None  # the n of 毒(n)

    def _strength(self, use: Use) -> int:
        return max(use.number(self.strength), 1) if self.strength else 0

    def matters(self, use: Use, target: Fighter) -> bool:
        return all(old.bad != self.status for old in target.statuses)

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        for target in targets:
            inflict(play, target, self.status, self._strength(use), use.user, use.skill.mark)

    def describe(self, skill: Skill, show: Show) -> Atom:
        status = bad_words(self.status, show(self.strength) if self.strength else 0)
        return phrase("effect.inflict", who=self.who(skill), status=status)

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        status = forecast.bad_status(self.status, self._strength(use), use.user, target)
        return forecast.change_of_statuses(use, target, with_status(target, status)) if status else 0

    def fault(self, skill: Skill) -> Phrase | None:
        if self.strength and self.strength.rolls:
            return phrase("effect_fault.no_dice", what=bad_words(self.status))
        return super().fault(skill)
