"""Making weapon or magic attacks (T19, T35)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.formulas import ONE, Formula
from tansaku._games.tower.abilities.statuses import damage_words
from tansaku._games.tower.abilities.terms import DamageType, Element
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


MOST_ATTACKS = 10


class Attack(Effect, frozen=True, kw_only=True, tag="attack"):
    """Attacks the targets. The skill's other effects on them fall on each one that it hurts."""

    kind: Literal["weapon", "magic", "special"] = "weapon"
    times: Formula = ONE
    damage: Formula | None = None  # added to a weapon's; for the other kinds, all that they deal
    damage_type: DamageType | None = None
    element: Element | None = None
    percent: int = 100  # of the damage rolled
    needs: Literal["damage", "hit"] = "damage"  # for the other effects to fall

    @property
    def hurts(self) -> bool:
        return self.kind == "weapon" or self.damage is not None

    def count(self, use: Use) -> int:
        return min(max(use.number(self.times), 1), MOST_ATTACKS)

    def starts_a_check(self) -> bool:
        return True

    def matters(self, use: Use, target: Fighter) -> bool:
        return target.hp > 0

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        """Do nothing: the rules of combat make a skill's attacks, and then apply its other effects."""

    def describe(self, skill: Skill, show: Show) -> Atom:
        kind = (
            self.kind if self.kind != "weapon" or skill.ranged is None else ("melee", "ranged")[skill.ranged]
        )
        parts: list[Atom] = []
        if self.times != ONE:
            parts.append(phrase("effect.attack_times", times=show(self.times)))
        if self.damage:
            parts.append(
                phrase(
                    "effect.attack_more" if self.kind == "weapon" else "effect.attack_damage",
                    by=show(self.damage),
                )
            )
        if self.hurts and (self.damage_type or self.element):
            parts.append(damage_words(self.damage_type, self.element))
        if self.percent != 100:
            parts.append(phrase("effect.attack_percent", percent=self.percent))
        if not self.hurts:
            parts.append(phrase("effect.attack_harmless"))
        details = phrase("skill.in_brackets", parts=parts) if parts else ""
        return phrase("effect.attack", kind=Phrase(f"attack_kind.{kind}"), details=details)

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        return forecast.worth_of_attack(use.user, use.skill, target)

    def fault(self, skill: Skill) -> Phrase | None:
        if not skill.hostile:
            return phrase("pack_fault.attacks_a_friend")
        if len(skill.effects_of(Attack)) > 1:
            return phrase("effect_fault.one_attack")
        return super().fault(skill)
