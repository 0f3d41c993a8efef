"""Moving the intrusion value (T9)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Intrusion(Effect, frozen=True, kw_only=True, tag="intrusion"):
    whom: Literal["target", "user"] = "user"
    by: Formula

    def starts_a_check(self) -> bool:
        return self.by.sample.bonus > 0

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        from tansaku._games.tower.rules.exploration.intrusion import shift_intrusion  # which imports effects

        shift_intrusion(play, use.number(self.by), mark=use.skill.mark)

    def describe(self, skill: Skill, show: Show) -> Atom:
        by = show(self.by)
        return phrase("effect.intrusion", by=by if by.startswith("-") else f"+{by}")

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        """Return what the party gains by the quiet. The content's items are kept for between fights."""
        if not (use.skill.is_brought and use.user.is_player):
            return 0
        return min(-use.number(self.by), use.tower.intrusion) * use.tower.intrusion / 2

    def fault(self, skill: Skill) -> Phrase | None:
        return phrase("effect_fault.no_dice", what=self.title) if self.by.rolls else super().fault(skill)
