"""What a critical gives on the check of a skill that attacks nobody (T33, T35)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from tansaku._dice import Dice
from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.rules.wounds import regain
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Critical(Effect, frozen=True, kw_only=True, tag="critical"):
    """Adds a die to the skill's healing for each 6, or gives its MP back."""

    gives: Literal["more_dice", "no_cost"] = "more_dice"

    def matters(self, use: Use, target: Fighter) -> bool:
        return False  # nobody uses a skill for this alone

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        if not use.sixes:
            return
        if self.gives == "no_cost":
            regain(play, use.user, "mp", use.skill.cost, use.skill.mark)
            return
        more = play.roll("heal", Dice(use.sixes), use.user, mark=use.skill.mark)
        for heal in use.skill.heals:
            for target in heal.recipients(use, targets):
                if target.hp:
                    regain(play, target, heal.pool, more, use.skill.mark)

    def describe(self, skill: Skill, show: Show) -> Atom:
        return Phrase(f"effect.critical_{self.gives}")

    def fault(self, skill: Skill) -> Phrase | None:
        if skill.attack or not skill.check or (self.gives == "more_dice" and not skill.heals):
            return phrase("effect_fault.no_critical", effect=self.title)
        return super().fault(skill)
