"""Moving as part of a skill (T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Stride(Effect, frozen=True, kw_only=True, tag="stride"):
    """Leaves the user a move in this turn, with which to engage or withdraw."""

    prepares = True

    def matters(self, use: Use, target: Fighter) -> bool:
        fight = use.tower.fight
        return bool(fight and fight.turn == use.user.id and "move" in fight.spent)

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        self.prepare(use, use.user)

    def prepare(self, use: Use, target: Fighter) -> None:
        if (fight := use.tower.fight) and fight.turn == use.user.id:
            fight.spent = [action for action in fight.spent if action != "move"]

    def describe(self, skill: Skill, show: Show) -> Atom:
        return phrase("effect.stride")

    def fault(self, skill: Skill) -> Phrase | None:
        if skill.timing not in ("move", "minor", "free", "special"):
            return phrase("effect_fault.timing", effect=self.title, timing=Phrase(f"timing.{skill.timing}"))
        return None
