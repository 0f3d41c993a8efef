"""Taking a hit for an ally (T19, T33)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.base import Effect, Show
from tansaku._games.tower.abilities.terms import Moment
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.odds.appraisal import Appraisal
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


class Cover(Effect, frozen=True, kw_only=True, tag="cover"):
    answers_only = True
    comes_first = True

    def moments(self, skill: Skill) -> tuple[Moment, ...]:
        return ("struck", "cover")

    def fits(self, use: Use, target: Fighter) -> bool:
        occasion = use.at("struck", "cover")
        beside = use.skill.ranged or use.tower.engaged(use.user, target)
        return bool(occasion and not occasion.covered and target is not use.user and beside)

    def apply(self, play: TowerPlay, use: Use, targets: Sequence[Fighter]) -> None:
        assert use.occasion
        play.tell("attack.covered", name=use.user.label, target=use.occasion.subject.label)
        use.occasion.subject, use.occasion.covered = use.user, True

    def describe(self, skill: Skill, show: Show) -> Atom:
        return phrase("effect.cover_afar" if skill.ranged else "effect.cover")

    def worth(self, use: Use, forecast: Appraisal, target: Fighter) -> float:
        assert use.occasion
        damage = use.occasion.amount - use.occasion.lessened
        kind = next((kind for kind in ("physical", "magic") if kind in use.occasion.stats), "piercing")
        theirs, own = (figures.defence(use.content, one, kind) for one in (target, use.user))
        gain = forecast.wound(target, damage) - forecast.wound(use.user, damage + theirs - own)
        return use.favours(target) * gain

    def fault(self, skill: Skill) -> Phrase | None:
        if skill.target == "self" or skill.hostile or self.whom == "user":
            return phrase("effect_fault.needs_an_ally", effect=self.title)
        return super().fault(skill)
