"""Ending harmful statuses (T33, T36)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.statuses import Status, bad_words
from tansaku._games.tower.abilities.terms import BadStatus
from tansaku._games.tower.rules.wounds import end_status
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Cure(Effect, frozen=True, kw_only=True, tag="cure"):
    statuses: tuple[BadStatus, ...] = ()  # none: whatever is harmful
    most: Formula | None = None  # how many, the oldest first

    def ended(self, use: Use, target: Fighter) -> Sequence[Status]:
        found = [
            one for one in target.statuses if (one.bad in self.statuses if self.statuses else one.harmful)
        ]
        return found[: max(use.number(self.most), 0)] if self.most else found

    def matters(self, use: Use, target: Fighter) -> bool:
        return not use.skill.is_brought or bool(self.ended(use, target))

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        for target in targets:
            for status in self.ended(use, target):
                end_status(play, target, status)

    def describe(self, skill: Skill, show: Show) -> Atom:
        what: list[Atom] = [bad_words(bad) for bad in self.statuses] or [phrase("effect.harmful")]
        most = phrase("effect.up_to", most=show(self.most)) if self.most else ""
        return phrase("effect.cure", who=self.who(skill), what=what, most=most)

    def statuses_after(self, use: Use, target: Fighter) -> Sequence[Status]:
        ended = self.ended(use, target)
        return [status for status in target.statuses if status not in ended]

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        if use.skill.is_brought:
            return forecast.change_of_statuses(use, target, self.statuses_after(use, target))
        return 8 * use.favours(target) if self.ended(use, target) else 0

    def fault(self, skill: Skill) -> Phrase | None:
        if self.most and self.most.rolls:
            return phrase("effect_fault.no_dice", what=self.title)
        return super().fault(skill)
