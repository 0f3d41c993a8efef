"""Making one's attacks give a bad status to whomever they hurt (T33, T36)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Lasting, Show
from tansaku._games.tower.abilities.formulas import Formula, Values
from tansaku._games.tower.abilities.statuses import Status, bad_words
from tansaku._games.tower.abilities.terms import BadStatus, DamageStat
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill


class Taint(Lasting, frozen=True, kw_only=True, tag="taint"):
    bad: BadStatus
    strength: Formula | None = None
    only: DamageStat | None = None  # the kind of attack, by its damage

    def status(self, skill: Skill, values: Values) -> Status:
        strength = max(self.strength.number(values), 1) if self.strength else 0
        return Status(name=skill.name, only=self.only, inflicts={self.bad: strength})

    def describe(self, skill: Skill, show: Show) -> Atom:
        what = phrase(
            "effect.taint",
            who=self.who(skill),
            damage=Phrase(f"field.{self.only or 'damage'}"),
            status=bad_words(self.bad, show(self.strength) if self.strength else 0),
        )
        return self.for_how_long(skill, what)
