"""Widening the target of major actions (T28, T33)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from tansaku._games.tower.abilities.effects.base import Lasting, Show
from tansaku._games.tower.abilities.formulas import ONE, Formula, Values
from tansaku._games.tower.abilities.statuses import Status, spread_words
from tansaku._games.tower.abilities.terms import DamageStat
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill


_NAMED = ("weapon_damage", "melee_damage", "ranged_damage", "magic_damage", "magic")


class Widen(Lasting, frozen=True, kw_only=True, tag="widen"):
    spread: Literal["one", "engagement", "all"] = "engagement"
    most: Formula = ONE  # with `one`: that many
    only: DamageStat | Literal["magic"] | None = None  # the kind of attack, by its damage, or any spell

    def status(self, skill: Skill, values: Values) -> Status:
        most = max(self.most.number(values), 1)
        return Status(name=skill.name, only=self.only, spread=self.spread, most_targets=most)

    def describe(self, skill: Skill, show: Show) -> Atom:
        what = phrase(
            "effect.widen",
            who=self.who(skill),
            action=Phrase(
                f"widened.{self.only if self.only in _NAMED else 'damage' if self.only else 'any'}"
            ),
            to=spread_words(self.spread, 1 if self.most == ONE else show(self.most)),
        )
        return self.for_how_long(skill, what)
