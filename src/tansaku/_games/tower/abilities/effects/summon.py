"""Calling in another enemy (T19)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._wording import Atom, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Summon(Effect, frozen=True, kw_only=True, tag="summon"):
    """Brings a mob of half the user's level to an enemy's side."""

    whom: Literal["target", "user"] = "user"
    enemy: str

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        from tansaku._games.tower.rules.combat.bestiary import make_enemy  # which imports effects
        from tansaku._games.tower.rules.state import MOST_ENEMIES

        fight, user = use.tower.fight, use.user
        if fight and not user.is_player and len(fight.enemies) < MOST_ENEMIES:
            mob = make_enemy(use.content.enemies[self.enemy], max(user.level // 2, 1), self.enemy, mob=True)
            fight.add(mob)
            level = use.tower.veiled(mob, mob.level)
            play.tell("fight.joined", mark=use.skill.mark, name=mob.label, level=level, value=fight.value)

    def describe(self, skill: Skill, show: Show) -> Atom:
        return phrase("effect.summon")
