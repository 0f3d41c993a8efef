"""Regaining the damage that one has dealt (T28, T29)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.terms import Moment
from tansaku._games.tower.rules.wounds import regain
from tansaku._wording import Atom, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Drain(Effect, frozen=True, kw_only=True, tag="drain"):
    """Gives the user as much HP as the skill, or the attack that it follows, has just dealt."""

    reaches_the_fallen = True

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        return () if skill.attack else ("follow",) if skill.timing in ("after_damage", "special") else ()

    def matters(self, use: Use, target: Fighter) -> bool:
        return use.user.hp < use.user.max_hp

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        regain(play, use.user, "hp", use.dealt, use.skill.mark)

    def describe(self, skill: Skill, show: Show) -> Atom:
        return phrase("effect.drain")

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        if use.skill.attack:
            return 0.3 * forecast.worth_of_attack(use.user, use.skill, target)
        return min(use.dealt, use.user.max_hp - use.user.hp) * forecast.mending(use.user)
