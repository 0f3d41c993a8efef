"""Dealing damage with no attack: as a follow-up, a counter or a curse (T28, T29, T33)."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Literal

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.statuses import damage_words
from tansaku._games.tower.abilities.terms import DamageType, Element
from tansaku._games.tower.rules.wounds import hurt
from tansaku._wording import Atom, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Harm(Effect, frozen=True, kw_only=True, tag="harm"):
    """Deals damage that nobody evades. One roll serves all the targets."""

    damage: Formula
    damage_type: DamageType = "piercing"
    element: Element | None = None
    roll: Literal["follow", "fang"] = "follow"  # the id of its roll

    def matters(self, use: Use, target: Fighter) -> bool:
        return target.hp > 0

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        """Deal it. T28, T29: the fang's follows a damage roll that has hurt, and pierces."""
        amount = play.roll(self.roll, use.dice(self.damage).plus(), use.user, mark=use.skill.mark)
        use.dealt = 0
        for target in targets:
            defence = figures.defence(use.content, target, self.damage_type, self.element)
            use.dealt += hurt(play, target, amount, self.damage_type, defence)

    def describe(self, skill: Skill, show: Show) -> Atom:
        kind = damage_words(self.damage_type, self.element)
        return phrase("effect.harm", who=self.who(skill), amount=show(self.damage), kind=kind)

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        defence = figures.defence(use.content, target, self.damage_type, self.element)
        return -use.favours(target) * forecast.wound(target, use.dice(self.damage).mean - defence)

    def adds_to(self, stats: Collection[str], use: Use) -> float:
        return use.dice(self.damage).mean if "follow" in use.skill.moments else 0
