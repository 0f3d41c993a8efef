"""Adding dice or a number to a check, to damage or to a figure (T33)."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tansaku._dice import Dice
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.base import ROLLED_ONCE, Lasting, Show
from tansaku._games.tower.abilities.formulas import Formula, Values
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import (
    CHECK_STATS,
    DAMAGE_STATS,
    DEFENCE_STATS,
    Duration,
    Moment,
    Stat,
)
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay

_ANSWERED = {
    **dict.fromkeys(("reaction", "before_check", "after_check"), CHECK_STATS),
    **dict.fromkeys(("before_damage", "after_damage"), DAMAGE_STATS | DEFENCE_STATS),
}
_TAKING = ("struck", "cover", "guard")
_ROLLED = CHECK_STATS | DAMAGE_STATS | {"taken", "healing", "drop_roll", "ignoring", "feint"}


class Modify(Lasting, frozen=True, kw_only=True, tag="modify"):
    to: tuple[Stat, ...]
    by: Formula

    relieves = True

    def duration(self, skill: Skill) -> Duration:
        """Return how long it lasts. T33: for its own roll, if its skill makes or answers one."""
        if self.lasts or self.rounds:
            return super().duration(skill)
        stats = set(self.to)
        own = (
            self.whom == "user" and stats <= CHECK_STATS | DAMAGE_STATS and not stats & {"evade", "reaction"}
        )
        answers = stats <= _ANSWERED.get(skill.timing, frozenset())
        makes = skill.attack is not None or (skill.check is not None and skill.check in stats)
        return "roll" if answers or (own and makes) else super().duration(skill)

    def changes_the_roll(self, skill: Skill) -> bool:
        return self.duration(skill) == "roll"

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        if not self.changes_the_roll(skill) or skill.attack:
            return ()
        if CHECK_STATS.intersection(self.to):
            return ("before_check", "reaction", "after_check")
        if DAMAGE_STATS.intersection(self.to):
            return ("before_damage", "after_damage")
        return ("struck", "cover") if skill.covers else ("guard", "struck")

    def status(self, skill: Skill, values: Values) -> Status:
        by = self.by.dice(values)
        return Status(
            name=skill.name,
            bonus=dict.fromkeys(self.to, by.bonus) if by.bonus else {},
            dice=dict.fromkeys(self.to, by.count) if by.count else {},
        )

    def rolls(self) -> bool:
        return self.by.rolls and not ROLLED_ONCE.isdisjoint(self.to)

    def fits(self, use: Use, target: Fighter) -> bool:
        if not (use.occasion and self.moments(use.skill)):
            return True
        return target is use.occasion.subject and any(stat in use.occasion.stats for stat in self.to)

    def matters(self, use: Use, target: Fighter) -> bool:
        """Return whether it would tell. After a check, it must be able to change the verdict."""
        if not self.changes_the_roll(use.skill):
            return super().matters(use, target)
        occasion = use.at("after_check")
        if not occasion or not (roll := occasion.roll):
            return not use.skill.attack and self._could_tell(use)
        if occasion.stakes in ("won", "fumble"):
            return False
        by = use.dice(self.by)
        if roll.critical or roll.fumble or roll.target is None:
            return roll.success is None
        total = roll.total + occasion.added.bonus
        at_best = total + by.count * by.sides + by.bonus
        ours = target.is_player == use.user.is_player
        return total < roll.target <= at_best if ours else at_best < roll.target <= total

    def _could_tell(self, use: Use) -> bool:
        """Return whether a check that is yet to be rolled could be the better for it."""
        occasion = use.at("before_check", "reaction")
        if not occasion or occasion.chance(occasion.dice) is None:
            return not (occasion and occasion.stakes == "fumble")
        better = occasion.chance_with(use.dice(self.by)) - occasion.chance_with(Dice())
        return occasion.is_secret or use.favours(occasion.subject) * better > 0

    def _bears_on(self, actor: Fighter, target: Fighter) -> bool:
        defends = {"evade", "reaction", *DEFENCE_STATS}.intersection(self.to)
        return actor.is_player != target.is_player if defends else actor is target

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        occasion, by = use.occasion, use.dice(self.by)
        if not self.changes_the_roll(use.skill):
            super().apply(play, use, targets)
        elif use.skill.attack or (use.skill.check and self.whom == "user" and not occasion):
            return  # the skill's own roll asks for it
        elif not occasion:
            super().apply(play, use, targets)
        elif occasion.moment in _TAKING:
            sign = -1 if "taken" in self.to else 1
            way = -1 if sign * (by.count or by.bonus) < 0 else 1  # -1: it adds to the damage
            size = Dice(abs(by.count), by.sides, way * sign * by.bonus)
            rolled = play.roll("guard" if way > 0 else "bonus", size, use.user, mark=use.skill.mark)
            occasion.lessened += way * rolled
        elif occasion.moment in ("after_check", "after_damage"):
            rolled = play.roll("bonus", Dice(abs(by.count), by.sides), use.user, mark=use.skill.mark)
            occasion.add(Dice(bonus=by.bonus + (rolled if by.count > 0 else -rolled)))
        else:
            occasion.add(by)

    def describe(self, skill: Skill, show: Show) -> Atom:
        by = show(self.by)
        what = phrase(
            "effect.modify",
            who=self.who(skill),
            stats=[Phrase(f"field.{stat}") for stat in self.to],
            by=by if by.startswith("-") else f"+{by}",
        )
        return self.for_how_long(skill, what)

    def statuses_after(self, use: Use, target: Fighter) -> Sequence[Status]:
        is_of_a_roll = self.changes_the_roll(use.skill) and (use.occasion or use.skill.attack)
        return target.statuses if is_of_a_roll else super().statuses_after(use, target)

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        occasion, by = use.occasion, use.dice(self.by)
        if not (occasion and self.moments(use.skill)):
            return super().worth(use, forecast, target)
        if occasion.moment in _TAKING:
            saved = Dice(-by.count, by.sides, -by.bonus) if "taken" in self.to else by
            gain = forecast.sparing(target, occasion.amount - occasion.lessened, saved)
        elif occasion.moment in ("before_damage", "after_damage") and (victim := occasion.other):
            damage = (occasion.amount or occasion.dice.mean) + occasion.added.mean
            damage -= figures.defence(
                use.content, victim, "magic" if "magic_damage" in occasion.stats else "physical"
            )
            gain = forecast.wound(victim, damage + by.mean) - forecast.wound(victim, damage)
        else:
            better = occasion.chance_with(by) - occasion.chance_with(Dice())
            gain = better and better * forecast.stake(occasion)
        return use.favours(target) * gain

    def relief(self, use: Use) -> float:
        return abs(use.dice(self.by).mean) if "guard" in self.moments(use.skill) else 0

    def adds_to(self, stats: Collection[str], use: Use) -> float:
        adds = "before_damage" in self.moments(use.skill) and not use.skill.hostile
        return max(use.dice(self.by).mean, 0) if adds and not set(self.to).isdisjoint(stats) else 0

    def fault(self, skill: Skill) -> Phrase | None:
        if not self.to:
            return phrase("effect_fault.empty", effect=self.title)
        for stat in self.to:
            name = Phrase(f"field.{stat}")
            is_standing_or_its_own = self.duration(skill) == "always" or (
                skill.attack and self.changes_the_roll(skill)
            )
            if self.by.rolls and stat not in _ROLLED and (stat not in ROLLED_ONCE or is_standing_or_its_own):
                return phrase("effect_fault.no_dice", what=name)
            if self.by.sides != 6 and stat in _ROLLED and skill.is_brought:  # they join the roll's own dice
                return phrase("effect_fault.six_sided", what=name)
            if stat in ("max_hp", "max_mp") and self.duration(skill) != "always":
                return phrase("effect_fault.maximum", what=name)
        return super().fault(skill)
