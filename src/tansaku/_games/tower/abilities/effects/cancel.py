"""Cancelling a skill as it is declared (T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.terms import Moment
from tansaku._wording import Atom, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Cancel(Effect, frozen=True, kw_only=True, tag="cancel"):
    """Cancels an opponent's skill, whose cost and action stay spent."""

    answers_only = True

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        return ("skill",)

    def fits(self, use: Use, target: Fighter) -> bool:
        occasion = use.at("skill")
        return bool(occasion and occasion.subject.is_player != use.user.is_player)

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        assert use.occasion and use.occasion.skill
        use.occasion.settled = True
        play.tell(
            "skill.cancelled",
            mark=use.skill.mark,
            name=use.occasion.subject.label,
            skill=use.occasion.skill.name,
        )

    def describe(self, skill: Skill, show: Show) -> Atom:
        return phrase("effect.cancel")

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        assert use.occasion and use.occasion.skill
        return forecast.at_its_best(use.occasion.subject, use.occasion.skill)
