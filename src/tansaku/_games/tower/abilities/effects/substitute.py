"""Making a check with another's dice, such as an evasion with 魔術判定 (T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from tansaku._dice import Dice
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.terms import CHECK_STATS, NAMED_CHECKS, Ability, Moment, NamedCheck, Stat
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Substitute(Effect, frozen=True, kw_only=True, tag="substitute"):
    """Has the check at hand rolled with the dice of another of the roller's."""

    of: tuple[Stat, ...] = ("evade",)
    check: Literal["hit"] | NamedCheck | Ability = "magic"

    answers_only = True

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        return (
            ("reaction", "before_check") if {"evade", "reaction"}.issuperset(self.of) else ("before_check",)
        )

    def changes_the_roll(self, skill: Skill) -> bool:
        return True

    def fits(self, use: Use, target: Fighter) -> bool:
        occasion = use.at(*self.moments(use.skill))
        return bool(occasion and target is occasion.subject and any(one in occasion.stats for one in self.of))

    def gain(self, use: Use, target: Fighter) -> Dice:
        """Return by how much the other check's dice exceed those at hand. A reaction stays a reaction."""
        assert use.occasion
        also = ("reaction",) if "reaction" in use.occasion.stats else ()
        if self.check == "hit":
            dice = figures.hit(use.content, target, also)
        else:
            dice = figures.check(use.content, target, self.check, also)
        return Dice(dice.count - use.occasion.dice.count, 6, dice.bonus - use.occasion.dice.bonus)

    def matters(self, use: Use, target: Fighter) -> bool:
        return bool(use.occasion) and self.gain(use, target).mean > 0

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        assert use.occasion
        use.occasion.add(self.gain(use, use.occasion.subject))

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        assert use.occasion
        better = use.occasion.chance_with(self.gain(use, target)) - use.occasion.chance_with(Dice())
        return better and use.favours(target) * better * forecast.stake(use.occasion)

    def describe(self, skill: Skill, show: Show) -> Atom:
        is_named = self.check in ("hit", *NAMED_CHECKS)
        return phrase(
            "effect.substitute",
            who=self.who(skill),
            rolls=[Phrase(f"field.{stat}") for stat in self.of],
            check=Phrase(f"field.{self.check}" if is_named else f"field.{self.check}_check"),
        )

    def fault(self, skill: Skill) -> Phrase | None:
        if not self.of or not CHECK_STATS.issuperset(self.of):
            return phrase("effect_fault.no_check", effect=self.title)
        return super().fault(skill)
