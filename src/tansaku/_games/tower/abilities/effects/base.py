"""What every kind of effect says of itself: when it fits, and how it is applied, described and weighed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec.structs import asdict, replace

from tansaku._dice import Dice
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.formulas import Formula, Values
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import (
    ACTION_TIMINGS,
    PASSIVE_TIMINGS,
    Data,
    Duration,
    Moment,
    Timing,
)
from tansaku._games.tower.rules.wounds import put_status, with_status
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:  # skills, fighters and the state all hold effects
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay

Show = Callable[[Formula], str]  # writes a formula, with what it comes to for the skill's owner

ROLLED_ONCE = frozenset({"pdef", "mdef", "initiative", "move"})  # figures, to which dice add their total

# T33: how long a bonus lasts where its text does not say.
_USUAL_DURATION: dict[Timing, Duration] = {
    **dict.fromkeys(PASSIVE_TIMINGS, "always"),
    **dict.fromkeys(("major", "before_combat", "cleanup", "downed"), "scene"),
    "setup": "round",
}


class Effect(Data, frozen=True, kw_only=True, tag_field="do"):
    """Describes one thing that a skill does, to its targets or to its user.

    In a skill that attacks, an effect on the target falls on each one that the attack hurts.
    """

    whom: Literal["target", "user"] = "target"

    reaches_the_fallen: ClassVar[bool] = False
    answers_only: ClassVar[bool] = False  # it means nothing away from its moments
    prepares: ClassVar[bool] = False  # it can change what a major action in the same turn comes to
    relieves: ClassVar[bool] = False  # it has a `relief`
    comes_first: ClassVar[bool] = False  # the skill's other effects build on it

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        """Return the moments that it is made for, the likeliest first."""
        return ()

    def changes_the_roll(self, skill: Skill) -> bool:
        """Return whether it works on the roll at hand, and so on whoever makes that."""
        return False

    def fits(self, use: Use, target: Fighter) -> bool:
        """Return whether it can be applied on this occasion."""
        return not self.answers_only or bool(use.at(*self.moments(use.skill)))

    def matters(self, use: Use, target: Fighter) -> bool:
        """Return whether applying it would change anything."""
        return True

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        raise NotImplementedError

    def describe(self, skill: Skill, show: Show) -> Atom:
        """Say what it does, in plain words."""
        raise NotImplementedError

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        """Return what it is worth to the user's side, in HP lost or saved."""
        return 0

    def is_idle(self, use: Use, forecast: Appraisal) -> bool:
        """Return whether it is plainly worth nothing now on anyone, which spares weighing each aim."""
        return False

    def relief(self, use: Use) -> float:
        """Return the HP that it usually saves or restores, for a forecast."""
        return 0

    def adds_to(self, stats: Collection[str], use: Use) -> float:
        """Return the damage that it adds at its moment to an attack that these names modify."""
        return 0

    def statuses_after(self, use: Use, target: Fighter) -> Sequence[Status]:
        """Return the statuses that a fighter would be left with."""
        return target.statuses

    def prepare(self, use: Use, target: Fighter) -> None:
        """Do on a copy of the fight, with no dice and no words, whatever bears on the major action."""
        target.statuses = self.statuses_after(use, target)

    def fault(self, skill: Skill) -> Phrase | None:
        """Return why it could never be carried out in this skill, if so."""
        if skill.timing in PASSIVE_TIMINGS or (self.answers_only and skill.timing in ACTION_TIMINGS):
            return phrase("effect_fault.timing", effect=self.title, timing=Phrase(f"timing.{skill.timing}"))
        return None

    @property
    def title(self) -> Phrase:
        return Phrase(f"effect_kind.{self.__struct_config__.tag}")

    def starts_a_check(self) -> bool:
        """Return whether it may lead to a check, and so to prompts of its own."""
        return False

    def rolls(self) -> bool:
        """Return whether applying it rolls dice."""
        return any(formula.rolls for formula in self.formulas())

    def formulas(self) -> list[Formula]:
        return [value for value in asdict(self).values() if isinstance(value, Formula)]

    def recipients(self, use: Use, targets: Sequence[Fighter]) -> Sequence[Fighter]:
        may_be_the_user = self.whom == "user" or use.skill.covers
        return [use.user] if may_be_the_user and self.is_for_user(use.skill) else targets

    def is_for_user(self, skill: Skill) -> bool:
        """Return whether it falls on the user. So does what lessens the damage that a cover takes."""
        return self.whom == "user" or (
            skill.covers and not self.comes_first and "cover" in self.moments(skill)
        )

    def who(self, skill: Skill) -> Atom:
        return phrase("effect.user" if self.is_for_user(skill) or skill.target == "self" else "effect.target")


class Lasting(Effect, frozen=True, kw_only=True):
    """Describes an effect that stays on a fighter as a status, under its skill's name."""

    lasts: Duration | None = None  # None: as is usual for the skill's timing
    rounds: int | None = None  # if it is counted in rounds

    prepares = True

    def duration(self, skill: Skill) -> Duration:
        return "fight" if self.rounds else self.lasts or _USUAL_DURATION.get(skill.timing, "process")

    def status(self, skill: Skill, values: Values) -> Status:
        """Return what it amounts to, less its end."""
        raise NotImplementedError

    def matters(self, use: Use, target: Fighter) -> bool:
        next_up = use.at("initiative")
        if next_up and self.duration(use.skill) == "process" and not self._bears_on(next_up.subject, target):
            return False
        return all(old.name != use.skill.name for old in target.statuses)

    def _bears_on(self, actor: Fighter, target: Fighter) -> bool:
        """Return whether it could tell, on this target, in the main process of that actor."""
        return actor is target

    def rolls(self) -> bool:
        return False

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        if status := self._whole_status(use):
            status = _with_figures_rolled(
                status, lambda dice: play.roll("bonus", dice, use.user, mark=use.skill.mark)
            )
            for target in targets:
                put_status(play, target, status, use.skill.mark)

    def statuses_after(self, use: Use, target: Fighter) -> Sequence[Status]:
        if not (status := self._whole_status(use)):
            return target.statuses
        return with_status(target, _with_figures_rolled(status, lambda dice: round(dice.mean)))

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        return forecast.change_of_statuses(use, target, self.statuses_after(use, target))

    def _whole_status(self, use: Use) -> Status | None:
        """Return the skill's status. Its first lasting effect of each length puts on all of that length."""
        skill = use.skill
        alike = [
            other
            for other in skill.effects_of(Lasting)
            if (other.whom, other.duration(skill), other.rounds)
            == (self.whom, self.duration(skill), self.rounds)
        ]
        duration = self.duration(skill)
        if alike[0] is not self or duration == "always":
            return None
        values = figures.values(use.content, use.user, skill)
        whole = _together([effect.status(skill, values) for effect in alike])
        return replace(
            whole, until="process" if duration == "roll" else duration, rounds=self.rounds, source=use.user.id
        )

    def fault(self, skill: Skill) -> Phrase | None:
        if skill.timing in PASSIVE_TIMINGS and self.duration(skill) != "always":
            return super().fault(skill)
        if self.duration(skill) == "always" and self.whom != "user" and skill.target != "self":
            return phrase("effect_fault.standing", effect=self.title)
        return None

    def for_how_long(self, skill: Skill, what: Atom) -> Atom:
        length = phrase("status.rounds", rounds=self.rounds) if self.rounds else None
        return phrase(
            "effect.lasting", what=what, length=length or Phrase(f"duration.{self.duration(skill)}")
        )


def _with_figures_rolled(status: Status, roll: Callable[[Dice], int]) -> Status:
    """Return a status whose dice on 行動値 or a defence have been rolled, once for all of the same size."""
    fixed = {stat: count for stat, count in status.dice.items() if stat in ROLLED_ONCE and count}
    rolled = {
        count: roll(Dice(abs(count))) * (1 if count > 0 else -1) for count in dict.fromkeys(fixed.values())
    }
    bonus = status.bonus | {stat: status.bonus.get(stat, 0) + rolled[count] for stat, count in fixed.items()}
    dice = {stat: count for stat, count in status.dice.items() if stat not in fixed}
    return replace(status, bonus=bonus, dice=dice) if fixed else status


def _together(statuses: Sequence[Status]) -> Status:
    """Return one status that does all that these do."""
    fields = asdict(blank := Status(name=statuses[0].name))
    for status in statuses:
        for name, value in asdict(status).items():
            if isinstance(value, dict):
                old = fields[name]
                fields[name] = old | {key: old.get(key, 0) + by for key, by in value.items()}
            elif isinstance(value, tuple):
                fields[name] += value
            elif value != getattr(blank, name):
                fields[name] = value
    return Status(**fields)
