"""Putting on a status that is written out in full, with a name of its own (T19)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.rules.wounds import put_status, with_status
from tansaku._wording import Atom, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Grant(Effect, frozen=True, kw_only=True, tag="status"):
    status: Status

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        for target in targets:
            put_status(play, target, self.status, use.skill.mark)

    def describe(self, skill: Skill, show: Show) -> Atom:
        return phrase(
            "effect.grant", who=self.who(skill), status=self.status.name, summary=self.status.summary
        )

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        status = self.status
        if use.skill.is_brought or use.skill.side == "any":
            return forecast.change_of_statuses(use, target, with_status(target, status))
        if any(old.name == status.name for old in target.statuses):
            return 0
        size = (
            sum(map(abs, status.bonus.values())) + abs(status.hp_a_round) + status.stunned * 2 * target.level
        )
        return size * min(status.rounds or forecast.horizon, forecast.rounds_ahead(use.user)) / 2
