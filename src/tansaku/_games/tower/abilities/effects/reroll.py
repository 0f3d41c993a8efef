"""Having a check or a damage roll made again (T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.terms import CHECK_STATS, DAMAGE_STATS, Moment, Stat
from tansaku._games.tower.rules.chances import chance_of
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Reroll(Effect, frozen=True, kw_only=True, tag="reroll"):
    """Has the roll made again. The second result stands."""

    of: tuple[Stat, ...] = ("any_check",)

    answers_only = True

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        return ("after_damage",) if DAMAGE_STATS.intersection(self.of) else ("after_check",)

    def changes_the_roll(self, skill: Skill) -> bool:
        return True

    def fits(self, use: Use, target: Fighter) -> bool:
        occasion = use.at(*self.moments(use.skill))
        if not occasion or occasion.again or not occasion.dice.count or target is not occasion.subject:
            return False
        return any(stat in occasion.stats for stat in self.of)

    def matters(self, use: Use, target: Fighter) -> bool:
        """Return whether the roll went against the user's side: for damage, worse than its mean."""
        occasion, ours = use.occasion, target.is_player == use.user.is_player
        if not occasion:
            return False
        if occasion.roll and occasion.stakes == "fumble":
            return occasion.roll.fumble is ours
        if occasion.roll:
            return occasion.roll.success is not ours and occasion.stakes != "won"
        return occasion.amount < occasion.dice.mean if ours else occasion.amount > occasion.dice.mean

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        assert use.occasion
        use.occasion.again = True

    def describe(self, skill: Skill, show: Show) -> Atom:
        return phrase(
            "effect.reroll", who=self.who(skill), rolls=[Phrase(f"field.{stat}") for stat in self.of]
        )

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        occasion = use.occasion
        assert occasion
        if roll := occasion.roll:
            again = chance_of(occasion.dice, roll.target) if roll.target else occasion.chance(occasion.dice)
            gain = ((1 if again is None else again) - (roll.success is not False)) * forecast.stake(occasion)
        else:
            gain = (occasion.dice.mean - occasion.amount) * forecast.hurting(target)
        return use.favours(target) * gain

    def fault(self, skill: Skill) -> Phrase | None:
        if not self.of or not (CHECK_STATS | DAMAGE_STATS).issuperset(self.of):
            return phrase("effect_fault.no_roll", effect=self.title)
        return super().fault(skill)
