"""Raising the fallen (T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import ONE, Formula
from tansaku._games.tower.abilities.terms import Moment
from tansaku._games.tower.rules.wounds import regain
from tansaku._wording import Atom, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Revive(Effect, frozen=True, kw_only=True, tag="revive"):
    hp: Formula = ONE  # with which it gets up

    reaches_the_fallen = True
    relieves = True
    comes_first = True

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        return ("downed",) if skill.timing in ("downed", "special", "after_damage") else ()

    def matters(self, use: Use, target: Fighter) -> bool:
        return not target.hp

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        for target in targets:
            if not target.hp:
                hp = play.roll("heal", use.dice(self.hp).plus(), use.user, mark=use.skill.mark)
                play.tell("skill.revived", mark=use.skill.mark, name=target.label)
                regain(play, target, "hp", max(hp, 1), use.skill.mark)

    def describe(self, skill: Skill, show: Show) -> Atom:
        return phrase("effect.revive", who=self.who(skill), hp=show(self.hp))

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        if target.hp:
            return 0
        hp = min(use.dice(self.hp).mean, target.max_hp)
        return use.favours(target) * (forecast.fall(target) + hp)

    def relief(self, use: Use) -> float:
        return use.dice(self.hp).mean
